/* The rows of dungeon_tiles: what stands in a level, cell by cell. */
#include "base/host.h"
#include "glue/glue.h"

enum {
  TILES_LEVEL,
  TILES_FLOOR,
  TILES_ROW,
  TILES_COL,
  TILES_LAYER,
  TILES_NAME,
  TILES_NAMES,
  TILES_COUNT
};

typedef struct {
  Call *call;
  Layout layout;
  Cell cell;
} TileRows;

/* A null has no name to list. */
static void tiles_next(void *state, bool *at_end) {
  TileRows *rows = state;
  const Grid *names = &rows->layout.names;
  do *at_end = ++rows->cell == grid_cells(names);
  while (!*at_end && grid_nth(names, rows->cell) == WALL && call_work(rows->call, 1));
}

static bool tiles_first(Call *call, Source source, void *state, bool *at_end) {
  TileRows *rows = state;
  rows->call = call;
  rows->cell = NO_CELL;
  if (!read_layout(call, source, NULL, &rows->layout)) return false;
  tiles_next(rows, at_end);
  return !call->fault;
}

static bool tiles_column(Call *call, void *state, int column, sqlite3_context *context) {
  const TileRows *rows = state;
  Spot spot = spot_of(&rows->layout, place_of(&rows->layout.names, rows->cell));
  Words room = {""};
  switch (column) {
    case TILES_FLOOR: return result_number(context, spot.floor);
    case TILES_ROW: return result_number(context, spot.row);
    case TILES_COL: return result_number(context, spot.col);
    case TILES_NAME: return result_span(context, cell_name(&rows->layout, rows->cell, &room));
    case TILES_NAMES:
      output_print(call, "[");
      write_json_string(call, cell_name(&rows->layout, rows->cell, &room));
      output_print(call, "]");
      return result_written(call, context, AS_JSON);
    default: return true; /* a map or a grid has no named levels or layers */
  }
}

const Table *tiles_table(void) {
  static const Table table = {.columns = "level TEXT, floor INTEGER, row INTEGER, col INTEGER, "
                                         "layer TEXT, name TEXT, names TEXT",
                              .column_count = TILES_COUNT,
                              .sorted_by = {-1, -1},
                              .state_size = sizeof(TileRows),
                              .first_of_source = tiles_first,
                              .next = tiles_next,
                              .column = tiles_column};
  return &table;
}
