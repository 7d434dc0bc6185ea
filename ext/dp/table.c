/*
** The whole table of the dynamic program, for teaching and for the design tools.
**
**     SELECT row, col, need, have FROM dungeon_cells('[[-2,-3,3],[-5,-10,1],[10,30,-5]]');
**
** `need` is the table of min_hp.c, and `have` is that of route.c. Both are shown as the health on
** entering a cell.
*/
#include "dp/dp.h"

bool dp_table_needs(Call *call, const Game *game, DpTable *table) {
  *table = (DpTable){.game = game};
  if (game->rules.end_hp <= game->rules.max_hp) table->needs = need_table(call, game);
  return !call->fault;
}

bool dp_table_haves(Call *call, DpTable *table, i64 hp) {
  Sweep sweep = forward_sweep(table->game, hp, grid_corner(&table->game->grid));
  arena_free(call, table->haves);
  table->route.hp = hp;
  table->haves = sweep.table = arena_alloc(call, grid_cells(&sweep.grid), sizeof(i64));
  return table->haves && call->kernel->sweep(call, &sweep);
}

bool dp_table(Call *call, const Game *game, DpTable *table) {
  Solution solution;
  solution_begin(&solution, game, objective_of(game));
  if (!dp_table_needs(call, game, table) ||
      (table->needs && !solve_right_down(call, game, true, &solution)))
    return false;
  table->route = solution.route;
  return table->route.hp == NO_VALUE || dp_table_haves(call, table, table->route.hp);
}

i64 cell_need(const DpTable *table, Coords cell) {
  Coords goal = table->game->rules.goal;
  if (!table->needs || cell.row > goal.row || cell.col > goal.col) return NO_VALUE;
  i64 need = table->needs[cell.row * (goal.col + 1) + cell.col];
  return need == UNREACHABLE ? NO_VALUE : need;
}

/* The sweep gives the health on leaving a cell, so the health on entering is that of the better
** neighbour. */
i64 cell_have(const DpTable *table, Coords cell) {
  const Game *game = table->game;
  i64 row = cell.row - game->rules.start.row;
  i64 col = cell.col - game->rules.start.col;
  if (!table->haves || row < 0 || col < 0 || grid_at(&game->grid, cell.row, cell.col) == WALL)
    return NO_VALUE;
  if (row == 0 && col == 0) return table->route.hp;
  i64 cols = game->grid.cols - game->rules.start.col;
  i64 x = least(row > 0 ? table->haves[(row - 1) * cols + col] : UNREACHABLE,
                col > 0 ? table->haves[row * cols + col - 1] : UNREACHABLE);
  return x == UNREACHABLE ? NO_VALUE : -x;
}

i64 need_on_leaving(const DpTable *table, Coords cell) {
  const Rules *rules = &table->game->rules;
  if (table->needs && same_coords(cell, rules->goal)) return rules->end_hp;
  return better_of(LEAST_HEALTH, cell_need(table, coords_after(cell, RIGHT)),
                   cell_need(table, coords_after(cell, DOWN)));
}

/* The health needed on leaving is at least `alive_at` and within the cap, so no other limit
** applies. */
i64 least_passing_value(const DpTable *table, Coords cell) {
  i64 have = cell_have(table, cell);
  i64 need = need_on_leaving(table, cell);
  return have == NO_VALUE || need == NO_VALUE ? NO_VALUE : need - have;
}
