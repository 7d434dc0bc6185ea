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

/* A cell's entry in `changes` is the change that tunes the level, NO_VALUE, or one of these. */
#define NOT_YET_TUNED INT64_MAX
#define RAN_OUT (INT64_MAX - 1)

/* Returns the value nearest to the present one from `low` to just below `high`, or NO_VALUE. */
static i64 nearest_between(const Game *game, Cell cell, i64 low, i64 high) {
  return low >= high ? NO_VALUE : greatest(low, least(cell_hp(game, cell), high - 1));
}

/* Right/down play. */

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

static bool begin_right_down_tuning(Call *call, const Game *game, Tuner *tuner) {
  if (!dp_table_needs(call, game, &tuner->at_target.table)) return false;
  tuner->below_target.table = tuner->at_target.table;
  return count_winning_cells(call, game->rules.hp, &tuner->at_target) &&
         count_winning_cells(call, game->rules.hp - 1, &tuner->below_target);
}

/* Past the limit on cells, a value would make the level invalid. */
static i64 tune_right_down(const Tuner *tuner, Cell cell) {
  const Game *game = tuner->game;
  i64 value = nearest_between(game, cell, passing_threshold(&tuner->at_target, cell),
                              passing_threshold(&tuner->below_target, cell));
  if (value == NO_VALUE) return NO_VALUE;
  i64 allowed = largest_cell_allowed((Coords){game->grid.rows, game->grid.cols});
  return magnitude(value - tile_at(game->level, cell)->toll) <= allowed && value <= MAX_RULE_NUMBER
             ? value
             : NO_VALUE;
}

/* A field of harm. */

/* It leaves `needs_if_wall` NULL on any other level. */
static bool begin_field_tuning(Call *call, const Game *game, Tuner *tuner) {
  HarmField field;
  if (tuner->thresholds.may_overflow) return true;
  if (!measure_harm_field(call, game, &field)) return false;
  if (!SHORTCUT("thresholds on a field", field.before && has_passing_values(&field))) return true;
  return (tuner->needs_if_wall = find_needs_if_wall(&field)) &&
         (tuner->passing_at_target = find_passing_values(&field, game->rules.hp)) &&
         (tuner->passing_below_target = find_passing_values(&field, game->rules.hp - 1));
}

static i64 field_threshold(i64 need_if_wall, i64 hp, i64 passing_value) {
  if (need_if_wall != NO_VALUE && need_if_wall <= hp) return ANY_VALUE_WINS;
  return passing_value == NO_VALUE ? NO_VALUE_WINS : passing_value;
}

static i64 tune_field(const Tuner *tuner, Cell cell) {
  const i64 target = tuner->game->rules.hp;
  const i64 need = tuner->needs_if_wall[cell];
  return nearest_between(tuner->game, cell,
                         field_threshold(need, target, tuner->passing_at_target[cell]),
                         field_threshold(need, target - 1, tuner->passing_below_target[cell]));
}

/* Other levels with free movement. */

static bool begin_free_tuning(Call *call, const Game *game, Tuner *tuner) {
  const i64 target = game->rules.hp;
  Route route;
  if (!try_health(call, game, target - 1, &tuner->from_below, &route)) return false;
  const bool is_too_easy = tuner->from_below == WINS;
  tuner->from_target = WINS;
  if (!is_too_easy && !try_health(call, game, target, &tuner->from_target, NULL)) return false;
  if (!is_too_easy && tuner->from_target != LOSES) return true;
  tuner->alike = (AlikeCells){call, game, is_too_easy ? ADDS_HARM : ADDS_HEALING, NULL, NULL};
  tuner->changes = arena_alloc(call, grid_cells(&game->grid), sizeof(i64));
  if (!tuner->changes) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid); cell++) tuner->changes[cell] = NOT_YET_TUNED;
  tuner->thresholds.wins = is_too_easy;
  tuner->thresholds.hp = target - is_too_easy;
  return thresholds_begin(call, game, &route, &tuner->thresholds);
}

