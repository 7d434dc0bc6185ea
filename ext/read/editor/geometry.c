/*
** Turns the pixel positions of an editor into cells.
**
** An object stands in the cell that holds its centre, and covers each cell whose centre it holds.
** Cells and rectangles are half-open: they include their top and left edges only. The arithmetic is
** in integer millionths of a pixel, with coordinates doubled where a centre needs a half.
**
** This file knows an object only by its bounding box. coverage.c has the other shapes.
*/
#include "read/editor/geometry.h"

i64 round_distance(double distance) {
  const double most = 4e17;
  distance = distance > most ? most : distance < -most ? -most : distance;
  return (i64)(distance < 0 ? distance - 0.5 : distance + 0.5);
}

static i64 floor_divide(i64 a, i64 b) { return a / b - (a % b < 0); }

/* Along one axis of `count` cells, returns the first whose centre is at or past `point`, or `count`
** if there is none. */
static i64 first_centre_from(i64 point, i64 cell_size, i64 count) {
  return greatest(0, least(count, -floor_divide(cell_size - 2 * point, 2 * cell_size)));
}

Coords centre_cell(PixelRect rect, LayerGrid grid) {
  return (Coords){floor_divide(2 * rect.top + rect.height, 2 * grid.cell_height * MILLION),
                  floor_divide(2 * rect.left + rect.width, 2 * grid.cell_width * MILLION)};
}

CellRect covered_cells(PixelRect rect, LayerGrid grid) {
  i64 width = grid.cell_width * MILLION;
  i64 height = grid.cell_height * MILLION;
  CellRect cover = {.top = first_centre_from(rect.top, height, grid.rows),
                    .left = first_centre_from(rect.left, width, grid.cols)};
  cover.rows = first_centre_from(rect.top + rect.height, height, grid.rows) - cover.top;
  cover.cols = first_centre_from(rect.left + rect.width, width, grid.cols) - cover.left;
  return cover;
}

static const char *placement_problem(const Placement *placement, LayerGrid grid) {
  if (placement->shape_problem) return placement->shape_problem;
  if (!has_sound_shape(placement)) return "has a negative size: correct it";
  return rect_is_inside(placement->cells, grid) ? NULL : "is outside the map: move it in";
}

void place_object(Placement *placement, LayerGrid grid, const Coords *stated_cell) {
  ASSERT(!placement->cell_types);
  Coords cell = stated_cell ? *stated_cell : centre_cell(placement->pixels, grid);
  placement->cells = (CellRect){cell.row, cell.col, 1, 1};
  placement->cover = covered_cells(placement->pixels, grid);
  placement->problem = placement_problem(placement, grid);
}

/* A half is rounded away from 0. `cell_pixels` may be 0, since an LDtk IntGrid need not state its
** cell size. */
i64 nearest_cells(i64 distance, i64 cell_pixels) {
  i64 size = greatest(1, cell_pixels) * MILLION;
  return (distance + (distance < 0 ? -size : size) / 2) / size;
}
