/* Solves a game under whichever rules of movement apply, and the exact views of that. */
#include "search/solve.h"
#include "dp/dp.h"
#include "game/solution.h"
#include "search/free.h"
#include "search/shortage.h"

bool solve_game(Call *call, const Game *game, Objective objective, bool wants_route,
                Solution *solution) {
  solution_begin(solution, game, objective);
  if (game->rules.given & RULE_ROUTE) return solve_replay(call, game, game->rules.route, solution);
  if (game->rules.end_hp > game->rules.max_hp) return true;
  if (moves_freely(game)) return solve_freely(call, game, wants_route, solution);
  return solve_right_down(call, game, wants_route, solution);
}

static bool refuse_unsettled(Call *call, const Game *game, const Outcome *outcome) {
  return call_fail(call, "%s: %s; dungeon_solve reports this without an error",
                   shortage_clause(game, outcome).text, bounds_clause(game, outcome).text);
}

bool least_health(Call *call, const Game *game, i64 *hp) {
  Solution solution;
  if (!solve_game(call, game, LEAST_HEALTH, false, &solution)) return false;
  if (!is_settled(&solution.outcome)) return refuse_unsettled(call, game, &solution.outcome);
  *hp = solution.outcome.best;
  return true;
}

static bool route_for(Call *call, const Game *game, Objective objective, Route *route) {
  Solution solution;
  if (!solve_game(call, game, objective, true, &solution)) return false;
  *route = solution.route;
  bool has_win = solution.outcome.best != NO_VALUE;
  if (!is_settled(&solution.outcome) && !(has_win && objective == MOST_LEFT))
    return refuse_unsettled(call, game, &solution.outcome);
  return !has_win || route->ending == ROUTE_WINS ||
         call_fail(call, "hp %lld wins, but the walk is past the budget of free movement",
                   route->hp);
}

bool find_route(Call *call, const Game *game, Route *route) {
  return route_for(call, game, game->rules.hp == NO_VALUE ? LEAST_HEALTH : ANY_WIN, route);
}

bool find_best_route(Call *call, const Game *game, Route *route) {
  return route_for(call, game, objective_of(game), route);
}