/* Only the nearer threshold is searched for. If health is additive, a point less from the cell is
** made up for by a point more at the start, so the other threshold lies beyond it. Otherwise one
** more question shows whether it does. */
static bool find_change(Thresholds *thresholds, Cell cell, i64 *change) {
  WhatIf *what_if = &thresholds->what_if;
  const bool is_too_easy = thresholds->wins;
  i64 threshold;
  if (!find_threshold(thresholds, cell, &threshold)) return false;
  *change = threshold == NO_VALUE ? RAN_OUT : NO_VALUE;
  if (threshold == NO_VALUE || magnitude(threshold) == NO_VALUE_WINS) return true;
  *change = threshold - is_too_easy - cell_hp(what_if->original, cell);
  if (SHORTCUT("one threshold for both", is_health_additive(what_if->original))) return true;
  const void *mark = arena_mark(what_if->call);
  const i64 other_hp = thresholds->hp + (is_too_easy ? 1 : -1);
  Verdict other = WINS;
  bool wins;
  what_if_set_hp(what_if, cell, threshold - is_too_easy);
  if (!try_kept_routes(what_if, other_hp, &wins) ||
      (!wins && !try_health(what_if->call, &what_if->game, other_hp, &other, NULL)))
    return false;
  arena_release(what_if->call, mark);
  if (other != (is_too_easy ? WINS : LOSES)) *change = other == GAVE_UP ? RAN_OUT : NO_VALUE;
  return true;
}

/* All cells of a large thing have one value, unless that includes the harm of terrain. A search
** that has run out may yet succeed on a cell that is only alike. */
static bool tune_alike_cells(Tuner *tuner, Cell cell) {
  const Game *game = tuner->game;
  const i64 thing = game->rules.terrain ? 0 : shared_thing_at(game->level, cell);
  CellRange cells = {&cell, &cell + 1};
  i64 change;
  if (!find_change(&tuner->thresholds, cell, &change)) return false;
  if (SHORTCUT("one row for a large thing", thing > 0))
    cells = cells_of_thing(game->level, thing);
  else if (change != RAN_OUT && !list_alike_cells(&tuner->alike, cell, &cells))
    return false;
  for (; cells.at < cells.end; cells.at++) tuner->changes[*cells.at] = change;
  return true;
}

static bool tune_freely(Tuner *tuner, Cell cell, Tuning *tuning) {
  if (tuner->changes[cell] == NOT_YET_TUNED && !tune_alike_cells(tuner, cell)) return false;
  const i64 change = tuner->changes[cell];
  const bool has_value = change != RAN_OUT && change != NO_VALUE;
  *tuning = (Tuning){has_value ? cell_hp(tuner->game, cell) + change : NO_VALUE, change != RAN_OUT};
  return true;
}

bool tuner_begin(Call *call, const Game *game, Tuner *tuner) {
  *tuner = (Tuner){.call = call, .game = game};
  if (game->rules.hp == NO_VALUE)
    return call_fail(
        call, "rules: hp is missing: it is the least health that you want, as in {\"hp\":20}");
  if (!moves_freely(game)) return begin_right_down_tuning(call, game, tuner);
  return thresholds_measure(call, game, &tuner->thresholds) &&
         begin_field_tuning(call, game, tuner) &&
         (tuner->needs_if_wall || begin_free_tuning(call, game, tuner));
}

bool tune_cell(Tuner *tuner, Cell cell, Tuning *tuning) {
  if (!moves_freely(tuner->game))
    *tuning = (Tuning){tune_right_down(tuner, cell), true};
  else if (tuner->needs_if_wall)
    *tuning = (Tuning){tune_field(tuner, cell), true};
  else if (tuner->changes)
    return tune_freely(tuner, cell, tuning);
  else if (tuner->from_below == LOSES && tuner->from_target == WINS)
    *tuning = (Tuning){cell_hp(tuner->game, cell), true};
  else
    *tuning = (Tuning){NO_VALUE, false};
  return true;
}

/* What the earlier cells have shown can settle a row whose own searches run out. Leaving them out
** must not unsettle it, so they are made up for then, exactly as a whole scan would take them. */
bool tune_cell_out_of_order(Tuner *tuner, Cell cell, Tuning *tuning) {
  const Game *game = tuner->game;
  if (!tune_cell(tuner, cell, tuning)) return false;
  if (tuning->is_exact || !tuner->changes) return true;
  if (!tuner->in_order && !((tuner->in_order = arena_alloc(tuner->call, 1, sizeof(Tuner))) &&
                            tuner_begin(tuner->call, game, tuner->in_order)))
    return false;
  for (Cell *next = &tuner->in_order->next_cell; *next < cell; ++*next)
    if (!call_work(tuner->call, 1) ||
        (grid_nth(&game->grid, *next) != WALL && !has_monster(game, *next) &&
         !tune_cell(tuner->in_order, *next, tuning)))
      return false;
  return tune_cell(tuner->in_order, cell, tuning);
}
