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
*/
#include "dp/kernel/vector.h"

#ifdef VECTOR_NAME

enum {
  STRIP_ROWS = VECTOR_BYTES / 2,
  BLOCK_STEPS = 8,
  /* Lanes hold x - seed, so only the cells, never the rules, decide whether 32 bits suffice. */
  LANE_LIMIT = 1 << 29,
  LANE_UNREACHABLE = 3 << 28 /* no single cell brings this, or more, down to the limit */
};

/* Cells are negated as unsigned numbers, since negating a wall would overflow. */
typedef uint16_t UnsignedShorts __attribute__((vector_size(VECTOR_BYTES)));

/* The latest result in each row of the strip. Even and odd rows have a vector each, so that only
** one of the two has to be shifted at each step. */
typedef struct {
  Ints even, odd;
} Wavefront;

typedef struct {
  Ints low, high, wall;
  UnsignedShorts sign;
  const u8 *lanes[STRIP_ROWS]; /* the address of the cell that each lane has at step 0 */
  i64 col_step;
  i64 steps;
  int32_t *boundary; /* holds the row above the strip, and receives the strip's last row */
  u8 *turns;         /* or NULL */
} Strip;

/* Loads the cells for eight steps, starting at `first`, and transposes them into one vector per
** step. */
HOT VECTOR void load_cell_block(const Strip *strip, i64 first, int width,
                                Shorts block[BLOCK_STEPS]) {
  bool backwards = strip->col_step < 0;
  i64 offset = (backwards ? first + BLOCK_STEPS - 1 : first) * strip->col_step;
  Shorts rows[BLOCK_STEPS];
#pragma GCC unroll 8
  for (int i = 0; i < BLOCK_STEPS; i++)
    rows[i] = (Shorts)((UnsignedShorts)load_cells(strip->lanes + i, offset, width) * strip->sign);
#pragma GCC unroll 3
  for (int round = 0; round < 3; round++) {
    Shorts zipped[BLOCK_STEPS];
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_STEPS; i++)
      zipped[i] =
          i % 2 ? zip_high(rows[i / 2], rows[i / 2 + 4]) : zip_low(rows[i / 2], rows[i / 2 + 4]);
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_STEPS; i++) rows[i] = zipped[i];
  }
#pragma GCC unroll 8
  for (int i = 0; i < BLOCK_STEPS; i++) block[backwards ? BLOCK_STEPS - 1 - i : i] = rows[i];
}

HOT VECTOR Ints next_x(const Strip *strip, Ints above, Ints left, Ints cells) {
  Ints x = ints_min(above, left) - cells;
  Ints blocked = (x > strip->high) | (cells == strip->wall);
  return (ints_max(x, strip->low) & ~blocked) | (blocked & LANE_UNREACHABLE);
}

HOT VECTOR Wavefront advance_wavefront(const Strip *strip, Wavefront front, Shorts cells,
                                       i64 step) {
  Ints above_even =
      shift_lanes(front.odd, strip->boundary + step, strip->boundary + step - STRIP_ROWS);
  if (strip->turns) {
    uint32_t from_left =
        short_bitmask(merge_lanes(front.even < above_even, front.odd < front.even));
    memcpy(strip->turns + step * (STRIP_ROWS / 8), &from_left, STRIP_ROWS / 8);
  }
  return (Wavefront){next_x(strip, above_even, front.even, even_lanes(cells)),
                     next_x(strip, front.even, front.odd, odd_lanes(cells))};
}

