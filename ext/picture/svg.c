/*
** The SVG picture.
**
**     SELECT dungeon_svg('[[-2,-3,3],[-5,-10,1],[10,30,-5]]', '{title: "The classic grid"}');
**
** From top to bottom, the page has a caption, the board (svg_board.c), a key (svg_key.c) and a
** chart of health along the route (svg_chart.c). This file chooses the size of the cells and of the
** page, and puts the parts together. The size of the page comes first in the output, so the caption
** and the key are laid out twice: once to measure them, and once to draw them.
**
** All styles are attributes and no element has an id, so that any number of pictures can stand
** inline in one HTML page.
*/
#include "picture/svg.h"
#include "picture/picture.h"

/* In pixels. */
enum {
  TARGET_BOARD_WIDTH = 960, /* the board is larger if its cells would otherwise be too small */
  TARGET_BOARD_HEIGHT = 800,
  MAX_CELL_PIXELS = 72,
  MIN_CELL_PIXELS = 2,
  MIN_CELL_FOR_TWO_LANES = 16,  /* a route's line that goes there and back */
  MIN_CELL_FOR_LONG_LABEL = 36, /* a label of three columns or more */

  FLOOR_HEADING_WIDTH = 72,
  COLUMN_NUMBERS_HEIGHT = 16,
  FLOOR_GAP = 40, /* between floors; it has room for a heading and the column numbers */

  PAGE_MARGIN = 20,
  MIN_PAGE_WIDTH = 440,
  MIN_PAGE_WIDTH_WITH_TILES = 600,
  MAX_CAPTION_WIDTH = 1000,
  GAP_BELOW_CAPTION = 8,
  GAP_BELOW_BOARD = 16,
  GAP_ABOVE_CHART = 30
};

/* ---- Layout ---- */

static void measure_cell_values(Canvas *canvas) {
  const Game *game = canvas->game;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    i64 value = grid_nth(&game->grid, cell);
    canvas->has_walls |= value == WALL;
    if (value == WALL) continue;
    canvas->max_harm = greatest(canvas->max_harm, -value);
    canvas->max_healing = greatest(canvas->max_healing, value);
  }
  canvas->value_digits =
      (int)greatest(number_width(-canvas->max_harm), 1 + number_width(canvas->max_healing));
}

static void measure_cell_needs(Canvas *canvas) {
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, canvas->game, cell)) {
    i64 need = need_shown_at(canvas->scene, cell);
    canvas->need_digits =
        (int)greatest(canvas->need_digits, need == NO_VALUE ? 1 : number_width(need));
  }
}

/* The DP table is useless without its numbers, so its cells fit them however large the level. */
static i64 min_cell_size(const Canvas *canvas) {
  const Scene *scene = canvas->scene;
  if (shows_needs(canvas->game)) return greatest(MIN_CELL_FOR_TOKEN, 9LL * canvas->need_digits);
  if (!canvas->is_detailed) return MIN_CELL_PIXELS;
  if (canvas->game->level)
    return scene->labels.max_width > 2 ? MIN_CELL_FOR_LONG_LABEL : MIN_CELL_FOR_TOKEN;
  return scene->trace.revisits ? MIN_CELL_FOR_TWO_LANES : MIN_CELL_PIXELS;
}

/* Chooses the size of a cell, and arranges the floors. Floors share a shelf as long as their tokens
** stay legible. With very many floors, the shelves are widened to make the board about square. */
static bool lay_out_board(Canvas *canvas) {
  const Game *game = canvas->game;
  i64 tallest = 1;
  i64 total_cols = -1; /* of all floors side by side, with a column between each two */
  i64 cells = 0;
  for (i64 i = 0; i < floors_drawn(game); i++) {
    Floor floor = floor_drawn(game, i);
    tallest = greatest(tallest, floor.rows);
    total_cols += floor.cols + 1;
    cells += floor.rows * floor.cols;
  }
  canvas->is_detailed = cells <= MAX_DETAILED_CELLS;
  canvas->gutter = 8 + (DIGIT_PIXELS - 1LL) * number_width(tallest - 1);
  i64 shelf_cols = greatest(game->grid.cols, TARGET_BOARD_WIDTH / MIN_CELL_FOR_TOKEN + 1);
  while (shelf_cols * shelf_cols < cells) shelf_cols++;
  i64 fitting =
      least(TARGET_BOARD_WIDTH / least(shelf_cols, total_cols), TARGET_BOARD_HEIGHT / tallest);
  i64 size = canvas->cell_size = greatest(min_cell_size(canvas), least(fitting, MAX_CELL_PIXELS));
  FloorSpacing spacing = {.shelf_width = greatest(shelf_cols, TARGET_BOARD_WIDTH / size),
                          .gap = (FLOOR_GAP + size - 1) / size,
                          .min_floor_width = FLOOR_HEADING_WIDTH / size};
  return plan_floors(canvas->call, game, spacing, &canvas->plan);
}

