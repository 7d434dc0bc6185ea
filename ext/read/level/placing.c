/*
** Pushes the things of one level on its cells, in the order in which the editor draws them.
**
** An object covers its own cell, and each cell whose centre it holds. A *thin wall* is the
** exception: it covers only the latter, and stops the steps that pass through it.
*/
#include "base/host.h"
#include "read/level/editor_floors.h"

typedef struct {
  Call *call;
  Placer *placer;
  Stacks *stacks;
  i64 floor;
  const EditorFile *file;
  EditorLevel *level;
  const EditorLayer *layer; /* the one that is being visited */
  NumberMap topmost;        /* pile_key() -> the last placement with that key */
  u8 *cells;                /* the index of each cell's stack */
} LevelPlacer;

/* One cell. */

static bool is_in_level(const LevelPlacer *placer, Coords coords) {
  return rect_is_inside((CellRect){coords.row, coords.col, 1, 1}, placer->level->grid);
}

static i64 index_in_level(const LevelPlacer *placer, Coords coords) {
  ASSERT(is_in_level(placer, coords));
  return coords.row * placer->level->grid.cols + coords.col;
}

static u8 *stack_index_at(const LevelPlacer *placer, Coords coords) {
  return placer->cells + STACK_BYTES * index_in_level(placer, coords);
}

static void open_thin_walls(const LevelPlacer *placer, Coords coords) {
  MoveSet *thin_walls = placer->level->thin_walls;
  if (!thin_walls) return;
  thin_walls[index_in_level(placer, coords)] = 0;
  for (Direction move = RIGHT; move < DIRECTIONS; move++)
    if (is_in_level(placer, coords_after(coords, move)))
      thin_walls[index_in_level(placer, coords_after(coords, move))] &=
          (MoveSet) ~(1 << opposite(move));
}

static bool push_on_cell(const LevelPlacer *placer, Coords coords, const Tile *tile,
                         bool is_own_cell) {
  u8 *cell = stack_index_at(placer, coords);
  i64 stack;
  if (!push_tile(placer->stacks, (Push){load32(cell), tile, is_own_cell}, &stack)) return false;
  cell_store(cell, STACK_BYTES, stack);
  if (opens_walls(tile, is_own_cell)) open_thin_walls(placer, coords);
  return call_work(placer->call, 2);
}

/* Things that cannot be placed. */

static bool refuse_thing(const LevelPlacer *placer, i64 type, const char *problem,
                         const char *remedy) {
  return call_fail(placer->call, "%s %s%s",
                   describe_thing(placer->file, placer->layer, &placer->file->types[type]).text,
                   problem, remedy);
}

static bool refuse_placement(const LevelPlacer *placer, const Placement *placement, i64 type) {
  return refuse_thing(placer, type, placement->problem, ", or give it the tile \"ignore\"");
}

static bool check_layer_grid(const LevelPlacer *placer) {
  const EditorLayer *layer = placer->layer;
  if (!layer->is_off_grid) return true;
  const EditorLayer *chosen = &placer->file->layers[placer->level->grid_layer];
  const EditorLayer *lower = chosen < layer ? chosen : layer;
  const EditorLayer *upper = chosen < layer ? layer : chosen;
  return call_fail(
      placer->call,
      "the layers differ in cell size: %s has %lld x %lld cells of %lld px, and %s %lld x "
      "%lld of %lld px: give them one grid size, or the things of one the tile \"ignore\"",
      quoted(lower->name).text, lower->grid.rows, lower->grid.cols, lower->grid.cell_width,
      quoted(upper->name).text, upper->grid.rows, upper->grid.cols, upper->grid.cell_width);
}

/* Fails for a thing that matches no key, and suggests the last few of its names. */
static bool refuse_unlisted(const LevelPlacer *placer, i64 type, const Placement *placement,
                            Coords coords) {
  enum { SHOWN = 3 };
  const ThingType *thing = &placer->file->types[type];
  char problem[SHOWN * sizeof(Quoted) + 80] = "is not in tiles: list ";
  for (i64 i = greatest(0, thing->names.count - SHOWN); i < thing->names.count; i++) {
    size_t used = strlen(problem);
    format_text(problem + used, (int)(sizeof problem - used), "%s%s",
                quoted(name_text(placer->file, thing->names.first + i)).text,
                i + 1 < thing->names.count ? " or " : "");
  }
  refuse_thing(placer, type,
               thing->names.count > 0 ? problem : "cannot be in tiles: name its layer",
               thing->missing.hides ? " (the file that has its other names is not at hand)"
                                    : "; dungeon_tiles() shows all names");
  const Coords first = placer->file->is_world ? placer->level->first : (Coords){0, 0};
  return !placement->problem && call_fail_within(placer->call, "row %lld, col %lld",
                                                 first.row + coords.row, first.col + coords.col);
}

