/*
** Counts the routes that move only right and down: Unique Paths I and II (LeetCode 62 and 63).
**
**     SELECT dungeon_count_routes('[[0,0,null],[0,0,0]]');   --> 2
**
** It is dynamic programming with one row of counts, laid along the shorter side of the grid:
**
**     routes[row][col] = 0 on a wall, and otherwise routes[row - 1][col] + routes[row][col - 1]
*/
#include "related/big_count.h"

#define ROUTES_BUDGET 2000000000LL /* in additions of one limb */

static bool try_counting_routes(CountAttempt *attempt) {
  Call *call = attempt->call;
  const Rules *rules = &attempt->game->rules;
  if (!goal_is_ahead(rules)) return true;
  Grid grid = grid_with_short_rows(grid_view(&attempt->game->grid, rules->start, rules->goal));
  i64 limbs = attempt->limbs;
  size_t size = (size_t)limbs * sizeof(u64);
  attempt->max_limbs = ROUTES_BUDGET / grid_cells(&grid); /* at least 20 */
  u64 *counts = arena_zeroed(call, grid.cols, (i64)size);
  if (!counts) return false;
  counts[0] = 1;
  for (i64 row = 0; row < grid.rows; row++) {
    for (i64 col = 0; col < grid.cols; col++) {
      u64 *count = counts + col * limbs; /* still holds the count of the cell above */
      if (grid_at(&grid, row, col) == WALL)
        memset(count, 0, size);
      else if (col > 0)
        big_count_add(count, count - limbs, limbs);
    }
    if (!call_work(call, grid.cols * limbs)) return false;
  }
  memcpy(attempt->answer, counts + (grid.cols - 1) * limbs, size);
  arena_free(call, counts);
  return true;
}

bool count_routes(Call *call, const Game *game, i64 *count) {
  return count_exactly(call, game, try_counting_routes, count);
}
