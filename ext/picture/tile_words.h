/* What a cell does: by its look, and in words. */
#ifndef DUNGEON_PICTURE_TILE_WORDS_H
#define DUNGEON_PICTURE_TILE_WORDS_H

#include "game/game.h"
#include "picture/phrase.h"

/* All but the first act. A wall has the look of ground. */
typedef enum { LOOK_GROUND, LOOK_HEALTH, LOOK_GIFT, LOOK_LOCK, LOOK_FIGHT, LOOK_STAIRS } TileLook;

INTERNAL TileLook look_at(const Game *game, Cell cell);

/* For a cell that acts: "takes 1 key, harms 5", after its name in quotes if that is wanted. */
INTERNAL void word_tile(const Game *game, Cell cell, bool wants_name, Phrase *phrase);

#endif
