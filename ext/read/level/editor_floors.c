/*
** Turns the editors' files of a level into floors. Each step is finished for all the files before
** the next begins, since a key of `tiles` or a reference may concern any of them:
**
**     matching.c          gives each thing its tile
**     editor/grids.c      gives each object its cell, and each level of a world its corner
**     fields.c            completes the tiles from the things' fields, with references.c
**     placing.c           pushes the things of one level on its cells, with stacks.c
**
** This file then lays the levels of a world side by side.
*/
#include "read/level/editor_floors.h"

/* Until its levels are copied in, a floor of a world is all walls. */
static bool begin_world_floors(Call *call, const Layout *layout, Grid *grids) {
  for (i64 i = 0; i < layout->floor_count; i++) {
    const EditorFile *file = layout->floors[i].file;
    if (!file || !file->is_world) continue;
    const Coords size = file->world_size;
    u8 *cells = arena_alloc(call, size.row * size.col, STACK_BYTES);
    for (i64 cell = 0; cells && cell < size.row * size.col && call_work(call, 1); cell++)
      cell_store(cells + STACK_BYTES * cell, STACK_BYTES, WALL);
    if (call->fault) return false;
    grids[i] = grid_over(cells, STACK_BYTES, size.row, size.col);
  }
  return true;
}

static bool add_to_world(Call *call, const LevelCursor *at, Grid cells, Grid *floor, Layout *layout,
                         i64 *capacity) {
  const EditorLevel *level = at->level;
  for (i64 row = 0; row < cells.rows && call_work(call, cells.cols); row++)
    memcpy((u8 *)floor->origin +
               STACK_BYTES * ((level->corner.row + row) * floor->cols + level->corner.col),
           cells.origin + STACK_BYTES * row * cells.cols, (size_t)(STACK_BYTES * cells.cols));
  arena_free(call, (u8 *)cells.origin);
  layout->world_levels = arena_grow(call, layout->world_levels, capacity,
                                    layout->world_level_count + 1, sizeof(WorldLevel));
  if (call->fault) return false;
  layout->world_levels[layout->world_level_count++] =
      (WorldLevel){level->name, at->floor, level->corner, {cells.rows, cells.cols}, level->first};
  return true;
}

static bool stack_levels(Stacks *stacks, Layout *layout, Grid *grids) {
  Call *call = stacks->call;
  Placer placer = {.stacks = stacks, .coverage.call = call};
  FloorTiles tiles = {.table = stacks->tile_table};
  i64 capacity = 0;
  for (LevelCursor at = {.layout = layout}; next_level(&at);) {
    Grid cells;
    if (at.level == at.file->floors[at.level->depth])
      placer.overridden = (NumberMap){.capacity = 0};
    if (!go_to_floor(call, at.floor, &tiles) ||
        (tiles.has_changed && !add_empty_stack(stacks, &tiles)))
      return false;
    if (!place_things(&placer, &at, &cells)) return add_level_to_error(call, &at);
    if (!at.file->is_world)
      grids[at.floor] = cells;
    else if (!add_to_world(call, &at, cells, &grids[at.floor], layout, &capacity))
      return false;
  }
  return true;
}

static bool settle_files(Call *call, const Layout *layout) {
  i64 world_cells = 0;
  for (i64 i = 0; i < layout->floor_count; i++) {
    EditorFile *file = layout->floors[i].file;
    if (file && layout->floors[i].depth == 0 && !settle_file(call, file, true)) return false;
    world_cells += file ? file->world_size.row * file->world_size.col : 0;
  }
  return world_cells <= MAX_CELLS ||
         call_fail(call, "the worlds together are past the limit of %lld cells", MAX_CELLS);
}

bool read_editor_floors(Call *call, Rules *rules, Layout *layout, Grid *grids) {
  Stacks stacks = {call, rules->details->tile_table, rules->terrain, .at = NULL};
  RuleDetails *details = arena_alloc(call, 1, sizeof *details);
  if (!details) return false;
  *details = *rules->details;
  rules->details = details;
  if (!match_things(call, stacks.tile_table, layout) || !settle_files(call, layout) ||
      !apply_fields(call, layout, details) || !begin_world_floors(call, layout, grids) ||
      !stack_levels(&stacks, layout, grids))
    return false;
  layout->stacks = stacks.at;
  layout->stack_count = stacks.count;
  layout->large_thing_count = stacks.large_thing_count;
  return true;
}

/* A level knows only the steps from its own cells. The way back may start in the next level. */
static void stop_both_ways(const Layout *layout, Coords place, MoveSet moves, MoveSet *thin_walls) {
  for (Direction move = RIGHT; moves >> move != 0; move++) {
    const Coords next = coords_after(place, move);
    if (!(moves >> move & 1) || !grid_holds(&layout->names, next)) continue;
    thin_walls[cell_at(&layout->names, place)] |= (MoveSet)(1 << move);
    thin_walls[cell_at(&layout->names, next)] |= (MoveSet)(1 << opposite(move));
  }
}

bool join_thin_walls(Call *call, Layout *layout) {
  MoveSet *all = NULL;
  for (LevelCursor at = {.layout = layout}; next_level(&at);) {
    const EditorLevel *level = at.level;
    if (!level->thin_walls) continue;
    if (!all)
      layout->thin_walls = all = arena_zeroed(call, grid_cells(&layout->names), sizeof *all);
    for (i64 i = 0; all && i < level->grid.rows * level->grid.cols && call_work(call, 2); i++) {
      const Coords place = {layout->floors[at.floor].top + level->corner.row + i / level->grid.cols,
                            level->corner.col + i % level->grid.cols};
      stop_both_ways(layout, place, level->thin_walls[i], all);
    }
  }
  return !call->fault;
}
