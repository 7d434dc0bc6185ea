/* The floors of the SVG board: their coloured cells, grid lines, row and column numbers and
** headings. For a level that cannot be won, also the outline of the area that the hero can
** reach. */
#include "picture/svg.h"

static bool is_in_shaded_area(const Canvas *canvas, Cell cell) {
  return canvas->reachable.cells && bit_is_set(canvas->reachable.cells, cell);
}

/* ---- Cell colours ---- */

/* A fill is a number for a cell's colour. It is either a shade of health or one of these. */
enum {
  FILL_REACHABLE = -MAX_SHADE - 1,
  FILL_WALL = MAX_SHADE + 1, /* FILL_WALL + category is the colour of that category */
  LAST_FILL = FILL_WALL + CATEGORY_LINK
};

/* A cell that is too small for its token is filled with the token's colour instead. */
static int fill_at(const Canvas *canvas, i64 row, i64 col) {
  const Game *game = canvas->game;
  i64 value = grid_at(&game->grid, row, col);
  if (value == WALL) return FILL_WALL;
  Cell cell = cell_at(&game->grid, (Coords){row, col});
  TileCategory category =
      !game->level || shows_tokens(canvas) ? CATEGORY_INERT : category_at(game, cell);
  if (category > CATEGORY_HEALTH) return FILL_WALL + (int)category;
  return value == 0 && is_in_shaded_area(canvas, cell) ? FILL_REACHABLE : shade_of(canvas, value);
}

static const char *fill_colour(int fill) {
  if (fill == FILL_REACHABLE) return REACHABLE_COLOUR;
  if (fill > FILL_WALL) return category_colour((TileCategory)(fill - FILL_WALL));
  return fill == FILL_WALL ? WALL_COLOUR : shade_colour(fill);
}

/* Writes path data for `count` cells in a row, in a group that is scaled so that a cell is 1. */
static void write_cell_run(Call *call, Coords first, i64 count) {
  output_print(call, "M%lld %lldh%lldv1H%lldz", first.col, first.row, count, first.col);
}

enum { RUNS_PER_PATH = 2000 };

/* Draws all cells of one colour. To keep the file small, each horizontal run of them is one
** rectangle, and many rectangles share a path element. */
static bool draw_cells_with_fill(const Canvas *canvas, Floor floor, int fill) {
  i64 runs = 0;
  for (i64 row = 0; row < floor.rows; row++) {
    for (i64 col = 0; col < floor.cols; col++) {
      i64 first = col;
      while (col < floor.cols && fill_at(canvas, floor.top + row, col) == fill) col++;
      if (!call_work(canvas->call, 1 + col - first)) return false;
      if (col == first) continue;
      if (runs++ % RUNS_PER_PATH == 0)
        output_print(canvas->call, "%s<path fill='%s' d='", runs > 1 ? "'/>\n" : "",
                     fill_colour(fill));
      write_cell_run(canvas->call, (Coords){row, first}, col - first);
    }
  }
  if (runs > 0) output_print(canvas->call, "'/>\n");
  return true;
}

/* Plain ground is one rectangle under all the other colours. */
static bool draw_cell_colours(const Canvas *canvas, Floor floor) {
  output_print(canvas->call,
               "<g transform='scale(100)' shape-rendering='crispEdges'>\n"
               "<rect width='%lld' height='%lld' fill='%s'/>\n",
               floor.cols, floor.rows, shade_colour(0));
  int last = canvas->game->level ? LAST_FILL : FILL_WALL;
  for (int fill = canvas->reachable.cells ? FILL_REACHABLE : -MAX_SHADE; fill <= last; fill++)
    if (fill != 0 && !draw_cells_with_fill(canvas, floor, fill)) return false;
  output_print(canvas->call, "</g>\n");
  return true;
}

/* ---- Grid lines, axes and frames ---- */

static void draw_grid_lines(const Canvas *canvas, Floor floor) {
  Call *call = canvas->call;
  output_print(call, "<path stroke='#fff' stroke-opacity='.6' stroke-width='%lld' d='",
               visible_length(canvas, 2, 1));
  for (i64 row = 1; row < floor.rows; row++)
    output_print(call, "M0 %lld00H%lld00", row, floor.cols);
  for (i64 col = 1; col < floor.cols; col++)
    output_print(call, "M%lld00 0V%lld00", col, floor.rows);
  output_print(call, "'/>\n");
}

/* Returns the interval between numbered rows or columns: 1 if a number fits beside every cell, and
** otherwise a round number that keeps them well apart. */
static i64 axis_interval(const Canvas *canvas, i64 number_pixels) {
  if (number_pixels <= canvas->cell_size) return 1;
  i64 pixels = greatest(number_pixels, 48);
  return round_up_to_1_2_5((pixels + canvas->cell_size - 1) / canvas->cell_size);
}

