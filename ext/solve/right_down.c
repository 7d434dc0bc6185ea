/*
** Least health cannot be found forwards: the start of a route has two merits, the health that it
** needs and the health that it leaves. Backwards there is one. Once the starting health is fixed,
** forwards works too, and gives the route that ends healthiest.
*/
#include "solve/right_down.h"

bool right_down_health(Call *call, const Game *game, i64 *hp) {
  if (!goal_is_ahead(&game->rules)) return true;
  Sweep sweep = need_sweep(game, game->rules.start);
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last != UNREACHABLE) *hp = sweep.last;
  return true;
}

static bool trace_back(Call *call, const Sweep *sweep, Span *moves) {
  Place place = grid_corner(&sweep->grid);
  u8 *letters = call_alloc(call, place.row + place.col, 1);
  if (!letters) return false;
  *moves = (Span){letters, letters + place.row + place.col};
  while (place.row + place.col > 0) {
    Direction move = sweep_came_from_left(sweep, place.row, place.col) ? RIGHT : DOWN;
    place = place_after(place, opposite(move));
    letters[place.row + place.col] = (u8)move_in(move).letter;
    if (!call_work(call, 1)) return false;
  }
  return true;
}

bool right_down_route(Call *call, const Game *game, Route *route) {
  if (!goal_is_ahead(&game->rules)) return true;
  Sweep sweep = have_sweep(game, route->hp, game->rules.goal);
  sweep.wants_turns = true;
  if (!call->kernel->sweep(call, &sweep)) return false;
  bool wins = sweep.last <= -game->rules.end_hp;
  if (wins && !trace_back(call, &sweep, &route->moves)) return false;
  route->ending = wins ? ROUTE_WINS : ROUTE_NONE;
  call_free(call, sweep.turns);
  return true;
}