/* The reachable area is shaded for a lost level, unless a route shows how far the hero gets. */
static bool find_shaded_area(Canvas *canvas) {
  Cause cause = canvas->scene->explanation.cause;
  return cause == CAUSE_UNKNOWN || scene_has_route(canvas->scene) ||
         find_reachable(canvas->call, canvas->game, cause, FOR_PICTURE, &canvas->reachable);
}

static bool lay_out_canvas(Call *call, const Scene *scene, Canvas *canvas) {
  const Game *game = scene->game;
  *canvas = (Canvas){.call = call, .scene = scene, .game = game};
  if (!find_shaded_area(canvas)) return false;
  measure_cell_values(canvas);
  if (shows_needs(game)) measure_cell_needs(canvas);
  if (!lay_out_board(canvas)) return false;
  i64 min_width = (game->level ? MIN_PAGE_WIDTH_WITH_TILES : MIN_PAGE_WIDTH) +
                  2LL * DIGIT_PIXELS * greatest(0, canvas->value_digits - 6);
  canvas->width = greatest(min_width, canvas->gutter + canvas->plan.cols * canvas->cell_size);
  return !call->fault;
}

/* ---- The caption ---- */

typedef struct {
  const char *text;
  i64 font_size;
  bool is_bold;
} Paragraph;

/* Returns the bottom of the paragraph. Bold text is about a tenth wider. */
static i64 lay_out_paragraph(const Canvas *canvas, Paragraph paragraph, i64 y, bool measure_only) {
  const i64 size = paragraph.font_size;
  const i64 width = least(canvas->width, MAX_CAPTION_WIDTH) * (paragraph.is_bold ? 9 : 10) / 10;
  for (Span rest = span_of(paragraph.text); !span_is_empty(rest); y += size * 7 / 5) {
    Span line = take_wrapped_line(&rest, size, width);
    if (measure_only) continue;
    output_print(canvas->call, "<text y='%lld' font-size='%lld' %s>", y + size, size,
                 paragraph.is_bold ? "font-weight='bold'" : "fill='" FAINT_INK "'");
    write_xml_escaped(canvas->call, line);
    output_print(canvas->call, "</text>\n");
  }
  return y;
}

/* Returns the height of the caption. Without a title, the verdict serves as the heading. */
static i64 lay_out_caption(const Canvas *canvas, bool measure_only) {
  const Scene *scene = canvas->scene;
  const Paragraph paragraphs[] = {{scene->title.text, 20, true},
                                  {scene->verdict.text, scene->title.size > 0 ? 14 : 18, true},
                                  {scene->summary.text, 13, false}};
  i64 y = 0;
  for (int i = 0; i < COUNT_OF(paragraphs); i++)
    y = lay_out_paragraph(canvas, paragraphs[i], y, measure_only);
  return y + GAP_BELOW_CAPTION;
}

/* ---- The page ---- */

static void open_svg_page(const Canvas *canvas, i64 height) {
  Call *call = canvas->call;
  const Scene *scene = canvas->scene;
  i64 width = canvas->width + 2LL * PAGE_MARGIN;
  height += 2LL * PAGE_MARGIN;
  output_print(call,
               "<svg xmlns='http://www.w3.org/2000/svg' width='%lld' height='%lld' "
               "viewBox='0 0 %lld %lld' role='img' font-family='Helvetica,Arial,sans-serif' "
               "font-size='12' fill='" INK "'>\n<title>",
               width, height, width, height);
  write_xml_escaped(call, span_of(scene->title.text));
  output_print(call,
               "%s%s</title>\n<rect width='100%%' height='100%%' fill='#fff'/>\n"
               "<g transform='translate(%d %d)'>\n",
               scene->title.size > 0 ? ": " : "", scene->verdict.text, PAGE_MARGIN, PAGE_MARGIN);
}

/* The floor plan reserves whole cells for the headings of the first shelf, which is more than they
** need. So with several floors the result is negative, and pulls the board up. */
static i64 gap_above_board(const Canvas *canvas) {
  i64 reserved = canvas->plan.corners[0].row * canvas->cell_size;
  return reserved > 0 ? FLOOR_GAP - 4 - reserved : COLUMN_NUMBERS_HEIGHT;
}

bool draw_svg(Call *call, const Game *game) {
  Scene scene;
  Canvas canvas;
  if (!build_scene(call, game, &scene) || !lay_out_canvas(call, &scene, &canvas)) return false;
  bool has_chart = scene_has_route(&scene);
  i64 board_top = lay_out_caption(&canvas, true) + gap_above_board(&canvas);
  i64 key_top = board_top + canvas.plan.rows * canvas.cell_size + GAP_BELOW_BOARD;
  i64 key_bottom = key_top + svg_key_height(&canvas);
  open_svg_page(&canvas, key_bottom + (has_chart ? GAP_ABOVE_CHART + chart_height(&canvas) : 0));
  lay_out_caption(&canvas, false);
  if (!draw_board(&canvas, board_top)) return false;
  draw_svg_key(&canvas, key_top);
  if (has_chart && !draw_chart(&canvas, key_bottom + GAP_ABOVE_CHART)) return false;
  output_print(call, "</g>\n</svg>\n");
  return true;
}
