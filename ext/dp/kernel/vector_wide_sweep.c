/*
** The wavefront of wavefront.h in lanes of 64 bits, for cells of four bytes. A route through a few
** such cells already overflows 32 bits.
**
** The rows of a strip are dealt in turn to four vectors, so the row above each lane is the same
** lane of the vector before. Only the last vector has to be shifted at each step.
*/
#include "dp/kernel/wavefront.h"

#ifdef VECTOR_IS_WIDE

enum { WIDE_VECTORS = 4, WIDE_BLOCK_STEPS = 4 };

/* A lane holds x - seed + WIDE_ZERO, which keeps it in the range that longs_min() takes. A route
** changes a lane by less than 2^31 x MAX_CELLS, so an unreachable one stays above WIDE_LIMIT. */
#define WIDE_ZERO (2 * MAX_ROUTE_SUM)
#define WIDE_LIMIT (3 * MAX_ROUTE_SUM)
#define WIDE_UNREACHABLE (4 * MAX_ROUTE_SUM)
/* Cells are held as unsigned numbers, with this added. So a wall is 0. */
#define CELL_BIAS 0x80000000U

typedef uint32_t UnsignedInts __attribute__((vector_size(VECTOR_BYTES)));

typedef struct {
  Longs low, high;
  UnsignedInts flip, bias; /* (cell ^ flip) + bias is sign * cell + CELL_BIAS */
  i64 *boundary;
} WideLanes;

typedef struct {
  Longs x[WIDE_VECTORS];
} WideFront;

/* Loads the cells for four steps of every second row, and transposes them into one vector per
** step. */
HOT VECTOR void load_wide_block(const WideLanes *lanes, const u8 *const *addresses, i64 col_step,
                                i64 first, Longs block[WIDE_BLOCK_STEPS]) {
  bool backwards = col_step < 0;
  i64 offset = (backwards ? first + WIDE_BLOCK_STEPS - 1 : first) * col_step;
  Ints rows[WIDE_BLOCK_STEPS];
#pragma GCC unroll 4
  for (i64 i = 0; i < WIDE_BLOCK_STEPS; i++)
    rows[i] = (Ints)(((UnsignedInts)load_cells(addresses + 2 * i, offset, 4) ^ lanes->flip) +
                     lanes->bias);
#pragma GCC unroll 2
  for (int round = 0; round < 2; round++) {
    const Ints zipped[] = {zip_low_ints(rows[0], rows[2]), zip_high_ints(rows[0], rows[2]),
                           zip_low_ints(rows[1], rows[3]), zip_high_ints(rows[1], rows[3])};
#pragma GCC unroll 4
    for (int i = 0; i < WIDE_BLOCK_STEPS; i++) rows[i] = zipped[i];
  }
#pragma GCC unroll 4
  for (int i = 0; i < WIDE_BLOCK_STEPS; i++)
    block[backwards ? WIDE_BLOCK_STEPS - 1 - i : i] = (Longs)rows[i];
}

HOT VECTOR Longs next_wide_x(const WideLanes *lanes, Longs above, Longs left, Longs cells,
                             bool has_high) {
  Longs x = longs_min(above, left) + (CELL_BIAS - cells);
  Longs walls = (Longs)(cells == 0);
  if (!has_high) return longs_max(x, longs_max(lanes->low, walls & WIDE_UNREACHABLE));
  Longs blocked = walls | (Longs)((SignedLongs)x > (SignedLongs)lanes->high);
  return longs_max(longs_max(x, lanes->low), blocked & WIDE_UNREACHABLE);
}

