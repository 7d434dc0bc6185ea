/* What the hero can reach, in units: the rest fades, and a border goes round it. */
#include "picture/svg_reach.h"

static bool is_faded(const Canvas *canvas, Cell cell) {
  const Game *game = canvas->scene->game;
  return !is_reached(canvas, cell) && grid_nth(&game->grid, cell) != WALL &&
         cell != canvas->scene->explanation.crux;
}

/* A run of cells in a row is one box. Its cells are open, so all are on one floor. */
static void fade_the_rest(const Canvas *canvas) {
  const Grid *grid = &canvas->scene->game->grid;
  output_print(canvas->call, "<path fill='#fff' fill-opacity='.45' d='");
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(canvas->call, 4); cell++) {
    if (!is_faded(canvas, cell)) continue;
    Coords corner = planned_place(&canvas->plan, cell);
    i64 count = 1;
    while ((cell + 1) % grid->cols != 0 && is_faded(canvas, cell + 1) && call_work(canvas->call, 1))
      cell++, count++;
    output_print(canvas->call, "M%lld %lldh%lldv1H%lldz", corner.col, corner.row, count,
                 corner.col);
  }
  output_print(canvas->call, "'/>\n");
}

static void write_border(const Canvas *canvas, Cell cell, Direction side) {
  Cell beyond = step_from(canvas->scene->game, cell, side);
  if (beyond != NO_CELL && is_reached(canvas, beyond)) return;
  Coords corner = planned_place(&canvas->plan, cell);
  output_print(canvas->call, "M%lld %lld%c1", corner.col + (side == RIGHT),
               corner.row + (side == DOWN), move_in(side).col ? 'v' : 'h');
}

void draw_reach(const Canvas *canvas) {
  Call *call = canvas->call;
  output_print(call, "<g transform='scale(100)'>\n");
  fade_the_rest(canvas);
  output_print(call,
               "<path fill='none' stroke='" REACH_INK "' stroke-width='.%02lld' "
               "stroke-linecap='square' d='",
               least(50, at_least(canvas, 4, 2)));
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, canvas->scene->game, cell))
    for (Direction side = RIGHT; side <= UP && is_reached(canvas, cell); side++)
      write_border(canvas, cell, side);
  output_print(call, "'/>\n</g>\n");
}
