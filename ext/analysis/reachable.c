/*
** With free movement, deciding whether a cell can be reached is as hard as deciding whether the
** level can be won. So Dijkstra's algorithm and one greedy play settle the easy cells, and for each
** doubtful one the game is solved with its goal on that cell.
*/
#include "analysis/reachable.h"
#include "analysis/check/positions.h"
#include "search/dijkstra.h"
#include "search/solve.h"

typedef struct {
  Call *call;
  const Game *game;
  Cause cause;
  ReachPurpose purpose;
  Game trial; /* its goals are walls, since no play goes on from one */
  u8 *values; /* of its grid */
  i64 work_left;
  Reachable *found;
} Explorer;

static bool follow_given_route(Call *call, const Game *game, Reachable *found) {
  const Rules *rules = &game->rules;
  i64 hp = rules->hp == NO_VALUE ? rules->max_hp : rules->hp;
  found->hp = hp == NO_CAP ? NO_VALUE : hp;
  Walker walker;
  if (!walker_start(call, game, rules->route, hp, &walker)) return false;
  while (walker.value != WALL && walker.hp_after >= rules->alive_at) {
    bit_set(found->cells, walker.cell);
    if (!call_work(call, 1) || !walker_next(&walker)) break;
  }
  return !call->fault;
}

static void set_trial_cell(const Explorer *explorer, Cell cell, bool is_open) {
  const Grid *grid = &explorer->game->grid;
  cell_store(explorer->values + (i64)cell * grid->width, grid->width,
             is_open ? grid_nth(grid, cell) : WALL);
}

static bool begin_exploring(Explorer *explorer) {
  const Game *game = explorer->game;
  const Grid *grid = &game->grid;
  explorer->values = arena_alloc(explorer->call, grid_cells(grid), grid->width);
  if (!explorer->values) return false;
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(explorer->call, 1); cell++)
    set_trial_cell(explorer, cell, !is_goal(game, cell));
  explorer->trial = (Game){.grid = grid_over(explorer->values, grid->width, grid->rows, grid->cols),
                           .rules = game->rules,
                           .level = game->level};
  Rules *rules = &explorer->trial.rules;
  rules->hp = explorer->found->hp;
  if (rules->hp == NO_VALUE) {
    rules->hp = MAX_WALK_SUM;
    rules->max_hp = NO_CAP;
    rules->alive_at = 0;
  }
  rules->end_hp = rules->alive_at;
  rules->effort =
      explorer->purpose == FOR_PROOF ? (rules->effort + 9) / 10 : (rules->effort + 99) / 100;
  return !explorer->call->fault;
}

/* Solves the game with its goal on the cell. Even a search that takes no step builds a graph. */
static bool can_arrive(Explorer *explorer, Cell cell) {
  Game *trial = &explorer->trial;
  const void *mark = arena_mark(explorer->call);
  Solution solution;
  trial->rules.goal = coords_of(&trial->grid, cell);
  set_trial_cell(explorer, cell, true);
  bool is_solved =
      explorer->work_left > 0 && solve_game(explorer->call, trial, ANY_WIN, false, &solution);
  set_trial_cell(explorer, cell, !is_goal(explorer->game, cell));
  arena_release(explorer->call, mark);
  if (is_solved) explorer->work_left -= solution.outcome.work + 8 * grid_cells(&trial->grid);
  if (is_solved && is_settled(&solution.outcome)) return solution.outcome.best != NO_VALUE;
  explorer->found->is_partial = true;
  return explorer->purpose == FOR_PROOF; /* there, a doubtful cell counts as reachable */
}

static bool explore_right_down(Explorer *explorer) {
  const Game *trial = &explorer->trial;
  const Cell goal = cell_at(&trial->grid, trial->rules.goal);
  DpTable table;
  if (can_arrive(explorer, goal)) bit_set(explorer->found->cells, goal);
  if (!dp_table(explorer->call, trial, &table)) return false;
  for (Cell cell = 0; cell < grid_cells(&trial->grid) && call_work(explorer->call, 4); cell++) {
    i64 hp = cell_have(&table, coords_of(&trial->grid, cell));
    if (hp != NO_VALUE && hp + grid_nth(&trial->grid, cell) >= trial->rules.alive_at)
      bit_set(explorer->found->cells, cell);
  }
  return !explorer->call->fault;
}

