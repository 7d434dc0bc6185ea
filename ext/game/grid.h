/*
** A Grid is a view of a rectangle of cells. They are laid out as in the packed format:
** little-endian integers of one width, in which the least value stands for a wall. Cropping,
** mirroring and transposing only change a view's origin and strides.
*/
#ifndef DUNGEON_GAME_GRID_H
#define DUNGEON_GAME_GRID_H

#include "base/call.h"

#define WALL INT64_MIN
#define MAX_CELLS 100000000LL
/* The absolute sum of a right/down route never exceeds this. */
#define MAX_ROUTE_SUM 1000000000000000000LL

typedef struct {
  const u8 *origin; /* the cell at row 0, col 0 */
  int width;        /* bytes in a cell: 1, 2, 4 or 8 */
  i64 rows, cols;
  i64 row_step, col_step; /* bytes from a cell to the one below it, and to its right */
} Grid;

static inline bool same_coords(Coords a, Coords b) { return a.row == b.row && a.col == b.col; }

/* Returns the greatest value that a cell of this width holds. Its negative is the least, and one
** below that is the wall. */
HOT i64 width_limit(int width) { return INT64_MAX >> (64 - 8 * width); }

static inline int width_for(i64 largest) {
  int width = 1;
  while (largest > width_limit(width)) width *= 2;
  return width;
}

HOT i64 cell_load(const u8 *at, int width) {
  i64 value = width == 1   ? (int8_t)*at
              : width == 2 ? (int16_t)load16(at)
              : width == 4 ? (int32_t)load32(at)
                           : (i64)load64(at);
  return value < -width_limit(width) ? WALL : value;
}

HOT void cell_store(u8 *at, int width, i64 value) {
  store_little_endian(at, width, (u64)greatest(value, -width_limit(width) - 1));
}

static inline Grid grid_over(const u8 *cells, int width, i64 rows, i64 cols) {
  return (Grid){.origin = cells,
                .width = width,
                .rows = rows,
                .cols = cols,
                .row_step = cols * width,
                .col_step = width};
}

static inline i64 grid_cells(const Grid *grid) { return grid->rows * grid->cols; }
static inline Coords grid_corner(const Grid *grid) {
  return (Coords){grid->rows - 1, grid->cols - 1};
}

static inline bool grid_holds(const Grid *grid, Coords place) {
  return place.row >= 0 && place.row < grid->rows && place.col >= 0 && place.col < grid->cols;
}

HOT const u8 *grid_address(const Grid *grid, i64 row, i64 col) {
  return grid->origin + row * grid->row_step + col * grid->col_step;
}

HOT i64 grid_at(const Grid *grid, i64 row, i64 col) {
  return cell_load(grid_address(grid, row, col), grid->width);
}

/* Returns cell number `index`, counting row by row. The grid must not be cropped, mirrored or
** transposed. */
HOT i64 grid_nth(const Grid *grid, i64 index) {
  return cell_load(grid->origin + index * grid->width, grid->width);
}

/* Returns the view with `from` at its top left and `to` at its bottom right, mirrored as needed. */
static inline Grid grid_view(const Grid *grid, Coords from, Coords to) {
  return (Grid){.origin = grid_address(grid, from.row, from.col),
                .width = grid->width,
                .rows = magnitude(to.row - from.row) + 1,
                .cols = magnitude(to.col - from.col) + 1,
                .row_step = to.row < from.row ? -grid->row_step : grid->row_step,
                .col_step = to.col < from.col ? -grid->col_step : grid->col_step};
}

/* Returns the grid, transposed if that makes its rows shorter. */
static inline Grid grid_with_short_rows(Grid grid) {
  if (grid.cols <= grid.rows) return grid;
  return (Grid){.origin = grid.origin,
                .width = grid.width,
                .rows = grid.cols,
                .cols = grid.rows,
                .row_step = grid.col_step,
                .col_step = grid.row_step};
}

/* Finds the greatest absolute value of any cell. */
INTERNAL bool grid_largest(Call *call, const Grid *grid, i64 *largest);

/* Adds up the absolute values of the cells that have the given sign, and finds the first such cell.
** The caller must know that the total fits. */
INTERNAL bool grid_total(Call *call, const Grid *grid, int sign, i64 *total, int32_t *first);

/* Every reader of grids applies these two limits, so no algorithm meets a grid beyond them. */
INTERNAL_HOT bool grid_check_shape(Call *call, i64 rows, i64 cols);
INTERNAL bool grid_check_sums(Call *call, const Grid *grid);
/* The limit on cells and its error, for code that makes a grid of a known size. */
static inline i64 largest_cell_allowed(Coords size) {
  return MAX_ROUTE_SUM / (size.row + size.col - 1);
}
INTERNAL bool grid_refuse_cell(Call *call, Coords size, i64 index, i64 value);

#endif
