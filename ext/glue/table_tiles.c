/*
** dungeon_tiles() lists what stands in a level, so that a user can see which names the rule `tiles`
** could list:
**
**     SELECT row, col, layer, names FROM dungeon_tiles(readfile('cave.tmx'));
**
** A grid or a map gives a row for each cell that is not null. An editor's file gives a row for each
** thing: a tile, an object, an IntGrid value or an entity.
*/
#include "base/host.h"
#include "glue/glue.h"
#include "read/editor/things.h"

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
  Location location;
  ThingCursor things; /* within a floor that is an editor's file */
} TileRows;

/* Steps through the cells of the layout, skipping nulls. An editor's file has only one placeholder
** cell there, a null, and its things are listed in its place. */
static void tiles_next(void *state, bool *at_end) {
  TileRows *rows = state;
  const Grid *names = &rows->layout.names;
  while (!(rows->things.file && next_thing(rows->call, &rows->things))) {
    *at_end = ++rows->cell == grid_cells(names) || !call_work(rows->call, 1);
    if (*at_end) return;
    rows->location = location_of(&rows->layout, coords_of(names, rows->cell));
    const Floor *floor = &rows->layout.floors[rows->location.floor];
    const bool begins_file =
        rows->location.row == 0 && rows->location.col == 0 && floor->depth == 0;
    rows->things = (ThingCursor){.file = begins_file ? floor->file : NULL};
    if (grid_nth(names, rows->cell) != WALL) return;
  }
}

static bool tiles_first(Call *call, Source source, Rules *rules, void *state, bool *at_end) {
  TileRows *rows = state;
  rows->call = call;
  rows->cell = NO_CELL;
  if (!read_layout(call, source, rules, &rows->layout)) return false;
  tiles_next(rows, at_end);
  return !call->fault;
}

static bool result_names(Call *call, const ThingCursor *things, sqlite3_context *context) {
  IndexRange names = things->type->names;
  output_write(call, "[", 1);
  for (i64 i = 0; i < names.count; i++) {
    if (i > 0) output_write(call, ",", 1);
    write_json_string(call, name_text(things->file, names.first + i));
  }
  output_write(call, "]", 1);
  return !call->fault && result_written(call, context, AS_JSON);
}

static bool thing_column(Call *call, const ThingCursor *things, int column,
                         sqlite3_context *context) {
  const EditorFile *file = things->file;
  switch (column) {
    case TILES_LEVEL: return result_span(context, file->levels[things->level].name);
    case TILES_ROW:
      return result_number(context, things->has_coords ? things->coords.row : NO_VALUE);
    case TILES_COL:
      return result_number(context, things->has_coords ? things->coords.col : NO_VALUE);
    case TILES_LAYER: return result_span(context, file->layers[things->layer].name);
    case TILES_NAME: return result_span(context, main_name(file, things->type));
    default: return result_names(call, things, context);
  }
}

static bool tiles_column(Call *call, void *state, int column, sqlite3_context *context) {
  const TileRows *rows = state;
  ShortText buffer = {""};
  const EditorFile *file = rows->things.file;
  if (column == TILES_FLOOR)
    return result_number(context, rows->location.floor +
                                      (file ? file->levels[rows->things.level].depth : 0));
  if (file) return thing_column(call, &rows->things, column, context);
  switch (column) {
    case TILES_ROW: return result_number(context, rows->location.row);
    case TILES_COL: return result_number(context, rows->location.col);
    case TILES_NAME: return result_span(context, cell_name(&rows->layout, rows->cell, &buffer));
    case TILES_NAMES:
      output_write(call, "[", 1);
      write_json_string(call, cell_name(&rows->layout, rows->cell, &buffer));
      output_write(call, "]", 1);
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
