/*
** Least health cannot be found forwards: the start of a route has two merits, the health that it
** needs and the health that it leaves. Backwards there is one. Once the starting health is fixed,
** forwards works too, and gives the route that ends healthiest.
*/
#include "dp/right_down.h"

static bool trace_back(Call *call, const Sweep *sweep, Span *moves) {
  Coords place = grid_corner(&sweep->grid);
  u8 *letters = arena_alloc(call, place.row + place.col, 1);
  if (!letters) return false;
  *moves = (Span){letters, letters + place.row + place.col};
  while (place.row + place.col > 0) {
    Direction move = sweep_came_from_left(sweep, place.row, place.col) ? RIGHT : DOWN;
    place = coords_after(place, opposite(move));
    letters[place.row + place.col] = (u8)move_in(move).letter;
    if (!call_work(call, 1)) return false;
  }
  return true;
}

static bool play_forwards(Call *call, const Game *game, i64 hp, Solution *solution) {
  Sweep sweep = have_sweep(game, hp, game->rules.goal);
  sweep.wants_turns = true;
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last <= -game->rules.end_hp) {
    if (!trace_back(call, &sweep, &solution->route.moves)) return false;
    solution->route.ending = ROUTE_WINS;
    solution_settle(solution, hp, -sweep.last);
  }
  arena_free(call, sweep.turns);
  return true;
}

bool solve_right_down(Call *call, const Game *game, bool wants_route, Solution *solution) {
  if (!goal_is_ahead(&game->rules)) return true;
  if (solution->outcome.objective != LEAST_HEALTH)
    return play_forwards(call, game, game->rules.hp, solution);
  Sweep sweep = need_sweep(game, game->rules.start);
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last == UNREACHABLE) return true;
  solution_settle(solution, sweep.last, NO_VALUE);
  return !wants_route || play_forwards(call, game, sweep.last, solution);
}
