/* The sweep in plain C, a cell at a time, in 64 bits. */
#include "kernel/kernel.h"

/* The sweep runs on x - seed, which stays within MAX_ROUTE_SUM. FAR stands for unreachable: no
** one cell brings it down to MAX_ROUTE_SUM, and each step restores it. */
#define FAR (4 * MAX_ROUTE_SUM)

/* Sweeps columns from..to-1 of a row. `xs` holds the row above, and receives this one. */
HOT void sweep_cells(const Sweep *sweep, i64 row, i64 from, i64 to, i64 *xs, bool records) {
  const Grid grid = sweep->grid;
  const i64 sign = sweep->sign;
  const i64 low = sweep->low - sweep->seed;
  const i64 high = least(sweep->high - sweep->seed, MAX_ROUTE_SUM);
  i64 x = from > 0 ? xs[from - 1] : FAR;
  for (i64 col = from; col < to; col++) {
    i64 above = row > 0 ? xs[col] : col > 0 ? FAR : 0;
    i64 cell = grid_at(&grid, row, col);
    i64 index = row * grid.cols + col;
    if (records && sweep->turns) sweep->turns[index >> 3] |= (u8)((x < above) << (index & 7));
    x = greatest(low, least(above, x) - (cell == WALL ? -FAR : sign * cell));
    x = x > high ? FAR : x;
    xs[col] = x;
    if (records && sweep->table) sweep->table[index] = x == FAR ? UNREACHABLE : x + sweep->seed;
  }
}

bool portable_sweep(Call *call, Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  i64 *xs = call_alloc(call, grid->cols, sizeof *xs);
  sweep->strip_rows = 1;
  sweep->turns = sweep->wants_turns ? call_zeroed(call, grid_cells(grid) / 8 + 1, 1) : NULL;
  if (!xs || call->fault) return false;
  for (i64 row = 0; row < grid->rows; row++) {
    for (i64 from = 0; from < grid->cols; from += WORK_BETWEEN_POLLS) {
      i64 to = least(from + WORK_BETWEEN_POLLS, grid->cols);
      if (sweep->turns || sweep->table)
        sweep_cells(sweep, row, from, to, xs, true);
      else
        sweep_cells(sweep, row, from, to, xs, false);
      if (!call_work(call, to - from)) return false;
      sweep->last = xs[to - 1] == FAR ? UNREACHABLE : xs[to - 1] + sweep->seed;
    }
  }
  call_free(call, xs);
  return true;
}
