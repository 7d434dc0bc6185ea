/*
** The best haul of two heroes who go down from the top corners. Each is known by the distance
** from his own side, which cannot exceed the row, so a wide grid costs no more than a square one.
*/
#include "related/pairs.h"

typedef struct {
  i64 *totals;     /* [a * stride + b], for distances a from the left and b from the right */
  i64 *nearby;     /* the best total with b one aside or the same */
  i64 *from_right; /* the cells of this row */
  i64 stride;
} Duo;

static void step_duo(const Duo *duo, const Grid *grid, i64 row, i64 reach) {
  for (i64 a = 0; a < reach; a++) {
    const i64 *totals = duo->totals + a * duo->stride;
    i64 *nearby = duo->nearby + a * duo->stride;
    for (i64 b = 0; b < reach; b++)
      nearby[b] = greatest(totals[b], greatest(totals[b - 1], totals[b + 1]));
    duo->from_right[a] = pair_cell(grid, row, grid->cols - 1 - a);
  }
  for (i64 a = 0; a < reach; a++) {
    const i64 *nearby = duo->nearby + a * duo->stride;
    i64 *totals = duo->totals + a * duo->stride;
    i64 left_cell = pair_cell(grid, row, a);
    i64 shared = grid->cols - 1 - a;
    for (i64 b = 0; b < reach; b++) {
      i64 before = greatest(nearby[b], greatest(nearby[b - duo->stride], nearby[b + duo->stride]));
      totals[b] = pair_total(before, left_cell, b == shared ? 0 : duo->from_right[b]);
    }
  }
}

bool duo_sum(Call *call, const Game *game, i64 *sum) {
  const Grid *grid = &game->grid;
  i64 side = least(grid->rows, grid->cols);
  Duo duo = {.totals = pair_table(call, side, grid->rows),
             .nearby = pair_table(call, side, grid->rows),
             .from_right = arena_alloc(call, side, sizeof(i64)),
             .stride = side + 2};
  if (!duo.totals || !duo.nearby || !duo.from_right) return false;
  duo.totals += duo.stride + 1;
  duo.nearby += duo.stride + 1;
  duo.totals[0] = 0;
  for (i64 row = 0; row < grid->rows; row++) {
    i64 reach = least(row + 1, side);
    step_duo(&duo, grid, row, reach);
    if (!call_work(call, reach * reach)) return false;
  }
  i64 best = STUCK;
  for (i64 i = 0; i < side * duo.stride; i++) best = greatest(best, duo.totals[i]);
  *sum = best == STUCK ? NO_VALUE : best;
  return true;
}
