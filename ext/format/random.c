/* Seeded grids. Users store what comes out, so the sequence is part of the contract. */
#include "base/builder.h"
#include "base/hash.h"
#include "format/format.h"

bool roll_grid(Call *call, Dice dice, Grid *grid) {
  if (!grid_check_shape(call, dice.rows, dice.cols)) return false;
  if (dice.low > dice.high)
    return call_fail(call, "low %lld is above high %lld", dice.low, dice.high);
  if (dice.low < -MAX_ROUTE_SUM || dice.high > MAX_ROUTE_SUM)
    return call_fail(call, "low or high is too large: cells are limited to +/-%lld", MAX_ROUTE_SUM);
  u64 state = (u64)dice.seed;
  u64 choices = (u64)(dice.high - dice.low + 1);
  Builder builder = builder_for(call);
  for (i64 left = dice.rows * dice.cols; left > 0; left--) {
    state += GOLDEN_GAMMA;
    i64 cell = dice.low + (i64)(mix_bits(state) % choices);
    if (!builder_add(&builder, cell) || !call_work(call, 1)) return false;
  }
  builder_set_size(&builder, (Place){dice.rows, dice.cols});
  return builder_finish(&builder, grid);
}
