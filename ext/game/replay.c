/* Plays given moves. */
#include "game/replay.h"

static void replay_step(const Walker *walker, Replay *replay) {
  Route *route = &replay->route;
  if (route->ending == ROUTE_WINS) {
    route->moves.end = walker->moves.at;
    replay->stop = walker->cell;
  }
  if (!tally_step(&replay->tally, walker->value)) route->ending = ROUTE_DIES;
}

/* The walker has been stopped. A wall further on counts for more than a door that is shut. */
static void find_barrier(Call *call, Walker *walker, Replay *replay) {
  const Game *game = walker->game;
  replay->route.ending = ROUTE_NONE;
  replay->stop = walker->cell;
  replay->lack = tile_lack(tile_at(game->level, walker->cell), walker->inventory);
  while (grid_nth(&game->grid, walker->cell) != WALL)
    if (!call_work(call, 1) || !walker_next(walker)) return;
  replay->stop = walker->cell;
  replay->lack.name = NO_NAME;
}

bool replay_moves(Call *call, const Game *game, Span moves, i64 hp, Replay *replay) {
  *replay = (Replay){.route = {ROUTE_WINS, hp, moves},
                     .lack = {NO_NAME, 0},
                     .tally = tally_from(limits_of(&game->rules), hp)};
  Walker walker;
  if (!walker_start(call, game, moves, hp, &walker)) return false;
  i64 lowest = INT64_MAX;
  while (walker.value != WALL && call_work(call, 1)) {
    replay_step(&walker, replay);
    if (walker.hp_after < lowest) replay->crux = walker.cell;
    lowest = least(lowest, walker.hp_after);
    if (!walker_next(&walker)) break;
  }
  if (!tally_finish(&replay->tally) && replay->route.ending == ROUTE_WINS)
    replay->route.ending = ROUTE_FALLS_SHORT;
  if (walker.value == WALL) find_barrier(call, &walker, replay);
  walker_release(&walker);
  return !call->fault;
}

/* If a route can be won at all, it can from the cap, and its tally tells from how little. */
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

bool adopt_moves(Call *call, const Game *game, Span moves, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  Solution played;
  solution_begin(&played, game, outcome->objective);
  if (!solve_replay(call, game, moves, &played)) return false;
  i64 best = played.outcome.best;
  if (best == NO_VALUE || better_of(outcome->objective, best, outcome->best) != best) return true;
  outcome->best = best;
  solution->route = played.route;
  return true;
}