/* `even` and `odd` have the cells of the even and the odd rows, two to a lane. */
HOT VECTOR WideFront advance_wide_front(const Strip *strip, const WideLanes *lanes, WideFront front,
                                        Longs even, Longs odd, i64 step, bool has_high) {
  const Longs cells[] = {even & UINT32_MAX, odd & UINT32_MAX, even >> 32, odd >> 32};
  const Longs above[] = {
      shift_longs(front.x[3], lanes->boundary + step, lanes->boundary + step - STRIP_ROWS),
      front.x[0], front.x[1], front.x[2]};
  if (strip->turns) {
    Longs from_left = {0};
#pragma GCC unroll 4
    for (int i = 0; i < WIDE_VECTORS; i++)
      from_left |= (Longs)((SignedLongs)front.x[i] < (SignedLongs)above[i]) & 0xFFFFULL << 16 * i;
    record_turns(strip, step, (Shorts)from_left);
  }
#pragma GCC unroll 4
  for (int i = 0; i < WIDE_VECTORS; i++)
    front.x[i] = next_wide_x(lanes, above[i], front.x[i], cells[i], has_high);
  return front;
}

/* Sweeps a strip, and stores the result for its last cell in the boundary. */
HOT VECTOR bool sweep_wide_strip(Call *call, const Strip *strip, const WideLanes *lanes,
                                 bool has_high) {
  const Longs unreachable = (Longs){0} + WIDE_UNREACHABLE;
  WideFront front = {{unreachable, unreachable, unreachable, unreachable}};
  ASSERT(strip->steps >= WIDE_BLOCK_STEPS);
  for (i64 step = 0; step < strip->steps;) {
    /* The last block overlaps the one before it, so that it ends with the strip's last cell. */
    i64 first = least(step, strip->steps - WIDE_BLOCK_STEPS);
    Longs even[WIDE_BLOCK_STEPS];
    Longs odd[WIDE_BLOCK_STEPS];
    load_wide_block(lanes, strip->lanes, strip->col_step, first, even);
    load_wide_block(lanes, strip->lanes + 1, strip->col_step, first, odd);
    for (; step < first + WIDE_BLOCK_STEPS; step++)
      front = advance_wide_front(strip, lanes, front, even[step - first], odd[step - first], step,
                                 has_high);
    if (!call_work(call, STRIP_ROWS)) return false;
  }
  const Longs last[] = {front.x[0], front.x[1], front.x[2], front.x[3]};
  const int row = strip->rows - 1;
  lanes->boundary[strip->steps - strip->rows] = (i64)last[row % WIDE_VECTORS][row / WIDE_VECTORS];
  return true;
}

/* A step takes about as long as eight cells of the portable sweep. */
bool pays_for_wide_lanes(const Grid *grid) {
  i64 steps = (grid->rows + STRIP_ROWS - 1) / STRIP_ROWS * grid->cols + grid->rows;
  return grid_cells(grid) >= 8 * steps;
}

VECTOR bool sweep_in_wide_lanes(Call *call, Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  i64 *buffer = begin_wavefront(call, sweep, sizeof *buffer);
  if (!buffer) return false;
  const bool has_high = sweep->high - sweep->seed < MAX_ROUTE_SUM; /* else no route can pass it */
  const uint32_t is_negated = sweep->sign < 0;
  const WideLanes lanes = {
      .low = (Longs){0} + (u64)(WIDE_ZERO + greatest(sweep->low - sweep->seed, -MAX_ROUTE_SUM)),
      .high = (Longs){0} + (u64)(WIDE_ZERO + least(sweep->high - sweep->seed, MAX_ROUTE_SUM)),
      .flip = (UnsignedInts){0} - is_negated,
      .bias = (UnsignedInts){0} + (CELL_BIAS + is_negated),
      .boundary = buffer + STRIP_ROWS};
  for (i64 col = 0; col < grid->cols + STRIP_ROWS; col++) {
    lanes.boundary[col] = col == 0 ? WIDE_ZERO : WIDE_UNREACHABLE;
    if (!call_work(call, 1)) return false;
  }
  for (i64 top = 0; top < grid->rows; top += STRIP_ROWS) {
    Strip strip;
    place_strip(sweep, top, &strip);
    if (!(has_high ? sweep_wide_strip(call, &strip, &lanes, true)
                   : sweep_wide_strip(call, &strip, &lanes, false)))
      return false;
  }
  i64 last = lanes.boundary[grid->cols - 1];
  sweep->last = last > WIDE_LIMIT ? UNREACHABLE : last - WIDE_ZERO + sweep->seed;
  arena_free(call, buffer);
  return true;
}

#endif
