/*
** Two problems in which two walkers collect the greatest total, and a cell that both enter counts
** once. Both are dynamic programming over the *pair* of positions, with the walkers moving in step.
**
** Cherry Pickup (LeetCode 741): go right and down to the goal, and then left and up to the start.
**
**     SELECT dungeon_round_trip_sum('[[0,1,1],[1,null,0],[1,0,1]]');   --> 5
**
** The way back, reversed, is a second way there. Two walkers who move in step can only share a cell
** at the same moment. After a given number of moves, the columns a and b identify their cells:
**
**     best'[a][b] = cell(a) + cell(b) + max(best[a - i][b - j] for i, j in 0, 1)
**
** Cherry Pickup II (LeetCode 1463): the walkers start in the two top corners, and at each step go
** down one row and at most one column to either side.
**
**     SELECT dungeon_duo_sum('[[1,0,2],[0,9,3],[4,0,0]]');             --> 19
**
** Here a and b are the walkers' distances from their own sides of the grid. Neither can exceed the
** row, so a wide grid costs no more than a square one:
**
**     best'[a][b] = cell(a) + cell(b) + max(best[a + i][b + j] for i, j in -1, 0, 1)
*/
#include "game/step.h"
#include "related/related.h"

/* ---- The table of totals ---- */

#define PAIR_TABLE_BUDGET 2000000000LL /* entries of the table, times steps */

/* The total for a pair of positions that cannot be reached. Two routes total at least
** -2 * MAX_ROUTE_SUM, so this is less than any real total. */
#define NO_PAIR_TOTAL (-3 * MAX_ROUTE_SUM - 1)

/* Returns the value of a cell in the form that pair_total() takes. */
static inline i64 pair_cell(const Grid *grid, i64 row, i64 col) {
  i64 cell = grid_at(grid, row, col);
  return cell == WALL ? NO_PAIR_TOTAL : cell;
}

HOT i64 pair_total(i64 before, i64 first, i64 second) {
  return least(before, least(first, second)) == NO_PAIR_TOTAL ? NO_PAIR_TOTAL
                                                              : before + first + second;
}

/* Allocates a square table of NO_PAIR_TOTAL, and returns the address of entry [0][0]. A margin of
** one entry on every side spares the loops their edge cases, so the stride is side + 2. */
static i64 *new_pair_table(Call *call, i64 side, i64 steps) {
  if (side * side * steps > PAIR_TABLE_BUDGET) {
    call_describe(call,
                  "the grid is past the budget: %lld x %lld places for %lld steps is over %lld",
                  side, side, steps, PAIR_TABLE_BUDGET);
    return NULL;
  }
  const i64 stride = side + 2;
  i64 *table = arena_alloc(call, stride * stride, sizeof *table);
  if (!table) return NULL;
  for (i64 i = 0; i < stride * stride; i++) table[i] = NO_PAIR_TOTAL;
  return table + stride + 1;
}

/* ---- Cherry Pickup: the round trip ---- */

/*
** Advances both walkers to an anti-diagonal, whose columns run from `first` to `last`. `cells` has
** its values by column, and `revisits` what each cell adds if both walkers enter it.
**
** The walkers can swap roles wherever they meet, so only a <= b is needed. Each total depends on
** the same or lower columns, so going from high columns to low lets the table be updated in place.
*/
static void advance_round_trip(i64 *totals, i64 stride, const i64 *cells, const i64 *revisits,
                               i64 first, i64 last) {
  for (i64 a = last; a >= first; a--) {
    i64 *same = totals + a * stride;  /* the first walker came from above */
    const i64 *moved = same - stride; /* or from the left */
    for (i64 b = last; b >= a; b--) {
      i64 before = greatest(greatest(same[b], same[b - 1]), greatest(moved[b], moved[b - 1]));
      same[b] = pair_total(before, cells[a], a == b ? revisits[a] : cells[b]);
    }
  }
}

/* A cell that is crossed in both directions costs its toll again. The goal is entered only once. */
static bool find_revisit_value(Call *call, const Game *game, const Grid *view, Coords at,
                               i64 *value) {
  Cell cell = (Cell)((grid_address(view, at.row, at.col) - game->grid.origin) / view->width);
  *value = is_goal(game, cell) ? 0 : -toll_at(game, cell);
  return -*value <= MAX_ROUTE_SUM / (view->rows + view->cols - 1) ||
         call_fail(call, "%s: the toll is too large: a sum could overflow",
                   describe_cell(game, cell).text);
}

