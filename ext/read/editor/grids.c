/*
** Brings the layers of a level onto one grid.
**
** All offsets are measured from the *base layer*, which is the lowest tile layer. Tiled's layers
** share the map's grid, but each of LDtk's has its own. The level then takes that of its *grid
** layer*: a tile layer with the cell size that most of them have. Layers whose things are all
** ignored do not count, so a level with several cell sizes can be solved in any one of them.
*/
#include "read/editor/geometry.h"

static bool has_played_things(Call *call, const EditorFile *file, const EditorLayer *layer) {
  for (i64 i = 0; i < layer->types.count && call_work(call, 1); i++)
    if (is_played(&file->types[layer->types.first + i])) return true;
  return false;
}

/* A backdrop often has an offset of its own, and must not move the rest unless it is played. */
static void choose_base_layer(Call *call, const EditorFile *file, EditorLevel *level,
                              bool is_to_be_played) {
  bool is_chosen_played = false;
  level->base_layer = -1;
  for (i64 i = level->layers.first + level->layers.count - 1;
       i >= level->layers.first && call_work(call, 1); i--) {
    if (file->layers[i].content != HOLDS_TILES) continue;
    const bool counts = is_to_be_played && has_played_things(call, file, &file->layers[i]);
    if (counts || !is_chosen_played) level->base_layer = i;
    is_chosen_played |= counts;
  }
}

PixelOffset offset_from_base(const EditorFile *file, const EditorLevel *level,
                             const EditorLayer *layer) {
  const PixelOffset base =
      level->base_layer < 0 ? (PixelOffset){0, 0} : file->layers[level->base_layer].offset;
  return (PixelOffset){layer->offset.x - base.x, layer->offset.y - base.y};
}

/* The grid of an LDtk level. */

enum { NO_SAY, SAY_OF_ENTITIES, SAY_OF_TILES };

static int say_of(Call *call, const EditorFile *file, const EditorLayer *layer) {
  if (!has_played_things(call, file, layer)) return NO_SAY;
  return layer->content == HOLDS_TILES ? SAY_OF_TILES : SAY_OF_ENTITIES;
}

static bool has_offset(const EditorLayer *layer) {
  return layer->offset.x != 0 || layer->offset.y != 0;
}

/* The tile layers that are played vote for their cell size. Without any, the entity layers that are
** played do, or else all layers. A tie goes to the larger cells, and then to a layer without an
** offset, since an offset can add a row or a column. Returns the say of those that voted. */
static int choose_grid_layer(Call *call, const EditorFile *file, EditorLevel *level) {
  if (level->layers.count == 0) return NO_SAY;
  const EditorLayer *layers = file->layers + level->layers.first;
  u8 says[MAX_EDITOR_ITEMS];
  int say = NO_SAY;
  for (i64 i = 0; i < level->layers.count; i++) {
    says[i] = (u8)say_of(call, file, &layers[i]);
    say = (int)greatest(say, says[i]);
  }
  for (i64 i = 0, best = -1; i < level->layers.count && call_work(call, level->layers.count); i++) {
    i64 votes = 0;
    for (i64 j = 0; j < level->layers.count; j++)
      votes += says[j] == say && layers[j].grid.cell_width == layers[i].grid.cell_width;
    const i64 rank = 2 * pair_key(votes, layers[i].grid.cell_width) + !has_offset(&layers[i]);
    if (says[i] != say || rank <= best) continue;
    best = rank;
    level->grid_layer = level->layers.first + i;
    level->grid = layers[i].grid;
  }
  return say;
}

/* In a world, a level must not reach into the next, so it has the size that LDtk states. */
static void fit_grid_to_level(EditorLevel *level, i64 cell_size) {
  const LayerGrid own = level->grid;
  const i64 width = level->size.x > 0 ? level->size.x : own.cols * own.cell_width;
  const i64 height = level->size.y > 0 ? level->size.y : own.rows * own.cell_height;
  if (cell_size > 0)
    level->grid = (LayerGrid){(height + cell_size - 1) / cell_size,
                              (width + cell_size - 1) / cell_size, cell_size, cell_size};
}

/* A level of a world in which nothing is painted takes the cell size of the others. */
static void choose_ldtk_grids(Call *call, EditorFile *file) {
  i64 painted_size = 0;
  for (i64 i = 0; i < file->count.levels; i++)
    if (choose_grid_layer(call, file, &file->levels[i]) == SAY_OF_TILES)
      painted_size = file->levels[i].grid.cell_width;
  for (EditorLevel *level = file->levels;
       file->is_world && level < file->levels + file->count.levels; level++) {
    const bool keeps_size =
        painted_size == 0 || choose_grid_layer(call, file, level) == SAY_OF_TILES;
    fit_grid_to_level(level, keeps_size ? level->grid.cell_width : painted_size);
  }
}

static bool is_off_grid(const EditorFile *file, const EditorLevel *level,
                        const EditorLayer *layer) {
  const EditorLayer *chosen = &file->layers[level->grid_layer];
  if (layer->grid.cell_width != level->grid.cell_width)
    return layer->content != HOLDS_ENTITIES || level->grid.cell_width == 0;
  return layer->grid.cell_width == chosen->grid.cell_width && !has_offset(layer) &&
         !has_offset(chosen) &&
         (layer->grid.rows != chosen->grid.rows || layer->grid.cols != chosen->grid.cols);
}

/* Placing the things. */

/* An entity has been given the cell that it states, which holds unless its layer has other
** cells. */
static void place_layer(Call *call, const EditorFile *file, const EditorLevel *level,
                        EditorLayer *layer) {
  const PixelOffset offset = offset_from_base(file, level, layer);
  const bool states_cells =
      layer->content == HOLDS_ENTITIES && layer->grid.cell_width == level->grid.cell_width;
  layer->is_off_grid = file->is_ldtk && is_off_grid(file, level, layer);
  if (layer->content == HOLDS_TILES)
    layer->shift = (Coords){nearest_cells(offset.y, layer->grid.cell_height),
                            nearest_cells(offset.x, layer->grid.cell_width)};
  if (layer->content == HOLDS_TILES || layer->is_off_grid) return;
  for (i64 i = 0; i < layer->placements.count && call_work(call, 8); i++) {
    Placement *object = &file->placements[layer->placements.first + i];
    object->pixels.left += states_cells ? 0 : offset.x;
    object->pixels.top += states_cells ? 0 : offset.y;
    place_object(object, level->grid,
                 states_cells ? &(Coords){object->cells.top, object->cells.left} : NULL);
  }
}

bool settle_file(Call *call, EditorFile *file, bool is_to_be_played) {
  if (file->is_ldtk) choose_ldtk_grids(call, file);
  for (EditorLevel *level = file->levels; level < file->levels + file->count.levels; level++) {
    choose_base_layer(call, file, level, is_to_be_played);
    for (i64 i = 0; i < level->layers.count && call_work(call, 4); i++)
      place_layer(call, file, level, &file->layers[level->layers.first + i]);
  }
  return !call->fault && (!file->is_world || arrange_world(call, file));
}
