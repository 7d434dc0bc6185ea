/* The wavefront of wavefront.h in lanes of 32 bits, for cells of one or two bytes, and the choice
** among the sweeps. */
#include "dp/kernel/wavefront.h"

#ifdef VECTOR_NAME

enum {
  BLOCK_STEPS = 8,
  /* Lanes hold x - seed, so only the cells, never the rules, decide whether 32 bits suffice. */
  LANE_LIMIT = 1 << 29,
  /* Anything above the limit stands for unreachable. No route brings this down to the limit, or up
  ** to an overflow. */
  LANE_UNREACHABLE = 2 * LANE_LIMIT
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
  bool has_high; /* false if no sum along a route can pass `high` */
  int32_t *boundary;
} Lanes;

/* Loads the cells for eight steps, starting at `first`, and transposes them into one vector per
** step. */
HOT VECTOR void load_cell_block(const Strip *strip, const Lanes *lanes, i64 first, int width,
                                Shorts block[BLOCK_STEPS]) {
  bool backwards = strip->col_step < 0;
  i64 offset = (backwards ? first + BLOCK_STEPS - 1 : first) * strip->col_step;
  Shorts rows[BLOCK_STEPS];
#pragma GCC unroll 8
  for (int i = 0; i < BLOCK_STEPS; i++)
    rows[i] = (Shorts)((UnsignedShorts)load_cells(strip->lanes + i, offset, width) * lanes->sign);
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

/* Without `high`, only a wall makes a lane unreachable, by raising its floor. Later cells change
** such a lane, but by less than LANE_LIMIT in all, so it stays above every reachable one. */
HOT VECTOR Ints next_x(const Lanes *lanes, Ints above, Ints left, Ints cells) {
  Ints x = ints_min(above, left) - cells;
  Ints walls = cells == lanes->wall;
  if (!lanes->has_high) return ints_max(x, lanes->low + (walls & (LANE_UNREACHABLE - lanes->low)));
  Ints blocked = (x > lanes->high) | walls;
  return (ints_max(x, lanes->low) & ~blocked) | (blocked & LANE_UNREACHABLE);
}

HOT VECTOR Wavefront advance_wavefront(const Strip *strip, const Lanes *lanes, Wavefront front,
                                       Shorts cells, i64 step) {
  Ints above_even =
      shift_ints(front.odd, lanes->boundary + step, lanes->boundary + step - STRIP_ROWS);
  if (strip->turns)
    record_turns(strip, step, merge_lanes(front.even < above_even, front.odd < front.even));
  return (Wavefront){next_x(lanes, above_even, front.even, even_lanes(cells)),
                     next_x(lanes, front.even, front.odd, odd_lanes(cells))};
}

/* Sweeps a strip, and stores the result for its last cell in the boundary. */
HOT VECTOR bool sweep_strip(Call *call, const Strip *strip, const Lanes *lanes, int width) {
  Wavefront front = {(Ints){0} + LANE_UNREACHABLE, (Ints){0} + LANE_UNREACHABLE};
  ASSERT(strip->steps >= BLOCK_STEPS);
  for (i64 step = 0; step < strip->steps;) {
    /* The last block overlaps the one before it, so that it ends with the strip's last cell. */
    i64 first = least(step, strip->steps - BLOCK_STEPS);
    Shorts block[BLOCK_STEPS];
    load_cell_block(strip, lanes, first, width, block);
    for (; step < first + BLOCK_STEPS; step++)
      front = advance_wavefront(strip, lanes, front, block[step - first], step);
    if (!call_work(call, STRIP_ROWS)) return false;
  }
  Ints last = strip->rows % 2 ? front.even : front.odd;
  lanes->boundary[strip->steps - strip->rows] = last[(strip->rows - 1) / 2];
  return true;
}

HOT VECTOR bool sweep_strips(Call *call, const Sweep *sweep, int32_t *boundary, int width) {
  const Lanes lanes = {.low = (Ints){0} + (int32_t)greatest(sweep->low - sweep->seed, -LANE_LIMIT),
                       .high = (Ints){0} + (int32_t)least(sweep->high - sweep->seed, LANE_LIMIT),
                       .wall = (Ints){0} + (int16_t)((-width_limit(width) - 1) * sweep->sign),
                       .sign = (UnsignedShorts){0} + (uint16_t)sweep->sign,
                       .has_high = sweep->high - sweep->seed < LANE_LIMIT,
                       .boundary = boundary};
  for (i64 top = 0; top < sweep->grid.rows; top += STRIP_ROWS) {
    Strip strip;
    place_strip(sweep, top, &strip);
    if (!sweep_strip(call, &strip, &lanes, width)) return false;
  }
  return true;
}

static VECTOR bool sweep_in_narrow_lanes(Call *call, Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  int32_t *buffer = begin_wavefront(call, sweep, sizeof *buffer);
  if (!buffer) return false;
  int32_t *boundary = buffer + STRIP_ROWS;
  for (i64 col = 0; col < grid->cols + STRIP_ROWS; col++) boundary[col] = LANE_UNREACHABLE;
  boundary[0] = 0;
  if (!(grid->width == 1 ? sweep_strips(call, sweep, boundary, 1)
                         : sweep_strips(call, sweep, boundary, 2)))
    return false;
  int32_t last = boundary[grid->cols - 1];
  sweep->last = last > LANE_LIMIT ? UNREACHABLE : last + sweep->seed;
  arena_free(call, buffer);
  return true;
}

/* Returns true if no sum along a route can overflow a lane of 32 bits. */
static bool fits_narrow_lanes(const Grid *grid) {
  i64 longest_route = grid->rows + grid->cols + STRIP_ROWS;
  return grid->width <= 2 && width_limit(grid->width) * longest_route < LANE_LIMIT;
}

bool vector_sweep(Call *call, Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  if (grid->rows < 3 || grid->cols < BLOCK_STEPS || sweep->table)
    return portable_sweep(call, sweep);
  if (fits_narrow_lanes(grid)) return sweep_in_narrow_lanes(call, sweep);
#ifdef VECTOR_IS_WIDE
  if (grid->width == 4 && pays_for_wide_lanes(grid)) return sweep_in_wide_lanes(call, sweep);
#endif
  return portable_sweep(call, sweep);
}

#endif
