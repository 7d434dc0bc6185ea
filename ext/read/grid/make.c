/* Replaces each value of a grid by a legend's. */
#include "base/hash.h"
#include "game/builder.h"
#include "read/grid/grid_forms.h"
#include "read/legend.h"
#include "read/read.h"

static bool add_scaled(Builder *builder, i64 tile, i64 times) {
  if (times == 0 || magnitude(tile) <= INT64_MAX / magnitude(times))
    return builder_add(builder, tile * times);
  Coords place = builder_coords(builder);
  return call_fail(builder->call, "row %lld, col %lld: %lld times %lld is too large", place.row,
                   place.col, tile, times);
}

static bool add_remapped(Builder *builder, const Legend *legend, i64 tile) {
  const i64 *listed = tile == WALL ? &tile : legend_by_number(legend, tile);
  if (listed) return builder_add(builder, *listed);
  if (legend->unlisted == UNLISTED_IS_SCALED)
    return add_scaled(builder, tile, legend->default_cell);
  if (legend->unlisted != UNLISTED_FAILS)
    return builder_add(builder, legend->unlisted == UNLISTED_IS_KEPT ? tile : legend->default_cell);
  Coords place = builder_coords(builder);
  return call_fail(builder->call,
                   "row %lld, col %lld: %lld is not in the legend, which has no \"default\"",
                   place.row, place.col, tile);
}

/* Whole numbers have the fast readers. Fractions have to be scaled as they are read. */
bool remap_grid(Call *call, Source source, const Source *legend_source, Grid *grid) {
  Legend legend;
  Grid tiles;
  if (!read_legend(call, legend_source, KEYS_ARE_NUMBERS, &legend)) return false;
  if (!read_grid(call, source, &tiles))
    return legend.unlisted == UNLISTED_IS_SCALED && call_forgive(call) &&
           read_grid_through(call, source, &legend, grid);
  Builder builder = builder_for(call);
  for (i64 row = 0; row < tiles.rows; row++) {
    for (i64 col = 0; col < tiles.cols; col++)
      if (!add_remapped(&builder, &legend, grid_at(&tiles, row, col)) || !call_work(call, 1))
        return false;
    builder_set_size(&builder, (Coords){row + 1, tiles.cols});
  }
  return builder_finish(&builder, grid);
}

/* Seeded grids. Users store what comes out, so the sequence is part of the contract. */

HOT i64 roll_cell(const Dice *dice, i64 index) {
  u64 state = (u64)dice->seed + (u64)(index + 1) * GOLDEN_GAMMA;
  return dice->low + (i64)(mix_bits(state) % (u64)(dice->high - dice->low + 1));
}

/* A few arguments can ask for gigabytes. So a grid that might be past a limit is first rolled
** without being kept, until it is past it even if all other cells are as short as can be. */
static bool check_rolls(Call *call, const Dice *dice) {
  Coords size = {dice->rows, dice->cols};
  i64 count = dice->rows * dice->cols;
  i64 allowed = largest_cell_allowed(size);
  i64 shortest = json_cell_size(greatest(dice->low, least(dice->high, 0)));
  i64 longest = greatest(json_cell_size(dice->low), json_cell_size(dice->high));
  i64 spare = json_room_for_cells(call, dice->rows, dice->cols) - count * shortest;
  bool may_overflow = greatest(-dice->low, dice->high) > allowed;
  for (i64 i = 0; i < count && (may_overflow || spare < (count - i) * (longest - shortest)); i++) {
    i64 cell = roll_cell(dice, i);
    if (magnitude(cell) > allowed) return grid_refuse_cell(call, size, i, cell);
    spare -= json_cell_size(cell) - shortest;
    if (spare < 0) return call_abort(call, FAULT_TOO_BIG);
    if (!call_work(call, 2)) return false;
  }
  return true;
}

bool roll_grid(Call *call, Dice dice, Grid *grid) {
  if (!grid_check_shape(call, dice.rows, dice.cols)) return false;
  if (dice.low > dice.high)
    return call_fail(call, "low %lld is above high %lld", dice.low, dice.high);
  if (dice.low < -MAX_ROUTE_SUM || dice.high > MAX_ROUTE_SUM)
    return call_fail(call, "low or high is too large: cells are limited to +/-%lld", MAX_ROUTE_SUM);
  if (!check_rolls(call, &dice)) return false;
  Builder builder = builder_for(call);
  for (i64 i = 0; i < dice.rows * dice.cols; i++)
    if (!builder_add(&builder, roll_cell(&dice, i)) || !call_work(call, 1)) return false;
  builder_set_size(&builder, (Coords){dice.rows, dice.cols});
  return builder_finish(&builder, grid);
}

/* Makes a grid from one row a cell. The cells are kept as they come, and placed at the end. */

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
