/*
** The sweep as a SIMD wavefront, along anti-diagonals. Each cell depends on the one to its left, so
** a row cannot be vectorised. But if each row lags one column behind the row above, the current
** cells of all the rows are independent. So a *strip* of rows, one per lane, advances a column at
** each step:
**
**     lane 0   . . . . x
**     lane 1   . . . x
**     lane 2   . . x
**
** The ends of a strip need no masking. Before its first column, a lane has only unreachable
** neighbours, and what it computes after its last column is never used. At both ends it loads cells
** that belong to the adjacent rows, so it stays inside the grid.
**
** vector_sweep.c runs it in lanes of 32 bits, and vector_wide_sweep.c in lanes of 64.
*/
#ifndef DUNGEON_DP_KERNEL_WAVEFRONT_H
#define DUNGEON_DP_KERNEL_WAVEFRONT_H

#include "dp/kernel/vector.h"

#ifdef VECTOR_NAME

enum { STRIP_ROWS = VECTOR_BYTES / 2 };

typedef struct {
  const u8 *lanes[STRIP_ROWS]; /* the address of the cell that each lane has at step 0 */
  int rows;
  i64 col_step;
  i64 steps;
  u8 *turns; /* or NULL */
} Strip;

/* Allocates the turns, and returns the *boundary*, or NULL on a fault. That holds the row above a
** strip, and receives the strip's last row. It has STRIP_ROWS spare items at each end. */
HOT void *begin_wavefront(Call *call, Sweep *sweep, i64 lane_size) {
  const Grid *grid = &sweep->grid;
  /* A sweep runs from start to goal or back, so its view is never transposed, and is mirrored in
  ** both axes or in neither. */
  ASSERT(magnitude(grid->col_step) == grid->width && (grid->row_step < 0) == (grid->col_step < 0));
  i64 steps = grid->cols + STRIP_ROWS;
  void *buffer = arena_alloc(call, STRIP_ROWS + steps, lane_size);
  sweep->strip_rows = STRIP_ROWS;
  sweep->turns =
      sweep->wants_turns ? arena_alloc(call, grid->rows / 8 + STRIP_ROWS / 8, steps) : NULL;
  return call->fault ? NULL : buffer;
}

HOT void place_strip(const Sweep *sweep, i64 top, Strip *strip) {
  const Grid *grid = &sweep->grid;
  strip->rows = (int)least(STRIP_ROWS, grid->rows - top);
  for (int lane = 0; lane < STRIP_ROWS; lane++) {
    i64 lag = least(lane, strip->rows - 1); /* spare lanes repeat the last row */
    strip->lanes[lane] = grid_address(grid, top + lag, -lag);
  }
  strip->col_step = grid->col_step;
  strip->steps = grid->cols + strip->rows - 1;
  strip->turns = sweep->turns ? sweep->turns + sweep_turn_index(sweep, top, 0) / 8 : NULL;
}

/* `from_left` is a mask, with a lane for each row. */
HOT VECTOR void record_turns(const Strip *strip, i64 step, Shorts from_left) {
  uint32_t bits = short_bitmask(from_left);
  memcpy(strip->turns + step * (STRIP_ROWS / 8), &bits, STRIP_ROWS / 8);
}

#endif
#endif
