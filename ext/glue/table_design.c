/* The rows of dungeon_impact and dungeon_tune. */
#include "analysis/impact.h"
#include "analysis/tune.h"
#include "glue/glue.h"

/* Both tables begin with these columns. */
enum { DESIGN_FLOOR, DESIGN_ROW, DESIGN_COL, DESIGN_TILE, DESIGN_VALUE, DESIGN_COUNT };
#define DESIGN_COLUMNS "floor INTEGER, row INTEGER, col INTEGER, tile TEXT, value INTEGER, "

/* Returns NO_CELL after the last. */
static Cell next_open_cell(Call *call, const Game *game, Cell cell) {
  while (++cell < grid_cells(&game->grid) && call_work(call, 1))
    if (grid_nth(&game->grid, cell) != WALL) return cell;
  return NO_CELL;
}

static bool design_column(const Game *game, Cell cell, int column, sqlite3_context *context) {
  Location location = cell_location(game, cell);
  ShortText buffer = {""};
  switch (column) {
    case DESIGN_FLOOR: return result_number(context, location.floor);
    case DESIGN_ROW: return result_number(context, location.row);
    case DESIGN_COL: return result_number(context, location.col);
    case DESIGN_TILE:
      return result_span(context,
                         game->level ? cell_name(layout_of(game), cell, &buffer) : NO_TEXT);
    default:
      return result_number(context, has_monster(game, cell) ? NO_VALUE : cell_hp(game, cell));
  }
}

enum { IMPACT_IF_EMPTY = DESIGN_COUNT, IMPACT_IF_WALL, IMPACT_EXACT, IMPACT_COUNT };

typedef struct {
  Call *call;
  const Game *game;
  bool is_sought[2]; /* by column, from if_empty on */
  Cell cell, solved_cell;
  i64 results[3]; /* of `solved_cell`, by column */
  Impact impact;
} ImpactRows;

static void impact_next(void *state, bool *at_end) {
  ImpactRows *rows = state;
  rows->cell = next_open_cell(rows->call, rows->game, rows->cell);
  *at_end = rows->cell == NO_CELL;
}

/* Only the results that the query reads are computed. If it reads neither, `exact` covers both. */
static void impact_reads(void *state, unsigned columns) {
  ImpactRows *rows = state;
  rows->is_sought[0] = columns >> IMPACT_IF_EMPTY & 1 || !(columns >> IMPACT_IF_WALL & 1);
  rows->is_sought[1] = columns >> IMPACT_IF_WALL & 1 || !(columns >> IMPACT_IF_EMPTY & 1);
}

static bool impact_first(Call *call, const Game *game, void *state, bool *at_end) {
  ImpactRows *rows = state;
  rows->call = call;
  rows->game = game;
  rows->cell = rows->solved_cell = NO_CELL;
  impact_next(rows, at_end);
  return !call->fault;
}

static bool solve_impact_row(ImpactRows *rows) {
  if (rows->solved_cell == NO_CELL && !impact_begin(rows->call, rows->game, &rows->impact))
    return false;
  bool is_exact = true;
  for (int i = 0; i < 2 && is_exact; i++) {
    Outcome outcome = {.best = NO_VALUE};
    if (!rows->is_sought[i]) continue;
    if (!(i == 0 ? outcome_if_empty : outcome_if_wall)(&rows->impact, rows->cell, &outcome))
      return false;
    rows->results[i] = outcome.best;
    is_exact = is_settled(&outcome);
  }
  if (!is_exact) rows->results[0] = rows->results[1] = NO_VALUE;
  rows->results[IMPACT_EXACT - DESIGN_COUNT] = is_exact;
  rows->solved_cell = rows->cell;
  return true;
}

static bool impact_column(Call *call, void *state, int column, sqlite3_context *context) {
  (void)call;
  ImpactRows *rows = state;
  if (column < DESIGN_COUNT) return design_column(rows->game, rows->cell, column, context);
  if (rows->solved_cell != rows->cell && !solve_impact_row(rows)) return false;
  return result_number(context, rows->results[column - DESIGN_COUNT]);
}

const Table *impact_table(void) {
  static const Table table = {.columns =
                                  DESIGN_COLUMNS "if_empty INTEGER, if_wall INTEGER, exact INTEGER",
                              .column_count = IMPACT_COUNT,
                              .sorted_by = {DESIGN_FLOOR, DESIGN_ROW},
                              .state_size = sizeof(ImpactRows),
                              .reads = impact_reads,
                              .first = impact_first,
                              .next = impact_next,
                              .column = impact_column};
  return &table;
}

enum { TUNE_NEW_VALUE = DESIGN_COUNT, TUNE_EXACT, TUNE_COUNT };

typedef struct {
  Call *call;
  Tuner tuner;
  Cell cell;
  Tuning tuning;
} TuneRows;

static void tune_next(void *state, bool *at_end) {
  TuneRows *rows = state;
  const Game *game = rows->tuner.game;
  *at_end = true;
  while (*at_end && (rows->cell = next_open_cell(rows->call, game, rows->cell)) != NO_CELL) {
    if (has_monster(game, rows->cell)) continue;
    if (!tune_cell(&rows->tuner, rows->cell, &rows->tuning)) return;
    *at_end = rows->tuning.is_exact && rows->tuning.value == NO_VALUE;
  }
}

static bool tune_first(Call *call, const Game *game, void *state, bool *at_end) {
  TuneRows *rows = state;
  rows->call = call;
  rows->cell = NO_CELL;
  if (!tuner_begin(call, game, &rows->tuner)) return false;
  tune_next(rows, at_end);
  return !call->fault;
}

static bool tune_column(Call *call, void *state, int column, sqlite3_context *context) {
  (void)call;
  const TuneRows *rows = state;
  if (column < DESIGN_COUNT) return design_column(rows->tuner.game, rows->cell, column, context);
  return result_number(context, column == TUNE_EXACT ? rows->tuning.is_exact : rows->tuning.value);
}

const Table *tune_table(void) {
  static const Table table = {.columns = DESIGN_COLUMNS "new_value INTEGER, exact INTEGER",
                              .column_count = TUNE_COUNT,
                              .sorted_by = {DESIGN_FLOOR, DESIGN_ROW},
                              .state_size = sizeof(TuneRows),
                              .first = tune_first,
                              .next = tune_next,
                              .column = tune_column};
  return &table;
}
