/*
** Taking a cell's harm away helps only the routes through it. So the result is the better of the
** least health as it is, and the least with which a route passes the cell unharmed.
*/
#include "analysis/relief.h"
#include "search/dijkstra.h"

/*
** Right and down, a hero passes a cell if he enters it with what he needs on leaving. One table of
** the health that he has, from some start, decides that for all cells at once. So they are bisected
** together: a group has the cells whose results lie in a range, and a table from its middle splits
** it. A small group is cheaper to solve cell by cell.
*/
#ifdef DUNGEON_LEAN
#define SMALL_GROUP 1
#else
#define SMALL_GROUP 256
#endif

typedef struct {
  Cell *cells;
  i64 count;
  i64 low, high;
} ReliefGroup;

/* Moves the cells that he passes from `hp` to the front, and counts them. */
static bool split_group(Call *call, DpTable *report, ReliefGroup group, i64 hp, i64 *passed) {
  if (!dp_table_haves(call, report, hp)) return false;
  *passed = 0;
  for (i64 i = 0; i < group.count && call_work(call, 4); i++) {
    Cell cell = group.cells[i];
    i64 value = least_passing_value(report, coords_of(&report->game->grid, cell));
    if (value == NO_VALUE || value > 0) continue;
    group.cells[i] = group.cells[*passed];
    group.cells[(*passed)++] = cell;
  }
  return !call->fault;
}

/* It is the game that ends on the cell, with what he needs from there on. */
static bool solve_up_to(Draft *draft, const DpTable *report, Cell cell, i64 *hp) {
  draft_clear(draft, cell, 0);
  Game part = draft->game;
  part.rules.goal = coords_of(&part.grid, cell);
  part.rules.end_hp = need_on_leaving(report, part.rules.goal);
  return least_health(draft->call, &part, hp);
}

static bool bisect_groups(Draft *draft, DpTable *report, ReliefGroup all, i64 *reliefs) {
  ReliefGroup groups[66] = {all}; /* a range can be halved 64 times */
  for (int count = 1; count > 0;) {
    ReliefGroup group = groups[--count];
    i64 middle = group.low + (group.high - group.low) / 2;
    i64 passed;
    if (group.low < group.high && group.count > SMALL_GROUP) {
      if (!split_group(draft->call, report, group, middle, &passed)) return false;
      groups[count++] = (ReliefGroup){group.cells, passed, group.low, middle};
      groups[count++] =
          (ReliefGroup){group.cells + passed, group.count - passed, middle + 1, group.high};
      continue;
    }
    for (const Cell *cell = group.cells; cell < group.cells + group.count; cell++) {
      reliefs[*cell] = group.low;
      if (group.low < group.high && !solve_up_to(draft, report, *cell, &reliefs[*cell]))
        return false;
    }
  }
  return true;
}

static bool relieve_right_down(Draft *draft, i64 best, i64 *reliefs) {
  Call *call = draft->call;
  const Game *game = draft->original;
  ReliefGroup all = {.cells = arena_alloc(call, grid_cells(&game->grid), sizeof(Cell)),
                     .low = game->rules.alive_at,
                     .high = best == NO_VALUE ? game->rules.max_hp : best - 1};
  DpTable report;
  if (!all.cells || !dp_table_needs(call, game, &report)) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (grid_nth(&game->grid, cell) < 0) all.cells[all.count++] = cell;
  return all.high < all.low || (split_group(call, &report, all, all.high, &all.count) &&
                                bisect_groups(draft, &report, all, reliefs));
}

/* The harm of the cheapest way from the origin to each cell, less the origin's; or NO_VALUE. */
static i64 *flood_costs(Dijkstra *dijkstra, Cell origin) {
  i64 count = grid_cells(&dijkstra->game->grid);
  Cell goal;
  i64 cost;
  dijkstra->costs = arena_alloc(dijkstra->call, count, sizeof(i64));
  if (!dijkstra->costs || !dijkstra_begin(dijkstra, origin)) return NULL;
  for (i64 i = 0; i < count && call_work(dijkstra->call, 1); i++) dijkstra->costs[i] = NO_VALUE;
  while (dijkstra_next_stop(dijkstra, &goal, &cost)) {}
  return dijkstra->call->fault ? NULL : dijkstra->costs;
}

/* With only harm, a walk needs its sum. The cheapest through a cell is the cheapest way there from
** the start, with that from the goal. If the two overlap, a walk that is no dearer avoids the cell.
*/
static bool relieve_harm_alone(Call *call, const Game *game, i64 *reliefs) {
  const Grid *grid = &game->grid;
  const Cell ends[] = {start_cell(game), cell_at(grid, game->rules.goal)};
  if (grid_nth(grid, ends[0]) == WALL || grid_nth(grid, ends[1]) == WALL) return true;
  Dijkstra *dijkstra = dijkstra_create(call, game, -1);
  const i64 *there = dijkstra ? flood_costs(dijkstra, ends[0]) : NULL;
  const i64 *back = there ? flood_costs(dijkstra, ends[1]) : NULL;
  for (Cell cell = 0; back && cell < grid_cells(grid) && call_work(call, 2); cell++) {
    if (there[cell] == NO_VALUE || back[cell] == NO_VALUE) continue;
    i64 harm = there[cell] + back[cell] + 2 * grid_nth(grid, cell) - grid_nth(grid, ends[0]) -
               grid_nth(grid, ends[1]);
    if (harm <= game->rules.max_hp - game->rules.end_hp)
      reliefs[cell] = better_of(LEAST_HEALTH, reliefs[cell], game->rules.end_hp + harm);
  }
  return !call->fault;
}

bool find_reliefs(Draft *draft, i64 best, i64 **reliefs) {
  Call *call = draft->call;
  const Game *game = draft->original;
  i64 healing = 0;
  Cell potion;
  *reliefs = NULL;
  if (moves_freely(game) && !grid_total(call, &game->grid, 1, &healing, &potion)) return false;
  if (healing > 0 || is_tower(game) || game->goals) return true;
  *reliefs = arena_alloc(call, grid_cells(&game->grid), sizeof **reliefs);
  if (!*reliefs) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    (*reliefs)[cell] = best;
  const void *mark = arena_mark(call);
  bool is_found = moves_freely(game) ? relieve_harm_alone(call, game, *reliefs)
                                     : relieve_right_down(draft, best, *reliefs);
  arena_release(call, mark);
  return is_found && !call->fault;
}
