/* The rows of dungeon_cells and dungeon_frontier. */
#include "glue/glue.h"

enum { CELLS_ROW, CELLS_COL, CELLS_VALUE, CELLS_NEED, CELLS_HAVE, CELLS_STEP, CELLS_COUNT };

/* A right/down route visits its cells in row order, so one walker can keep pace with the rows. */
typedef struct {
  DpTable report;
  Coords place;
  Walker walker;
} CellRows;

static bool cells_first(Call *call, const Game *game, void *state, bool *at_end) {
  CellRows *rows = state;
  const Route *route = &rows->report.route;
  *at_end = false;
  return dp_table(call, game, &rows->report) &&
         (route->ending == ROUTE_NONE ||
          walker_start(call, game, route->moves, route->hp, &rows->walker));
}

static bool is_on_route(const CellRows *rows) {
  return rows->report.route.ending != ROUTE_NONE &&
         cell_at(&rows->report.game->grid, rows->place) == rows->walker.cell;
}

static void cells_next(void *state, bool *at_end) {
  CellRows *rows = state;
  const Grid *grid = &rows->report.game->grid;
  if (is_on_route(rows)) walker_next(&rows->walker);
  if (++rows->place.col == grid->cols) rows->place = (Coords){rows->place.row + 1, 0};
  *at_end = rows->place.row == grid->rows;
}

static bool cells_column(Call *call, void *state, int column, sqlite3_context *context) {
  (void)call;
  const CellRows *rows = state;
  Coords place = rows->place;
  switch (column) {
    case CELLS_ROW: return result_number(context, place.row);
    case CELLS_COL: return result_number(context, place.col);
    case CELLS_NEED: return result_number(context, cell_need(&rows->report, place));
    case CELLS_HAVE: return result_number(context, cell_have(&rows->report, place));
    case CELLS_STEP:
      return result_number(context, is_on_route(rows) ? rows->walker.step : NO_VALUE);
    default: {
      i64 value = grid_at(&rows->report.game->grid, place.row, place.col);
      return result_number(context, value == WALL ? NO_VALUE : value);
    }
  }
}

const Table *cells_table(void) {
  static const Table table = {
      .columns =
          "row INTEGER, col INTEGER, value INTEGER, need INTEGER, have INTEGER, step INTEGER",
      .column_count = CELLS_COUNT,
      .sorted_by = {CELLS_ROW, CELLS_COL},
      .state_size = sizeof(CellRows),
      .first = cells_first,
      .next = cells_next,
      .column = cells_column};
  return &table;
}

enum { FRONTIER_MIN_HP, FRONTIER_TOTAL, FRONTIER_ROUTE, FRONTIER_COUNT };

typedef struct {
  const Game *game;
  ParetoPoint *point;
  i64 left; /* rows, this one included */
} FrontierRows;

static bool frontier_first(Call *call, const Game *game, void *state, bool *at_end) {
  FrontierRows *rows = state;
  rows->game = game;
  if (!find_frontier(call, game, &rows->point, &rows->left)) return false;
  *at_end = rows->left == 0;
  return true;
}

static void frontier_next(void *state, bool *at_end) {
  FrontierRows *rows = state;
  rows->point++;
  *at_end = --rows->left == 0;
}

/* A route takes a sweep, so it is found only when it is read. */
static bool frontier_column(Call *call, void *state, int column, sqlite3_context *context) {
  const FrontierRows *rows = state;
  if (column == FRONTIER_MIN_HP) return result_number(context, rows->point->need);
  if (column == FRONTIER_TOTAL) return result_number(context, rows->point->total);
  Game game = *rows->game;
  game.rules.hp = rows->point->need;
  Route route;
  if (!find_route(call, &game, &route)) return false;
  result_span(context, route.moves);
  arena_free(call, (void *)route.moves.at);
  return true;
}

const Table *frontier_table(void) {
  static const Table table = {.columns = "min_hp INTEGER, total INTEGER, route TEXT",
                              .column_count = FRONTIER_COUNT,
                              .sorted_by = {FRONTIER_MIN_HP, -1},
                              .state_size = sizeof(FrontierRows),
                              .first = frontier_first,
                              .next = frontier_next,
                              .column = frontier_column};
  return &table;
}
