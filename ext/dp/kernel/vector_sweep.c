/*
** The sweep as a wavefront. The cells of a row depend on each other, but rows that each lag one
** column behind the row above do not, so a strip of such rows advances a column at each step:
**
**     lane 0   . . . . x
**     lane 1   . . . x
**     lane 2   . . x
**
** The ends of a strip need no masks. Before its first column a lane has only unreachable
** neighbours, and what it computes past its last column flows nowhere. There it reads cells of
** the rows beside it, which are inside the grid.
*/
#include "dp/kernel/vector.h"

#ifdef VECTOR_NAME

enum {
  STRIP_ROWS = VECTOR_BYTES / 2,
  TILE_STEPS = 8,
  /* Lanes hold x - seed, so only the cells, never the rules, decide whether 32 bits suffice. */
  LANE_LIMIT = 1 << 29,
  LANE_FAR = 3 << 28 /* unreachable: one cell cannot bring it, or anything above it, to the limit */
};

/* Unsigned, since the negative of a wall overflows. */
typedef uint16_t Wrapping16 __attribute__((vector_size(VECTOR_BYTES)));

/* Even and odd rows have a vector each, so that only one of them has to shift at a step. */
typedef struct {
  Ints even, odd;
} Front;

typedef struct {
  Ints low, high, wall;
  Wrapping16 sign;
  const u8 *lanes[STRIP_ROWS]; /* where each lane's row would be at step 0 */
  i64 col_step;
  i64 steps;
  int32_t *edge; /* holds the row above the strip, and receives the strip's last row */
  u8 *turns;     /* or NULL */
} Strip;

/* Loads the cells of eight steps from `first` on, and transposes them to a vector a step. */
HOT VECTOR void load_tile(const Strip *strip, i64 first, int width, Shorts tile[TILE_STEPS]) {
  bool backwards = strip->col_step < 0;
  i64 offset = (backwards ? first + TILE_STEPS - 1 : first) * strip->col_step;
  Shorts rows[TILE_STEPS];
#pragma GCC unroll 8
  for (int i = 0; i < TILE_STEPS; i++)
    rows[i] = (Shorts)((Wrapping16)load_cells(strip->lanes + i, offset, width) * strip->sign);
#pragma GCC unroll 3
  for (int round = 0; round < 3; round++) {
    Shorts zipped[TILE_STEPS];
#pragma GCC unroll 8
    for (int i = 0; i < TILE_STEPS; i++)
      zipped[i] =
          i % 2 ? zip_last(rows[i / 2], rows[i / 2 + 4]) : zip_first(rows[i / 2], rows[i / 2 + 4]);
#pragma GCC unroll 8
    for (int i = 0; i < TILE_STEPS; i++) rows[i] = zipped[i];
  }
#pragma GCC unroll 8
  for (int i = 0; i < TILE_STEPS; i++) tile[backwards ? TILE_STEPS - 1 - i : i] = rows[i];
}

HOT VECTOR Ints next_x(const Strip *strip, Ints above, Ints left, Ints cells) {
  Ints x = ints_min(above, left) - cells;
  Ints blocked = (x > strip->high) | (cells == strip->wall);
  return (ints_max(x, strip->low) & ~blocked) | (blocked & LANE_FAR);
}

HOT VECTOR Front advance_front(const Strip *strip, Front front, Shorts cells, i64 step) {
  Ints above_even = shift_lanes(front.odd, strip->edge + step, strip->edge + step - STRIP_ROWS);
  if (strip->turns) {
    uint32_t from_left = short_bits(merge_lanes(front.even < above_even, front.odd < front.even));
    memcpy(strip->turns + step * (STRIP_ROWS / 8), &from_left, STRIP_ROWS / 8);
  }
  return (Front){next_x(strip, above_even, front.even, even_lanes(cells)),
                 next_x(strip, front.even, front.odd, odd_lanes(cells))};
}

/* Sweeps a strip of `rows`, and leaves the x of its last cell at the end of the edge. */
HOT VECTOR bool sweep_strip(Call *call, const Strip *strip, int rows, int width) {
  Front front = {(Ints){0} + LANE_FAR, (Ints){0} + LANE_FAR};
  for (i64 step = 0; step < strip->steps;) {
    /* The last tile is pulled back, so that it ends with the strip's last cell. */
    i64 first = least(step, strip->steps - TILE_STEPS);
    Shorts tile[TILE_STEPS];
    load_tile(strip, first, width, tile);
    for (; step < first + TILE_STEPS; step++)
      front = advance_front(strip, front, tile[step - first], step);
    if (!call_work(call, STRIP_ROWS)) return false;
  }
  Ints last = rows % 2 ? front.even : front.odd;
  strip->edge[strip->steps - rows] = last[(rows - 1) / 2];
  return true;
}

HOT VECTOR bool sweep_strips(Call *call, Sweep *sweep, int32_t *edge, int width) {
  const Grid *grid = &sweep->grid;
  Strip strip;
  strip.low = (Ints){0} + (int32_t)greatest(sweep->low - sweep->seed, -LANE_LIMIT);
  strip.high = (Ints){0} + (int32_t)least(sweep->high - sweep->seed, LANE_LIMIT);
  strip.sign = (Wrapping16){0} + (uint16_t)sweep->sign;
  strip.wall = (Ints){0} + (int16_t)((-width_limit(width) - 1) * sweep->sign);
  strip.col_step = grid->col_step;
  strip.edge = edge;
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

static bool suits_wavefront(const Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  i64 longest_route = grid->rows + grid->cols + STRIP_ROWS;
  return grid->rows >= 3 && grid->cols >= TILE_STEPS && !sweep->table && grid->width <= 2 &&
         width_limit(grid->width) * longest_route < LANE_LIMIT;
}

static VECTOR bool sweep_as_wavefront(Call *call, Sweep *sweep) {
  const Grid *grid = &sweep->grid;
  /* A sweep runs from start to goal or back, so its view is not transposed, nor mirrored once. */
  ASSERT(magnitude(grid->col_step) == grid->width && (grid->row_step < 0) == (grid->col_step < 0));
  i64 steps = grid->cols + STRIP_ROWS;
  int32_t *margin = arena_alloc(call, STRIP_ROWS + steps, sizeof *margin);
  sweep->strip_rows = STRIP_ROWS;
  sweep->turns =
      sweep->wants_turns ? arena_alloc(call, grid->rows / 8 + STRIP_ROWS / 8, steps) : NULL;
  if (!margin || call->fault) return false;
  int32_t *edge = margin + STRIP_ROWS;
  for (i64 col = 0; col < steps; col++) edge[col] = LANE_FAR;
  edge[0] = 0;
  if (!(grid->width == 1 ? sweep_strips(call, sweep, edge, 1) : sweep_strips(call, sweep, edge, 2)))
    return false;
  int32_t last = edge[grid->cols - 1];
  sweep->last = last == LANE_FAR ? UNREACHABLE : last + sweep->seed;
  arena_free(call, margin);
  return true;
}

bool vector_sweep(Call *call, Sweep *sweep) {
  return suits_wavefront(sweep) ? sweep_as_wavefront(call, sweep) : portable_sweep(call, sweep);
}

#endif
