/* The start and the goals of a game. */
#ifndef DUNGEON_GAME_ENDS_H
#define DUNGEON_GAME_ENDS_H

#include "game/game.h"

/* Takes them from the rules, or else from the tiles that mark them, or else from the corners. */
INTERNAL bool find_ends(Call *call, Game *game);

#endif
