/*
** The least health without the harm of one cell, for all cells at once. Removing a cell's harm
** helps only the routes through it. So the result is the better of the least health as it is, and
** the least health of a route that passes the cell unharmed.
*/
#include "analysis/impact.h"

/* With right/down play, a route through a cell wins if the hero enters the cell with the health
** needed on leaving it. One forward table, from one starting health, decides that for all cells. So
** they are bisected in parallel: a group has the cells whose results lie in a range, and the table
** for the middle of the range splits it. A small group is cheaper to solve cell by cell. Only
** the cells that richest_routes.c leaves unsettled take part. */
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
  if (!all.cells || !dp_table_needs(call, game, &table) ||
      !bound_without_harm(call, &table, results, all.cells, &all.count))
    return false;
  return all.count == 0 || (split_group(call, &table, all, all.high, &all.count) &&
                            bisect_groups(what_if, &table, all, results));
}

/* The cheapest walk through a cell joins the cheapest paths to it from the start and from the goal.
** If those overlap, a walk that costs no more avoids the cell. */
static void remove_harm_from_field(const HarmField *field, i64 *results) {
  const Game *game = field->game;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(field->call, 2); cell++)
    results[cell] = better_of(LEAST_HEALTH, results[cell],
                              health_for_harm(&game->rules, harm_around(field, cell)));
}

i64 *solve_without_each_harm(WhatIf *what_if, const HarmField *field, i64 best) {
  Call *call = what_if->call;
  const Game *game = what_if->original;
  i64 *results = arena_alloc(call, grid_cells(&game->grid), sizeof *results);
  if (!results) return NULL;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    results[cell] = best;
  const void *mark = arena_mark(call);
  if (moves_freely(game))
    remove_harm_from_field(field, results);
  else if (call->fault || !remove_harm_right_down(what_if, best, results))
    return NULL;
  arena_release(call, mark);
  return call->fault ? NULL : results;
}