bool round_trip_sum(Call *call, const Game *game, i64 *sum) {
  *sum = NO_VALUE;
  if (!goal_is_ahead(&game->rules)) return true;
  Grid grid = grid_with_short_rows(grid_view(&game->grid, game->rules.start, game->rules.goal));
  i64 stride = grid.cols + 2;
  i64 *totals = new_pair_table(call, grid.cols, grid.rows);
  i64 *cells = totals ? arena_zeroed(call, 2 * grid.cols, sizeof *cells) : NULL;
  if (!cells) return false;
  i64 *revisits = cells + grid.cols;
  totals[0] = 0;
  for (i64 step = 0; step < grid.rows + grid.cols - 1; step++) {
    i64 first = greatest(0, step - grid.rows + 1);
    i64 last = least(step, grid.cols - 1);
    for (i64 col = first; col <= last; col++) {
      cells[col] = pair_cell(&grid, step - col, col);
      if (has_tolls(game) &&
          !find_revisit_value(call, game, &grid, (Coords){step - col, col}, &revisits[col]))
        return false;
    }
    advance_round_trip(totals, stride, cells, revisits, first, last);
    if (!call_work(call, (last - first + 1) * (last - first + 1))) return false;
  }
  i64 total = totals[(grid.cols - 1) * (stride + 1)];
  if (total != NO_PAIR_TOTAL) *sum = total;
  return true;
}

/* ---- Cherry Pickup II: two walkers from the top corners ---- */

/* Both tables are indexed by a * stride + b. */
typedef struct {
  i64 *totals;
  i64 *max_over_b;  /* the greatest of the totals at b - 1, b and b + 1 */
  i64 *right_cells; /* the current row, indexed by b */
  i64 stride;
} TwoWalkerTables;

/* Advances both walkers to `row`, in which a and b are below `reach`. The maximum over nine
** neighbours is separable, so it is taken first over b and then over a. */
static void advance_two_walkers(const TwoWalkerTables *tables, const Grid *grid, i64 row,
                                i64 reach) {
  for (i64 a = 0; a < reach; a++) {
    const i64 *totals = tables->totals + a * tables->stride;
    i64 *maxima = tables->max_over_b + a * tables->stride;
    for (i64 b = 0; b < reach; b++)
      maxima[b] = greatest(totals[b], greatest(totals[b - 1], totals[b + 1]));
    tables->right_cells[a] = pair_cell(grid, row, grid->cols - 1 - a);
  }
  for (i64 a = 0; a < reach; a++) {
    const i64 *maxima = tables->max_over_b + a * tables->stride;
    i64 *totals = tables->totals + a * tables->stride;
    i64 left_cell = pair_cell(grid, row, a);
    i64 same_cell = grid->cols - 1 - a; /* the b at which the walkers meet */
    for (i64 b = 0; b < reach; b++) {
      i64 before =
          greatest(maxima[b], greatest(maxima[b - tables->stride], maxima[b + tables->stride]));
      totals[b] = pair_total(before, left_cell, b == same_cell ? 0 : tables->right_cells[b]);
    }
  }
}

bool duo_sum(Call *call, const Game *game, i64 *sum) {
  const Grid *grid = &game->grid;
  i64 side = least(grid->rows, grid->cols);
  TwoWalkerTables tables = {.totals = new_pair_table(call, side, grid->rows),
                            .max_over_b = new_pair_table(call, side, grid->rows),
                            .right_cells = arena_alloc(call, side, sizeof(i64)),
                            .stride = side + 2};
  if (!tables.totals || !tables.max_over_b || !tables.right_cells) return false;
  tables.totals[0] = 0;
  for (i64 row = 0; row < grid->rows; row++) {
    i64 reach = least(row + 1, side);
    advance_two_walkers(&tables, grid, row, reach);
    if (!call_work(call, reach * reach)) return false;
  }
  i64 best = NO_PAIR_TOTAL;
  for (i64 i = 0; i < side * tables.stride; i++) best = greatest(best, tables.totals[i]);
  *sum = best == NO_PAIR_TOTAL ? NO_VALUE : best;
  return true;
}
