/* The rows of dungeon_impact and dungeon_tune. */
#include "analysis/impact.h"
#include "analysis/tune.h"
#include "glue/glue.h"

/* Both tables begin with these columns. */
enum { DESIGN_FLOOR, DESIGN_ROW, DESIGN_COL, DESIGN_TILE, DESIGN_VALUE, DESIGN_COUNT };
#define DESIGN_COLUMNS "floor INTEGER, row INTEGER, col INTEGER, tile TEXT, value INTEGER, "

#define DESIGN_TABLE                                                                               \
  .sorted_by = {DESIGN_FLOOR, DESIGN_ROW}, .filter = design_filter, .row_number = design_number,   \
  .filters_texts = 1U << DESIGN_TILE,                                                              \
  .filters_numbers = 1U << DESIGN_FLOOR | 1U << DESIGN_ROW | 1U << DESIGN_COL | 1U << DESIGN_VALUE

/* The state of both tables begins with this. */
typedef struct {
  Call *call;
  const Game *game;
  const Filter *filter;
  Cell cell;
} DesignRows;

static void design_filter(void *state, const Filter *filter) {
  DesignRows *rows = state;
  rows->filter = filter;
  rows->cell = NO_CELL;
}

static i64 design_number(const void *state) { return ((const DesignRows *)state)->cell; }

static Span tile_column(const Game *game, Cell cell, ShortText *buffer) {
  return game->level ? cell_name(layout_of(game), cell, buffer) : NO_TEXT;
}

static i64 value_column(const Game *game, Cell cell) {
  return has_monster(game, cell) ? NO_VALUE : cell_hp(game, cell);
}

static bool admits_cell(const DesignRows *rows, i64 col) {
  const Filter *filter = rows->filter;
  ShortText buffer;
  return admits_number(filter, DESIGN_COL, col) &&
         admits_number(filter, DESIGN_VALUE, value_column(rows->game, rows->cell)) &&
         (!(filter->columns >> DESIGN_TILE & 1) ||
          admits_text(filter, DESIGN_TILE, tile_column(rows->game, rows->cell, &buffer)));
}

/* Goes on to the next open cell that the filter admits. Returns false after the last, or on a
** fault. A join scans once for each outer row, so a row of the grid is rejected as a whole. */
static bool next_design_cell(DesignRows *rows) {
  const Grid *grid = &rows->game->grid;
  const Filter *filter = rows->filter;
  while (++rows->cell < grid_cells(grid) && call_work(rows->call, 1)) {
    if (filter->count == 0) {
      if (grid_nth(grid, rows->cell) != WALL) return true;
      continue;
    }
    const Location location = cell_location(rows->game, rows->cell);
    if (location.col == 0 && !(admits_number(filter, DESIGN_FLOOR, location.floor) &&
                               admits_number(filter, DESIGN_ROW, location.row)))
      rows->cell += (Cell)grid->cols - 1;
    else if (grid_nth(grid, rows->cell) != WALL && admits_cell(rows, location.col))
      return true;
  }
  return false;
}

static bool design_column(const DesignRows *rows, int column, sqlite3_context *context) {
  Location location = cell_location(rows->game, rows->cell);
  ShortText buffer = {""};
  switch (column) {
    case DESIGN_FLOOR: return result_number(context, location.floor);
    case DESIGN_ROW: return result_number(context, location.row);
    case DESIGN_COL: return result_number(context, location.col);
    case DESIGN_TILE: return result_span(context, tile_column(rows->game, rows->cell, &buffer));
    default: return result_number(context, value_column(rows->game, rows->cell));
  }
}

enum { IMPACT_IF_EMPTY = DESIGN_COUNT, IMPACT_IF_WALL, IMPACT_EXACT, IMPACT_COUNT };

typedef struct {
  DesignRows at;
  bool is_sought[2]; /* by column, from if_empty on */
  Cell solved_cell;
  i64 results[3]; /* of `solved_cell`, by column */
  Impact impact;
} ImpactRows;

static void impact_next(void *state, bool *at_end) { *at_end = !next_design_cell(state); }

static bool impact_rewind(void *state, bool *at_end) {
  impact_next(state, at_end);
  return !((DesignRows *)state)->call->fault;
}

