/* What the two sums for a pair of walkers share: a square table of totals, one axis a walker. */
#ifndef DUNGEON_RELATED_PAIRS_H
#define DUNGEON_RELATED_PAIRS_H

#include "related/related.h"

#define PAIRS_BUDGET 2000000000LL /* side x side x steps */

/* Two routes total no more than 2 x MAX_ROUTE_SUM, so STUCK stays apart from any real total. */
#define STUCK (-3 * MAX_ROUTE_SUM - 1)

/* A cell, ready to be added to a total by pair_total(). */
static inline i64 pair_cell(const Grid *grid, i64 row, i64 col) {
  i64 cell = grid_at(grid, row, col);
  return cell == WALL ? STUCK : cell;
}

HOT i64 pair_total(i64 before, i64 first, i64 second) {
  return least(before, least(first, second)) == STUCK ? STUCK : before + first + second;
}

/* A table of (side + 2) x (side + 2), all STUCK. The margin spares the loops their edge cases. */
static inline i64 *pair_table(Call *call, i64 side, i64 steps) {
  if (side * side * steps > PAIRS_BUDGET) {
    call_describe(call,
                  "the grid is past the budget: %lld x %lld places for %lld steps is over %lld",
                  side, side, steps, PAIRS_BUDGET);
    return NULL;
  }
  i64 *table = arena_alloc(call, (side + 2) * (side + 2), sizeof *table);
  for (i64 i = 0; table && i < (side + 2) * (side + 2); i++) table[i] = STUCK;
  return table;
}

#endif
