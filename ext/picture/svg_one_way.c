/*
** The marks of one-way cells on the SVG board. They show steps, not tiles, and so what `enter` and
** `leave` of two neighbours amount to together. Lengths are in board coordinates.
*/
#include "picture/svg.h"

/* A side that can be crossed only one way has an arrowhead at each end, clear of any route. A side
** that cannot be crossed has a bar. */
static void write_side_mark(const Canvas *canvas, Cell cell, Direction side) {
  const Game *game = canvas->game;
  Cell next = step_target(game, cell, side);
  if (next == NO_CELL || grid_nth(&game->grid, next) == WALL || meets_thin_wall(game, cell, side))
    return;
  bool goes = barring_cell(game, cell, side, next) == NO_CELL;
  bool returns = barring_cell(game, next, opposite(side), cell) == NO_CELL;
  SvgPoint middle = offset_point(cell_centre(canvas, cell), side, 50, 0);
  Direction move = goes ? side : opposite(side);
  for (int right = -31; goes != returns && right <= 31; right += 62)
    write_arrowhead(canvas->call, offset_point(middle, move, 11, right), move, 22, 10);
  if (!goes && !returns)
    output_print(canvas->call,
                 side == RIGHT ? "M%lld %lldm-5-50h10v100h-10z" : "M%lld %lldm-50-5h100v10h-100z",
                 middle.x, middle.y);
}

/* A `to` is a dashed line, with a dot where it ends. */
static void draw_destination(const Canvas *canvas, Cell cell) {
  SvgPoint from = cell_centre(canvas, cell);
  SvgPoint to = cell_centre(canvas, linked_cell(canvas->game->level, cell));
  output_print(canvas->call,
               "<path stroke='" ONE_WAY_INK
               "' stroke-width='5' stroke-dasharray='14 10' d='M%lld %lldL%lld %lld'/>"
               "<circle cx='%lld' cy='%lld' r='12' fill='" ONE_WAY_INK "'/>\n",
               from.x, from.y, to.x - 34, to.y - 34, to.x - 34, to.y - 34);
}

void draw_one_way_marks(const Canvas *canvas) {
  const Game *game = canvas->game;
  output_print(canvas->call, "<path fill='" ONE_WAY_INK "' d='");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell))
    for (Direction side = RIGHT; side <= DOWN && grid_nth(&game->grid, cell) != WALL; side++)
      write_side_mark(canvas, cell, side);
  output_print(canvas->call, "'/>\n");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell))
    if (tile_at(game->level, cell)->to) draw_destination(canvas, cell);
}
