/*
** More health from a cell never spoils a play, so the values that win are those from a threshold
** up, which bisection finds. A search is expensive and a replay is cheap. So replays first find the
** least value with which a known route wins, and every second search asks for just one less. That
** usually loses, which ends the bisection.
**
** If health is additive, a loss says something about other cells too. A play enters a cell only
** after its dominators, and a change to health lasts to the end. So harm is no less harmful on a
** dominator, and healing is no less helpful there. A loss with more harm therefore holds for the
** cell's dominators, and one with more healing for the cells that it dominates. Starting health
** comes before them all. A large thing may act before one of its cells is entered, so it can only
** be the earlier of the two.
*/
#include "analysis/thresholds.h"
#include "search/shortcut.h"

/* A change beyond any that matters. */
#define ENDLESS_CHANGE (2 * MAX_WALK_SUM)

/* No optimal walk gains or loses more than `total`, before a cell or after it, so values beyond
** `farthest` all act alike. The changed level must not overflow. A cell that acts adds one path to
** the walk, which at most doubles the total, and on terrain the cell's own harm may be paid on
** every path. The searches' sums count a large thing once for each cell. */
bool thresholds_measure(Call *call, const Game *game, Thresholds *thresholds) {
  const Rules *rules = &game->rules;
  i64 total;
  if (!walk_total(call, game, &total)) return false;
  i64 range = least(greatest(rules->hp, rules->end_hp) - rules->alive_at, MAX_WALK_SUM);
  thresholds->farthest = range + total + 1;
  i64 entries = rules->terrain || has_shared_things(game) ? grid_cells(&game->grid) + 1 : 1;
  thresholds->may_overflow = thresholds->farthest >= (MAX_WALK_SUM - 3 * total) / entries;
  return true;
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

/* The play that needs least health has most to spare, so its replays come close to most thresholds.
** Its search has only the work of one row. */
static bool keep_best_play(Thresholds *thresholds, i64 *bound) {
  WhatIf *what_if = &thresholds->what_if;
  const void *mark = arena_mark(what_if->call);
  Solution best;
  if (!solve_game(what_if->call, &what_if->game, LEAST_HEALTH, true, &best)) return false;
  *bound = best.outcome.bound;
  keep_route(what_if, mark, &best.route);
  return best.outcome.best > thresholds->hp || narrow_to_route(what_if, &best.route);
}

bool thresholds_begin(Call *call, const Game *game, const Route *route, Thresholds *thresholds) {
  WhatIf *what_if = &thresholds->what_if;
  const i64 count = grid_cells(&game->grid);
  i64 bound;
  thresholds->losing = arena_alloc(call, count, sizeof(i64));
  if (!thresholds->losing || !what_if_begin(call, game, sizeof(i64), what_if) ||
      !keep_best_play(thresholds, &bound) || !narrow_to_route(what_if, route))
    return false;
  keep_route(what_if, arena_mark(call), route);
  i64 losing = thresholds->wins ? -ENDLESS_CHANGE : 0;
  if (SHORTCUT("healing below the bound", !thresholds->wins && is_health_additive(game)))
    losing = bound == NO_VALUE ? ENDLESS_CHANGE : greatest(0, bound - thresholds->hp - 1);
  for (Cell cell = 0; cell < count; cell++) thresholds->losing[cell] = losing;
  return true;
}

/* The threshold is above `low`, and at most `high`. */
typedef struct {
  Thresholds *thresholds;
  Cell cell;
  i64 present, farthest; /* values of the cell */
  i64 low, high;
  int proxies_left;
  i64 stuck; /* the last value with which a search has run out, or NO_VALUE */
} Bracket;

/* Returns the nearest dominator of a cell if losses carry over between the two, or else NO_CELL. */
static Cell earlier_cell(const WhatIf *what_if, Cell cell) {
  const Game *game = what_if->original;
  return is_health_additive(game) && shared_thing_at(game->level, cell) == 0
             ? cut_cell(&what_if->cuts, cell).dominator
             : NO_CELL;
}

static void note_loss(Thresholds *thresholds, Cell cell, i64 change) {
  const WhatIf *what_if = &thresholds->what_if;
  while (cell != NO_CELL && thresholds->losing[cell] < change && call_work(what_if->call, 1)) {
    thresholds->losing[cell] = change;
    cell = SHORTCUT_VALUE("harm on a dominator",
                          thresholds->wins ? earlier_cell(what_if, cell) : NO_CELL, NO_CELL);
  }
}

static i64 known_loss(const Thresholds *thresholds, Cell cell) {
  const WhatIf *what_if = &thresholds->what_if;
  i64 change = thresholds->losing[cell];
  while (!thresholds->wins && (cell = earlier_cell(what_if, cell)) != NO_CELL &&
         call_work(what_if->call, 1))
    change = SHORTCUT_VALUE("healing on a dominator", greatest(change, thresholds->losing[cell]),
                            change);
  return change;
}

static bool minimise_on_route(Bracket *bracket, Span moves) {
  WhatIf *what_if = &bracket->thresholds->what_if;
  for (i64 low = bracket->low, value = bracket->high - 1; bracket->high - low > 1;
       value = low + (bracket->high - low) / 2) {
    Replay replay;
    what_if_set_hp(what_if, bracket->cell, value);
    if (!replay_moves(what_if->call, &what_if->game, moves, bracket->thresholds->hp, &replay))
      return false;
    *(replay.route.ending == ROUTE_WINS ? &bracket->high : &low) = value;
  }
  return true;
}

/* Searches with the value on the bracket's cell, or with the same change on a proxy for it. */
static bool try_value(Bracket *bracket, Cell cell, i64 value, Verdict *verdict) {
  Thresholds *thresholds = bracket->thresholds;
  WhatIf *what_if = &thresholds->what_if;
  const i64 change = value - bracket->present;
  const void *mark = arena_mark(what_if->call);
  Route route;
  *verdict = GAVE_UP;
  if (value == bracket->stuck) return true;
  what_if_set_hp(what_if, cell,
                 greatest(-thresholds->farthest, cell_hp(what_if->original, cell) + change));
  if (!try_health(what_if->call, &what_if->game, thresholds->hp, verdict, &route)) return false;
  keep_route(what_if, mark, &route);
  if (*verdict == LOSES) {
    bracket->low = value;
    note_loss(thresholds, cell, change > 0 && value == bracket->farthest ? ENDLESS_CHANGE : change);
  }
  if (*verdict != LOSES && cell == bracket->cell)
    *(*verdict == WINS ? &bracket->high : &bracket->stuck) = value;
  return (!thresholds->wins || narrow_to_route(what_if, &route)) &&
         (!SHORTCUT("thresholds by replay", route.ending == ROUTE_WINS) ||
          minimise_on_route(bracket, route.moves));
}

/* Finds the last cell on a way down the dominator tree on which the harm still stops all known
** routes. A loss there holds for every cell on the way, so it is the best one to search with. */
static bool find_proxy(const Bracket *bracket, i64 change, Cell *proxy) {
  Thresholds *thresholds = bracket->thresholds;
  WhatIf *what_if = &thresholds->what_if;
  *proxy = bracket->cell;
  for (Cell child = cut_cell(&what_if->cuts, *proxy).first_child;
       child != NO_CELL && call_work(what_if->call, 1);) {
    bool wins = true;
    if (earlier_cell(what_if, child) != NO_CELL && is_always_met(what_if, child)) {
      what_if_set_hp(what_if, child, cell_hp(what_if->original, child) + change);
      if (!try_kept_routes(what_if, thresholds->hp, &wins)) return false;
    }
    if (!wins) *proxy = child;
    const CutCell cut = cut_cell(&what_if->cuts, child);
    child = wins ? cut.next_sibling : cut.first_child;
  }
  return !what_if->call->fault;
}

/* A proxy that wins is no proof for the cell, but its route may well be one. */
static bool try_one_less(Bracket *bracket, Verdict *verdict) {
  const i64 value = bracket->high - 1;
  while (bracket->proxies_left > 0 && bracket->high > value && bracket->low < value) {
    Cell proxy;
    if (!find_proxy(bracket, value - bracket->present, &proxy)) return false;
    if (!SHORTCUT("proxies", proxy != bracket->cell)) break;
    if (!try_value(bracket, proxy, value, verdict)) return false;
    bracket->proxies_left = *verdict == GAVE_UP ? 0 : bracket->proxies_left - 1;
  }
  return bracket->high <= value || bracket->low == value ||
         try_value(bracket, bracket->cell, value, verdict);
}

/* Searches for one less and for the middle in turn. The farthest value goes before any middle,
** since it often ends the matter. `verdict` is that of the last search. */
static bool close_bracket(Bracket *bracket, Verdict verdict) {
  for (bool is_close = true; verdict != GAVE_UP && bracket->high - bracket->low > 1;
       is_close = !is_close) {
    const i64 value = bracket->low < bracket->farthest && bracket->thresholds->wins
                          ? bracket->farthest
                          : bracket->low + (bracket->high - bracket->low) / 2;
    if (!(is_close ? try_one_less(bracket, &verdict)
                   : try_value(bracket, bracket->cell, value, &verdict)))
      return false;
  }
  return true;
}

/* The widest bracket ends one past the farthest value, which has yet to be tried. */
static Bracket widest_bracket(Thresholds *thresholds, Cell cell) {
  const Game *game = thresholds->what_if.original;
  const i64 present = cell_hp(game, cell);
  const i64 farthest = thresholds->wins ? -thresholds->farthest
                                        : thresholds->farthest + tile_at(game->level, cell)->toll;
  return (Bracket){thresholds,
                   cell,
                   present,
                   farthest,
                   thresholds->wins ? farthest - 1 : present,
                   thresholds->wins ? present : farthest + 1,
                   0,
                   NO_VALUE};
}

static bool use_other_rows(Bracket *bracket) {
  enum { MOST_PROXIES = 3 };
  const Thresholds *thresholds = bracket->thresholds;
  const i64 losing = bracket->present + known_loss(thresholds, bracket->cell);
  bracket->low = greatest(bracket->low, least(losing, bracket->high - 1));
  bracket->proxies_left = thresholds->wins ? MOST_PROXIES : 0;
  for (int i = 0; i < thresholds->what_if.route_count; i++)
    if (!minimise_on_route(bracket, thresholds->what_if.routes[i])) return false;
  return true;
}

/* Other rows may lead straight to a value that is hard to decide. Coming in from the farthest value
** takes easier searches first, whose routes may get past it. */
static bool search_from_afar(Bracket *bracket) {
  Bracket wide = widest_bracket(bracket->thresholds, bracket->cell);
  Verdict verdict;
  wide.stuck = bracket->stuck;
  if (!try_value(&wide, wide.cell, wide.farthest, &verdict)) return false;
  const bool goes_on = close_bracket(&wide, verdict);
  bracket->low = greatest(bracket->low, wide.low);
  bracket->high = least(bracket->high, wide.high);
  return goes_on;
}

static bool is_open_bracket(const Bracket *bracket) { return bracket->high - bracket->low > 1; }

bool find_threshold(Thresholds *thresholds, Cell cell, i64 *threshold) {
  WhatIf *what_if = &thresholds->what_if;
  *threshold = ANY_VALUE_WINS;
  if (thresholds->wins && (SHORTCUT("thresholds off the route", !is_always_met(what_if, cell)) ||
                           SHORTCUT("bypassed harm", is_bypassed(what_if->original, cell))))
    return true;
  *threshold = NO_VALUE;
  if (thresholds->may_overflow) return true;
  Bracket bracket = widest_bracket(thresholds, cell);
  if (!use_other_rows(&bracket) || !close_bracket(&bracket, thresholds->wins ? WINS : LOSES) ||
      (is_open_bracket(&bracket) && !search_from_afar(&bracket)))
    return false;
  if (is_open_bracket(&bracket)) return true;
  *threshold = bracket.high;
  if ((thresholds->wins ? bracket.high : bracket.low) == bracket.farthest)
    *threshold = thresholds->wins ? ANY_VALUE_WINS : NO_VALUE_WINS;
  return !what_if->call->fault;
}
