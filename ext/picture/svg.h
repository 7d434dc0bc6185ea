/*
** What the files of the SVG picture share. svg.c describes the page.
**
** The page is measured in pixels. The board is scaled so that a cell is 100 wide whatever its size
** in pixels; lengths on it are in these *board coordinates*. These are the marks on the board:
**
**     token     a tile's label on a shape that shows its category
**     badge     a disc with S or G, on the start or a goal
**     tag       a number or letter in a small rounded box, such as a step number
**     ring      a red circle round the crux, or round the cell in which the hero dies
**     ribbon    a route drawn as a wide white band with arrows
**     line      a route drawn as a thin line, in segments of different colours
*/
#ifndef DUNGEON_PICTURE_SVG_H
#define DUNGEON_PICTURE_SVG_H

#include "analysis/reachable.h"
#include "base/host.h"
#include "picture/floor_plan.h"
#include "picture/scene.h"

#define INK "#1b2430"
#define FAINT_INK "#66707c"
#define WALL_COLOUR "#59616b"
#define DEATH_COLOUR "#d0021b"
#define REACHABLE_COLOUR "#c4e8c2"
#define REACHABLE_INK "#1d7a3a"
#define ONE_WAY_INK "#00707a"
#define INFINITY_SIGN "\xE2\x88\x9E"

enum {
  MAX_DETAILED_CELLS = 20000, /* see Canvas.is_detailed */
  DIGIT_PIXELS = 7,           /* the approximate width of a digit in small text */
  MIN_FONT_PIXELS = 8,

  /* The size in pixels that a cell needs for each kind of detail. */
  MIN_CELL_FOR_LINES = 10, /* grid lines, and the lanes and arrowheads of a route's line */
  MIN_CELL_FOR_RIBBON = 14,
  MIN_CELL_FOR_TOKEN = 26,      /* a token and its tags */
  MIN_CELL_FOR_INNER_BADGE = 40 /* a badge inside the cell's corner, clear of its value */
};

typedef struct {
  i64 x, y;
} SvgPoint;

/* A scene with its layout. */
typedef struct {
  Call *call;
  const Scene *scene;
  const Game *game;
  Reachable reachable; /* `cells` is NULL unless the reachable area is shaded */
  FloorPlan plan;
  i64 max_harm, max_healing; /* both are magnitudes */
  bool has_walls;
  bool
      is_detailed; /* the level is small, so the board grows to show labels, and has all tooltips */
  int value_digits; /* of the widest value, including its sign */
  int need_digits;  /* of the widest need, if needs are shown */
  /* In pixels. */
  i64 cell_size;
  i64 gutter; /* to the left of the board, for the row numbers */
  i64 width;  /* of the page between its margins */
} Canvas;

/* ---- Geometry of the board ---- */

/* Returns `length`, which is in board coordinates, increased if necessary to cover `min_pixels`.
** This keeps marks visible when the cells are tiny. */
static inline i64 visible_length(const Canvas *canvas, i64 length, i64 min_pixels) {
  return greatest(length, min_pixels * 100 / canvas->cell_size);
}

static inline SvgPoint cell_centre(const Canvas *canvas, Cell cell) {
  Coords at = coords_in_plan(&canvas->plan, cell);
  return (SvgPoint){at.col * 100 + 50, at.row * 100 + 50};
}

/* Moves a point `ahead` in the direction of a move, and `right` at right angles to it. For a
** diagonal move, both distances come out longer by a factor of the square root of 2. */
static inline SvgPoint offset_point(SvgPoint point, Direction move, i64 ahead, i64 right) {
  Move step = move_in(move);
  return (SvgPoint){point.x + ahead * step.col - right * step.row,
                    point.y + ahead * step.row + right * step.col};
}

/* Returns the baseline that centres a line of text vertically on `y`. */
static inline i64 centred_baseline(i64 y, i64 font_size) { return y + font_size * 7 / 20; }

/* ---- What there is room to show ---- */

static inline bool shows_tokens(const Canvas *canvas) {
  return canvas->game->level && !shows_needs(canvas->game) &&
         canvas->cell_size >= MIN_CELL_FOR_TOKEN;
}

/* In board coordinates. */
static inline i64 value_font_size(const Canvas *canvas) {
  return least(canvas->cell_size >= MIN_CELL_FOR_INNER_BADGE ? 26 : 38, 112 / canvas->value_digits);
}

static inline bool is_legible(const Canvas *canvas, i64 font_size) {
  return font_size * canvas->cell_size >= MIN_FONT_PIXELS * 100LL;
}

static inline bool shows_values(const Canvas *canvas) {
  ASSERT(!shows_needs(canvas->game)); /* the DP table has its own font sizes, and never a line */
  return !canvas->game->level && is_legible(canvas, value_font_size(canvas));
}

