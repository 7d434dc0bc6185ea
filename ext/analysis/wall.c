/* The wall that parts the start from the goal is one at which the floods from both end. */
#include "analysis/wall.h"
#include "analysis/flood.h"

static bool find_wall_between(Call *call, const Game *game, bool is_free, Cell *wall) {
  i64 size = grid_cells(&game->grid);
  u8 *marks = arena_zeroed(call, size, 1);
  Flood there = {.game = game, .source = FROM_START, .is_free = is_free, .marks = marks};
  Flood back = {.game = game, .source = FROM_GOAL, .is_free = is_free, .marks = marks};
  if (!marks || !run_flood(call, &there) || !run_flood(call, &back)) return false;
  for (Cell cell = 0; cell < size && *wall == NO_CELL; cell++) {
    if (!marks[cell] && would_flood(&there, cell) && would_flood(&back, cell) &&
        is_on_a_floor(layout_of(game), coords_of(&game->grid, cell)))
      *wall = cell;
    if (!call_work(call, 2)) return false;
  }
  arena_free(call, marks);
  return true;
}

bool find_parting_wall(Call *call, const Game *game, Cell *wall) {
  *wall = NO_CELL;
  return (moves_freely(game) || find_wall_between(call, game, false, wall)) &&
         (*wall != NO_CELL || find_wall_between(call, game, true, wall));
}
