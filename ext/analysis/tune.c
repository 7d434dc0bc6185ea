/*
** The change to one cell that gives a level a wanted difficulty.
**
**     SELECT row, col, value, new_value FROM dungeon_tune(level, '{"hp": 20}');
**
** The least health equals the target exactly if the target wins and one less does not. Each of
** those two wins with all values of a cell from some threshold up. So the values that tune the
** level are those from the first threshold to just below the second, and the nearest of them is the
** present value clamped to that range.
*/
#include "analysis/tune.h"
#include "search/shortcut.h"

/* A cell's *threshold* is its least hp with which a given starting health wins. These two lie
** beyond every value. */
#define ANY_VALUE_WINS (-INT64_MAX)
#define NO_VALUE_WINS INT64_MAX

/*
** The threshold of a cell under free movement. More health from a cell never spoils a play, so the
** values that win are those above a threshold, which bisection finds. A search is expensive and a
** replay is cheap. So for each winning route, replays first find the least value with which it
** still wins, and every second search asks for just one less. That usually loses, which ends the
** bisection.
*/

/* No optimal walk gains or loses more than `total`, before a cell or after it, so values beyond
** `farthest` all act alike. The changed level must not overflow. A cell that acts adds one path to
** the walk, which at most doubles the total, and on terrain the cell's own harm may be paid on
** every path. The searches' sums count a large thing once for each cell. */
static bool thresholds_begin(Call *call, const Game *game, Thresholds *thresholds) {
  const Rules *rules = &game->rules;
  i64 total;
  if (!walk_total(call, game, &total)) return false;
  i64 range = least(greatest(rules->hp, rules->end_hp) - rules->alive_at, MAX_WALK_SUM);
  thresholds->farthest = range + total + 1;
  i64 entries = rules->terrain || has_shared_things(game) ? grid_cells(&game->grid) + 1 : 1;
  thresholds->may_overflow = thresholds->farthest >= (MAX_WALK_SUM - 3 * total) / entries;
  return what_if_begin(call, game, sizeof(i64), &thresholds->what_if);
}

