/* What the parts of the SVG picture share: measures, colours and badges. Styles are attributes and
** nothing has an id, so that pictures can stand inline in one page. */
#ifndef DUNGEON_PICTURE_CANVAS_H
#define DUNGEON_PICTURE_CANVAS_H

#include "base/host.h"
#include "picture/floor_plan.h"
#include "picture/roster.h"
#include "picture/trail.h"

#define INK "#1b2430"
#define FAINT_INK "#66707c"
#define WALL_COLOUR "#59616b"
#define DEATH_COLOUR "#d0021b"
#define REACH_COLOUR "#c4e8c2"
#define REACH_INK "#1d7a3a"
#define INFINITY_SIGN "\xE2\x88\x9E"

enum {
  PAGE_MARGIN = 20,
  SHADES = 5,
  MOST_LEGS = 8,
  MOST_DETAILED = 20000, /* the cells of a level for which the board grows, and all have tooltips */
  LETTER_WIDTH = 7,      /* about, of a digit at the size of the small text */
  SMALLEST_TYPE = 8,
  SMALLEST_TILE = 26 /* the cell that has room for a token and its tags */
};

/* Lengths are in pixels, unless they are said to be in units. A cell is 100 units wide. */
typedef struct {
  Call *call;
  const Scene *scene;
  Trail trail;
  Roster roster;
  Reachable reachable; /* has no cells unless it is shaded */
  FloorPlan plan;
  i64 most_harm, most_healing; /* magnitudes */
  bool has_walls;
  bool is_detailed; /* see MOST_DETAILED */
  int digits;       /* of the widest value */
  int need_digits;  /* of the widest need, if they are shown */
  i64 cell_size;
  i64 gutter; /* for the numbers of the rows */
  i64 width;  /* between the margins */
} Canvas;

/* Units for at least `pixels`, so that marks stay visible on a board of tiny cells. */
static inline i64 at_least(const Canvas *canvas, i64 units, i64 pixels) {
  return greatest(units, pixels * 100 / canvas->cell_size);
}

/* In units. */
static inline Coords centre_of(const Canvas *canvas, Cell cell) {
  Coords place = planned_place(&canvas->plan, cell);
  return (Coords){place.row * 100 + 50, place.col * 100 + 50};
}

/* So far along a move, and to its right. On a diagonal both are multiplied by the root of 2. */
static inline Coords shifted(Coords place, Direction move, i64 ahead, i64 right) {
  Move step = move_in(move);
  return (Coords){place.row + ahead * step.row + right * step.col,
                  place.col + ahead * step.col - right * step.row};
}

static inline bool is_reached(const Canvas *canvas, Cell cell) {
  return canvas->reachable.cells && bit_is_set(canvas->reachable.cells, cell);
}

static inline bool shows_tokens(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  return game->level && !shows_needs(game) && canvas->cell_size >= SMALLEST_TILE;
}

/* In units. */
static inline i64 value_type_size(const Canvas *canvas) {
  return least(canvas->cell_size >= 40 ? 26 : 38, 112 / canvas->digits);
}

static inline bool shows_values(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  ASSERT(!shows_needs(game)); /* a table has its own sizes, and no line */
  return !game->level && value_type_size(canvas) * canvas->cell_size >= SMALLEST_TYPE * 100LL;
}

/* A road cannot show the order of a walk that comes back, and needs room. Any other route is a
** line, whose colour changes from one leg to the next. */
static inline bool has_line(const Canvas *canvas) {
  return canvas->trail.steps > 0 && (canvas->trail.comes_back || canvas->cell_size < 14);
}

/* A wide road would hide tiles, and its diagonals would run together. Beside a narrow one, what is
** written in a cell needs a token to stand on. */
static inline bool has_narrow_road(const Canvas *canvas) {
  return shows_tokens(canvas) || canvas->scene->game->rules.moves == MOVES_EIGHT;
}

/* Shades run from -SHADES, the most harm, to SHADES, the most healing. */
INTERNAL const char *shade_colour(int shade);
INTERNAL int shade_of(const Canvas *canvas, i64 value);

/* The least of 1, 2, 5, 10, 20 and so on that is no less than `number`. */
INTERNAL i64 round_number_from(i64 number);

/* The moves in each leg of a line but the last, and the colour of the leg that has a step. */
INTERNAL i64 leg_length(const Canvas *canvas);
INTERNAL const char *leg_colour(const Canvas *canvas, i64 step);

/* A triangle, as part of a path. */
INTERNAL void write_arrowhead(Call *call, Coords tip, Direction move, i64 length, i64 half_width);

/* The mark of the crux, in whatever measure the place is in. */
INTERNAL void draw_ring(Call *call, Coords centre, i64 radius, i64 width);

/* A disc with S or G on it, in whatever measure the place is in. */
INTERNAL void draw_badge(Call *call, i64 x, i64 y, i64 radius, char letter);

#endif
