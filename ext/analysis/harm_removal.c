/*
** The least health without the harm of one cell, for all cells at once. Removing a cell's harm
** helps only the routes through it. So the result is the better of the least health as it is, and
** the least health of a route that passes the cell unharmed.
*/
#include "analysis/impact.h"
#include "search/dijkstra.h"
#include "search/shortcut.h"

/* With right/down play, a route through a cell wins if the hero enters the cell with the health
** needed on leaving it. One forward table, from one starting health, decides that for all cells. So
** they are bisected in parallel: a group has the cells whose results lie in a range, and the table
** for the middle of the range splits it. A small group is cheaper to solve cell by cell. */
#ifdef DUNGEON_STRESS
#define SMALL_GROUP 1
#else
#define SMALL_GROUP 256
#endif

typedef struct {
  Cell *cells;
  i64 count;
  i64 low, high;
} CellGroup;

/* Moves to the front the cells through which a route wins from `hp`, and counts them. */
static bool split_group(Call *call, DpTable *table, CellGroup group, i64 hp, i64 *passed) {
  if (!dp_table_haves(call, table, hp)) return false;
  *passed = 0;
  for (i64 i = 0; i < group.count && call_work(call, 4); i++) {
    Cell cell = group.cells[i];
    i64 value = least_passing_value(table, coords_of(&table->game->grid, cell));
    if (value == NO_VALUE || value > 0) continue;
    group.cells[i] = group.cells[*passed];
    group.cells[(*passed)++] = cell;
  }
  return !call->fault;
}

/* Solves the game that ends on the cell, with the health needed from there on as its `end_hp`. */
static bool solve_up_to(WhatIf *what_if, const DpTable *table, Cell cell, i64 *hp) {
  what_if_clear(what_if, cell, 0);
  Game part = what_if->game;
  part.rules.goal = coords_of(&part.grid, cell);
  part.rules.end_hp = need_on_leaving(table, part.rules.goal);
  return least_health(what_if->call, &part, hp);
}

static bool bisect_groups(WhatIf *what_if, DpTable *table, CellGroup all, i64 *results) {
  CellGroup groups[66] = {all}; /* a range can be halved 64 times */
  for (int count = 1; count > 0;) {
    CellGroup group = groups[--count];
    i64 middle = group.low + (group.high - group.low) / 2;
    i64 passed;
    if (group.low < group.high && group.count > SMALL_GROUP) {
      if (!split_group(what_if->call, table, group, middle, &passed)) return false;
      groups[count++] = (CellGroup){group.cells, passed, group.low, middle};
      groups[count++] =
          (CellGroup){group.cells + passed, group.count - passed, middle + 1, group.high};
      continue;
    }
    for (const Cell *cell = group.cells; cell < group.cells + group.count; cell++) {
      results[*cell] = group.low;
      if (group.low < group.high && !solve_up_to(what_if, table, *cell, &results[*cell]))
        return false;
    }
  }
  return true;
}

static bool remove_harm_right_down(WhatIf *what_if, i64 best, i64 *results) {
  Call *call = what_if->call;
  const Game *game = what_if->original;
  CellGroup all = {.cells = arena_alloc(call, grid_cells(&game->grid), sizeof(Cell)),
                   .low = game->rules.alive_at,
                   .high = best == NO_VALUE ? game->rules.max_hp : best - 1};
  DpTable table;
  if (!all.cells || !dp_table_needs(call, game, &table)) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (grid_nth(&game->grid, cell) < 0) all.cells[all.count++] = cell;
  return all.high < all.low || (split_group(call, &table, all, all.high, &all.count) &&
                                bisect_groups(what_if, &table, all, results));
}

/* Returns the harm of the cheapest path from the origin to each cell, without the origin's own; or
** NO_VALUE for a cell that has none. */
static i64 *path_costs(Dijkstra *dijkstra, Cell origin) {
  i64 count = grid_cells(&dijkstra->game->grid);
  Cell goal;
  i64 cost;
  dijkstra->costs = arena_alloc(dijkstra->call, count, sizeof(i64));
  if (!dijkstra->costs || !dijkstra_begin(dijkstra, origin)) return NULL;
  for (i64 i = 0; i < count && call_work(dijkstra->call, 1); i++) dijkstra->costs[i] = NO_VALUE;
  while (dijkstra_next_stop(dijkstra, &goal, &cost)) {}
  return dijkstra->call->fault ? NULL : dijkstra->costs;
}

/* With only harm, a walk needs as much health as it costs. The cheapest walk through a cell joins
** the cheapest paths to it from the start and, since every step can be taken back, from the goal.
** If those overlap, a walk that costs no more avoids the cell. */
static bool remove_harm_freely(Call *call, const Game *game, i64 *results) {
  const Grid *grid = &game->grid;
  const Cell ends[] = {start_cell(game), cell_at(grid, game->rules.goal)};
  if (grid_nth(grid, ends[0]) == WALL || grid_nth(grid, ends[1]) == WALL) return true;
  Dijkstra *dijkstra = dijkstra_create(call, game, -1);
  const i64 *there = dijkstra ? path_costs(dijkstra, ends[0]) : NULL;
  const i64 *back = there ? path_costs(dijkstra, ends[1]) : NULL;
  for (Cell cell = 0; back && cell < grid_cells(grid) && call_work(call, 2); cell++) {
    if (there[cell] == NO_VALUE || back[cell] == NO_VALUE) continue;
    i64 harm = there[cell] + back[cell] + 2 * grid_nth(grid, cell) - grid_nth(grid, ends[0]) -
               grid_nth(grid, ends[1]);
    if (harm <= game->rules.max_hp - game->rules.end_hp)
      results[cell] = better_of(LEAST_HEALTH, results[cell], game->rules.end_hp + harm);
  }
  return !call->fault;
}

bool solve_without_each_harm(WhatIf *what_if, i64 best, i64 **results) {
  Call *call = what_if->call;
  const Game *game = what_if->original;
  i64 healing = 0;
  Cell potion;
  *results = NULL;
  if (moves_freely(game) && !grid_total(call, &game->grid, 1, &healing, &potion)) return false;
  if (healing > 0 || is_tower(game) || game->goals || has_one_way_cells(game)) return true;
  *results = arena_alloc(call, grid_cells(&game->grid), sizeof **results);
  if (!*results) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    (*results)[cell] = best;
  const void *mark = arena_mark(call);
  bool is_found = moves_freely(game) ? remove_harm_freely(call, game, *results)
                                     : remove_harm_right_down(what_if, best, *results);
  arena_release(call, mark);
  return is_found && !call->fault;
}
