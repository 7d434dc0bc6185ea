/* What several tiles do when they stand in one cell. */
#include "read/level/stacks.h"
#include "base/host.h"
#include "read/editor/geometry.h"
#include "read/level/matching.h"

static i64 add_within_limit(i64 a, i64 b, Stack *stack) {
  if (magnitude(a + b) <= MAX_RULE_NUMBER) return a + b;
  stack->problem = "and the things below it add up past the limit of 2000000000000000000";
  return 0;
}

typedef enum { AMOUNTS_ADD_UP, THE_GREATER_COUNTS } Joining;

static bool join_amounts(Call *call, Amounts more, Joining joining, Amounts *amounts,
                         Stack *stack) {
  if (amounts->count == 0)
    *amounts = more;
  else if (more.count > 0) {
    Amount *joined = arena_alloc(call, amounts->count + more.count, sizeof *joined);
    if (!joined) return false;
    amounts->at = memcpy(joined, amounts->at, (size_t)amounts->count * sizeof *joined);
    for (const Amount *next = more.at;
         next < more.at + more.count && call_work(call, amounts->count); next++) {
      Amount *same = joined;
      while (same < joined + amounts->count && same->name != next->name) same++;
      if (same == joined + amounts->count) joined[amounts->count++] = (Amount){next->name, 0};
      same->amount = joining == AMOUNTS_ADD_UP ? add_within_limit(same->amount, next->amount, stack)
                                               : greatest(same->amount, next->amount);
    }
  }
  return !call->fault;
}

/* On terrain, harm comes again at every entry, so a potion cannot be set against it. */
static void join_health(bool is_terrain, const Tile *tile, Stack *stack) {
  Tile *sum = &stack->tile;
  i64 harm = least(sum->hp, tile->hp);
  i64 gain = greatest(sum->hp, tile->hp);
  bool stays_apart = is_terrain && harm < 0 && gain > 0;
  sum->hp = stays_apart ? gain : add_within_limit(harm, gain, stack);
  sum->toll = add_within_limit(add_within_limit(sum->toll, tile->toll, stack),
                               stays_apart ? -harm : 0, stack);
}

static bool act_together(Call *call, bool is_terrain, const Tile *tile, Stack *stack,
                         i64 *amounts) {
  Tile *sum = &stack->tile;
  if (tile->role != IS_GROUND && sum->role != IS_GROUND)
    stack->problem =
        "stands in a cell with two things that are a start, a goal, stairs or a portal: move one";
  if (tile->monster.hp > 0 && sum->monster.hp > 0)
    stack->problem = "stands in a cell with two monsters: move one";
  if (tile->role != IS_GROUND) {
    sum->role = tile->role;
    sum->number = tile->number;
  }
  if (tile->monster.hp > 0) sum->monster = tile->monster;
  join_health(is_terrain, tile, stack);
  if (tile_size(sum) > 0) *amounts += tile_size(sum) + tile_size(tile);
  return join_amounts(call, tile->needs, THE_GREATER_COUNTS, &sum->needs, stack) &&
         join_amounts(call, tile->takes, AMOUNTS_ADD_UP, &sum->takes, stack) &&
         join_amounts(call, tile->gives, AMOUNTS_ADD_UP, &sum->gives, stack);
}

#define MAX_STACKS 1000000 /* with the amounts that they hold */
enum { STACK_BYTES = 4 };

/* What a thing is to one of its cells. */
typedef enum { WHOLE_THING, ONLY_ITS_TOLL, WALL_BESIDE_IT, THING_PARTS } ThingPart;

/* The stacks of all the floors so far. */
typedef struct {
  Stack *at;
  i64 count, capacity;
  NumberMap above;      /* from a stack and what is put on it, to the stack that results */
  i64 amounts, covered; /* so far, for the limits */
} Stacks;

typedef struct {
  Call *call;
  const Tileset *tileset;
  bool is_terrain;
  EditorFile *file;
  Stacks *stacks;
  NumberMap topmost;        /* of a pile: the last patch with each tile */
  const EditorLayer *layer; /* that is being laid */
  const EditorLayer *first; /* with a thing that counts; its lattice is the floor's */
  u8 *cells;
  i64 last_key, last_stack; /* of Stacks.above, since neighbours are mostly alike */
} Stacker;

static bool add_stack(Call *call, Stacks *stacks, Stack stack) {
  if (stacks->count + stacks->amounts >= MAX_STACKS)
    return call_fail(call, "the level is past the limit of %d different stacks of things",
                     MAX_STACKS);
  stacks->at = arena_grow(call, stacks->at, &stacks->capacity, stacks->count + 1, sizeof stack);
  if (!stacks->at) return false;
  stacks->at[stacks->count++] = stack;
  return true;
}

