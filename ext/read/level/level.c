/* Makes a level of what is stored: looks up each cell's tile. */
#include "codec/utf.h"
#include "dp/kernel/kernel.h"
#include "game/builder.h"
#include "read/level/tiles.h"

/* A level has few names, so the last one looked up with each low byte is kept. */
typedef struct {
  i64 name; /* WALL at first */
  i64 kind, value;
} Meaning;

typedef struct {
  Call *call;
  const Tileset *tileset;
  Level *level;
  Builder kinds, values;
  const Floor *floor; /* that is being read */
  Meaning meanings[256];
  int8_t kind_table[128], value_table[128]; /* the same for the kernel, where they fit a byte */
} LevelReader;

static bool refuse_cell(const LevelReader *reader, Cell cell, const char *problem) {
  const Layout *layout = &reader->level->layout;
  ShortText buffer = {""};
  return call_fail(reader->call, "%s: %s %s",
                   describe_coords(layout, coords_of(&layout->names, cell)).text,
                   quoted(cell_name(layout, cell, &buffer)).text, problem);
}

/* The number of the tile that is listed for a cell, or NULL. A digit is also listed as a number. */
static const i64 *listed_kind(const LevelReader *reader, i64 name) {
  const Legend *legend = &reader->tileset->legend;
  if (!reader->floor->is_map) return legend_by_number(legend, name);
  u8 bytes[4];
  const i64 *kind =
      legend_by_text(reader->call, legend, (Span){bytes, utf8_put(bytes, (int32_t)name)});
  return kind || !is_digit((int)name) ? kind : legend_by_number(legend, name - '0');
}

/* Why an unlisted cell cannot take the default, or NULL. */
static const char *default_problem(const LevelReader *reader, Cell cell, i64 name) {
  const Legend *legend = &reader->tileset->legend;
  ShortText buffer = {""};
  const char *flaw =
      reader->floor->is_map
          ? hidden_flaw(reader->call, cell_name(&reader->level->layout, cell, &buffer), NUMBER_WORD)
          : NULL;
  if (flaw) return flaw;
  if (!legend->has_default) return "is not in tiles, which has no \"default\"";
  bool is_number = !reader->floor->is_map || is_digit((int)name);
  return is_number || legend->unlisted != UNLISTED_IS_KEPT
             ? NULL
             : "is not in tiles, nor a number to keep";
}

static void note_first(Cell *first, bool holds, Cell cell) {
  if (holds && *first == NO_CELL) *first = cell;
}

static bool look_up_stack(const LevelReader *reader, Cell cell, i64 name, Meaning *meaning) {
  const Stack *stack = &reader->level->layout.stacks[name];
  meaning->kind = reader->tileset->count + name;
  if (stack->tile.monster.hp > 0 && stack->tile.hp > 0)
    return refuse_cell(
        reader, cell,
        "stands in a cell with a monster and a positive hp: put the potion on a cell of its own");
  if (!stack->problem) return true;
  return refuse_cell(reader, cell, stack->problem);
}

static bool look_up_name(const LevelReader *reader, Cell cell, i64 name, Meaning *meaning) {
  const Legend *legend = &reader->tileset->legend;
  const i64 *listed = listed_kind(reader, name);
  const char *problem = listed ? NULL : default_problem(reader, cell, name);
  if (problem) return refuse_cell(reader, cell, problem);
  meaning->kind = listed ? *listed : legend->default_cell;
  if (!listed && legend->unlisted == UNLISTED_IS_KEPT)
    meaning->value = reader->floor->is_map ? name - '0' : name;
  if (!reader->tileset->tiles[meaning->kind].is_ignored) return true;
  const Tile *empty = empty_cell_tile(reader->call, reader->tileset);
  if (!empty)
    return refuse_cell(reader, cell,
                       "is ignored, but tiles does not list \"\", the tile of a cell with nothing");
  meaning->kind = empty->number;
  return true;
}

static bool look_up_tile(const LevelReader *reader, Cell cell, i64 name, Meaning *meaning) {
  *meaning = (Meaning){.name = name};
  if (!(reader->floor->file ? look_up_stack : look_up_name)(reader, cell, name, meaning))
    return false;
  const Tile *tile = &reader->level->tiles[meaning->kind];
  meaning->value = tile->hp == WALL ? WALL : meaning->value + tile->hp - tile->toll;
  note_first(&reader->level->first_check, tile_checks_inventory(tile), cell);
  note_first(&reader->level->first_pickup, tile->gives.count > 0, cell);
  note_first(&reader->level->first_toll, tile->toll > 0, cell);
  return true;
}

static void forget_meanings(LevelReader *reader) {
  for (int i = 0; i < COUNT_OF(reader->meanings); i++)
    reader->meanings[i] = (Meaning){WALL, WALL, WALL};
  memset(reader->kind_table, UNTRANSLATED, sizeof reader->kind_table);
  memset(reader->value_table, UNTRANSLATED, sizeof reader->value_table);
}

