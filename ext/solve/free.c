/* Free movement: a game goes to the search as a graph, and comes back as moves. */
#include "solve/free.h"
#include "base/host.h"
#include "search/search.h"
#include "search/trim.h"
#include "solve/right_down.h"
#include "solve/walk.h"

static bool search_game(Call *call, const Game *game, i64 hp, Outcome *outcome, Span *moves) {
  const Grid *grid = &game->grid;
  if (grid_cells(grid) > GRAPH_MAX_CELLS)
    return call_fail(call, "a %lld x %lld grid is past the budget of free movement, %lld cells",
                     grid->rows, grid->cols, GRAPH_MAX_CELLS);
  GameGraph level;
  if (!build_graph(call, game, &level)) return false;
  if (level.graph.goal == NO_NODE) outcome->bound = NO_VALUE;
  if (is_settled(outcome)) return true;
  Budget budget = {.call = call, .work_left = USUAL_WORK};
  Probe probe = {
      .graph = &level.graph, .budget = &budget, .hp = hp, .limits = limits_of(&game->rules)};
  Order order;
  return search_graph(&probe, outcome, &order) &&
         (!moves || order.count == 0 ||
          (trim_order(&probe, &order) && walk_order(grid, level.cells, &probe, order, moves)));
}

/* A right/down route is a free walk too, and costs little to find. */
bool free_health(Call *call, const Game *game, i64 *hp) {
  if (!right_down_health(call, game, hp)) return false;
  if (*hp == game->rules.alive_at || same_place(game->rules.start, game->rules.goal)) return true;
  const void *mark = call_mark(call);
  Outcome outcome = {.aim = AIM_LEAST_HEALTH, .best = *hp, .bound = game->rules.alive_at};
  if (!search_game(call, game, NO_VALUE, &outcome, NULL)) return false;
  call_release(call, mark);
  *hp = outcome.best;
  char most[48] = "no winning walk is known";
  if (outcome.best != NO_VALUE) format_text(most, sizeof most, "at most %lld", outcome.best);
  return is_settled(&outcome) ||
         call_fail(call,
                   "the search budget of free movement ran out: the least health is at least "
                   "%lld and %s",
                   outcome.bound, most);
}

bool free_route(Call *call, const Game *game, Route *route) {
  if (!right_down_route(call, game, route)) return false;
  if (route->ending == ROUTE_WINS || same_place(game->rules.start, game->rules.goal)) return true;
  Outcome outcome = {.aim = AIM_ANY_WIN, .best = NO_VALUE, .bound = route->hp};
  if (!search_game(call, game, route->hp, &outcome, &route->moves)) return false;
  if (!is_settled(&outcome))
    return call_fail(call,
                     "the search budget of free movement ran out before a walk from hp %lld "
                     "was found or ruled out",
                     route->hp);
  if (route->moves.at) route->ending = ROUTE_WINS;
  return route->moves.at || outcome.best == NO_VALUE ||
         call_fail(call, "hp %lld wins, but the walk is past the budget of free movement",
                   route->hp);
}
