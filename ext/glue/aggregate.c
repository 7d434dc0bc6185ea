/*
** The aggregate that makes a grid from one row for each cell.
**
**     SELECT dungeon_group_grid(row, col, value) FROM cells;
**     SELECT dungeon_group_grid(row, col, value, 20, 30, 0) FROM sparse_cells;
*/
#include "glue/glue.h"

enum { ARGUMENT_ROW, ARGUMENT_COL, ARGUMENT_VALUE, ARGUMENT_ROWS, ARGUMENT_COLS, ARGUMENT_FILL };

/* SQLite zeroes it before the first row, and always calls the final function, which ends it. */
typedef struct {
  Request request;
  CellTable table;
} Group;

static bool cell_or_wall(Request *request, int index, const char *name, i64 *cell) {
  *cell = WALL;
  return argument_is_null(request, index) || argument_cell(request, index, name, cell);
}

static bool read_sparse_shape(Request *request, CellTable *table) {
  CellTable shape = {.is_sparse = true};
  if (!argument_integer(request, ARGUMENT_ROWS, "rows", &shape.rows) ||
      !argument_integer(request, ARGUMENT_COLS, "cols", &shape.cols) ||
      !cell_or_wall(request, ARGUMENT_FILL, "fill", &shape.fill) ||
      !grid_check_shape(&request->call, shape.rows, shape.cols))
    return false;
  if (!table->is_sparse) *table = shape;
  return (shape.rows == table->rows && shape.cols == table->cols && shape.fill == table->fill) ||
         call_fail(&request->call, "rows, cols and fill must be the same for a whole group");
}

/* Formats the coordinates only for an error, by reading the value a second time. */
static bool read_table_value(Request *request, Coords place, i64 *value) {
  if (cell_or_wall(request, ARGUMENT_VALUE, "value", value)) return true;
  char name[64];
  sqlite3_snprintf(sizeof name, name, "row %lld, col %lld", place.row, place.col);
  if (call_forgive(&request->call)) cell_or_wall(request, ARGUMENT_VALUE, name, value);
  return false;
}

static bool add_table_row(Request *request, CellTable *table) {
  if (request->count > ARGUMENT_ROWS) {
    if (!read_sparse_shape(request, table)) return false;
    if (argument_is_null(request, ARGUMENT_ROW) && argument_is_null(request, ARGUMENT_COL))
      return true;
  }
  Coords place = {0, 0};
  i64 value;
  return argument_integer(request, ARGUMENT_ROW, "row", &place.row) &&
         argument_integer(request, ARGUMENT_COL, "col", &place.col) &&
         read_table_value(request, place, &value) &&
         cell_table_add(&request->call, table, place, value);
}

void group_grid_step(sqlite3_context *context, int count, sqlite3_value **arguments) {
  Group *group = sqlite3_aggregate_context(context, sizeof *group);
  if (!group) {
    sqlite3_result_error_nomem(context);
    return;
  }
  Request *request = &group->request;
  if (!request->function) request_begin(request, sqlite3_user_data(context));
  request->count = count;
  request->arguments = arguments;
  if (!add_table_row(request, &group->table)) result_fault(request, context);
  call_pause(&request->call);
}

void group_grid_final(sqlite3_context *context) {
  Group *group = sqlite3_aggregate_context(context, 0);
  if (!group) return;
  Request *request = &group->request;
  request->context = context;
  Grid grid;
  if (request->call.fault || !cell_table_finish(&request->call, &group->table, &grid) ||
      !result_grid(request, &grid))
    result_fault(request, context);
  call_end(&request->call);
}