/* Sweeps a strip of `rows` rows, and stores the result for its last cell in the boundary row. */
HOT VECTOR bool sweep_strip(Call *call, const Strip *strip, int rows, int width) {
  Wavefront front = {(Ints){0} + LANE_UNREACHABLE, (Ints){0} + LANE_UNREACHABLE};
  ASSERT(strip->steps >= BLOCK_STEPS);
  for (i64 step = 0; step < strip->steps;) {
    /* The last block overlaps the one before it, so that it ends with the strip's last cell. */
    i64 first = least(step, strip->steps - BLOCK_STEPS);
    Shorts block[BLOCK_STEPS];
    load_cell_block(strip, first, width, block);
    for (; step < first + BLOCK_STEPS; step++)
      front = advance_wavefront(strip, front, block[step - first], step);
    if (!call_work(call, STRIP_ROWS)) return false;
  }
  Ints last = rows % 2 ? front.even : front.odd;
  strip->boundary[strip->steps - rows] = last[(rows - 1) / 2];
  return true;
}

HOT VECTOR bool sweep_strips(Call *call, Sweep *sweep, int32_t *boundary, int width) {
  const Grid *grid = &sweep->grid;
  Strip strip;
  strip.low = (Ints){0} + (int32_t)greatest(sweep->low - sweep->seed, -LANE_LIMIT);
  strip.high = (Ints){0} + (int32_t)least(sweep->high - sweep->seed, LANE_LIMIT);
  strip.sign = (UnsignedShorts){0} + (uint16_t)sweep->sign;
  strip.wall = (Ints){0} + (int16_t)((-width_limit(width) - 1) * sweep->sign);
  strip.col_step = grid->col_step;
  strip.boundary = boundary;
  for (i64 top = 0; top < grid->rows; top += STRIP_ROWS) {
    int rows = (int)least(STRIP_ROWS, grid->rows - top);
    for (int lane = 0; lane < STRIP_ROWS; lane++) {
      i64 lag = least(lane, rows - 1); /* spare lanes repeat the last row */
      strip.lanes[lane] = grid_address(grid, top + lag, -lag);
    }
    strip.steps = grid->cols + rows - 1;
    strip.turns = sweep->turns ? sweep->turns + sweep_turn_index(sweep, top, 0) / 8 : NULL;
    if (!sweep_strip(call, &strip, rows, width)) return false;
  }
  return true;
}

/* Returns true if the grid is large enough, and no sum along a route can overflow a lane. */
static bool can_use_wavefront(const Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  i64 longest_route = grid->rows + grid->cols + STRIP_ROWS;
  return grid->rows >= 3 && grid->cols >= BLOCK_STEPS && !sweep->table && grid->width <= 2 &&
         width_limit(grid->width) * longest_route < LANE_LIMIT;
}

static VECTOR bool sweep_as_wavefront(Call *call, Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  /* A sweep runs from start to goal or back, so its view is never transposed, and is mirrored in
  ** both axes or in neither. */
  ASSERT(magnitude(grid->col_step) == grid->width && (grid->row_step < 0) == (grid->col_step < 0));
  i64 steps = grid->cols + STRIP_ROWS;
  int32_t *buffer = arena_alloc(call, STRIP_ROWS + steps, sizeof *buffer);
  sweep->strip_rows = STRIP_ROWS;
  sweep->turns =
      sweep->wants_turns ? arena_alloc(call, grid->rows / 8 + STRIP_ROWS / 8, steps) : NULL;
  if (!buffer || call->fault) return false;
  int32_t *boundary = buffer + STRIP_ROWS;
  for (i64 col = 0; col < steps; col++) boundary[col] = LANE_UNREACHABLE;
  boundary[0] = 0;
  if (!(grid->width == 1 ? sweep_strips(call, sweep, boundary, 1)
                         : sweep_strips(call, sweep, boundary, 2)))
    return false;
  int32_t last = boundary[grid->cols - 1];
  sweep->last = last == LANE_UNREACHABLE ? UNREACHABLE : last + sweep->seed;
  arena_free(call, buffer);
  return true;
}

bool vector_sweep(Call *call, Sweep *sweep) {
  return can_use_wavefront(sweep) ? sweep_as_wavefront(call, sweep) : portable_sweep(call, sweep);
}

#endif
