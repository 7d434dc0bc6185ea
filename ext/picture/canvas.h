/* What the parts of the SVG picture share: measures, colours and badges. */
#ifndef DUNGEON_CANVAS_H
#define DUNGEON_CANVAS_H

#include "base/host.h"
#include "picture/floor_plan.h"
#include "picture/glyph.h"
#include "picture/trail.h"

#define INK "#1b2430"
#define FAINT_INK "#66707c"
#define WALL_COLOUR "#59616b"
#define DEATH_COLOUR "#b3001b"

enum {
  PAGE_MARGIN = 20,
  SHADES = 5,
  LETTER_WIDTH = 7, /* about, at the size of the small text */
  SMALLEST_TYPE = 8,
  SMALLEST_TILE = 26 /* the cell that has room for a token and its tags */
};

/* Lengths are in pixels, unless they are said to be in units. A cell is 100 units wide. */
typedef struct {
  Call *call;
  const Scene *scene;
  Trail trail;
  FloorPlan plan;
  i64 most_harm, most_healing; /* magnitudes */
  bool has_walls;
  int digits; /* of the widest value */
  i64 cell_size;
  i64 width; /* between the margins */
} Canvas;

/* Units for at least `pixels`, so that marks stay visible on a board of tiny cells. */
static inline i64 at_least(const Canvas *canvas, i64 units, i64 pixels) {
  return greatest(units, pixels * 100 / canvas->cell_size);
}

/* In units. */
static inline Place centre_of(const Canvas *canvas, Cell cell) {
  Place place = planned_place(&canvas->plan, cell);
  return (Place){place.row * 100 + 50, place.col * 100 + 50};
}

/* A wide road would hide tiles, and its diagonals would run together. Beside a narrow one, what is
** written in a cell needs a token to stand on. */
static inline bool has_narrow_road(const Canvas *canvas) {
  return canvas->scene->game->level || canvas->scene->game->rules.moves == MOVES_EIGHT;
}

/* Shades run from -SHADES, the most harm, to SHADES, the most healing. */
INTERNAL const char *shade_colour(int shade);
INTERNAL int shade_of(const Canvas *canvas, i64 value);

/* A disc with S or G on it, in whatever measure the place is in. */
INTERNAL void draw_badge(Call *call, i64 x, i64 y, i64 radius, char letter);

#endif