static inline bool shows_encounter_order(const Canvas *canvas) {
  return canvas->scene->trace.encounter_count > 0 && canvas->cell_size >= MIN_CELL_FOR_TOKEN;
}

static inline bool shows_one_way_marks(const Canvas *canvas) {
  return has_one_way_cells(canvas->game) && canvas->is_detailed;
}

/* A ribbon needs room, and cannot show the order of moves if the route revisits a cell. */
static inline bool has_route_line(const Canvas *canvas) {
  const RouteTrace *trace = &canvas->scene->trace;
  return trace->steps > 0 && (trace->revisits || canvas->cell_size < MIN_CELL_FOR_RIBBON);
}

/* A wide ribbon would hide tokens, and its diagonals would run together. */
static inline bool has_narrow_ribbon(const Canvas *canvas) {
  return shows_tokens(canvas) || canvas->game->rules.moves == MOVES_EIGHT;
}

/* ---- svg_shapes.c: colours ---- */

/* A shade runs from -MAX_SHADE, for the most harm, through 0 to MAX_SHADE, for the most healing. */
enum { MAX_SHADE = 5 };
INTERNAL int shade_of(const Canvas *canvas, i64 value);
INTERNAL const char *shade_colour(int shade);

/* For the categories after CATEGORY_HEALTH, whose colour is instead the shade of its value. */
INTERNAL const char *category_colour(TileCategory category);
/* For a cell that has an effect. */
INTERNAL const char *token_colour(const Canvas *canvas, Cell cell);

/* Returns the least of 1, 2, 5, 10, 20, 50 and so on that is at least `number`. */
INTERNAL i64 round_up_to_1_2_5(i64 number);

/* A route's line has up to MAX_LINE_SEGMENTS. All but the last have segment_steps() moves. */
enum { MAX_LINE_SEGMENTS = 8 };
INTERNAL i64 segment_steps(const Canvas *canvas);
/* Returns the colour of the segment that contains a step. The first move is step 1. */
INTERNAL const char *segment_colour(const Canvas *canvas, i64 step);

/* ---- svg_shapes.c: marks, in the coordinates of whichever group is open ---- */

typedef struct {
  const char *background, *ink;
} TagColours;

#define ENCOUNTER_TAG ((TagColours){INK, "#fff"})
#define LINK_TAG ((TagColours){"#5b3fa8", "#fff"})
#define STEP_TAG(canvas, step) ((TagColours){"#fff", segment_colour(canvas, step)})

INTERNAL void draw_tag(Call *call, SvgPoint centre, i64 font_size, TagColours colours,
                       const char *text);
INTERNAL void draw_ring(Call *call, SvgPoint centre, i64 radius, i64 stroke_width);
INTERNAL void draw_badge(Call *call, SvgPoint centre, i64 radius, char letter);
/* Writes path data for a triangle that points in the direction of a move. */
INTERNAL void write_arrowhead(Call *call, SvgPoint tip, Direction move, i64 length, i64 half_width);
/* A token suits a cell that is 100 wide. The open group has to centre text. */
INTERNAL void draw_token(const Canvas *canvas, Cell cell, SvgPoint centre);

/* ---- svg_shapes.c: text, which has to be valid UTF-8 ---- */

INTERNAL void write_xml_escaped(Call *call, Span text);
/* Returns a generous estimate in pixels, since the viewer chooses the font. */
INTERNAL i64 estimate_text_width(Span text, i64 font_size);
/* Consumes and returns the first line of word-wrapped text. It breaks at a space if it can. */
INTERNAL Span take_wrapped_line(Span *text, i64 font_size, i64 max_width);

/* ---- The parts of the page. `top` is in pixels. ---- */

INTERNAL bool draw_board(const Canvas *canvas, i64 top);
INTERNAL i64 svg_key_height(const Canvas *canvas);
INTERNAL void draw_svg_key(const Canvas *canvas, i64 top);
INTERNAL i64 chart_height(const Canvas *canvas);
INTERNAL bool draw_chart(const Canvas *canvas, i64 top);

/* ---- Layers of the board, from svg_floors.c, svg_editors.c, svg_one_way.c and svg_route.c ---- */

INTERNAL bool draw_floors(const Canvas *canvas);
INTERNAL void draw_reachable_area(const Canvas *canvas);
/* The first goes under the route, and the second over it. */
INTERNAL void draw_large_things(const Canvas *canvas);
INTERNAL void draw_editor_marks(const Canvas *canvas);
INTERNAL void draw_one_way_marks(const Canvas *canvas);
INTERNAL bool draw_route(const Canvas *canvas);
INTERNAL void draw_step_numbers(const Canvas *canvas);

#endif
