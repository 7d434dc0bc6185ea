/* Collects a grid cell by cell. */
#include "game/builder.h"

/* Widens the cells in place, which has to go from the last to the first. */
static bool widen_cells(Builder *builder, int width) {
  for (i64 i = builder->count - 1; i >= 0; i--) {
    i64 value = cell_load(builder->cells + i * builder->width, builder->width);
    cell_store(builder->cells + i * width, width, value);
    if (!call_work(builder->call, 1)) return false;
  }
  builder->width = width;
  builder->limit = width_limit(width);
  return true;
}

bool builder_reserve(Builder *builder, i64 capacity, int width) {
  if (capacity <= builder->capacity && width <= builder->width) return true;
  capacity = greatest(capacity, builder->capacity);
  u8 *cells =
      arena_resize(builder->call, builder->cells, capacity + 8, greatest(width, builder->width));
  if (!cells) return false;
  builder->cells = cells;
  builder->capacity = capacity;
  return width <= builder->width || widen_cells(builder, width);
}

/* The capacity grows geometrically, so that adding cells takes linear time. */
static bool make_room_for_cell(Builder *builder) {
  i64 count = builder->count + 1;
  if (count <= builder->capacity) return true;
  if (count > MAX_CELLS)
    return call_fail(builder->call, "the grid is past the limit of %lld cells", MAX_CELLS);
  return builder_reserve(builder, least(count + count / 4 + 255, MAX_CELLS), 1);
}

bool builder_add_slowly(Builder *builder, i64 value) {
  if (!make_room_for_cell(builder) ||
      !builder_reserve(builder, 0, value == WALL ? 1 : width_for(magnitude(value))))
    return false;
  cell_store(builder->cells + builder->count++ * builder->width, builder->width, value);
  return true;
}

bool builder_end_row(Builder *builder) {
  i64 length = builder_coords(builder).col;
  if (length == 0) return call_fail(builder->call, "row %lld has no cells", builder->rows);
  if (builder->rows > 0 && length != builder->cols)
    return call_fail(builder->call, "row %lld has %lld cell%s, but row 0 has %lld", builder->rows,
                     length, length == 1 ? "" : "s", builder->cols);
  builder->cols = length;
  builder->rows++;
  return true;
}

bool builder_finish(Builder *builder, Grid *grid) {
  if (builder->call->fault) return false;
  if (builder->rows == 0) return call_fail(builder->call, "the grid has no rows");
  *grid = grid_over(builder->cells, builder->width, builder->rows, builder->cols);
  return grid_check_shape(builder->call, grid->rows, grid->cols) &&
         grid_check_sums(builder->call, grid);
}