static bool has_own_tile(const LevelPlacer *placer, Coords coords) {
  const Overrides *overrides = &placer->stacks->tile_table->overrides;
  NumberMap *overridden = &placer->placer->overridden;
  const Coords corner = placer->level->corner;
  const bool is_listed = overridden->index.count > 0;
  for (i64 i = 0; !is_listed && i < overrides->cell_count && call_work(placer->call, 1); i++) {
    const Location place = overrides->cells[i].place;
    if (greatest(0, place.floor) == placer->floor)
      number_map_set(placer->call, overridden, pair_key(place.row, place.col), i);
  }
  return number_map_get(overridden, pair_key(corner.row + coords.row, corner.col + coords.col)) !=
         NOT_MAPPED;
}

/* A thing need not be listed if an override replaces all of it. It still gives the cell its
** name. */
static bool place_unlisted(const LevelPlacer *placer, const Placement *placement, i64 type,
                           Coords coords) {
  const bool covers_more =
      !placement->cell_types &&
      (placement->outline || placement->cover.rows * placement->cover.cols > 1);
  if (placement->problem || covers_more || !has_own_tile(placer, coords))
    return refuse_unlisted(placer, type, placement, coords);
  const Span name = main_name(placer->file, &placer->file->types[type]);
  if (!check_layer_grid(placer)) return false;
  if (!is_in_level(placer, coords)) return true;
  cell_store(stack_index_at(placer, coords), STACK_BYTES, placer->stacks->count);
  open_thin_walls(placer, coords);
  return add_named_stack(placer->stacks, name.at ? name : span_of(""));
}

/* Tiles. */

/* Returns true if a tile that does nothing would still change this cell, by bridging a wall or by
** replacing a tile "" that does something. */
static bool would_be_bridged(const LevelPlacer *placer, Coords coords) {
  if (!is_in_level(placer, coords)) return false;
  i64 number = load32(stack_index_at(placer, coords));
  const Stack *below = &placer->stacks->at[number];
  if (placer->level->thin_walls && placer->level->thin_walls[index_in_level(placer, coords)])
    return true;
  return number == placer->stacks->empty ? !does_nothing(&below->tile) : below->tile.hp == WALL;
}

/* A game may take a tile of a shifted layer to be where it is stored, or where it is drawn. This
** fails unless both give the same result. */
static bool check_shift(const LevelPlacer *placer, const Tile *tile, Coords coords) {
  Coords shift = placer->layer->shift;
  if (shift.row == 0 && shift.col == 0) return true;
  if (does_nothing(tile) && !would_be_bridged(placer, coords) &&
      !would_be_bridged(placer, (Coords){coords.row + shift.row, coords.col + shift.col}))
    return true;
  const EditorLayer *base = &placer->file->layers[placer->level->base_layer];
  return call_fail(
      placer->call,
      "layer %s is drawn half a cell or more off the lowest tile layer, %s, so its tile at row "
      "%lld, col %lld could be in either of two cells: give both one offset, or the things of "
      "one the tile \"ignore\"",
      quoted(placer->layer->name).text, quoted(base->name).text, coords.row, coords.col);
}

/* The further row or column that an offset gives an LDtk layer is outside the level. */
static bool place_tile(const LevelPlacer *placer, const Placement *placement, i64 type,
                       Coords coords) {
  const Tile *tile = placer->file->types[type].tile;
  if (!tile) return place_unlisted(placer, placement, type, coords);
  if (tile->is_ignored) return true;
  if (placement->problem) return refuse_placement(placer, placement, type);
  return check_layer_grid(placer) && check_shift(placer, tile, coords) &&
         (!is_in_level(placer, coords) || push_on_cell(placer, coords, tile, true));
}

