/* Tiles in the SVG. A token is a tile's glyph on a shape, and a tag a note at its corner. */
#ifndef DUNGEON_SVG_TOKENS_H
#define DUNGEON_SVG_TOKENS_H

#include "picture/canvas.h"

typedef enum { LOOK_GROUND, LOOK_HEALTH, LOOK_GIFT, LOOK_LOCK, LOOK_FIGHT, LOOK_STAIRS } TileLook;

INTERNAL TileLook look_at(const Game *game, Cell cell);
/* For the looks after LOOK_HEALTH, which takes the shade of its value. */
INTERNAL const char *look_colour(TileLook look);

/* In units. The caller centres the text. */
INTERNAL void draw_token_shape(Call *call, Place centre, TileLook look, const char *colour);
INTERNAL void draw_token(const Canvas *canvas, Cell cell, Place centre);
INTERNAL void draw_tokens(const Canvas *canvas);

typedef enum { TAG_TURN, TAG_PAIR } TileTag;

/* In whatever measure the place is in. `size` is that of the type. */
INTERNAL void draw_tag(Call *call, Place centre, i64 size, TileTag tag, const char *text);
INTERNAL void draw_tags(const Canvas *canvas);

static inline bool shows_turns(const Canvas *canvas) {
  return canvas->trail.turn_count > 0 && canvas->cell_size >= SMALLEST_TILE;
}

#endif