static void note_in_tables(LevelReader *reader, const Meaning *meaning) {
  if (meaning->name < 0 || meaning->name >= COUNT_OF(reader->kind_table) ||
      meaning->kind >= UNTRANSLATED ||
      (meaning->value != WALL && magnitude(meaning->value) >= UNTRANSLATED))
    return;
  reader->kind_table[meaning->name] = (int8_t)meaning->kind;
  reader->value_table[meaning->name] = (int8_t)greatest(meaning->value, INT8_MIN);
}

/* False if a name has not been looked up yet, or anything is wider than a byte. */
static bool translate_cells(LevelReader *reader, Cell first, i64 count) {
  const Grid *names = &reader->level->layout.names;
  const Kernel *kernel = reader->call->kernel;
  if (names->width > 1 || reader->kinds.width > 1 || reader->values.width > 1) return false;
  Span bytes = {names->origin + first, names->origin + first + count};
  if (!kernel->translate(reader->kind_table, bytes, reader->kinds.cells + first)) return false;
  kernel->translate(reader->value_table, bytes, reader->values.cells + first);
  reader->kinds.count = reader->values.count = first + count;
  return true;
}

static bool look_up_cells(LevelReader *reader, Cell first, i64 count) {
  static const Meaning wall = {WALL, WALL, WALL};
  for (Cell cell = first; cell < first + count; cell++) {
    i64 name = grid_nth(&reader->level->layout.names, cell);
    Meaning *known = &reader->meanings[(u8)name];
    if (name != WALL && known->name != name) {
      if (!look_up_tile(reader, cell, name, known)) return false;
      note_in_tables(reader, known);
    }
    const Meaning *meaning = name == WALL ? &wall : known;
    if (!builder_add(&reader->kinds, meaning->kind) ||
        !builder_add(&reader->values, meaning->value))
      return false;
  }
  return true;
}

/* A floor's cells follow each other in the grid, with the walls beside and below it. They go in
** pieces, since a name that is new sends its whole piece the slow way. */
static bool read_level_floor(LevelReader *reader, const Floor *floor) {
  enum { PIECE = 512 };
  const Grid *names = &reader->level->layout.names;
  if (!reader->floor || floor->is_map != reader->floor->is_map ||
      !floor->file != !reader->floor->file)
    forget_meanings(reader);
  reader->floor = floor;
  i64 rows = least(floor->top + floor->rows + 1, names->rows);
  for (i64 first = reader->kinds.count; first < rows * names->cols; first += PIECE) {
    i64 count = least(PIECE, rows * names->cols - first);
    if (!(translate_cells(reader, (Cell)first, count) ||
          look_up_cells(reader, (Cell)first, count)) ||
        !call_work(reader->call, count))
      return false;
  }
  builder_set_size(&reader->kinds, (Coords){rows, names->cols});
  builder_set_size(&reader->values, (Coords){rows, names->cols});
  return true;
}

static ShortText link_words(const Level *level, i64 link) {
  return describe_coords(&level->layout, coords_of(&level->kinds, level->links[link].from));
}

static Role link_role(const Level *level, i64 link) {
  return tile_at(level, level->links[link].from)->role;
}

static i64 floor_at(const Level *level, Cell cell) {
  return location_of(&level->layout, coords_of(&level->kinds, cell)).floor;
}

/* Lists every end, in reading order, as leading nowhere. */
static bool list_ends(Call *call, Level *level) {
  i64 capacity = 0;
  for (Cell cell = 0; cell < grid_cells(&level->kinds); cell++) {
    if (!call_work(call, 1)) return false;
    if (tile_at(level, cell)->role < IS_NEXT_FLOOR) continue;
    level->links = arena_grow(call, level->links, &capacity, level->link_count + 1, sizeof(Link));
    if (!level->links) return false;
    level->links[level->link_count++] = (Link){cell, NO_CELL};
  }
  return true;
}

static void join_ends(Level *level, i64 a, i64 b) {
  level->links[a].to = level->links[b].from;
  level->links[b].to = level->links[a].from;
}

static bool refuse_portal(Call *call, const Level *level, i64 link, const char *problem) {
  ShortText buffer = {""};
  return call_fail(call, "%s: the portal %s %s; a portal's tile stands twice, or not at all",
                   link_words(level, link).text,
                   quoted(cell_name(&level->layout, level->links[link].from, &buffer)).text,
                   problem);
}

