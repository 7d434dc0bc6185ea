/* Seeded grids. Users store what comes out, so the sequence is part of the contract. */
#include "base/hash.h"
#include "game/builder.h"
#include "read/read.h"

HOT i64 roll_cell(const Dice *dice, i64 index) {
  u64 state = (u64)dice->seed + (u64)(index + 1) * GOLDEN_GAMMA;
  return dice->low + (i64)(mix_bits(state) % (u64)(dice->high - dice->low + 1));
}

/* A few arguments can ask for gigabytes. So a grid that might be past a limit is first rolled
** without being kept, until it is past it even if all other cells are as short as can be. */
static bool check_rolls(Call *call, const Dice *dice) {
  Coords size = {dice->rows, dice->cols};
  i64 count = dice->rows * dice->cols;
  i64 allowed = largest_cell_allowed(size);
  i64 shortest = json_cell_size(greatest(dice->low, least(dice->high, 0)));
  i64 longest = greatest(json_cell_size(dice->low), json_cell_size(dice->high));
  i64 spare = json_room_for_cells(call, dice->rows, dice->cols) - count * shortest;
  bool may_overflow = greatest(-dice->low, dice->high) > allowed;
  for (i64 i = 0; i < count && (may_overflow || spare < (count - i) * (longest - shortest)); i++) {
    i64 cell = roll_cell(dice, i);
    if (magnitude(cell) > allowed) return grid_refuse_cell(call, size, i, cell);
    spare -= json_cell_size(cell) - shortest;
    if (spare < 0) return call_abort(call, FAULT_TOO_BIG);
    if (!call_work(call, 2)) return false;
  }
  return true;
}

bool roll_grid(Call *call, Dice dice, Grid *grid) {
  if (!grid_check_shape(call, dice.rows, dice.cols)) return false;
  if (dice.low > dice.high)
    return call_fail(call, "low %lld is above high %lld", dice.low, dice.high);
  if (dice.low < -MAX_ROUTE_SUM || dice.high > MAX_ROUTE_SUM)
    return call_fail(call, "low or high is too large: cells are limited to +/-%lld", MAX_ROUTE_SUM);
  if (!check_rolls(call, &dice)) return false;
  Builder builder = builder_for(call);
  for (i64 i = 0; i < dice.rows * dice.cols; i++)
    if (!builder_add(&builder, roll_cell(&dice, i)) || !call_work(call, 1)) return false;
  builder_set_size(&builder, (Coords){dice.rows, dice.cols});
  return builder_finish(&builder, grid);
}
