/*
** With free movement, whether he can enter a cell is as hard as whether he can win. So a flood goes
** out by the cheapest ways, and where that leaves doubt, the game is solved with the goal there.
*/
#include "analysis/reachable.h"
#include "search/budget.h"
#include "search/dijkstra.h"
#include "search/solve.h"

typedef struct {
  Call *call;
  const Game *game;
  Cause cause;
  Game trial; /* its goals are walls, since no play goes on from one */
  u8 *values; /* of its grid */
  i64 work_left;
  Reachable *found;
} Scout;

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

static void set_trial_cell(const Scout *scout, Cell cell, bool is_open) {
  const Grid *grid = &scout->game->grid;
  cell_store(scout->values + (i64)cell * grid->width, grid->width,
             is_open ? grid_nth(grid, cell) : WALL);
}

static bool equip_scout(Scout *scout) {
  const Game *game = scout->game;
  const Grid *grid = &game->grid;
  scout->values = arena_alloc(scout->call, grid_cells(grid), grid->width);
  if (!scout->values) return false;
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(scout->call, 1); cell++)
    set_trial_cell(scout, cell, !is_goal(game, cell));
  scout->trial = (Game){.grid = grid_over(scout->values, grid->width, grid->rows, grid->cols),
                        .rules = game->rules,
                        .level = game->level};
  Rules *rules = &scout->trial.rules;
  rules->hp = scout->found->hp;
  if (rules->hp == NO_VALUE) {
    rules->hp = MAX_WALK_SUM;
    rules->max_hp = NO_CAP;
    rules->alive_at = 0;
  }
  rules->end_hp = rules->alive_at;
  rules->effort = (rules->effort + 99) / 100;
  return !scout->call->fault;
}

/* Solves the game with its goal on the cell. Even a search that takes no step builds a graph. */
static bool can_arrive(Scout *scout, Cell cell) {
  Game *trial = &scout->trial;
  const void *mark = arena_mark(scout->call);
  Solution solution;
  trial->rules.goal = coords_of(&trial->grid, cell);
  set_trial_cell(scout, cell, true);
  bool is_solved =
      scout->work_left > 0 && solve_game(scout->call, trial, ANY_WIN, false, &solution);
  set_trial_cell(scout, cell, !is_goal(scout->game, cell));
  arena_release(scout->call, mark);
  if (is_solved) scout->work_left -= solution.outcome.work + 8 * grid_cells(&trial->grid);
  scout->found->is_partial |= !is_solved || !is_settled(&solution.outcome);
  return is_solved && solution.outcome.best != NO_VALUE;
}

static bool scout_right_down(Scout *scout) {
  const Game *trial = &scout->trial;
  const Cell goal = cell_at(&trial->grid, trial->rules.goal);
  DpTable report;
  if (can_arrive(scout, goal)) bit_set(scout->found->cells, goal);
  if (!dp_table(scout->call, trial, &report)) return false;
  for (Cell cell = 0; cell < grid_cells(&trial->grid) && call_work(scout->call, 4); cell++) {
    i64 hp = cell_have(&report, coords_of(&trial->grid, cell));
    if (hp != NO_VALUE && hp + grid_nth(&trial->grid, cell) >= trial->rules.alive_at)
      bit_set(scout->found->cells, cell);
  }
  return !scout->call->fault;
}

/* Whether he can enter a cell from one that he is known to reach. `spare` is the health that the
** cheapest way there leaves him above death, with no potion drunk and no fight fought. */
static bool lets_in(Scout *scout, Cell cell, i64 spare) {
  const Game *game = scout->game;
  if (scout->cause == CAUSE_WALL) return true;
  bool is_harmless = scout->cause == CAUSE_LOCKED || grid_nth(&game->grid, cell) >= 0 ||
                     (spare >= 0 && !is_tower(game));
  return (is_harmless && !tile_checks_inventory(tile_at(game->level, cell))) ||
         can_arrive(scout, cell);
}

/* Lets the flood go on from the stop that it has just given. */
static bool pass_stop(Dijkstra *dijkstra, Cell stop) {
  dijkstra->marks[stop] &= ~MARK_STOP;
  return radix_push(dijkstra->call, &dijkstra->queue, dijkstra->queue.last, stop);
}

/* Every cell is a stop. Once the cheapest way on costs more than his health and all the potions
** so far, nothing further can be reached. */
static bool flood_from_start(Scout *scout, Dijkstra *dijkstra, i64 spare) {
  const Game *game = scout->game;
  Cell cell = start_cell(game);
  memset(dijkstra->marks, MARK_STOP, (size_t)grid_cells(&game->grid));
  if (!dijkstra_begin(dijkstra, cell)) return false;
  i64 healing = greatest(0, -dijkstra->sign * grid_nth(&game->grid, cell));
  for (i64 harm; dijkstra_next_stop(dijkstra, &cell, &harm) && harm <= spare + healing;) {
    if (!lets_in(scout, cell, spare - harm)) continue;
    bit_set(scout->found->cells, cell);
    healing += greatest(0, -dijkstra->sign * grid_nth(&game->grid, cell));
    if (!is_goal(game, cell) && !pass_stop(dijkstra, cell)) return false;
  }
  return !scout->call->fault;
}

static bool scout_freely(Scout *scout) {
  const Rules *rules = &scout->trial.rules;
  Cell start = start_cell(scout->game);
  i64 value = grid_nth(&scout->game->grid, start);
  if (value == WALL) return true;
  Dijkstra *dijkstra =
      dijkstra_create(scout->call, scout->game, scout->found->hp == NO_VALUE ? 0 : -1);
  if (!dijkstra) return false;
  i64 spare = rules->hp - rules->alive_at - entry_cost(dijkstra, start, value);
  if (!lets_in(scout, start, spare)) return !scout->call->fault;
  bit_set(scout->found->cells, start);
  return is_goal(scout->game, start) || flood_from_start(scout, dijkstra, spare);
}

bool find_reachable(Call *call, const Game *game, Cause cause, Reachable *reachable) {
  *reachable = (Reachable){.cells = arena_bitset(call, grid_cells(&game->grid)),
                           .hp = cause == CAUSE_HEALTH ? game->rules.hp
                                 : cause == CAUSE_CAP  ? game->rules.max_hp
                                                       : NO_VALUE};
  if (!reachable->cells) return false;
  if (game->rules.given & RULE_ROUTE) return follow_given_route(call, game, reachable);
  Scout scout = {call, game, cause, .work_left = work_for(game->rules.effort) / 10,
                 .found = reachable};
  if (!equip_scout(&scout)) return false;
  return moves_freely(game) || cause == CAUSE_WALL ? scout_freely(&scout)
                                                   : scout_right_down(&scout);
}