/* Stack 0 is that of a cell with nothing. */
static bool add_empty_stack(Call *call, const Tileset *tileset, Stacks *stacks) {
  const Tile *tile = empty_cell_tile(call, tileset);
  Stack stack = {.key = span_of("")};
  if (tile)
    stack.tile = *tile;
  else
    stack.problem = "is not in tiles: that is the tile of a cell that holds nothing, such as "
                    "\"\":0 or \"\":null";
  return add_stack(call, stacks, stack);
}

static Tile part_of_tile(const Stacker *stacker, const Tile *tile, ThingPart part) {
  if (part == WHOLE_THING) return *tile;
  if (part == WALL_BESIDE_IT) return (Tile){.hp = WALL};
  return (Tile){.hp = stacker->is_terrain ? least(tile->hp, 0) : 0, .toll = tile->toll};
}

static bool make_stack(const Stacker *stacker, i64 below, const Tile *listed, ThingPart part) {
  Stacks *stacks = stacker->stacks;
  Tile tile = part_of_tile(stacker, listed, part);
  Stack stack = {.tile = tile};
  if (below != 0 && tile.hp != WALL && stacks->at[below].tile.hp != WALL) {
    stack = stacks->at[below];
    if (!act_together(stacker->call, stacker->is_terrain, &tile, &stack, &stacks->amounts))
      return false;
  }
  stack.key = legend_key(&stacker->tileset->legend, listed->number);
  return add_stack(stacker->call, stacks, stack);
}

/* The first layer that counts gives the floor its cells, so any of several sizes can be solved. */
static bool settle_lattice(Stacker *stacker) {
  const EditorLayer *layer = stacker->layer;
  if (!stacker->cells) {
    stacker->first = layer;
    stacker->cells = arena_zeroed(stacker->call, layer->grid.rows * layer->grid.cols, STACK_BYTES);
    return stacker->cells != NULL;
  }
  const EditorLayer *first = stacker->first;
  return same_layer_grid(layer->grid, first->grid) ||
         call_fail(
             stacker->call,
             "the layers differ in cell size: %s has %lld x %lld cells of %lld px, and %s %lld x "
             "%lld of %lld px: give them one grid size, or the things of one the tile \"ignore\"",
             quoted(first->name).text, first->grid.rows, first->grid.cols, first->grid.cell_width,
             quoted(layer->name).text, layer->grid.rows, layer->grid.cols, layer->grid.cell_width);
}

static bool put_on_cell(Stacker *stacker, Coords coords, const Tile *listed, ThingPart part) {
  Stacks *stacks = stacker->stacks;
  if (!settle_lattice(stacker)) return false;
  u8 *cell = stacker->cells + STACK_BYTES * (coords.row * stacker->layer->grid.cols + coords.col);
  i64 below = load32(cell);
  i64 key = pair_key(below, listed->number * THING_PARTS + part);
  if (key != stacker->last_key) {
    stacker->last_key = key;
    stacker->last_stack = number_map_get(&stacks->above, key);
  }
  if (stacker->last_stack == NOT_MAPPED) {
    stacker->last_stack = stacks->count;
    if (!make_stack(stacker, below, listed, part) ||
        !number_map_set(stacker->call, &stacks->above, key, stacker->last_stack))
      return false;
  }
  cell_store(cell, STACK_BYTES, stacker->last_stack);
  return call_work(stacker->call, 2);
}

static bool refuse_thing(const Stacker *stacker, i64 type, const char *problem,
                         const char *remedy) {
  const ThingType *of = &stacker->file->types[type];
  Span name = main_name(stacker->file, of);
  char id[40] = "";
  if (of->object_id > 0) format_text(id, sizeof id, " (object %lld)", of->object_id);
  return call_fail(stacker->call, "layer %s: %s%s %s%s", quoted(stacker->layer->name).text,
                   name.at ? quoted(name).text : "a thing with no name", id, problem, remedy);
}

static bool refuse_unlisted(const Stacker *stacker, i64 type, const Placement *placement,
                            Coords coords) {
  enum { SHOWN = 3 };
  const ThingType *of = &stacker->file->types[type];
  char problem[SHOWN * sizeof(Quoted) + 80] = "is not in tiles: list ";
  for (i64 i = greatest(0, of->names.count - SHOWN); i < of->names.count; i++) {
    size_t used = strlen(problem);
    format_text(problem + used, (int)(sizeof problem - used), "%s%s",
                quoted(name_text(stacker->file, of->names.first + i)).text,
                i + 1 < of->names.count ? " or " : "");
  }
  refuse_thing(stacker, type, of->names.count > 0 ? problem : "cannot be in tiles: name its layer",
               of->missing.hides ? " (the file that has its other names is not at hand)"
                                 : "; dungeon_tiles() shows all names");
  return !placement->problem &&
         call_fail_within(stacker->call, "row %lld, col %lld", coords.row, coords.col);
}

