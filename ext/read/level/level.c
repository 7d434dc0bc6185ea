/*
** Builds the Level and the grid of a game from a source and the rule `tiles`:
**
**     SELECT dungeon_min_hp('@.mX', '{tiles: {"@": "start", ".": 0, m: -4, X: "goal"}}');
**
** layout.c gives each cell a name: its number, its code point, or the index of its stack of things.
** This file resolves each name to a kind (the index of its tile) and a value (its hp less its
** toll), and links.c then joins the stairs and the portals.
**
** A level has many cells but few names, so resolved names are cached. Where names, tile indexes and
** values all fit in a byte, the kernel translates a batch of cells at once.
*/
#include "codec/utf.h"
#include "dp/kernel/kernel.h"
#include "game/builder.h"
#include "game/step.h"
#include "read/level/tiles.h"

typedef struct {
  i64 name; /* WALL in an empty cache entry */
  i64 kind, value;
} ResolvedName;

typedef struct {
  Call *call;
  FloorTiles tiles;
  Level *level;
  NumberMap overridden; /* a cell -> the index of its own tile */
  Builder tile_indexes, values;
  const Floor *floor;      /* the one that is being read */
  ResolvedName cache[256]; /* direct-mapped, by the low byte of the name */
  Translation translation; /* the cache as tables for the kernel */
} LevelReader;

/* Resolving one name. */

static bool refuse_cell(const LevelReader *reader, Cell cell, const char *problem) {
  const Layout *layout = &reader->level->layout;
  ShortText buffer = {""};
  return call_fail(reader->call, "%s: %s %s",
                   describe_coords(layout, coords_of(&layout->names, cell)).text,
                   quoted(cell_name(layout, cell, &buffer)).text, problem);
}

/* Returns the number of the key that matches a name, or NULL. A digit in a map also
** matches a key that spells the same number, such as "01". */
static const i64 *matching_key(const LevelReader *reader, i64 name) {
  const Legend *legend = &reader->tiles.table->legend;
  if (!reader->floor->is_map) return legend_by_number(legend, name);
  u8 bytes[4];
  const i64 *key =
      legend_by_text(reader->call, legend, (Span){bytes, utf8_put(bytes, (int32_t)name)});
  return key || !is_digit((int)name) ? key : legend_by_number(legend, name - '0');
}

/* Returns why an unlisted cell cannot take the default, or NULL. The default may be NULL. */
static const char *default_problem(const LevelReader *reader, Cell cell, i64 name,
                                   const Tile *tile) {
  ShortText buffer = {""};
  const char *problem =
      reader->floor->is_map
          ? invisible_text_problem(reader->call, cell_name(&reader->level->layout, cell, &buffer),
                                   NUMBER_WORD)
          : NULL;
  if (problem) return problem;
  if (!tile) return "is not in tiles, which has no \"default\"";
  bool is_number = !reader->floor->is_map || is_digit((int)name);
  return is_number || !tile->keeps_number ? NULL : "is not in tiles, nor a number to keep";
}

static void note_first(Cell *first, bool applies, Cell cell) {
  if (applies && *first == NO_CELL) *first = cell;
}

/* Resolves a cell of an editor's file. A stack's problem is reported only here, since a stack that
** is covered by a wall does no harm. */
static bool resolve_stack(const LevelReader *reader, Cell cell, i64 name, ResolvedName *resolved) {
  const Stack *stack = &reader->level->layout.stacks[name];
  resolved->kind = reader->tiles.table->count + name;
  if (stack->tile.monster.hp > 0 && stack->tile.hp > 0)
    return refuse_cell(
        reader, cell,
        "stands in a cell with a monster and a positive hp: put the potion on a cell of its own");
  if (!stack->problem) return true;
  return refuse_cell(reader, cell, stack->problem);
}

/* Resolves a cell of a grid or a map. */
static bool resolve_key(const LevelReader *reader, Cell cell, i64 name, ResolvedName *resolved) {
  const Legend *legend = &reader->tiles.table->legend;
  const Tile *tile = tile_of_key(&reader->tiles, matching_key(reader, name));
  if (!tile) {
    tile = tile_of_key(&reader->tiles, legend->has_default ? &legend->default_cell : NULL);
    const char *problem = default_problem(reader, cell, name, tile);
    if (problem) return refuse_cell(reader, cell, problem);
  }
  if (tile->keeps_number) resolved->value = reader->floor->is_map ? name - '0' : name;
  if (tile->is_ignored) tile = empty_cell_tile(reader->call, &reader->tiles);
  if (!tile)
    return refuse_cell(reader, cell,
                       "is ignored, but tiles does not list \"\", the tile of a cell with nothing");
  if (tile->source) return refuse_cell(reader, cell, HAS_NO_FIELDS);
  resolved->kind = tile - reader->tiles.table->tiles;
  return true;
}

