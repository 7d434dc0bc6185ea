/*
** The threshold of a cell under free movement. More health from a cell never spoils a play, so the
** values that win are those above a threshold, which bisection finds. A search is expensive and a
** replay is cheap. So for each winning route, replays first find the least value with which it
** still wins, and every second search asks for just one less. That usually loses, which ends the
** bisection.
*/
#include "analysis/tune.h"
#include "game/overflow.h"
#include "game/solution.h"
#include "search/shortcut.h"

/* No optimal walk gains or loses more than the total, before a cell or after it. As for overflow: a
** cell that acts adds one path to that walk, which at most doubles the total, and on terrain its
** harm may recur on every path. */
bool thresholds_begin(Call *call, const Game *game, Thresholds *thresholds) {
  const Rules *rules = &game->rules;
  i64 total;
  if (!walk_total(call, game, &total)) return false;
  i64 range = least(greatest(rules->hp, rules->end_hp) - rules->alive_at, MAX_WALK_SUM);
  thresholds->farthest = range + total + 1;
  i64 entries = rules->terrain ? grid_cells(&game->grid) + 1 : 1;
  thresholds->may_overflow = thresholds->farthest >= (MAX_WALK_SUM - 3 * total) / entries;
  return what_if_begin(call, game, sizeof(i64), &thresholds->what_if);
}

bool try_health(Call *call, const Game *game, i64 hp, Verdict *verdict, Route *route) {
  Game from_hp = *game;
  Solution solution;
  from_hp.rules.hp = hp;
  solution_begin(&solution, &from_hp, ANY_WIN);
  if (hp >= game->rules.alive_at && !solve_game(call, &from_hp, ANY_WIN, route != NULL, &solution))
    return false;
  *verdict = solution.outcome.best != NO_VALUE ? WINS
             : is_settled(&solution.outcome)   ? LOSES
                                               : GAVE_UP;
  if (route) *route = solution.route;
  return true;
}

/* The threshold is above `low`, and at most `high`. */
typedef struct {
  WhatIf *what_if;
  Cell cell;
  i64 hp;
  i64 low, high;
} Bracket;

static bool minimise_on_route(Bracket *bracket, Span moves) {
  for (i64 low = bracket->low; bracket->high - low > 1;) {
    i64 middle = low + (bracket->high - low) / 2;
    Replay replay;
    what_if_set_hp(bracket->what_if, bracket->cell, middle);
    if (!replay_moves(bracket->what_if->call, &bracket->what_if->game, moves, bracket->hp, &replay))
      return false;
    *(replay.route.ending == ROUTE_WINS ? &bracket->high : &low) = middle;
  }
  return true;
}

static bool try_value(Bracket *bracket, i64 value, Verdict *verdict) {
  WhatIf *what_if = bracket->what_if;
  const void *mark = arena_mark(what_if->call);
  Route route;
  what_if_set_hp(what_if, bracket->cell, value);
  if (!try_health(what_if->call, &what_if->game, bracket->hp, verdict, &route)) return false;
  if (*verdict != GAVE_UP) *(*verdict == WINS ? &bracket->high : &bracket->low) = value;
  bool wins_as_it_is = *verdict == WINS && value <= cell_hp(what_if->original, bracket->cell);
  if ((wins_as_it_is && !narrow_to_route(what_if, &route)) ||
      (SHORTCUT("thresholds by replay", route.ending == ROUTE_WINS) &&
       !minimise_on_route(bracket, route.moves)))
    return false;
  arena_release(what_if->call, mark);
  return true;
}

bool find_threshold(Thresholds *thresholds, Cell cell, i64 hp, bool wins, i64 *threshold) {
  WhatIf *what_if = &thresholds->what_if;
  i64 present = cell_hp(what_if->original, cell);
  *threshold = wins ? ANY_VALUE_WINS : NO_VALUE_WINS;
  if (SHORTCUT("thresholds off the route", wins && !is_always_crossed(what_if, cell))) return true;
  i64 toll = tile_at(what_if->original->level, cell)->toll;
  i64 farthest = wins ? -thresholds->farthest : thresholds->farthest + toll;
  Bracket bracket = {what_if, cell, hp, least(present, farthest), greatest(present, farthest)};
  Verdict verdict = GAVE_UP;
  if (!thresholds->may_overflow && !try_value(&bracket, farthest, &verdict)) return false;
  if (verdict == (wins ? WINS : LOSES)) return true;
  for (bool is_close = true; verdict != GAVE_UP && bracket.high - bracket.low > 1;
       is_close = !is_close)
    if (!try_value(&bracket,
                   is_close ? bracket.high - 1 : bracket.low + (bracket.high - bracket.low) / 2,
                   &verdict))
      return false;
  *threshold = verdict == GAVE_UP ? NO_VALUE : bracket.high;
  return true;
}
