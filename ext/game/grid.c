/* Totals over a grid, and the limits on its size and its cells. */
#include "game/grid.h"

bool grid_largest(Call *call, const Grid *grid, i64 *largest) {
  *largest = 0;
  for (i64 i = 0; i < grid_cells(grid); i++) {
    i64 value = grid_nth(grid, i);
    if (value != WALL) *largest = greatest(*largest, magnitude(value));
    if (!call_work(call, 1)) return false;
  }
  return true;
}

bool grid_total(Call *call, const Grid *grid, int sign, i64 *total, int32_t *first) {
  *total = 0;
  for (i64 i = grid_cells(grid) - 1; i >= 0; i--) {
    i64 value = grid_nth(grid, i);
    if (!call_work(call, 1)) return false;
    if (value == WALL || sign * value <= 0) continue;
    *total += sign * value;
    *first = (int32_t)i;
  }
  return true;
}

bool grid_check_shape(Call *call, i64 rows, i64 cols) {
  if (rows < 1 || cols < 1) return call_fail(call, "a %lld x %lld grid has no cells", rows, cols);
  if (rows <= MAX_CELLS && cols <= MAX_CELLS && rows * cols <= MAX_CELLS) return true;
  return call_fail(call, "a %lld x %lld grid is past the limit of %lld cells", rows, cols,
                   MAX_CELLS);
}

bool grid_refuse_cell(Call *call, Coords size, i64 index, i64 value) {
  return call_fail(call,
                   "row %lld, col %lld: %lld is too large: a sum could overflow, so the "
                   "cells of a %lld x %lld grid are limited to +/-%lld",
                   index / size.col, index % size.col, value, size.row, size.col,
                   largest_cell_allowed(size));
}

bool grid_check_sums(Call *call, const Grid *grid) {
  if (grid->width < 8) return true; /* 2^31 x MAX_CELLS is within the limit */
  Coords size = {grid->rows, grid->cols};
  i64 allowed = largest_cell_allowed(size);
  for (i64 i = 0; i < grid_cells(grid); i++) {
    i64 value = grid_nth(grid, i);
    if (value != WALL && magnitude(value) > allowed) return grid_refuse_cell(call, size, i, value);
    if (!call_work(call, 1)) return false;
  }
  return true;
}
