/* A game goes to the search for towers, and comes back as moves. */
#include "solve/free_tower.h"
#include "solve/free_plain.h"
#include "solve/tower_graph.h"
#include "tower/tower_search.h"

bool solve_tower(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  GameTower built;
  if (!build_tower(call, game, &built)) return false;
  if (built.tower.graph.goal == NO_NODE) outcome->bound = outcome->best;
  if (is_settled(outcome)) return true;
  Budget budget = {.call = call, .work_left = 4 * work_for(game->rules.effort)};
  Probe question = question_of(game, &budget);
  Order order;
  if (!search_tower(&built.tower, &question, outcome, &order)) return false;
  if (order.count == 0 || (!wants_route && is_settled(outcome))) return true;
  Probe win = probe_of_best(game, question, outcome);
  Cells stops;
  return tower_stops(call, game, &built.level, order, &stops) &&
         walk_stops(game, &win, stops, solution);
}
