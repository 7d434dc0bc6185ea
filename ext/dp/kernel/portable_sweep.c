/* The sweep in plain C, a cell at a time, in 64 bits. */
#include "dp/kernel/kernel.h"

/* The sweep runs on x - seed, which stays within MAX_ROUTE_SUM. FAR stands for unreachable: no
** one cell brings it down to MAX_ROUTE_SUM, and each step restores it. */
#define FAR (4 * MAX_ROUTE_SUM)

static i64 x_from(const Sweep *sweep, i64 x) { return x == FAR ? UNREACHABLE : x + sweep->seed; }

/* Each cell depends on the one to its left, and that latency exceeds its own work. So a band of
** rows advances together, which gives the processor independent work to overlap. */
enum { BAND_ROWS = 3 };

typedef struct {
  int width, sign;
} CellKind;

/* `xs` holds the row above the band. Where speed matters, the last three arguments are
** constants. */
HOT bool sweep_band(Call *call, Sweep *sweep, i64 *xs, i64 top, int rows, CellKind kind,
                    bool records) {
  const Grid grid = sweep->grid;
  const i64 low = sweep->low - sweep->seed;
  const i64 high = least(sweep->high - sweep->seed, MAX_ROUTE_SUM);
  const u8 *cells = grid_address(&grid, top, 0);
  i64 lefts[BAND_ROWS] = {FAR, FAR, FAR};
  for (i64 col = 0; col < grid.cols;) {
    const i64 span = least(grid.cols - col, WORK_BETWEEN_POLLS);
    for (const i64 end = col + span; col < end; col++) {
      i64 x = xs[col];
#pragma GCC unroll 3
      for (int row = 0; row < rows; row++) {
        i64 cell = cell_load(cells + row * grid.row_step + col * grid.col_step, kind.width);
        i64 index = (top + row) * grid.cols + col;
        if (records && sweep->turns)
          sweep->turns[index >> 3] |= (u8)((lefts[row] < x) << (index & 7));
        i64 unbounded = least(x, lefts[row]) - (cell == WALL ? -FAR : kind.sign * cell);
        x = greatest(unbounded, low);
        x = lefts[row] = unbounded > high ? FAR : x;
        if (records && sweep->table) sweep->table[index] = x_from(sweep, x);
      }
      xs[col] = x;
    }
    if (!call_work(call, span * rows)) return false;
  }
  return true;
}

HOT bool sweep_rows(Call *call, Sweep *sweep, i64 *xs, CellKind kind, bool records) {
  i64 top = 0;
  for (; !records && top + BAND_ROWS <= sweep->grid.rows; top += BAND_ROWS)
    if (!sweep_band(call, sweep, xs, top, BAND_ROWS, kind, records)) return false;
  for (; top < sweep->grid.rows; top++)
    if (!sweep_band(call, sweep, xs, top, 1, kind, records)) return false;
  sweep->last = x_from(sweep, xs[sweep->grid.cols - 1]);
  return true;
}

static bool sweep_any_rows(Call *call, Sweep *sweep, i64 *xs) {
  CellKind kind = {sweep->grid.width, sweep->sign};
  if (sweep->turns || sweep->table) return sweep_rows(call, sweep, xs, kind, true);
  if (kind.sign == 1 && kind.width == 1)
    return sweep_rows(call, sweep, xs, (CellKind){1, 1}, false);
  if (kind.sign == 1 && kind.width == 4)
    return sweep_rows(call, sweep, xs, (CellKind){4, 1}, false);
  return sweep_rows(call, sweep, xs, kind, false);
}

bool portable_sweep(Call *call, Sweep *sweep) {
  Grid *grid = &sweep->grid;
  /* For the last x alone either direction will do, and a corridor then needs no long row. */
  if (grid->cols > WORK_BETWEEN_POLLS && !sweep->wants_turns && !sweep->table)
    *grid = grid_with_short_rows(*grid);
  i64 *xs = arena_alloc(call, grid->cols, sizeof *xs);
  sweep->strip_rows = 1;
  sweep->turns = sweep->wants_turns ? arena_bitset(call, grid_cells(grid)) : NULL;
  if (!xs || call->fault) return false;
  for (i64 col = 0; col < grid->cols; col++) {
    xs[col] = col == 0 ? 0 : FAR;
    if (!call_work(call, 1)) return false;
  }
  if (!sweep_any_rows(call, sweep, xs)) return false;
  arena_free(call, xs);
  return true;
}
