/* Turns the replay of a route into a solution, or into a better play for one. */
#include "game/solution.h"

/* A route that wins at all wins from the cap, and its tally then gives the least health. */
bool solve_replay(Call *call, const Game *game, Span moves, Solution *solution) {
  bool seeks_hp = solution->outcome.objective == LEAST_HEALTH;
  Replay replay;
  if (!replay_moves(call, game, moves, seeks_hp ? game->rules.max_hp : game->rules.hp, &replay))
    return false;
  bool wins = replay.route.ending == ROUTE_WINS;
  if (wins || !seeks_hp) solution->route = replay.route;
  if (wins)
    solution_settle(solution, seeks_hp ? replay.tally.least_hp : game->rules.hp, replay.tally.hp);
  return true;
}

bool offer_moves(Call *call, const Game *game, Span moves, Solution *solution) {
  Solution played;
  solution_begin(&played, game, solution->outcome.objective);
  if (!solve_replay(call, game, moves, &played)) return false;
  if (!improves_on(&solution->outcome, played.outcome.best)) return true;
  solution->outcome.best = played.outcome.best;
  solution->route = played.route;
  return true;
}
