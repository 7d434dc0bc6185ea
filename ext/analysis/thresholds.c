/*
** More health from a cell never spoils a play, so the values that win lie above a threshold, and
** bisection finds it. A search is dear and a replay is cheap. So each winning route is first
** pressed to the least value with which it still wins, and every other search asks for just one
** less, which mostly loses and ends the matter.
*/
#include "analysis/thresholds.h"
#include "game/overflow.h"
#include "game/solution.h"

/* No best walk gains or loses more than the total, before a cell or after it. As for overflow: a
** cell that acts adds one way to that walk, which at most doubles the total, and on terrain its
** harm may come again on every way. */
bool thresholds_begin(Call *call, const Game *game, Thresholds *thresholds) {
  const Rules *rules = &game->rules;
  i64 total;
  if (!walk_total(call, game, &total)) return false;
  i64 range = least(greatest(rules->hp, rules->end_hp) - rules->alive_at, MAX_WALK_SUM);
  thresholds->farthest = range + total + 1;
  i64 entries = rules->terrain ? grid_cells(&game->grid) + 1 : 1;
  thresholds->may_overflow = thresholds->farthest >= (MAX_WALK_SUM - 3 * total) / entries;
  return draft_begin(call, game, sizeof(i64), &thresholds->draft);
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
  Draft *draft;
  Cell cell;
  i64 hp;
  i64 low, high;
} Bracket;

static bool press_route(Bracket *bracket, Span moves) {
  for (i64 low = bracket->low; bracket->high - low > 1;) {
    i64 middle = low + (bracket->high - low) / 2;
    Replay replay;
    draft_set_hp(bracket->draft, bracket->cell, middle);
    if (!replay_moves(bracket->draft->call, &bracket->draft->game, moves, bracket->hp, &replay))
      return false;
    *(replay.route.ending == ROUTE_WINS ? &bracket->high : &low) = middle;
  }
  return true;
}

static bool try_value(Bracket *bracket, i64 value, Verdict *verdict) {
  Draft *draft = bracket->draft;
  const void *mark = arena_mark(draft->call);
  Route route;
  draft_set_hp(draft, bracket->cell, value);
  if (!try_health(draft->call, &draft->game, bracket->hp, verdict, &route)) return false;
  if (*verdict != GAVE_UP) *(*verdict == WINS ? &bracket->high : &bracket->low) = value;
  bool wins_as_it_is = *verdict == WINS && value <= cell_hp(draft->original, bracket->cell);
  if ((wins_as_it_is && !draft_narrow(draft, &route)) ||
      (route.ending == ROUTE_WINS && !press_route(bracket, route.moves)))
    return false;
  arena_release(draft->call, mark);
  return true;
}

bool find_threshold(Thresholds *thresholds, Cell cell, i64 hp, bool wins, i64 *threshold) {
  Draft *draft = &thresholds->draft;
  i64 present = cell_hp(draft->original, cell);
  *threshold = wins ? ANY_VALUE_WINS : NO_VALUE_WINS;
  if (wins && !is_always_crossed(draft, cell)) return true;
  i64 toll = tile_at(draft->original->level, cell)->toll;
  i64 farthest = wins ? -thresholds->farthest : thresholds->farthest + toll;
  Bracket bracket = {draft, cell, hp, least(present, farthest), greatest(present, farthest)};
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
