/* Arranges the floors of a level on shelves; see floor_plan.h. */
#include "picture/floor_plan.h"

bool plan_floors(Call *call, const Game *game, FloorSpacing spacing, FloorPlan *plan) {
  if (!has_floors(game->level)) spacing = (FloorSpacing){0}; /* a single floor has no heading */
  *plan =
      (FloorPlan){.game = game, .corners = arena_alloc(call, floors_drawn(game), sizeof(Coords))};
  if (!plan->corners) return false;
  Coords corner = {spacing.gap, 0};
  for (i64 i = 0; i < floors_drawn(game) && call_work(call, 1); i++) {
    Floor floor = floor_drawn(game, i);
    i64 cols = greatest(floor.cols, spacing.min_floor_width);
    if (i > 0 && corner.col + cols > spacing.shelf_width)
      corner = (Coords){plan->rows + spacing.gap, 0};
    plan->corners[i] = corner;
    plan->rows = greatest(plan->rows, corner.row + floor.rows);
    plan->cols = greatest(plan->cols, corner.col + cols);
    corner.col += cols + spacing.gap;
  }
  return !call->fault;
}

Coords coords_in_plan(const FloorPlan *plan, Cell cell) {
  Location location = cell_location(plan->game, cell);
  Coords corner = plan->corners[location.floor];
  return (Coords){corner.row + location.row, corner.col + location.col};
}

Cell next_drawn_cell(Call *call, const Game *game, Cell cell) {
  while (++cell < grid_cells(&game->grid) && call_work(call, 4))
    if (!game->level || is_on_a_floor(layout_of(game), coords_of(&game->grid, cell))) return cell;
  return NO_CELL;
}