/* Cells are read in order and a name is resolved at its first cell, so this sees the first cell
** with each kind of tile. */
static void apply_tile(const LevelReader *reader, Cell cell, ResolvedName *resolved) {
  const Tile *tile = &reader->level->tiles[resolved->kind];
  resolved->value = tile->hp == WALL ? WALL : resolved->value + tile->hp - tile->toll;
  note_first(&reader->level->first_lock, tile_checks_inventory(tile), cell);
  note_first(&reader->level->first_pickup, tile->gives.count > 0, cell);
  note_first(&reader->level->first_toll, tile->toll > 0, cell);
  note_first(&reader->level->first_one_way, tile_is_one_way(tile), cell);
  note_first(&reader->level->first_shop, tile->shop, cell);
}

static bool resolve_name(const LevelReader *reader, Cell cell, i64 name, ResolvedName *resolved) {
  *resolved = (ResolvedName){.name = name};
  if (!(reader->floor->file ? resolve_stack : resolve_key)(reader, cell, name, resolved))
    return false;
  apply_tile(reader, cell, resolved);
  return true;
}

/* Resolving all the cells. */

static void clear_name_cache(LevelReader *reader) {
  for (int i = 0; i < COUNT_OF(reader->cache); i++)
    reader->cache[i] = (ResolvedName){WALL, WALL, WALL};
  translation_clear(&reader->translation);
}

static void add_to_kernel_tables(LevelReader *reader, const ResolvedName *resolved) {
  if (resolved->name < 0 || resolved->name >= COUNT_OF(reader->translation.kinds) ||
      is_translated(&reader->translation, (u8)resolved->name) || resolved->kind >= UNTRANSLATED ||
      (resolved->value != WALL && magnitude(resolved->value) >= UNTRANSLATED))
    return;
  translation_add(&reader->translation, (int8_t)resolved->name, (int8_t)resolved->kind,
                  (int8_t)greatest(resolved->value, INT8_MIN));
}

/* The fast path, which adds cells up to the first name that is not in the kernel's tables. */
static void translate_cells(LevelReader *reader, i64 end) {
  const i64 first = reader->values.count;
  const u8 *names = reader->level->layout.names.origin;
  i64 count = reader->call->kernel->translate(
      &reader->translation, (Span){names + first, names + end}, reader->tile_indexes.cells + first,
      reader->values.cells + first);
  reader->tile_indexes.count = reader->values.count = first + count;
}

/* The fast path needs everything to be one byte wide, and no cell to have a tile of its own. */
static bool can_translate(const LevelReader *reader) {
  return reader->level->layout.names.width == 1 && reader->tile_indexes.width == 1 &&
         reader->values.width == 1 && reader->overridden.index.count == 0;
}

/* An override hides its cell's name, which therefore need not be listed. */
HOT bool resolve_cell(LevelReader *reader, Cell cell, ResolvedName *resolved) {
  const i64 name = grid_nth(&reader->level->layout.names, cell);
  const i64 own =
      reader->overridden.index.count > 0 ? number_map_get(&reader->overridden, cell) : NOT_MAPPED;
  ResolvedName *cached = &reader->cache[(u8)name];
  if (own != NOT_MAPPED) {
    *resolved = (ResolvedName){.kind = own};
    apply_tile(reader, cell, resolved);
    return true;
  }
  if (name != WALL && cached->name != name) {
    if (!resolve_name(reader, cell, name, cached)) return false;
    add_to_kernel_tables(reader, cached);
  }
  *resolved = name == WALL ? (ResolvedName){WALL, WALL, WALL} : *cached;
  return true;
}

/* The general path, which also fills the cache. */
static bool resolve_cells(LevelReader *reader, i64 end) {
  for (Cell cell = (Cell)reader->values.count; cell < end; cell++) {
    ResolvedName resolved;
    if (!resolve_cell(reader, cell, &resolved) ||
        !builder_add(&reader->tile_indexes, resolved.kind) ||
        !builder_add(&reader->values, resolved.value))
      return false;
  }
  return true;
}

/* Adds the cells before `end`. Where the fast path stops, the general one takes a single cell,
** whose name then usually joins the kernel's tables. If it cannot, the fast path would stop at each
** such cell again, so the general one takes the rest. */
static bool read_batch_of_cells(LevelReader *reader, i64 end) {
  const u8 *names = reader->level->layout.names.origin;
  while (can_translate(reader)) {
    translate_cells(reader, end);
    const i64 stop = reader->values.count;
    if (stop == end) return true;
    if (!resolve_cells(reader, stop + 1)) return false;
    if (!is_translated(&reader->translation, names[stop])) break;
  }
  return resolve_cells(reader, end);
}