static void draw_axes(const Canvas *canvas, Floor floor) {
  Call *call = canvas->call;
  const i64 font_size = visible_length(canvas, 0, 10);
  const i64 gap = visible_length(canvas, 0, 5);
  output_print(call, "<g font-size='%lld' fill='" FAINT_INK "' text-anchor='middle'>\n", font_size);
  i64 interval = axis_interval(canvas, 10 + DIGIT_PIXELS * number_width(floor.cols - 1));
  for (i64 col = 0; col < floor.cols && call_work(call, 8); col += interval)
    output_print(call, "<text x='%lld' y='-%lld'>%lld</text>", col * 100 + 50, gap, col);
  output_print(call, "\n<g text-anchor='end'>");
  interval = axis_interval(canvas, 20);
  for (i64 row = 0; row < floor.rows && call_work(call, 8); row += interval)
    output_print(call, "<text x='-%lld' y='%lld'>%lld</text>", gap,
                 centred_baseline(row * 100 + 50, font_size), row);
  output_print(call, "</g></g>\n");
}

/* A floor has a frame, since its plain ground is nearly the colour of the page. */
static bool draw_floor(const Canvas *canvas, i64 number) {
  Coords corner = canvas->plan.corners[number];
  Floor floor = floor_drawn(canvas->game, number);
  output_print(canvas->call, "<g transform='translate(%lld %lld)'>\n", corner.col * 100,
               corner.row * 100);
  if (has_floors(canvas->game->level))
    output_print(canvas->call,
                 "<text y='-%lld' font-size='%lld' font-weight='bold'>Floor %lld</text>\n",
                 visible_length(canvas, 0, 20), visible_length(canvas, 0, 13), number);
  if (!draw_cell_colours(canvas, floor)) return false;
  if (canvas->cell_size >= MIN_CELL_FOR_LINES) draw_grid_lines(canvas, floor);
  draw_axes(canvas, floor);
  output_print(canvas->call,
               "<rect width='%lld00' height='%lld00' fill='none' stroke='#9aa2ac' "
               "stroke-width='%lld'/>\n</g>\n",
               floor.cols, floor.rows, visible_length(canvas, 1, 1));
  return true;
}

bool draw_floors(const Canvas *canvas) {
  for (i64 i = 0; i < floors_drawn(canvas->game); i++)
    if (!draw_floor(canvas, i)) return false;
  return true;
}

/* ---- The reachable area ---- */

static bool is_faded(const Canvas *canvas, Cell cell) {
  return !is_in_shaded_area(canvas, cell) && grid_nth(&canvas->game->grid, cell) != WALL &&
         cell != canvas->scene->explanation.crux;
}

/* Covers the unreachable cells with translucent white. The padding between floors consists of
** walls, which are not faded, so a run of faded cells lies on one floor. */
static void fade_unreachable_cells(const Canvas *canvas) {
  const Grid *grid = &canvas->game->grid;
  output_print(canvas->call, "<path fill='#fff' fill-opacity='.45' d='");
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(canvas->call, 4); cell++) {
    if (!is_faded(canvas, cell)) continue;
    const Cell first = cell;
    while ((cell + 1) % grid->cols != 0 && is_faded(canvas, cell + 1) && call_work(canvas->call, 1))
      cell++;
    write_cell_run(canvas->call, coords_in_plan(&canvas->plan, first), cell - first + 1);
  }
  output_print(canvas->call, "'/>\n");
}

/* Writes path data for one side of a reachable cell, if that side is on the area's outline. */
static void write_outline_side(const Canvas *canvas, Cell cell, Direction side) {
  Cell neighbour = step_target(canvas->game, cell, side);
  if (neighbour != NO_CELL && is_in_shaded_area(canvas, neighbour)) return;
  Coords corner = coords_in_plan(&canvas->plan, cell);
  output_print(canvas->call, "M%lld %lld%c1", corner.col + (side == RIGHT),
               corner.row + (side == DOWN), move_in(side).col ? 'v' : 'h');
}

void draw_reachable_area(const Canvas *canvas) {
  Call *call = canvas->call;
  output_print(call, "<g transform='scale(100)'>\n");
  fade_unreachable_cells(canvas);
  output_print(call,
               "<path fill='none' stroke='" REACHABLE_INK "' stroke-width='.%02lld' "
               "stroke-linecap='square' d='",
               least(50, visible_length(canvas, 4, 2)));
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, canvas->game, cell))
    for (Direction side = RIGHT; side <= UP && is_in_shaded_area(canvas, cell); side++)
      write_outline_side(canvas, cell, side);
  output_print(call, "'/>\n</g>\n");
}
