/* The least health under free movement: searches from chosen healths close in on it. */
#include "solve/free.h"
#include "base/host.h"
#include "solve/right_down.h"

/* The least health is at least `low`. `high` wins, unless it is above the cap. */
typedef struct {
  i64 low, high;
} Range;

/* What a winning order needs. A cap cannot change that; see replay_health(). */
static i64 order_need(const Floor *floor, Order order) {
  i64 need = floor->game->rules.alive_at;
  i64 total = 0;
  for (i64 i = 0; i < order.count; i++) {
    total += floor->values[order.nodes[i]];
    need = greatest(need, floor->game->rules.alive_at - total);
  }
  return greatest(need, floor->game->rules.end_hp - total);
}

/* Losing is cheap to prove far below the answer and dear near it, so the guesses climb from
** below, in growing strides. A win is usually the best or nearly, so the next guess is one less. */
static bool close_in(Floor *floor, Range *range) {
  Search *search = search_create(floor);
  if (!search) return false;
  i64 stride = 0;
  bool tries_one_less = false;
  for (int losses = 0; range->low < range->high;) {
    i64 hp = range->low + least(stride, (range->high - range->low) / 2);
    if (tries_one_less) hp = range->high - 1;
    Verdict verdict;
    if (!search_from(search, hp, &verdict)) return false;
    tries_one_less = verdict.wins && !tries_one_less;
    if (verdict.wins) {
      range->high = order_need(floor, verdict.order);
    } else {
      range->low = hp + least(verdict.shortfall, range->high - hp);
      if (++losses > 2) stride = least(2 * stride + 1, MAX_WALK_SUM);
    }
  }
  return true;
}

/* Any walk that is known to win gives an upper bound; the search may not have found one yet. */
static bool refuse_unsettled(Floor *floor, Range range, i64 none) {
  const Game *game = floor->game;
  i64 by_right_down = NO_VALUE;
  if (floor->call->fault || !right_down_health(floor->call, game, &by_right_down)) return false;
  if (by_right_down != NO_VALUE) range.high = least(range.high, by_right_down);
  if (range.high == none)
    return call_fail(floor->call,
                     "the search budget of free movement ran out: the least health is at least "
                     "%lld, and no winning walk is known",
                     range.low);
  return call_fail(floor->call,
                   "the search budget of free movement ran out: the least health is at least %lld "
                   "and at most %lld",
                   range.low, range.high);
}

bool free_health(Call *call, const Game *game, i64 *hp) {
  if (same_place(game->rules.start, game->rules.goal)) return right_down_health(call, game, hp);
  Floor floor;
  if (!floor_build(call, game, &floor)) return false;
  if (floor.goal == NO_NODE || floor.goal_need > game->rules.max_hp) return true;
  i64 none = least(game->rules.max_hp, MAX_RULE_NUMBER + MAX_WALK_SUM) + 1;
  Range range = {game->rules.alive_at, none};
  if (!close_in(&floor, &range)) return refuse_unsettled(&floor, range, none);
  if (range.high != none) *hp = range.high;
  return true;
}

bool free_route(Call *call, const Game *game, Route *route) {
  if (same_place(game->rules.start, game->rules.goal)) return right_down_route(call, game, route);
  Floor floor;
  if (!floor_build(call, game, &floor)) return false;
  if (floor.goal == NO_NODE || floor.goal_need > game->rules.max_hp) return true;
  Search *search = search_create(&floor);
  Verdict verdict;
  if (search && search_from(search, route->hp, &verdict) &&
      (!verdict.wins ||
       (trim_order(&floor, route->hp, &verdict.order) && walk_order(&floor, verdict.order, route))))
    return true;
  return call_fail(call,
                   "the search budget of free movement ran out before a walk from hp %lld "
                   "was found or ruled out",
                   route->hp);
}
