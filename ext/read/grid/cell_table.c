/* Makes a grid from one row a cell. The cells are kept as they come, and placed at the end. */
#include "read/read.h"

typedef struct TableCell {
  int32_t row, col;
  i64 value;
} TableCell;

static bool check_table_place(Call *call, const CellTable *table, Coords place) {
  if (place.row < 0 || place.col < 0)
    return call_fail(call, "row %lld, col %lld is negative: rows and columns count from 0",
                     place.row, place.col);
  if (table->is_sparse && (place.row >= table->rows || place.col >= table->cols))
    return call_fail(call,
                     "row %lld, col %lld is outside the %lld x %lld grid, which counts from 0",
                     place.row, place.col, table->rows, table->cols);
  if (place.row < MAX_CELLS && place.col < MAX_CELLS && table->count < MAX_CELLS &&
      greatest(table->rows, place.row + 1) * greatest(table->cols, place.col + 1) <= MAX_CELLS)
    return true;
  return call_fail(call, "row %lld, col %lld takes the grid past the limit of %lld cells",
                   place.row, place.col, MAX_CELLS);
}

bool cell_table_add(Call *call, CellTable *table, Coords place, i64 value) {
  if (!check_table_place(call, table, place)) return false;
  table->cells =
      arena_grow(call, table->cells, &table->capacity, table->count + 1, sizeof *table->cells);
  if (!table->cells) return false;
  table->cells[table->count++] = (TableCell){(int32_t)place.row, (int32_t)place.col, value};
  table->rows = greatest(table->rows, place.row + 1);
  table->cols = greatest(table->cols, place.col + 1);
  return true;
}

typedef struct {
  u8 *given; /* a bit for each cell of the grid */
  i64 largest;
  Coords first; /* the least row, and the least column */
} Survey;

static bool survey_cells(Call *call, const CellTable *table, Survey *survey) {
  *survey = (Survey){.given = arena_bitset(call, table->rows * table->cols),
                     .largest = table->fill == WALL ? 0 : magnitude(table->fill),
                     .first = {table->rows, table->cols}};
  if (!survey->given) return false;
  for (i64 i = 0; i < table->count; i++) {
    TableCell cell = table->cells[i];
    i64 index = cell.row * table->cols + cell.col;
    if (bit_is_set(survey->given, index))
      return call_fail(call, "row %d, col %d is given twice", (int)cell.row, (int)cell.col);
    bit_set(survey->given, index);
    if (cell.value != WALL) survey->largest = greatest(survey->largest, magnitude(cell.value));
    survey->first =
        (Coords){least(survey->first.row, cell.row), least(survey->first.col, cell.col)};
    if (!call_work(call, 1)) return false;
  }
  return true;
}

static bool refuse_missing_cell(Call *call, const CellTable *table, const Survey *survey) {
  i64 index = 0;
  while (bit_is_set(survey->given, index) && call_work(call, 1)) index++;
  bool counts_from_one = survey->first.row == 1 || survey->first.col == 1;
  return call_fail(call, "row %lld, col %lld is missing: %s", index / table->cols,
                   index % table->cols,
                   counts_from_one ? "the table seems to count from 1, so subtract 1"
                                   : "give a wall the value NULL, or add rows, cols and fill");
}

bool cell_table_finish(Call *call, const CellTable *table, Grid *grid) {
  i64 size = table->rows * table->cols;
  if (table->is_sparse && (size - table->count) * json_cell_size(table->fill) >
                              json_room_for_cells(call, table->rows, table->cols))
    return call_abort(call, FAULT_TOO_BIG);
  Survey survey;
  if (!survey_cells(call, table, &survey)) return false;
  if (!table->is_sparse && table->count < size) return refuse_missing_cell(call, table, &survey);
  int width = width_for(survey.largest);
  u8 *cells = arena_alloc(call, size, width);
  if (!cells) return false;
  for (i64 i = 0; i < size; i++) {
    cell_store(cells + i * width, width, table->fill);
    if (!call_work(call, 1)) return false;
  }
  for (i64 i = 0; i < table->count; i++) {
    TableCell cell = table->cells[i];
    cell_store(cells + (cell.row * table->cols + cell.col) * width, width, cell.value);
    if (!call_work(call, 1)) return false;
  }
  *grid = grid_over(cells, width, table->rows, table->cols);
  return grid_check_sums(call, grid);
}