/* Only the results that the query reads are computed. If it reads neither, `exact` covers both. */
static void impact_reads(void *state, unsigned columns) {
  ImpactRows *rows = state;
  rows->is_sought[0] = columns >> IMPACT_IF_EMPTY & 1 || !(columns >> IMPACT_IF_WALL & 1);
  rows->is_sought[1] = columns >> IMPACT_IF_WALL & 1 || !(columns >> IMPACT_IF_EMPTY & 1);
}

static bool impact_first(Call *call, const Game *game, void *state, bool *at_end) {
  ImpactRows *rows = state;
  rows->at.call = call;
  rows->at.game = game;
  rows->solved_cell = NO_CELL;
  return impact_rewind(rows, at_end);
}

static bool solve_impact_row(ImpactRows *rows) {
  if (rows->solved_cell == NO_CELL && !impact_begin(rows->at.call, rows->at.game, &rows->impact))
    return false;
  bool is_exact = true;
  for (int i = 0; i < 2 && is_exact; i++) {
    if (!rows->is_sought[i]) continue;
    if (!(i == 0 ? need_if_empty : need_if_wall)(&rows->impact, rows->at.cell, &rows->results[i]))
      return false;
    is_exact = rows->results[i] != NEED_UNKNOWN;
  }
  if (!is_exact) rows->results[0] = rows->results[1] = NO_VALUE;
  rows->results[IMPACT_EXACT - DESIGN_COUNT] = is_exact;
  rows->solved_cell = rows->at.cell;
  return true;
}

static bool impact_column(Call *call, void *state, int column, sqlite3_context *context) {
  (void)call;
  ImpactRows *rows = state;
  if (column < DESIGN_COUNT) return design_column(&rows->at, column, context);
  if (rows->solved_cell != rows->at.cell && !solve_impact_row(rows)) return false;
  return result_number(context, rows->results[column - DESIGN_COUNT]);
}

const Table *impact_table(void) {
  static const Table table = {DESIGN_TABLE,
                              .columns =
                                  DESIGN_COLUMNS "if_empty INTEGER, if_wall INTEGER, exact INTEGER",
                              .column_count = IMPACT_COUNT,
                              .state_size = sizeof(ImpactRows),
                              .reads = impact_reads,
                              .first = impact_first,
                              .rewind = impact_rewind,
                              .next = impact_next,
                              .column = impact_column};
  return &table;
}

enum { TUNE_NEW_VALUE = DESIGN_COUNT, TUNE_EXACT, TUNE_COUNT };

typedef struct {
  DesignRows at;
  Tuner tuner;
  Tuning tuning;
} TuneRows;

static void tune_next(void *state, bool *at_end) {
  TuneRows *rows = state;
  *at_end = true;
  while (*at_end && next_design_cell(&rows->at)) {
    if (has_monster(rows->at.game, rows->at.cell)) continue;
    if (!(rows->at.filter->count > 0 ? tune_cell_out_of_order
                                     : tune_cell)(&rows->tuner, rows->at.cell, &rows->tuning))
      return;
    *at_end = rows->tuning.is_exact && rows->tuning.value == NO_VALUE;
  }
}

static bool tune_rewind(void *state, bool *at_end) {
  tune_next(state, at_end);
  return !((DesignRows *)state)->call->fault;
}

static bool tune_first(Call *call, const Game *game, void *state, bool *at_end) {
  TuneRows *rows = state;
  rows->at.call = call;
  rows->at.game = game;
  return tuner_begin(call, game, &rows->tuner) && tune_rewind(rows, at_end);
}

static bool tune_column(Call *call, void *state, int column, sqlite3_context *context) {
  (void)call;
  const TuneRows *rows = state;
  if (column < DESIGN_COUNT) return design_column(&rows->at, column, context);
  return result_number(context, column == TUNE_EXACT ? rows->tuning.is_exact : rows->tuning.value);
}

const Table *tune_table(void) {
  static const Table table = {DESIGN_TABLE,
                              .columns = DESIGN_COLUMNS "new_value INTEGER, exact INTEGER",
                              .column_count = TUNE_COUNT,
                              .state_size = sizeof(TuneRows),
                              .first = tune_first,
                              .rewind = tune_rewind,
                              .next = tune_next,
                              .column = tune_column};
  return &table;
}