static bool does_nothing(const Tile *tile) {
  return tile->hp == 0 && tile->toll == 0 && tile->role == IS_GROUND && tile->monster.hp == 0 &&
         tile_size(tile) == 0;
}

/* Even a tile that does nothing bridges a wall, and takes the place of the tile "". */
static bool would_be_bridged(const Stacker *stacker, Coords coords) {
  LayerGrid grid = stacker->layer->grid;
  if (!rect_is_inside((CellRect){coords.row, coords.col, 1, 1}, grid)) return false;
  i64 number = load32(stacker->cells + STACK_BYTES * (coords.row * grid.cols + coords.col));
  const Stack *below = &stacker->stacks->at[number];
  return number == 0 ? !does_nothing(&below->tile) : below->tile.hp == WALL;
}

/* A game may take a shifted tile to be where it is stored, or where it is drawn. */
static bool check_shift(Stacker *stacker, const Tile *tile, Coords coords) {
  Coords shift = stacker->layer->shift;
  if (shift.row == 0 && shift.col == 0) return true;
  if (!settle_lattice(stacker)) return false;
  if (does_nothing(tile) && !would_be_bridged(stacker, coords) &&
      !would_be_bridged(stacker, (Coords){coords.row + shift.row, coords.col + shift.col}))
    return true;
  const EditorLayer *base = &stacker->file->layers[stacker->file->levels->base_layer];
  return call_fail(
      stacker->call,
      "layer %s is drawn half a cell or more off the lowest tile layer, %s, so its tile at row "
      "%lld, col %lld could be in either of two cells: give both one offset, or the things of "
      "one the tile \"ignore\"",
      quoted(stacker->layer->name).text, quoted(base->name).text, coords.row, coords.col);
}

static bool lay_thing(Stacker *stacker, const Placement *placement, i64 type, Coords coords) {
  const Tile *tile = stacker->file->types[type].tile;
  if (!tile) return refuse_unlisted(stacker, type, placement, coords);
  if (tile->is_ignored) return true;
  if (placement->problem)
    return refuse_thing(stacker, type, placement->problem, ", or give it the tile \"ignore\"");
  return check_shift(stacker, tile, coords) && put_on_cell(stacker, coords, tile, WHOLE_THING);
}

static bool lay_block(Stacker *stacker, const Placement *placement) {
  const uint32_t *type = placement->cell_types;
  CellRect rect = placement->cells;
  for (Coords coords = {rect.top, 0}; coords.row < rect.top + rect.rows; coords.row++)
    for (coords.col = rect.left; coords.col < rect.left + rect.cols; coords.col++, type++)
      if (!call_work(stacker->call, 1) ||
          (*type != 0 && !lay_thing(stacker, placement, *type - 1, coords)))
        return false;
  return true;
}

static bool is_door(const Tile *tile) { return tile->needs.count > 0 || tile->takes.count > 0; }

/* What an object is to the other cells of its rectangle, or THING_PARTS if nothing. */
static ThingPart covering_part(const Stacker *stacker, const Tile *tile) {
  if (is_door(tile)) return WALL_BESIDE_IT;
  if (tile->hp == WALL || tile->role == IS_GOAL) return WHOLE_THING;
  return tile->toll > 0 || (stacker->is_terrain && tile->hp < 0) ? ONLY_ITS_TOLL : THING_PARTS;
}

static bool cover_cells(Stacker *stacker, const Placement *placement, ThingPart part) {
  CellRect rect = placement->cover;
  Coords own = {placement->cells.top, placement->cells.left};
  for (Coords coords = {rect.top, 0}; rect.cols > 0 && coords.row < rect.top + rect.rows;
       coords.row++)
    for (coords.col = rect.left; coords.col < rect.left + rect.cols; coords.col++)
      if (!same_coords(coords, own) &&
          !put_on_cell(stacker, coords, stacker->file->types[placement->type].tile, part))
        return false;
  return true;
}

static ThingPart cover_of(const Stacker *stacker, const Placement *placement) {
  const Tile *tile = placement->cell_types ? NULL : stacker->file->types[placement->type].tile;
  return tile ? covering_part(stacker, tile) : THING_PARTS;
}

static bool count_cover(Stacker *stacker, const Placement *placement) {
  if (!placement->problem && cover_of(stacker, placement) != THING_PARTS)
    stacker->stacks->covered += placement->cover.rows * placement->cover.cols;
  return stacker->stacks->covered <= MAX_CELLS ||
         call_fail(stacker->call,
                   "the objects together cover more than the limit of %lld cells: paint large "
                   "areas as tiles",
                   MAX_CELLS);
}