/* Decides whether `hp` wins a game, and if `route` is not NULL, gives the winning route. */
static bool try_health(Call *call, const Game *game, i64 hp, Verdict *verdict, Route *route) {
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

/* `wins` says whether `hp` wins the unchanged level. The threshold is NO_VALUE if a search runs
** out. All calls with `wins` must use the same `hp`, since their routes narrow the candidate
** cells. */
static bool find_threshold(Thresholds *thresholds, Cell cell, i64 hp, bool wins, i64 *threshold) {
  WhatIf *what_if = &thresholds->what_if;
  i64 present = cell_hp(what_if->original, cell);
  *threshold = wins ? ANY_VALUE_WINS : NO_VALUE_WINS;
  if (SHORTCUT("thresholds off the route", wins && !is_always_met(what_if, cell))) return true;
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

static bool is_on_winning_route(const WinningCells *cells, Coords place) {
  i64 value = least_passing_value(&cells->table, place);
  return value != NO_VALUE && value <= grid_at(&cells->table.game->grid, place.row, place.col);
}

/* Health below `alive_at` gets no table, and no cell is counted. */
static bool count_winning_cells(Call *call, i64 hp, WinningCells *cells) {
  const Game *game = cells->table.game;
  const Grid *grid = &game->grid;
  cells->per_diagonal = arena_zeroed(call, grid->rows + grid->cols, sizeof *cells->per_diagonal);
  if (!cells->per_diagonal ||
      (hp >= game->rules.alive_at && !dp_table_haves(call, &cells->table, hp)))
    return false;
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(call, 4); cell++) {
    Coords place = coords_of(grid, cell);
    cells->per_diagonal[place.row + place.col] += is_on_winning_route(cells, place);
  }
  cells->wins = is_on_winning_route(cells, game->rules.start);
  return !call->fault;
}

/* A right/down route has one cell on each diagonal from start to goal. So some win avoids a cell,
** unless it is the only cell of its diagonal that is on a winning route. */
static i64 passing_threshold(const WinningCells *cells, Cell cell) {
  const Game *game = cells->table.game;
  Coords place = coords_of(&game->grid, cell);
  bool is_needed =
      is_on_winning_route(cells, place) && cells->per_diagonal[place.row + place.col] == 1;
  if (cells->wins && !is_needed) return ANY_VALUE_WINS;
  i64 value = least_passing_value(&cells->table, place);
  return value == NO_VALUE ? NO_VALUE_WINS : value + tile_at(game->level, cell)->toll;
}

static bool begin_free_tuning(Call *call, const Game *game, Tuner *tuner) {
  Route route;
  tuner->of_things = arena_zeroed(call, 1 + count_large_things(game), sizeof *tuner->of_things);
  if (!tuner->of_things || !thresholds_begin(call, game, &tuner->thresholds) ||
      !try_health(call, game, game->rules.hp - 1, &tuner->from_below, &route))
    return false;
  tuner->from_target = WINS;
  return tuner->from_below == WINS
             ? narrow_to_route(&tuner->thresholds.what_if, &route)
             : try_health(call, game, game->rules.hp, &tuner->from_target, NULL);
}

bool tuner_begin(Call *call, const Game *game, Tuner *tuner) {
  *tuner = (Tuner){.game = game};
  if (game->rules.hp == NO_VALUE)
    return call_fail(
        call, "rules: hp is missing: it is the least health that you want, as in {\"hp\":20}");
  if (moves_freely(game)) return begin_free_tuning(call, game, tuner);
  if (!dp_table_needs(call, game, &tuner->at_target.table)) return false;
  tuner->below_target.table = tuner->at_target.table;
  return count_winning_cells(call, game->rules.hp, &tuner->at_target) &&
         count_winning_cells(call, game->rules.hp - 1, &tuner->below_target);
}

/* Past the limit on cells, a value would make the level invalid. */
static i64 tune_right_down(const Tuner *tuner, Cell cell) {
  const Game *game = tuner->game;
  i64 low = passing_threshold(&tuner->at_target, cell);
  i64 high = passing_threshold(&tuner->below_target, cell);
  if (low >= high) return NO_VALUE;
  i64 value = greatest(low, least(cell_hp(game, cell), high - 1));
  i64 allowed = largest_cell_allowed((Coords){game->grid.rows, game->grid.cols});
  return magnitude(value - tile_at(game->level, cell)->toll) <= allowed && value <= MAX_RULE_NUMBER
             ? value
             : NO_VALUE;
}

/* Only the nearer threshold is searched for. One more search then shows whether the other lies
** beyond it. */
static bool tune_freely(Tuner *tuner, Cell cell, Tuning *tuning) {
  WhatIf *what_if = &tuner->thresholds.what_if;
  bool is_too_easy = tuner->from_below == WINS;
  i64 target = tuner->game->rules.hp;
  i64 threshold;
  if (!find_threshold(&tuner->thresholds, cell, target - is_too_easy, is_too_easy, &threshold))
    return false;
  *tuning = (Tuning){NO_VALUE, threshold != NO_VALUE};
  if (threshold == NO_VALUE || magnitude(threshold) == NO_VALUE_WINS) return true;
  const void *mark = arena_mark(what_if->call);
  Verdict other;
  what_if_set_hp(what_if, cell, threshold - is_too_easy);
  if (!try_health(what_if->call, &what_if->game, target - !is_too_easy, &other, NULL)) return false;
  arena_release(what_if->call, mark);
  *tuning = (Tuning){other == (is_too_easy ? WINS : LOSES) ? threshold - is_too_easy : NO_VALUE,
                     other != GAVE_UP};
  return true;
}

/* All cells of a large thing have one value, unless that includes the harm of terrain. */
static bool tune_thing(Tuner *tuner, Cell cell, Tuning *tuning) {
  const i64 thing = tuner->game->rules.terrain ? 0 : shared_thing_at(tuner->game->level, cell);
  struct ThingTuning *known = &tuner->of_things[thing];
  if (!SHORTCUT("one row for a large thing", thing > 0 && known->is_known) &&
      !tune_freely(tuner, cell, &known->tuning))
    return false;
  known->is_known = true;
  *tuning = known->tuning;
  return true;
}

bool tune_cell(Tuner *tuner, Cell cell, Tuning *tuning) {
  if (!moves_freely(tuner->game))
    *tuning = (Tuning){tune_right_down(tuner, cell), true};
  else if (tuner->from_below == WINS || tuner->from_target == LOSES)
    return tune_thing(tuner, cell, tuning);
  else if (tuner->from_below == LOSES && tuner->from_target == WINS)
    *tuning = (Tuning){cell_hp(tuner->game, cell), true};
  else
    *tuning = (Tuning){NO_VALUE, false};
  return true;
}