/* Whether the hero can enter a cell next to one that is known to be reachable. `spare` is the
** health that the cheapest path there leaves above death, counting no potion and no fight. */
static bool can_enter_cell(Explorer *explorer, Cell cell, i64 spare) {
  const Game *game = explorer->game;
  if (explorer->cause == CAUSE_WALL || explorer->cause == CAUSE_ONE_WAY ||
      SHORTCUT("cells of a greedy play", bit_is_set(explorer->found->cells, cell)))
    return true;
  bool is_harmless = explorer->cause == CAUSE_LOCKED ||
                     (grid_nth(&game->grid, cell) >= 0 && !shared_thing_at(game->level, cell)) ||
                     (spare >= 0 && !is_tower(game));
  return (is_harmless && !tile_checks_inventory(tile_at(game->level, cell))) ||
         can_arrive(explorer, cell);
}

/* Lets the search go on through the stop that it has just returned. */
static bool pass_stop(Dijkstra *dijkstra, Cell stop) {
  dijkstra->marks[stop] &= ~MARK_STOP;
  return radix_push(dijkstra->call, &dijkstra->queue, dijkstra->queue.last, stop);
}

/* The most health that a cell can give, or 0 if health is ignored. The toll in a large thing is
** part of the path's cost instead. */
static i64 most_healing(const Dijkstra *dijkstra, Cell cell) {
  const Shop *shop = tile_at(dijkstra->game->level, cell)->shop;
  const i64 toll = shared_thing_at(dijkstra->game->level, cell) ? toll_at(dijkstra->game, cell) : 0;
  return -dijkstra->sign * (greatest(0, grid_nth(&dijkstra->game->grid, cell) + toll) +
                            (shop ? shop->stock * shop->most.hp : 0));
}

/* Every cell is a stop. Once the cheapest path costs more than the starting health and all healing
** so far, nothing further can be reached. */
static bool flood_from_start(Explorer *explorer, Dijkstra *dijkstra, i64 spare) {
  const Game *game = explorer->game;
  Cell cell = start_cell(game);
  memset(dijkstra->marks, MARK_STOP, (size_t)grid_cells(&game->grid));
  if (!dijkstra_begin(dijkstra, cell)) return false;
  i64 healing = most_healing(dijkstra, cell);
  for (i64 harm; dijkstra_next_stop(dijkstra, &cell, &harm) && harm <= spare + healing;) {
    if (!can_enter_cell(explorer, cell, spare - harm)) continue;
    bit_set(explorer->found->cells, cell);
    healing += most_healing(dijkstra, cell);
    if (!is_goal(game, cell) && !pass_stop(dijkstra, cell)) return false;
  }
  return !explorer->call->fault;
}

/* Where only locks hold the hero, this saves a search for most of them. */
static bool mark_easy_cells(const Explorer *explorer) {
  GreedyResult result = {.cells = explorer->found->cells};
  return explorer->cause != CAUSE_LOCKED || !is_tower(explorer->game) ||
         play_greedily(explorer->call, explorer->game, explorer->work_left / 2, &result);
}

static bool explore_freely(Explorer *explorer) {
  const Rules *rules = &explorer->trial.rules;
  Cell start = start_cell(explorer->game);
  i64 value = grid_nth(&explorer->game->grid, start);
  if (value == WALL) return true;
  Dijkstra *dijkstra =
      dijkstra_create(explorer->call, explorer->game, explorer->found->hp == NO_VALUE ? 0 : -1);
  if (!dijkstra) return false;
  i64 spare = rules->hp - rules->alive_at - entry_cost(dijkstra, start, value);
  if (!can_enter_cell(explorer, start, spare)) return !explorer->call->fault;
  bit_set(explorer->found->cells, start);
  return is_goal(explorer->game, start) ||
         (mark_easy_cells(explorer) && flood_from_start(explorer, dijkstra, spare));
}

bool find_reachable(Call *call, const Game *game, Cause cause, ReachPurpose purpose,
                    Reachable *reachable) {
  *reachable = (Reachable){.cells = arena_bitset(call, grid_cells(&game->grid)),
                           .hp = cause == CAUSE_HEALTH ? game->rules.hp
                                 : cause == CAUSE_CAP  ? game->rules.max_hp
                                                       : NO_VALUE};
  if (!reachable->cells) return false;
  if (game->rules.given & RULE_ROUTE) return follow_given_route(call, game, reachable);
  Explorer explorer = {call,
                       game,
                       cause,
                       purpose,
                       .work_left = work_for(game->rules.effort) / (purpose == FOR_PROOF ? 1 : 10),
                       .found = reachable};
  if (!begin_exploring(&explorer)) return false;
  return moves_freely(game) || cause == CAUSE_WALL ? explore_freely(&explorer)
                                                   : explore_right_down(&explorer);
}
