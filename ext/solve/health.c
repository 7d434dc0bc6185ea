/* The least health and the route, under whichever rules of movement apply. */
#include "solve/free.h"
#include "solve/replay.h"
#include "solve/right_down.h"

bool least_health(Call *call, const Game *game, i64 *hp) {
  *hp = NO_VALUE;
  if (game->rules.end_hp > game->rules.max_hp) return true;
  if (game->rules.given & RULE_ROUTE) return replay_health(call, game, hp);
  if (game->rules.moves_freely) return free_health(call, game, hp);
  return right_down_health(call, game, hp);
}

bool find_route(Call *call, const Game *game, Route *route) {
  *route = (Route){.ending = ROUTE_NONE, .hp = game->rules.hp};
  if (route->hp == NO_VALUE && !least_health(call, game, &route->hp)) return false;
  if (route->hp == NO_VALUE) return true;
  if (game->rules.given & RULE_ROUTE) return replay_route(call, game, route);
  if (game->rules.end_hp > game->rules.max_hp) return true;
  if (game->rules.moves_freely) return free_route(call, game, route);
  return right_down_route(call, game, route);
}
