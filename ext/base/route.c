/* Follows a route step by step. */
#include "base/route.h"

static void enter_cell(Walker *walker) {
  const Grid *grid = &walker->game->grid;
  Cell index = cell_at(grid, walker->place);
  walker->value = grid_nth(grid, index);
  if (walker->entered) {
    if (bit_is_set(walker->entered, index)) walker->value = 0;
    bit_set(walker->entered, index);
  }
  walker->hp_before = walker->hp_after;
  if (walker->value != WALL)
    walker->hp_after = health_after(walker->hp_before, walker->value, walker->game->rules.max_hp);
}

bool walker_start(Call *call, const Game *game, Span moves, i64 hp, Walker *walker) {
  *walker = (Walker){.game = game,
                     .moves = moves,
                     .move = NO_DIRECTION,
                     .place = game->rules.start,
                     .hp_after = hp};
  if (game->rules.moves_freely) {
    walker->entered = call_zeroed(call, grid_cells(&game->grid) / 8 + 1, 1);
    if (!walker->entered) return false;
  }
  enter_cell(walker);
  return true;
}

bool walker_next(Walker *walker) {
  if (span_is_empty(walker->moves)) return false;
  walker->step++;
  walker->move = direction_of(*walker->moves.at++);
  walker->place = place_after(walker->place, walker->move);
  enter_cell(walker);
  return true;
}