static bool pair_portals(Call *call, Level *level) {
  i64 *firsts =
      arena_zeroed(call, level->tile_count, sizeof *firsts); /* of each tile, counted from 1 */
  for (i64 link = 0; firsts && link < level->link_count && call_work(call, 1); link++) {
    if (link_role(level, link) != IS_PORTAL) continue;
    i64 *first = &firsts[tile_at(level, level->links[link].from)->number];
    if (*first == 0)
      *first = link + 1;
    else if (level->links[*first - 1].to == NO_CELL)
      join_ends(level, *first - 1, link);
    else
      return refuse_portal(call, level, link, "has a third end");
  }
  for (i64 link = 0; link < level->link_count && call_work(call, 1); link++)
    if (link_role(level, link) == IS_PORTAL && level->links[link].to == NO_CELL)
      return refuse_portal(call, level, link, "has no other end");
  return !call->fault;
}

/* Moves on to the next stairs of a role that lead somewhere, and returns the lower of the two
** floors that they join; or INT64_MAX at the end. */
static i64 next_stairs(Call *call, const Level *level, Role role, i64 *link) {
  while (++*link < level->link_count && call_work(call, 4)) {
    if (link_role(level, *link) != role) continue;
    i64 lower = floor_at(level, level->links[*link].from) - (role == IS_PREVIOUS_FLOOR);
    if (lower >= 0 && lower < level->layout.floor_count - 1) return lower;
  }
  return INT64_MAX;
}

static bool pair_stairs(Call *call, Level *level) {
  for (i64 up = -1, down = -1;; join_ends(level, up, down)) {
    i64 up_from = next_stairs(call, level, IS_NEXT_FLOOR, &up);
    i64 down_to = next_stairs(call, level, IS_PREVIOUS_FLOOR, &down);
    if (up_from < down_to)
      return call_fail(call,
                       "%s: this next_floor tile has no previous_floor tile on floor %lld to "
                       "pair with",
                       link_words(level, up).text, up_from + 1);
    if (down_to < up_from)
      return call_fail(call,
                       "%s: this previous_floor tile has no next_floor tile on floor %lld to "
                       "pair with",
                       link_words(level, down).text, down_to);
    if (up_from == INT64_MAX) return !call->fault;
  }
}

static bool link_level(Call *call, Level *level) {
  if (!list_ends(call, level) || !pair_portals(call, level) || !pair_stairs(call, level))
    return false;
  bool joins_floors = false;
  i64 kept = 0;
  for (i64 i = 0; i < level->link_count; i++) {
    Link link = level->links[i];
    if (!call_work(call, 4)) return false;
    if (link.to == NO_CELL) continue;
    level->links[kept++] = link;
    joins_floors |= floor_at(level, link.from) != floor_at(level, link.to);
  }
  level->link_count = kept;
  return joins_floors || !has_floors(level) ||
         call_fail(call,
                   "the level has %lld floors, but no stairs or portal joins any two (an empty "
                   "line parts the floors of a map, and in JSON each array of strings is one)",
                   level->layout.floor_count);
}

/* The whole level. */

/* The tiles of the stacks follow the listed ones. */
static bool add_stack_tiles(Call *call, Level *level) {
  const Layout *layout = &level->layout;
  i64 listed = level->tile_count;
  if (layout->stack_count == 0) return true;
  level->tile_count += layout->stack_count;
  Tile *tiles = arena_alloc(call, level->tile_count, sizeof *tiles);
  for (i64 i = 0; tiles && i < level->tile_count && call_work(call, 4); i++)
    tiles[i] = i < listed ? level->tiles[i] : layout->stacks[i - listed].tile;
  level->tiles = tiles;
  return !call->fault;
}

bool read_level(Call *call, Source source, Game *game) {
  const Tileset *tileset = game->rules.details->tileset;
  Level *level = arena_alloc(call, 1, sizeof *level);
  if (!level) return false;
  *level = (Level){.tiles = tileset->tiles,
                   .tile_count = tileset->count,
                   .first_check = NO_CELL,
                   .first_pickup = NO_CELL,
                   .first_toll = NO_CELL,
                   .has_start_tile = tileset->roles >> IS_START & 1,
                   .has_goal_tile = tileset->roles >> IS_GOAL & 1};
  game->level = level;
  LevelReader reader = {call, tileset, level, builder_for(call), builder_for(call), .floor = NULL};
  if (!read_layout(call, source, &game->rules, &level->layout) || !add_stack_tiles(call, level))
    return false;
  const Grid *names = &level->layout.names;
  if (!builder_reserve(&reader.kinds, grid_cells(names), 1) ||
      !builder_reserve(&reader.values, grid_cells(names), 1))
    return false;
  for (i64 floor = 0; floor < level->layout.floor_count; floor++)
    if (!read_level_floor(&reader, &level->layout.floors[floor])) return false;
  bool may_have_links = tileset->roles >= 1U << IS_NEXT_FLOOR || has_floors(level);
  level->kinds = grid_over(reader.kinds.cells, reader.kinds.width, names->rows, names->cols);
  return builder_finish(&reader.values, &game->grid) &&
         (!may_have_links || link_level(call, level));
}
