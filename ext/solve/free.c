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

static bool refuse_unsettled(Call *call, Range range, i64 none) {
  char most[48] = "no winning walk is known";
  if (range.high != none) format_text(most, sizeof most, "at most %lld", range.high);
  return call_fail(call,
                   "the search budget of free movement ran out: the least health is at least "
                   "%lld and %s",
                   range.low, most);
}

static bool can_be_won(const Floor *floor) {
  return floor->goal != NO_NODE && floor->goal_need <= floor->game->rules.max_hp;
}

/* A right/down route is a free walk too, and costs little to find. */
bool free_health(Call *call, const Game *game, i64 *hp) {
  if (!right_down_health(call, game, hp)) return false;
  if (*hp == game->rules.alive_at || same_place(game->rules.start, game->rules.goal)) return true;
  const void *mark = call_mark(call);
  Floor floor;
  if (!floor_build(call, game, &floor)) return false;
  if (!can_be_won(&floor)) return true;
  i64 none = least(game->rules.max_hp, MAX_RULE_NUMBER + MAX_WALK_SUM) + 1;
  Range range = {game->rules.alive_at, *hp == NO_VALUE ? none : *hp};
  bool is_settled = close_in(&floor, &range);
  call_release(call, mark);
  if (range.high != none) *hp = range.high;
  return is_settled || refuse_unsettled(call, range, none);
}

bool free_route(Call *call, const Game *game, Route *route) {
  if (!right_down_route(call, game, route)) return false;
  if (route->outcome == ROUTE_WINS || same_place(game->rules.start, game->rules.goal)) return true;
  Floor floor;
  if (!floor_build(call, game, &floor)) return false;
  if (!can_be_won(&floor)) return true;
  Search *search = search_create(&floor);
  Verdict verdict;
  if (!search || !search_from(search, route->hp, &verdict))
    return call_fail(call,
                     "the search budget of free movement ran out before a walk from hp %lld "
                     "was found or ruled out",
                     route->hp);
  return !verdict.wins ||
         (trim_order(&floor, route->hp, &verdict.order) &&
          walk_order(&floor, verdict.order, route)) ||
         call_fail(call, "hp %lld wins, but the walk is past the budget of free movement",
                   route->hp);
}