static bool place_tile_block(const LevelPlacer *placer, const Placement *placement) {
  const uint32_t *type = placement->cell_types;
  CellRect rect = placement->cells;
  for (Coords coords = {rect.top, 0}; coords.row < rect.top + rect.rows; coords.row++)
    for (coords.col = rect.left; coords.col < rect.left + rect.cols; coords.col++, type++)
      if (!call_work(placer->call, 1) ||
          (*type != 0 && !place_tile(placer, placement, *type - 1, coords)))
        return false;
  return true;
}

/* Objects. */

static Coords own_cell(const Placement *object) {
  return (Coords){object->cells.top, object->cells.left};
}

/* Advances `*index`, which starts at -1, to the next cell of an object's cover that it holds. */
static bool next_held_cell(const Placement *object, const u8 *is_held, i64 *index, Coords *coords) {
  const CellRect cover = object->cover;
  while (++*index < cover.rows * cover.cols) {
    *coords = (Coords){cover.top + *index / cover.cols, cover.left + *index % cover.cols};
    if (!is_held || is_held[*index]) return true;
  }
  return false;
}

static bool place_thick_object(const LevelPlacer *placer, const Placement *object, const Tile *tile,
                               const u8 *is_held) {
  const Tile *large = NULL;
  Coords coords;
  for (i64 i = -1; next_held_cell(object, is_held, &i, &coords);) {
    if (same_coords(coords, own_cell(object))) continue;
    if (!large) large = tile_of_large_object(placer->stacks, tile);
    if (!large || !push_on_cell(placer, coords, large, false)) return false;
  }
  return push_on_cell(placer, own_cell(object), large ? large : tile, true);
}

static bool place_thin_wall(const LevelPlacer *placer, const Placement *object, const Tile *tile,
                            const u8 *is_held) {
  EditorLevel *level = placer->level;
  Coords coords;
  for (i64 i = -1; next_held_cell(object, is_held, &i, &coords);)
    if (!push_on_cell(placer, coords, tile, false)) return false;
  if (!level->thin_walls)
    level->thin_walls =
        arena_zeroed(placer->call, level->grid.rows * level->grid.cols, sizeof(MoveSet));
  return level->thin_walls &&
         find_stopped_steps(&placer->placer->coverage, object, level->thin_walls) &&
         (!is_small_object(object, level->grid) ||
          push_on_cell(placer, own_cell(object), tile, true));
}

static bool is_left_open(const LevelPlacer *placer, const Placement *door, const u8 *is_held,
                         Coords coords) {
  const CellRect cover = door->cover;
  const Coords at = {coords.row - cover.top, coords.col - cover.left};
  const bool is_covered =
      rect_is_inside((CellRect){at.row, at.col, 1, 1}, (LayerGrid){cover.rows, cover.cols, 0, 0}) &&
      (!is_held || is_held[at.row * cover.cols + at.col]);
  return is_in_level(placer, coords) && !is_covered && !same_coords(coords, own_cell(door)) &&
         placer->stacks->at[load32(stack_index_at(placer, coords))].tile.hp != WALL;
}

/* A door closes cells, and not steps. So a fence must not become one if the hero could then walk
** through it, which its designer cannot have meant. */
static bool check_opened_fence(const LevelPlacer *placer, const Placement *door,
                               const u8 *is_held) {
  const LayerGrid grid = placer->level->grid;
  Coverage *coverage = &placer->placer->coverage;
  MoveSet *stopped = charge_coverage(coverage, grid.rows * grid.cols / 16)
                         ? arena_zeroed(placer->call, grid.rows * grid.cols, sizeof *stopped)
                         : NULL;
  if (!stopped || !find_stopped_steps(coverage, door, stopped)) return false;
  for (i64 i = 0; i < grid.rows * grid.cols && call_work(placer->call, 1); i++) {
    const Coords from = {i / grid.cols, i % grid.cols};
    for (Direction move = RIGHT; move <= DOWN; move++)
      if (stopped[i] >> move & 1 && is_left_open(placer, door, is_held, from) &&
          is_left_open(placer, door, is_held, coords_after(from, move)))
        return refuse_thing(
            placer, door->type,
            "is a thin wall that something opens, but a door closes only whole cells",
            ": draw it over the centres of the cells that it is to close");
  }
  arena_free(placer->call, stopped);
  return !placer->call->fault;
}

