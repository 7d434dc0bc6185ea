/* Counts right/down routes: those to a cell are those to the cell above and to the left. */
#include "related/count.h"

#define ROUTES_BUDGET 2000000000LL /* additions of one limb */

static bool add_up_routes(Counting *counting) {
  Call *call = counting->call;
  const Rules *rules = &counting->game->rules;
  if (!goal_is_ahead(rules)) return true;
  Grid grid = grid_upright(grid_view(&counting->game->grid, rules->start, rules->goal));
  i64 limbs = counting->limbs;
  size_t size = (size_t)limbs * sizeof(u64);
  counting->most_limbs = ROUTES_BUDGET / grid_cells(&grid); /* 20 at the least */
  u64 *counts = arena_zeroed(call, grid.cols, (i64)size);
  if (!counts) return false;
  counts[0] = 1;
  for (i64 row = 0; row < grid.rows; row++) {
    for (i64 col = 0; col < grid.cols; col++) {
      u64 *count = counts + col * limbs;
      if (grid_at(&grid, row, col) == WALL)
        memset(count, 0, size);
      else if (col > 0)
        count_add(count, count - limbs, limbs);
    }
    if (!call_work(call, grid.cols * limbs)) return false;
  }
  memcpy(counting->answer, counts + (grid.cols - 1) * limbs, size);
  arena_free(call, counts);
  return true;
}

bool count_routes(Call *call, const Game *game, i64 *count) {
  return count_exactly(call, game, add_up_routes, count);
}
