/* Plays the moves of the rule `route`. */
#include "solve/replay.h"

typedef struct {
  Ending ending;
  i64 steps; /* up to the one that kills */
  Tally tally;
} Replay;

static bool play_moves(Call *call, const Game *game, i64 hp, Replay *replay) {
  *replay = (Replay){.ending = ROUTE_WINS, .tally = tally_from(limits_of(&game->rules), hp)};
  Walker walker;
  if (!walker_start(call, game, game->rules.route, hp, &walker)) return false;
  do {
    if (walker.value == WALL) replay->ending = ROUTE_NONE;
    if (walker.value == WALL) return true;
    if (replay->ending == ROUTE_WINS) replay->steps = walker.step;
    if (!tally_step(&replay->tally, walker.value)) replay->ending = ROUTE_DIES;
    if (!call_work(call, 1)) return false;
  } while (walker_next(&walker));
  if (!tally_finish(&replay->tally) && replay->ending == ROUTE_WINS)
    replay->ending = ROUTE_FALLS_SHORT;
  return true;
}

bool replay_health(Call *call, const Game *game, i64 *hp) {
  Replay replay;
  if (!play_moves(call, game, game->rules.max_hp, &replay)) return false;
  if (replay.ending == ROUTE_WINS) *hp = replay.tally.least_hp;
  return true;
}

bool replay_route(Call *call, const Game *game, Route *route) {
  Replay replay;
  if (!play_moves(call, game, route->hp, &replay)) return false;
  route->ending = replay.ending;
  i64 count = replay.steps;
  u8 *letters = call_alloc(call, count, 1);
  if (!letters) return false;
  for (i64 i = 0; i < count; i++) {
    letters[i] = (u8)move_letter(game->rules.route.at[i]);
    if (!call_work(call, 1)) return false;
  }
  route->moves = (Span){letters, letters + count};
  return true;
}