/* LDtk piles tiles up in one layer for their looks, so of those that have one key, only the topmost
** acts. A layer's number takes 10 bits, and a key's 21. */
static i64 pile_key(const Stacker *stacker, const Placement *placement) {
  i64 layer = stacker->layer - stacker->file->layers;
  const Tile *tile = stacker->file->types[placement->type].tile;
  return pair_key(placement->cells.top * stacker->layer->grid.cols + placement->cells.left,
                  layer << 21 | (tile ? tile->number + 1 : 0));
}

static bool note_pile(Stacker *stacker, const Placement *placement) {
  return !placement->may_be_piled ||
         number_map_set(stacker->call, &stacker->topmost, pile_key(stacker, placement),
                        placement - stacker->file->placements);
}

static bool lay_patch(Stacker *stacker, const Placement *placement) {
  if (placement->cell_types) return lay_block(stacker, placement);
  if (placement->may_be_piled && number_map_get(&stacker->topmost, pile_key(stacker, placement)) !=
                                     placement - stacker->file->placements)
    return true;
  ThingPart part = cover_of(stacker, placement);
  return lay_thing(stacker, placement, placement->type,
                   (Coords){placement->cells.top, placement->cells.left}) &&
         (part >= WALL_BESIDE_IT || cover_cells(stacker, placement, part));
}

/* These walls come last, since anything above them would open a way past the door. */
static bool wall_in_door(Stacker *stacker, const Placement *placement) {
  return cover_of(stacker, placement) != WALL_BESIDE_IT ||
         cover_cells(stacker, placement, WALL_BESIDE_IT);
}

static bool visit_patches(Stacker *stacker, bool (*visit)(Stacker *, const Placement *)) {
  const EditorFile *file = stacker->file;
  for (i64 i = 0; i < file->count.layers; i++) {
    stacker->layer = &file->layers[i];
    const Placement *placements = file->placements;
    const int32_t *order = stacker->layer->draw_order;
    for (i64 j = 0; j < stacker->layer->placements.count; j++)
      if (!call_work(stacker->call, 4) ||
          !visit(stacker, &placements[stacker->layer->placements.first + (order ? order[j] : j)]))
        return false;
  }
  return true;
}

/* A backdrop often has an offset of its own. Unless it is played, nothing is measured from it. */
static bool align_to_played_tiles(const Stacker *stacker) {
  EditorFile *file = stacker->file;
  for (i64 i = 0; i < file->count.layers && call_work(stacker->call, 1); i++) {
    IndexRange types = file->layers[i].types;
    for (i64 j = 0;
         file->layers[i].content == HOLDS_TILES && j < types.count && call_work(stacker->call, 1);
         j++) {
      const Tile *tile = stacker->file->types[types.first + j].tile;
      if (!tile || !tile->is_ignored) return align_layers(stacker->call, file, i);
    }
  }
  return !stacker->call->fault;
}

static bool stack_floor(Stacker stacker, Grid *floor) {
  if (!align_to_played_tiles(&stacker) || !visit_patches(&stacker, count_cover) ||
      !visit_patches(&stacker, note_pile) || !visit_patches(&stacker, lay_patch) ||
      !visit_patches(&stacker, wall_in_door))
    return false;
  EditorLayer bare = {.grid = stacker.file->levels->grid};
  stacker.layer = &bare;
  if (bare.grid.rows == 0) return call_fail(stacker.call, "the level has no layers");
  if (!stacker.cells && !settle_lattice(&stacker)) return false;
  *floor =
      grid_over(stacker.cells, STACK_BYTES, stacker.first->grid.rows, stacker.first->grid.cols);
  return true;
}

bool stack_things(Call *call, const Rules *rules, Layout *layout, Grid *grids) {
  Stacks stacks = {.at = NULL};
  Stacker stacker = {.call = call,
                     .tileset = rules->details->tileset,
                     .is_terrain = rules->terrain,
                     .stacks = &stacks,
                     .last_key = -1};
  if (!match_things(call, stacker.tileset, layout) ||
      !add_empty_stack(call, stacker.tileset, &stacks))
    return false;
  for (i64 i = 0; i < layout->floor_count; i++) {
    stacker.file = layout->floors[i].file;
    if (stacker.file && !stack_floor(stacker, &grids[i]))
      return layout->floor_count > 1 && call_fail_within(call, "floor %lld", i);
  }
  layout->stacks = stacks.at;
  layout->stack_count = stacks.count;
  return true;
}
