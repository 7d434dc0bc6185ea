/*
** Grids that are computed instead of parsed: from another grid, from a seed, or from a table.
**
**     SELECT dungeon_remap('[[1,2]]', '{"1": -5, "default": 0}');   -- [[-5,0]]
**     SELECT dungeon_random(13, 13, -30, 8, 12);
**     SELECT dungeon_group_grid(y, x, effect) FROM cells GROUP BY level;
*/
#include "base/hash.h"
#include "game/builder.h"
#include "read/grid/formats.h"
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

/* A grid of whole numbers is read by the fast paths and remapped afterwards. If that fails and the
** legend scales, the grid may hold fractions, so it is read again and scaled during parsing. */
bool remap_grid(Call *call, Source source, const Source *legend_source, Grid *grid) {
  Legend legend;
  Grid tiles;
  if (!read_legend(call, legend_source, KEYS_ARE_NUMBERS, &legend)) return false;
  if (!read_grid(call, source, &tiles))
    return legend.unlisted == UNLISTED_IS_SCALED && call_forgive(call) &&
           read_grid_with_legend(call, source, &legend, grid);
  Builder builder = builder_for(call);
  for (i64 row = 0; row < tiles.rows; row++) {
    for (i64 col = 0; col < tiles.cols; col++)
      if (!add_remapped(&builder, &legend, grid_at(&tiles, row, col)) || !call_work(call, 1))
        return false;
    builder_set_size(&builder, (Coords){row + 1, tiles.cols});
  }
  return builder_finish(&builder, grid);
}

/* Computes a cell of dungeon_random() from output number `index` of SplitMix64. Users store the
** results, so the sequence must never change. */
HOT i64 random_cell(const RandomGridSpec *spec, i64 index) {
  u64 state = (u64)spec->seed + (u64)(index + 1) * GOLDEN_GAMMA;
  return spec->low + (i64)(mix_bits(state) % (u64)(spec->high - spec->low + 1));
}

/* Small arguments can request gigabytes. So if the grid might exceed a limit, its cells are first
** generated without being stored. This fails as soon as a cell is too large, or the result would be
** too long even if all remaining cells were as short as possible. */
static bool check_random_limits(Call *call, const RandomGridSpec *spec) {
  Coords size = {spec->rows, spec->cols};
  i64 count = spec->rows * spec->cols;
  i64 allowed = largest_cell_allowed(size);
  i64 shortest = json_cell_size(greatest(spec->low, least(spec->high, 0)));
  i64 longest = greatest(json_cell_size(spec->low), json_cell_size(spec->high));
  i64 spare = json_room_for_cells(call, spec->rows, spec->cols) - count * shortest;
  bool may_overflow = greatest(-spec->low, spec->high) > allowed;
  for (i64 i = 0; i < count && (may_overflow || spare < (count - i) * (longest - shortest)); i++) {
    i64 cell = random_cell(spec, i);
    if (magnitude(cell) > allowed) return grid_refuse_cell(call, size, i, cell);
    spare -= json_cell_size(cell) - shortest;
    if (spare < 0) return call_abort(call, FAULT_TOO_BIG);
    if (!call_work(call, 2)) return false;
  }
  return true;
}

bool random_grid(Call *call, RandomGridSpec spec, Grid *grid) {
  if (!grid_check_shape(call, spec.rows, spec.cols)) return false;
  if (spec.low > spec.high)
    return call_fail(call, "low %lld is above high %lld", spec.low, spec.high);
  if (spec.low < -MAX_ROUTE_SUM || spec.high > MAX_ROUTE_SUM)
    return call_fail(call, "low or high is too large: cells are limited to +/-%lld", MAX_ROUTE_SUM);
  if (!check_random_limits(call, &spec)) return false;
  Builder builder = builder_for(call);
  for (i64 i = 0; i < spec.rows * spec.cols; i++)
    if (!builder_add(&builder, random_cell(&spec, i)) || !call_work(call, 1)) return false;
  builder_set_size(&builder, (Coords){spec.rows, spec.cols});
  return builder_finish(&builder, grid);
}

/* dungeon_group_grid() stores cells in the order of their arrival, and places them at the end, when
** the grid's size and cell width are known. */

typedef struct TableCell {
  int32_t row, col;
  i64 value;
} TableCell;

static bool check_table_coords(Call *call, const CellTable *table, Coords place) {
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
  if (!check_table_coords(call, table, place)) return false;
  table->cells =
      arena_grow(call, table->cells, &table->capacity, table->count + 1, sizeof *table->cells);
  if (!table->cells) return false;
  table->cells[table->count++] = (TableCell){(int32_t)place.row, (int32_t)place.col, value};
  table->rows = greatest(table->rows, place.row + 1);
  table->cols = greatest(table->cols, place.col + 1);
  return true;
}

typedef struct {
  u8 *given; /* a bit for each cell that was given */
  i64 largest;
  Coords first; /* the least row and the least column given */
} CellTableScan;

static bool scan_cell_table(Call *call, const CellTable *table, CellTableScan *scan) {
  *scan = (CellTableScan){.given = arena_bitset(call, table->rows * table->cols),
                          .largest = table->fill == WALL ? 0 : magnitude(table->fill),
                          .first = {table->rows, table->cols}};
  if (!scan->given) return false;
  for (i64 i = 0; i < table->count; i++) {
    TableCell cell = table->cells[i];
    i64 index = cell.row * table->cols + cell.col;
    if (bit_is_set(scan->given, index))
      return call_fail(call, "row %d, col %d is given twice", (int)cell.row, (int)cell.col);
    bit_set(scan->given, index);
    if (cell.value != WALL) scan->largest = greatest(scan->largest, magnitude(cell.value));
    scan->first = (Coords){least(scan->first.row, cell.row), least(scan->first.col, cell.col)};
    if (!call_work(call, 1)) return false;
  }
  return true;
}

static bool refuse_missing_cell(Call *call, const CellTable *table, const CellTableScan *scan) {
  i64 index = 0;
  while (bit_is_set(scan->given, index) && call_work(call, 1)) index++;
  bool counts_from_one = scan->first.row == 1 || scan->first.col == 1;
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
  CellTableScan scan;
  if (!scan_cell_table(call, table, &scan)) return false;
  if (!table->is_sparse && table->count < size) return refuse_missing_cell(call, table, &scan);
  int width = width_for(scan.largest);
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
