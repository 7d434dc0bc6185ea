/* The sweep in plain C, a cell at a time, in 64 bits. */
#include "kernel/kernel.h"

/* The sweep runs on x - seed, which stays within MAX_ROUTE_SUM. FAR stands for unreachable: no
** one cell brings it down to MAX_ROUTE_SUM, and each step restores it. */
#define FAR (4 * MAX_ROUTE_SUM)

static i64 x_from(const Sweep *sweep, i64 x) { return x == FAR ? UNREACHABLE : x + sweep->seed; }

/* `xs` holds the row above. `records` and `width` are constants where speed matters. */
HOT bool sweep_rows(Call *call, Sweep *sweep, i64 *xs, int width, bool records) {
  const i64 cols = sweep->grid.cols;
  const i64 col_step = sweep->grid.col_step;
  const i64 sign = sweep->sign;
  const i64 low = sweep->low - sweep->seed;
  const i64 high = least(sweep->high - sweep->seed, MAX_ROUTE_SUM);
  i64 x = FAR;
  for (i64 row = 0; row < sweep->grid.rows; row++) {
    const u8 *cells = grid_address(&sweep->grid, row, 0);
    x = FAR;
    for (i64 col = 0; col < cols;) {
      const i64 span = least(cols - col, WORK_BETWEEN_POLLS);
      for (const i64 end = col + span; col < end; col++) {
        i64 cell = cell_load(cells + col * col_step, width);
        i64 index = row * cols + col;
        if (records && sweep->turns) sweep->turns[index >> 3] |= (u8)((x < xs[col]) << (index & 7));
        i64 unbounded = least(xs[col], x) - (cell == WALL ? -FAR : sign * cell);
        x = greatest(unbounded, low);
        x = xs[col] = unbounded > high ? FAR : x;
        if (records && sweep->table) sweep->table[index] = x_from(sweep, x);
      }
      if (!call_work(call, span)) return false;
    }
  }
  sweep->last = x_from(sweep, x);
  return true;
}

static bool sweep_any_rows(Call *call, Sweep *sweep, i64 *xs) {
  int width = sweep->grid.width;
  if (sweep->turns || sweep->table) return sweep_rows(call, sweep, xs, width, true);
  return width == 1 ? sweep_rows(call, sweep, xs, 1, false)
                    : sweep_rows(call, sweep, xs, width, false);
}

bool portable_sweep(Call *call, Sweep *sweep) {
  Grid *grid = &sweep->grid;
  /* For the last x alone either direction will do, and a corridor then needs no long row. */
  if (grid->cols > WORK_BETWEEN_POLLS && !sweep->wants_turns && !sweep->table)
    *grid = grid_upright(*grid);
  i64 *xs = call_alloc(call, grid->cols, sizeof *xs);
  sweep->strip_rows = 1;
  sweep->turns = sweep->wants_turns ? call_zeroed(call, grid_cells(grid) / 8 + 1, 1) : NULL;
  if (!xs || call->fault) return false;
  for (i64 col = 0; col < grid->cols; col++) {
    xs[col] = col == 0 ? 0 : FAR;
    if (!call_work(call, 1)) return false;
  }
  if (!sweep_any_rows(call, sweep, xs)) return false;
  call_free(call, xs);
  return true;
}
