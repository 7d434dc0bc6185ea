/*
** The best trip to the goal and back. The way back, reversed, is a second way there, so two
** walkers go in step and can only share a cell at the same moment. After `step` moves each is
** known by its column, and since they can swap where they meet, the first stays on the left.
*/
#include "related/pairs.h"

/* totals[a * stride + b] is for walkers in columns a <= b. Going from high columns to low lets
** one table serve, as each total comes from the same columns or those before. */
static void step_walkers(i64 *totals, i64 stride, const i64 *cells, const i64 *again, i64 first,
                         i64 last) {
  for (i64 a = last; a >= first; a--) {
    i64 *same = totals + a * stride;
    const i64 *moved = same - stride;
    for (i64 b = last; b >= a; b--) {
      i64 before = greatest(greatest(same[b], same[b - 1]), greatest(moved[b], moved[b - 1]));
      same[b] = pair_total(before, cells[a], a == b ? again[a] : cells[b]);
    }
  }
}

/* What a cell gives on the way back, if he has crossed it on the way there. */
static bool second_entry(Call *call, const Game *game, const Grid *view, Coords place, i64 *value) {
  Cell cell = (Cell)((grid_address(view, place.row, place.col) - game->grid.origin) / view->width);
  *value = is_goal(game, cell) ? 0 : -toll_at(game, cell);
  return -*value <= MAX_ROUTE_SUM / (view->rows + view->cols - 1) ||
         call_fail(call, "%s: the toll is too large: a sum could overflow",
                   describe_cell(game, cell).text);
}

bool round_trip_sum(Call *call, const Game *game, i64 *sum) {
  *sum = NO_VALUE;
  if (!goal_is_ahead(&game->rules)) return true;
  Grid grid = grid_upright(grid_view(&game->grid, game->rules.start, game->rules.goal));
  i64 stride = grid.cols + 2;
  i64 *table = pair_table(call, grid.cols, grid.rows);
  i64 *cells = table ? arena_zeroed(call, 2 * grid.cols, sizeof *cells) : NULL;
  if (!cells) return false;
  i64 *again = cells + grid.cols;
  i64 *totals = table + stride + 1;
  totals[0] = 0;
  for (i64 step = 0; step < grid.rows + grid.cols - 1; step++) {
    i64 first = greatest(0, step - grid.rows + 1);
    i64 last = least(step, grid.cols - 1);
    for (i64 col = first; col <= last; col++) {
      cells[col] = pair_cell(&grid, step - col, col);
      if (has_tolls(game) &&
          !second_entry(call, game, &grid, (Coords){step - col, col}, &again[col]))
        return false;
    }
    step_walkers(totals, stride, cells, again, first, last);
    if (!call_work(call, (last - first + 1) * (last - first + 1))) return false;
  }
  i64 total = totals[(grid.cols - 1) * (stride + 1)];
  if (total != STUCK) *sum = total;
  return true;
}
