/* Collects the floors of a level, and lays them in one grid. */
#include "read/level/floors.h"

#define MAX_FLOORS 100000

bool floors_add(Call *call, Floors *floors, Grid names, Floor floor) {
  i64 count = floors->count;
  if (count == MAX_FLOORS)
    return call_fail(call, "the level is past the limit of %d floors", MAX_FLOORS);
  floors->floors =
      arena_grow(call, floors->floors, &floors->floor_capacity, count + 1, sizeof(Floor));
  floors->grids = arena_grow(call, floors->grids, &floors->grid_capacity, count + 1, sizeof(Grid));
  if (!floors->floors || !floors->grids) return false;
  floors->floors[count] = floor;
  floors->grids[floors->count++] = names;
  return true;
}

static bool copy_floor(Call *call, const Grid *floor, u8 *out, i64 rows, const Grid *whole) {
  for (i64 row = 0; row < rows; row++) {
    for (i64 col = 0; col < whole->cols; col++, out += whole->width) {
      bool is_inside = grid_holds(floor, (Coords){row, col});
      cell_store(out, whole->width, is_inside ? grid_at(floor, row, col) : WALL);
      if (!call_work(call, 1)) return false;
    }
  }
  return true;
}

bool floors_finish(Call *call, const Floors *floors, Layout *layout) {
  if (floors->count == 0) return call_fail(call, "the level has no rows");
  *layout = (Layout){floors->grids[0], floors->floors, floors->count, floors->stacks,
                     floors->stack_count};
  for (i64 i = 0, top = 0; i < floors->count; top += floors->grids[i++].rows + 1) {
    floors->floors[i].top = top;
    floors->floors[i].rows = floors->grids[i].rows;
    floors->floors[i].cols = floors->grids[i].cols;
  }
  if (floors->count == 1) return true;
  const Floor *last = &floors->floors[floors->count - 1];
  i64 rows = last->top + last->rows;
  i64 cols = 0;
  int width = 1;
  for (i64 i = 0; i < floors->count; i++) {
    cols = greatest(cols, floors->grids[i].cols);
    width = (int)greatest(width, floors->grids[i].width);
  }
  if (rows * cols > MAX_CELLS)
    return call_fail(call,
                     "the floors, one below another, take %lld x %lld cells, which is past "
                     "the limit of %lld",
                     rows, cols, MAX_CELLS);
  u8 *cells = arena_alloc(call, rows * cols, width);
  if (!cells) return false;
  layout->names = grid_over(cells, width, rows, cols);
  for (const Floor *floor = floors->floors; floor <= last; floor++)
    if (!copy_floor(call, &floors->grids[floor - floors->floors], cells + floor->top * cols * width,
                    floor->rows + (floor < last), &layout->names))
      return false;
  return true;
}
