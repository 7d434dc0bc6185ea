/* Tiles in the SVG. A token is a tile's label on a shape, and a tag a note at its corner. */
#ifndef DUNGEON_PICTURE_SVG_TOKENS_H
#define DUNGEON_PICTURE_SVG_TOKENS_H

#include "picture/canvas.h"

/* For the looks after LOOK_HEALTH, which takes the shade of its value. */
INTERNAL const char *look_colour(TileLook look);
/* For a cell that acts. */
INTERNAL const char *token_colour(const Canvas *canvas, Cell cell);

/* In units. The caller centres the text. */
INTERNAL void draw_token(const Canvas *canvas, Cell cell, Coords centre);
INTERNAL void draw_tokens(const Canvas *canvas);

typedef struct {
  const char *paper, *ink;
} TagColours;

#define TURN_TAG ((TagColours){INK, "#fff"})
#define LINK_TAG ((TagColours){"#5b3fa8", "#fff"})

/* In whatever measure the place is in. `size` is that of the type. */
INTERNAL void draw_tag(Call *call, Coords centre, i64 size, TagColours colours, const char *text);
INTERNAL void draw_tags(const Canvas *canvas);

static inline bool shows_turns(const Canvas *canvas) {
  return canvas->trail.turn_count > 0 && canvas->cell_size >= SMALLEST_TILE;
}

#endif