/* A thin wall has no use for its own cell, and may well run along the edge of the map. */
static bool place_object_cells(const LevelPlacer *placer, const Placement *object) {
  const Tile *tile = placer->file->types[object->type].tile;
  const LayerGrid grid = placer->level->grid;
  if (!tile) return place_unlisted(placer, object, object->type, own_cell(object));
  if (tile->is_ignored) return true;
  const bool is_thin_wall = tile->hp == WALL && is_thin_object(object, grid);
  const bool needs_cell =
      !is_thin_wall || is_small_object(object, grid) || !has_sound_shape(object);
  if (needs_cell && object->problem) return refuse_placement(placer, object, object->type);
  u8 *is_held = NULL;
  const bool is_placed =
      check_layer_grid(placer) && find_held_cells(&placer->placer->coverage, object, &is_held) &&
      (!tile->is_opened_wall || !is_thin_object(object, grid) ||
       check_opened_fence(placer, object, is_held)) &&
      (is_thin_wall ? place_thin_wall : place_thick_object)(placer, object, tile, is_held);
  arena_free(placer->call, is_held);
  return is_placed;
}

/* The whole level. */

/* Checks the total area before any is covered, so that the work is bounded. */
static bool charge_covered_cells(LevelPlacer *placer, const Placement *placement) {
  const Tile *tile =
      placer->layer->content == HOLDS_TILES ? NULL : placer->file->types[placement->type].tile;
  const bool is_placed = tile && !tile->is_ignored && has_sound_shape(placement);
  return charge_coverage(&placer->placer->coverage,
                         is_placed ? placement->cover.rows * placement->cover.cols : 0);
}

/* LDtk piles tiles in one cell of a layer for their looks, so of those with the same key in
** `tiles`, only the topmost acts. This packs the cell, 10 bits of layer and 21 bits of key. */
static i64 pile_key(const LevelPlacer *placer, const Placement *placement) {
  i64 layer = placer->layer - placer->file->layers - placer->level->layers.first;
  const Tile *tile = placer->file->types[placement->type].tile;
  return pair_key(placement->cells.top * placer->layer->grid.cols + placement->cells.left,
                  layer << 21 | (tile ? tile->number + 1 : 0));
}

static bool note_topmost_of_pile(LevelPlacer *placer, const Placement *placement) {
  return !placement->may_be_piled ||
         number_map_set(placer->call, &placer->topmost, pile_key(placer, placement),
                        placement - placer->file->placements);
}

static bool place_on_cells(LevelPlacer *placer, const Placement *placement) {
  if (placement->cell_types) return place_tile_block(placer, placement);
  if (placer->layer->content != HOLDS_TILES) return place_object_cells(placer, placement);
  const bool is_buried =
      placement->may_be_piled && number_map_get(&placer->topmost, pile_key(placer, placement)) !=
                                     placement - placer->file->placements;
  return is_buried || place_tile(placer, placement, placement->type, own_cell(placement));
}

/* Calls `visit` for each placement, in drawing order from the bottom layer up. */
static bool visit_placements(LevelPlacer *placer, bool (*visit)(LevelPlacer *, const Placement *)) {
  const EditorFile *file = placer->file;
  for (i64 i = 0; i < placer->level->layers.count; i++) {
    placer->layer = &file->layers[placer->level->layers.first + i];
    const int32_t *order = placer->layer->draw_order;
    for (i64 j = 0; j < placer->layer->placements.count; j++)
      if (!call_work(placer->call, 4) ||
          !visit(placer,
                 &file->placements[placer->layer->placements.first + (order ? order[j] : j)]))
        return false;
  }
  return true;
}

bool place_things(Placer *placer, const LevelCursor *at, Grid *cells) {
  Call *call = placer->stacks->call;
  const LayerGrid grid = placer->coverage.grid = at->level->grid;
  LevelPlacer level = {call, placer, placer->stacks, at->floor, at->file, at->level, .layer = NULL};
  if (grid.rows == 0) return call_fail(call, "the level has no layers");
  if (!visit_placements(&level, charge_covered_cells) ||
      !visit_placements(&level, note_topmost_of_pile))
    return false;
  level.cells = arena_alloc(call, grid.rows * grid.cols, STACK_BYTES);
  for (i64 i = 0; level.cells && i < grid.rows * grid.cols && call_work(call, 1); i++)
    cell_store(level.cells + STACK_BYTES * i, STACK_BYTES, placer->stacks->empty);
  *cells = grid_over(level.cells, STACK_BYTES, grid.rows, grid.cols);
  return !call->fault && visit_placements(&level, place_on_cells);
}
