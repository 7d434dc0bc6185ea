/*
** Chooses the solver for a game: a replay if the route is given, the dynamic program for right/down
** play, or the table of strategies for free movement.
*/
#include "search/solve.h"
#include "base/host.h"
#include "search/graph.h"

bool improve_solution(Call *call, const Game *game, bool wants_route, i64 usual_work,
                      Solution *solution) {
  if (is_goal(game, start_cell(game))) { /* the play ends at once */
    if (!offer_moves(call, game, span_of(""), solution)) return false;
    solution->outcome.bound = solution->outcome.best;
    return true;
  }
  const void *mark = arena_mark(call);
  if (!run_strategies(call, game, wants_route, usual_work, solution)) return false;
  arena_release_all_but(call, mark, solution->route.moves.at);
  return true;
}

bool solve_game(Call *call, const Game *game, Objective objective, bool wants_route,
                Solution *solution) {
  solution_begin(solution, game, objective);
  if (game->rules.given & RULE_ROUTE) return solve_replay(call, game, game->rules.route, solution);
  if (game->rules.end_hp > game->rules.max_hp) return true;
  if (!moves_freely(game)) return solve_right_down(call, game, wants_route, solution);
  solution_open(solution, game);
  return improve_solution(call, game, wants_route, NO_VALUE, solution);
}

Clause exhausted_clause(const Game *game, const Outcome *outcome) {
  Clause clause = {""};
  if (outcome->exhausted == TOO_MANY_CELLS)
    format_text(clause.text, sizeof clause.text,
                "a %lld x %lld grid is past the budget of free movement, %lld cells",
                game->grid.rows, game->grid.cols, MAX_GRAPH_CELLS);
  else
    format_text(clause.text, sizeof clause.text, "the search budget of free movement ran out%s",
                outcome->exhausted == OUT_OF_MEMORY ? " of memory, which no effort adds to"
                : game->rules.effort < MAX_EFFORT   ? " (the rule effort raises it)"
                                                    : "");
  return clause;
}

Clause bounds_clause(const Game *game, const Outcome *outcome) {
  Clause clause = {""};
  char *text = clause.text;
  const int size = sizeof clause.text;
  i64 hp = game->rules.hp;
  bool has_win = outcome->best != NO_VALUE;
  if (outcome->objective == LEAST_HEALTH && has_win)
    format_text(text, size, "the least health is at least %lld and at most %lld", outcome->bound,
                outcome->best);
  else if (outcome->objective == LEAST_HEALTH)
    format_text(text, size, "the least health is at least %lld, and no winning walk is known",
                outcome->bound);
  else if (has_win)
    format_text(text, size, "from hp %lld, the most health left is at least %lld and at most %lld",
                hp, outcome->best, outcome->bound);
  else
    format_text(text, size, "a walk that wins from hp %lld was neither found nor ruled out", hp);
  return clause;
}

static bool refuse_unsettled(Call *call, const Game *game, const Outcome *outcome) {
  return call_fail(call, "%s: %s; dungeon_solve reports this without an error",
                   exhausted_clause(game, outcome).text, bounds_clause(game, outcome).text);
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
