/*
** Lays out the levels of a world where the editor shows them.
**
**     SELECT dungeon_min_hp(readfile('game.ldtk'), '{world: true, moves: "any", tiles: {...}}');
**
** Rows and columns count from the top left of the rectangle around all levels. LDtk's depths are
** floors, which share that rectangle.
*/
#include "read/editor/geometry.h"

#define MAX_WORLD_FLOORS 1000
#define MAX_WORLD_LEVELS 10000
/* The cells that lie outside every level take as much memory as the others. */
#define MAX_CELLS_BETWEEN_LEVELS 16000000LL

#define PLAY_ONE_LEVEL "or play one at a time with the rule level"

bool list_floors(Call *call, EditorFile *file) {
  i64 lowest = file->levels->depth;
  i64 highest = lowest;
  if (file->is_world && file->count.levels > MAX_WORLD_LEVELS)
    return call_fail(call, "the world is past the limit of %d levels", MAX_WORLD_LEVELS);
  for (i64 i = 0; i < file->count.levels; i++) {
    lowest = least(lowest, file->levels[i].depth);
    highest = greatest(highest, file->levels[i].depth);
  }
  file->floor_count = highest - lowest + 1;
  if (file->floor_count > MAX_WORLD_FLOORS)
    return call_fail(
        call, "the world's depths run from %lld to %lld, which is past the limit of %d floors",
        lowest, highest, MAX_WORLD_FLOORS);
  file->floors = arena_zeroed(call, file->floor_count, sizeof(EditorLevel *));
  for (i64 i = file->count.levels - 1; file->floors && i >= 0; i--) {
    EditorLevel *level = &file->levels[i];
    level->depth -= lowest;
    level->next_on_floor = file->floors[level->depth];
    file->floors[level->depth] = level;
  }
  return file->floors;
}

/* Sets a level's corner, counted from that of the first level. */
static bool find_corner(Call *call, const EditorFile *file, EditorLevel *level) {
  const EditorLevel *first = file->levels;
  const LayerGrid grid = level->grid;
  const PixelOffset distance = {level->position.x - first->position.x,
                                level->position.y - first->position.y};
  const PixelOffset drawn =
      level->base_layer < 0 ? (PixelOffset){0, 0} : file->layers[level->base_layer].offset;
  if (grid.rows == 0 || grid.cell_width == 0 || grid.cell_height == 0)
    return call_fail(call, "level %s has no size or no cell size to place it by",
                     quoted(level->name).text);
  if (grid.cell_width != first->grid.cell_width || grid.cell_height != first->grid.cell_height)
    return call_fail(call,
                     "the levels differ in cell size: %s has cells of %lld x %lld px, and %s of "
                     "%lld x %lld px: give them one size, " PLAY_ONE_LEVEL,
                     quoted(first->name).text, first->grid.cell_width, first->grid.cell_height,
                     quoted(level->name).text, grid.cell_width, grid.cell_height);
  if (distance.x % grid.cell_width != 0 || distance.y % grid.cell_height != 0)
    return call_fail(call,
                     "level %s lies off the grid of level %s, %lld px across and %lld px down from "
                     "it: move it by whole cells of %lld x %lld px, " PLAY_ONE_LEVEL,
                     quoted(level->name).text, quoted(first->name).text, distance.x, distance.y,
                     grid.cell_width, grid.cell_height);
  if (nearest_cells(drawn.x, grid.cell_width) != 0 || nearest_cells(drawn.y, grid.cell_height) != 0)
    return call_fail(call,
                     "level %s: layer %s is drawn half a cell or more off the grid of the world: "
                     "clear its offset, or give its things the tile \"ignore\"",
                     quoted(level->name).text, quoted(file->layers[level->base_layer].name).text);
  level->corner = (Coords){distance.y / grid.cell_height + level->first.row,
                           distance.x / grid.cell_width + level->first.col};
  return call_work(call, 16);
}

static i64 cells_of_levels(const EditorFile *file) {
  i64 cells = 0;
  for (i64 i = 0; i < file->count.levels; i++)
    cells += file->levels[i].grid.rows * file->levels[i].grid.cols;
  return cells;
}

/* Moves the corners so that the least row and column are 0. */
static bool frame_world(Call *call, EditorFile *file) {
  Coords low = file->levels->corner;
  Coords high = {low.row + 1, low.col + 1};
  for (const EditorLevel *level = file->levels; level < file->levels + file->count.levels;
       level++) {
    low = (Coords){least(low.row, level->corner.row), least(low.col, level->corner.col)};
    high = (Coords){greatest(high.row, level->corner.row + level->grid.rows),
                    greatest(high.col, level->corner.col + level->grid.cols)};
  }
  for (EditorLevel *level = file->levels; level < file->levels + file->count.levels; level++)
    level->corner = (Coords){level->corner.row - low.row, level->corner.col - low.col};
  const Coords size = file->world_size = (Coords){high.row - low.row, high.col - low.col};
  const bool fits = size.row <= MAX_CELLS / size.col / file->floor_count;
  if (fits &&
      size.row * size.col * file->floor_count - cells_of_levels(file) <= MAX_CELLS_BETWEEN_LEVELS)
    return true;
  return call_fail(
      call,
      "the rectangle around the world's levels is %lld x %lld cells%s, which is past the limit of "
      "%lld in all, and of %lld outside the levels: move them closer together, " PLAY_ONE_LEVEL,
      size.row, size.col, file->floor_count > 1 ? " on each floor" : "", MAX_CELLS,
      MAX_CELLS_BETWEEN_LEVELS);
}

static bool level_holds(const EditorLevel *level, Coords place) {
  return rect_is_inside(
      (CellRect){place.row - level->corner.row, place.col - level->corner.col, 1, 1}, level->grid);
}

/* `is_taken` has a bit for each cell of the world. */
static bool claim_cells(Call *call, const EditorFile *file, const EditorLevel *level,
                        u8 *is_taken) {
  for (i64 i = 0; i < level->grid.rows * level->grid.cols && call_work(call, 2); i++) {
    const Coords place = {level->corner.row + i / level->grid.cols,
                          level->corner.col + i % level->grid.cols};
    const i64 cell =
        (level->depth * file->world_size.row + place.row) * file->world_size.col + place.col;
    if (!bit_is_set(is_taken, cell)) {
      bit_set(is_taken, cell);
      continue;
    }
    const EditorLevel *other = file->floors[level->depth];
    while (!level_holds(other, place)) other = other->next_on_floor;
    return call_fail(call, "the levels %s and %s overlap%s: move one, " PLAY_ONE_LEVEL,
                     quoted(other->name).text, quoted(level->name).text,
                     file->is_infinite ? ", as an infinite map reaches as far as its chunks" : "");
  }
  return !call->fault;
}

bool arrange_world(Call *call, EditorFile *file) {
  for (i64 i = 0; i < file->count.levels; i++)
    if (!find_corner(call, file, &file->levels[i])) return false;
  if (!frame_world(call, file)) return false;
  u8 *is_taken =
      arena_bitset(call, file->floor_count * file->world_size.row * file->world_size.col);
  for (i64 i = 0; !call->fault && i < file->count.levels; i++)
    claim_cells(call, file, &file->levels[i], is_taken);
  arena_free(call, is_taken);
  return !call->fault;
}
