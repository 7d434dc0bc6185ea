/* Free movement: what can be seen at once, and a search for the rest. */
#include "search/free.h"
#include "dp/dp.h"
#include "game/solution.h"
#include "search/dijkstra.h"
#include "search/graph.h"
#include "search/searches.h"

/* No play gains more than all potions less the harm of the cheapest way. Where there are no
** potions, fights or locks, that way gains just so much, and the level is settled. */
static bool take_cheapest_walk(Call *call, const Game *game, i64 healing, Solution *solution) {
  const Rules *rules = &game->rules;
  Outcome *outcome = &solution->outcome;
  Span moves;
  i64 harm;
  outcome->work = 8 * grid_cells(&game->grid);
  if (!find_cheapest_path(call, game, -1, &harm, &moves) ||
      (moves.at && !offer_moves(call, game, moves, solution)))
    return false;
  bool seeks_hp = outcome->objective == LEAST_HEALTH;
  i64 need = harm == NO_VALUE ? INT64_MAX : rules->end_hp + harm - healing;
  if (need > (seeks_hp ? rules->max_hp : rules->hp))
    note_bound(outcome, NO_VALUE);
  else if (outcome->objective != ANY_WIN)
    note_bound(outcome, seeks_hp ? need : rules->hp + healing - harm);
  return true;
}

static bool search_game(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Cell potion;
  i64 healing;
  bool is_too_large = grid_cells(&game->grid) > GRAPH_MAX_CELLS;
  if (!grid_total(call, &game->grid, 1, &healing, &potion) ||
      ((healing == 0 || has_tolls(game) || game->goals || is_too_large) &&
       !take_cheapest_walk(call, game, healing, solution)))
    return false;
  if (is_too_large) solution->outcome.exhausted = TOO_MANY_CELLS;
  return is_too_large || is_settled(&solution->outcome) ||
         run_searches(call, game, wants_route, solution);
}

/* Where the search for the most health left finds no win, one that asks for less still may. */
static bool search_for_any_win(Call *call, const Game *game, Solution *solution) {
  if (solution->outcome.objective != MOST_LEFT || status_of(&solution->outcome) != STATUS_UNKNOWN)
    return true;
  Solution any;
  solution_begin(&any, game, ANY_WIN);
  solution_open(&any, game);
  if (!search_game(call, game, true, &any)) return false;
  if (any.outcome.bound == NO_VALUE) note_bound(&solution->outcome, NO_VALUE);
  return any.route.ending != ROUTE_WINS || offer_moves(call, game, any.route.moves, solution);
}

static bool stay_on_goal(Call *call, const Game *game, Solution *solution) {
  if (!offer_moves(call, game, span_of(""), solution)) return false;
  solution->outcome.bound = solution->outcome.best;
  return true;
}

/* A right/down route is a free walk too, and costs little to find. It stays unless it is beaten. */
bool solve_freely(Call *call, const Game *game, bool wants_route, Solution *solution) {
  if (is_goal(game, start_cell(game))) return stay_on_goal(call, game, solution);
  if (!is_tower(game) && !game->goals && !solve_right_down(call, game, wants_route, solution))
    return false;
  solution_open(solution, game);
  if (is_settled(&solution->outcome)) return true;
  const Solution right_down = *solution;
  const void *mark = arena_mark(call);
  if (!search_game(call, game, wants_route, solution) || !search_for_any_win(call, game, solution))
    return false;
  if (right_down.route.ending == ROUTE_WINS && solution->outcome.best == right_down.outcome.best)
    solution->route = right_down.route;
  arena_release_all_but(call, mark, solution->route.moves.at);
  return true;
}