/* Reads a floor with the walls beside and below it, which are consecutive cells of the grid. The
** cache is cleared if this floor has other tiles than the last, or names its cells in another
** way. */
static bool read_level_floor(LevelReader *reader, const Floor *floor) {
  enum { BATCH = 4096 };
  const Grid *names = &reader->level->layout.names;
  if (!go_to_floor(reader->call, floor - reader->level->layout.floors, &reader->tiles))
    return false;
  if (!reader->floor || reader->tiles.has_changed || floor->is_map != reader->floor->is_map ||
      !floor->file != !reader->floor->file)
    clear_name_cache(reader);
  reader->floor = floor;
  i64 rows = least(floor->top + floor->rows + 1, names->rows);
  for (i64 first = reader->tile_indexes.count; first < rows * names->cols; first += BATCH) {
    i64 count = least(BATCH, rows * names->cols - first);
    if (!read_batch_of_cells(reader, first + count) || !call_work(reader->call, count))
      return false;
  }
  builder_set_size(&reader->tile_indexes, (Coords){rows, names->cols});
  builder_set_size(&reader->values, (Coords){rows, names->cols});
  return true;
}

/* The whole level. */

/* Appends the combined tile of each stack to a copy of the listed tiles. */
static bool add_stack_tiles(Call *call, Level *level, Tile **copy) {
  const Layout *layout = &level->layout;
  i64 listed = level->tile_count;
  if (layout->stack_count == 0) return true;
  level->tile_count += layout->stack_count;
  Tile *tiles = *copy = arena_alloc(call, level->tile_count, sizeof *tiles);
  for (i64 i = 0; tiles && i < level->tile_count && call_work(call, 4); i++)
    tiles[i] = i < listed ? level->tiles[i] : layout->stacks[i - listed].tile;
  level->tiles = tiles;
  return !call->fault;
}

/* A later override of a cell replaces an earlier one. */
static bool place_overrides(LevelReader *reader, const Game *game) {
  const Overrides *overrides = &reader->tiles.table->overrides;
  for (i64 i = 0; i < overrides->cell_count; i++) {
    const CellOverride *entry = &overrides->cells[i];
    Coords place;
    if (!resolve_location(reader->call, game, entry->subject, entry->place, &place) ||
        !number_map_set(reader->call, &reader->overridden,
                        cell_at(&reader->level->layout.names, place), entry->tile.number) ||
        !call_work(reader->call, 8))
      return false;
  }
  return true;
}

/* A thin wall counts only if it stops a step that the hero could otherwise take. */
static bool find_first_thin_wall(Call *call, const Game *game, Level *level) {
  const MoveSet *thin_walls = level->layout.thin_walls;
  const Direction directions = game->rules.moves == MOVES_EIGHT ? DIRECTIONS : THROUGH;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 4); cell++)
    for (Direction move = RIGHT; move < directions && grid_nth(&game->grid, cell) != WALL; move++)
      note_first(&level->first_thin_wall,
                 thin_walls[cell] >> move & 1 &&
                     grid_nth(&game->grid, step_target(game, cell, move)) != WALL,
                 cell);
  return !call->fault;
}

bool read_level(Call *call, Source source, Game *game) {
  const TileTable *tile_table = game->rules.details->tile_table;
  Level *level = arena_alloc(call, 1, sizeof *level);
  if (!level) return false;
  *level = (Level){.tiles = tile_table->tiles,
                   .tile_count = tile_table->count,
                   .first_lock = NO_CELL,
                   .first_pickup = NO_CELL,
                   .first_toll = NO_CELL,
                   .first_one_way = NO_CELL,
                   .first_shop = NO_CELL,
                   .first_shared = NO_CELL,
                   .first_thin_wall = NO_CELL,
                   .has_start_tile = tile_table->roles >> IS_START & 1,
                   .has_goal_tile = tile_table->roles >> IS_GOAL & 1};
  game->level = level;
  LevelReader reader = {call,
                        {.table = tile_table},
                        level,
                        .tile_indexes = builder_for(call),
                        .values = builder_for(call)};
  Tile *tiles = NULL;
  if (!read_layout(call, source, &game->rules, &level->layout) ||
      !add_stack_tiles(call, level, &tiles) || !place_overrides(&reader, game))
    return false;
  const Grid *names = &level->layout.names;
  if (!builder_reserve(&reader.tile_indexes, grid_cells(names), 1) ||
      !builder_reserve(&reader.values, grid_cells(names), 1))
    return false;
  for (i64 floor = 0; floor < level->layout.floor_count; floor++)
    if (!read_level_floor(&reader, &level->layout.floors[floor])) return false;
  bool may_have_links =
      tile_table->roles >= 1U << IS_NEXT_FLOOR || tile_table->has_destinations || has_floors(level);
  level->tile_indexes =
      grid_over(reader.tile_indexes.cells, reader.tile_indexes.width, names->rows, names->cols);
  return builder_finish(&reader.values, &game->grid) &&
         (!level->layout.thin_walls || find_first_thin_wall(call, game, level)) &&
         (level->layout.large_thing_count == 0 || list_large_things(call, game, tiles, level)) &&
         (!has_shops(game) || assign_counters(call, level)) &&
         (!may_have_links || link_level(call, game, level));
}
