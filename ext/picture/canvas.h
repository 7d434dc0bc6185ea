/* What the parts of the SVG picture share: measures, colours and badges. */
#ifndef DUNGEON_CANVAS_H
#define DUNGEON_CANVAS_H

#include "base/host.h"
#include "picture/trail.h"

#define INK "#1b2430"
#define FAINT_INK "#66707c"
#define WALL_COLOUR "#59616b"
#define DEATH_COLOUR "#b3001b"

enum { PAGE_MARGIN = 20, SHADES = 5 };

/* Lengths are in pixels, unless they are said to be in units. A cell is 100 units wide. */
typedef struct {
  Call *call;
  const Scene *scene;
  Trail trail;
  i64 most_harm, most_healing; /* magnitudes */
  bool has_walls;
  int digits; /* of the widest value */
  i64 cell_size;
  i64 width; /* between the margins */
} Canvas;

/* Shades run from -SHADES, the most harm, to SHADES, the most healing. */
INTERNAL const char *shade_colour(int shade);
INTERNAL int shade_of(const Canvas *canvas, i64 value);

/* A disc with S or G on it, in whatever measure the place is in. */
INTERNAL void draw_badge(Call *call, i64 x, i64 y, i64 radius, char letter);

#endif
