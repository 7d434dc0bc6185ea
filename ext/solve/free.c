/* Free movement: a game goes to the search as a graph, and comes back as moves. */
#include "solve/free.h"
#include "search/search.h"
#include "search/trim.h"
#include "solve/reach.h"
#include "solve/replay.h"
#include "solve/right_down.h"
#include "solve/walk.h"

/* What no play can beat, before the level has been looked at. */
static i64 loosest_bound(const Rules *rules, Aim aim) {
  if (aim == AIM_LEAST_HEALTH) return rules->alive_at;
  return aim == AIM_ANY_WIN ? rules->hp : health_after(rules->hp, MAX_WALK_SUM, rules->max_hp);
}

/* Makes these moves the solution's, if they win and do no worse than its best. */
static bool adopt_moves(Call *call, const Game *game, Span moves, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  Solution played;
  solution_begin(&played, game, outcome->aim);
  if (!solve_replay(call, game, moves, &played)) return false;
  i64 best = played.outcome.best;
  bool is_worse = outcome->aim == AIM_MOST_LEFT ? best < outcome->best : best > outcome->best;
  if (best == NO_VALUE || (outcome->best != NO_VALUE && is_worse)) return true;
  outcome->best = best;
  solution->route = played.route;
  return true;
}

/* A grid that is too large for a graph still has its walls, and perhaps a way between them. */
static bool take_shortest_way(Call *call, const Game *game, Solution *solution) {
  Span moves;
  solution->outcome.shortage = SHORT_OF_CELLS;
  solution->outcome.work = 4 * DIRECTIONS * grid_cells(&game->grid);
  if (!find_shortest_way(call, game, &moves)) return false;
  if (!moves.at) solution->outcome.bound = NO_VALUE;
  return !moves.at || adopt_moves(call, game, moves, solution);
}

/* A walk may do better than the order that it was made from, unless that was the best. */
static bool spell_order(const Game *game, const GameGraph *level, Probe win, Order order,
                        Solution *solution) {
  if (solution->outcome.aim == AIM_LEAST_HEALTH) win.hp = solution->outcome.best;
  if (solution->outcome.aim == AIM_MOST_LEFT) win.limits.end_hp = solution->outcome.best;
  win.budget->work_left = work_for(greatest(game->rules.effort, USUAL_EFFORT));
  solution->route = (Route){.ending = ROUTE_NONE, .hp = win.hp};
  Span moves = {NULL, NULL};
  if (!trim_order(&win, &order) || !walk_order(&game->grid, level->cells, &win, order, &moves))
    return false;
  if (moves.at && !adopt_moves(win.budget->call, game, moves, solution)) return false;
  ASSERT(!moves.at || solution->route.ending == ROUTE_WINS);
  return true;
}

static bool search_game(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  GameGraph level;
  if (!build_graph(call, game, &level)) return false;
  if (level.graph.goal == NO_NODE) outcome->bound = NO_VALUE;
  if (is_settled(outcome)) return true;
  Budget budget = {.call = call, .work_left = work_for(game->rules.effort)};
  Probe question = {.graph = &level.graph,
                    .budget = &budget,
                    .hp = game->rules.hp,
                    .limits = limits_of(&game->rules)};
  Order order;
  if (!search_graph(&question, outcome, &order)) return false;
  if (order.count == 0 || (!wants_route && is_settled(outcome))) return true;
  return spell_order(game, &level, question, order, solution);
}

/* A right/down route is a free walk too, and costs little to find. */
bool solve_freely(Call *call, const Game *game, bool wants_route, Solution *solution) {
  if (!solve_right_down(call, game, wants_route, solution)) return false;
  if (same_place(game->rules.start, game->rules.goal)) return true;
  solution->outcome.bound = loosest_bound(&game->rules, solution->outcome.aim);
  if (is_settled(&solution->outcome)) return true;
  const void *mark = call_mark(call);
  if (!(grid_cells(&game->grid) > GRAPH_MAX_CELLS ? take_shortest_way(call, game, solution)
                                                  : search_game(call, game, wants_route, solution)))
    return false;
  call_release_all_but(call, mark, solution->route.moves.at);
  return true;
}
