/* A game goes to the search for towers, and comes back as moves. */
#include "search/free_tower.h"
#include "game/solution.h"
#include "search/question.h"
#include "search/toll_graph.h"
#include "search/tower/tower_search.h"

#define MOST_TOWER_NODES 2000000

/* The plain search has several stages with a budget each, and this one shares its own out. */
static Budget tower_budget(Call *call, const Game *game) {
  Budget budget = budget_of(call, &game->rules);
  budget.work_left *= 4;
  return budget;
}

static bool build_and_search(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  GameTower built;
  if (!build_tower(call, game, &built)) return false;
  if (built.tower.graph.goal == NO_NODE) outcome->bound = outcome->best;
  Budget budget = tower_budget(call, game);
  outcome->exhausted = OUT_OF_MEMORY;
  if (is_settled(outcome) ||
      !budget_allows_memory(&budget, built.tower.graph.count, MOST_TOWER_NODES))
    return true;
  Query question = question_of(game, &budget);
  Order order;
  if (!search_tower(&built.tower, &question, outcome, &order)) return false;
  if (order.count == 0 || (!wants_route && is_settled(outcome))) return true;
  Query win = probe_of_best(game, question, outcome);
  Cells stops;
  return tower_stops(call, game, &built.plan, order, &stops) &&
         walk_stops(game, &win, stops, solution);
}

/* Another search may follow, and needs the room. */
bool solve_tower(Call *call, const Game *game, bool wants_route, Solution *solution) {
  const void *mark = arena_mark(call);
  if (!build_and_search(call, game, wants_route, solution)) return false;
  arena_release_all_but(call, mark, solution->route.moves.at);
  return true;
}

bool solve_tolls(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  Budget budget = tower_budget(call, game);
  GameTower built;
  if (!build_toll_tower(game, &budget, &built)) return false;
  outcome->work += tower_budget(call, game).work_left - budget.work_left;
  outcome->exhausted = budget.lacks_memory ? OUT_OF_MEMORY : OUT_OF_WORK;
  if (built.tower.graph.count == 0) return true;
  Query question = question_of(game, &budget);
  Order order;
  if (!search_tower(&built.tower, &question, outcome, &order)) return false;
  if (order.count == 0 || (!wants_route && is_settled(outcome))) return true;
  Cells stops = {.at = order.nodes, .count = order.count};
  for (i64 i = 0; i < order.count; i++) stops.at[i] = built.plan.cells[order.nodes[i]];
  solution->route = (Route){.ending = ROUTE_NONE, .hp = probe_of_best(game, question, outcome).hp};
  Span moves;
  return join_stops(call, game, stops, &moves) &&
         (!moves.at || offer_moves(call, game, moves, solution));
}
