/*
** Lays the things of an editor's level on its cells, from the bottom up. A cell holds the number of
** its stack. Putting a tile on a stack gives another, which is worked out once, so a thing costs
** one look-up however high the stack is.
*/
#include "read/level/stacks.h"
#include "base/host.h"
#include "read/editor/places.h"
#include "read/level/keys.h"
#include "read/level/together.h"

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
  const i64 *keys;         /* by sort */
  NumberMap topmost;       /* of a pile: the last patch with each tile */
  const StageLayer *layer; /* that is being laid */
  const StageLayer *first; /* with a thing that counts; its lattice is the floor's */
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
  const StageLayer *layer = stacker->layer;
  if (!stacker->cells) {
    stacker->first = layer;
    stacker->cells =
        arena_zeroed(stacker->call, layer->lattice.rows * layer->lattice.cols, STACK_BYTES);
    return stacker->cells != NULL;
  }
  const StageLayer *first = stacker->first;
  return same_lattice(layer->lattice, first->lattice) ||
         call_fail(
             stacker->call,
             "the layers differ in cell size: %s has %lld x %lld cells of %lld px, and %s %lld x "
             "%lld of %lld px: give them one grid size, or the things of one the tile \"ignore\"",
             quoted(first->name).text, first->lattice.rows, first->lattice.cols,
             first->lattice.cell_width, quoted(layer->name).text, layer->lattice.rows,
             layer->lattice.cols, layer->lattice.cell_width);
}

static bool put_on_cell(Stacker *stacker, Coords place, const Tile *listed, ThingPart part) {
  Stacks *stacks = stacker->stacks;
  if (!settle_lattice(stacker)) return false;
  u8 *cell = stacker->cells + STACK_BYTES * (place.row * stacker->layer->lattice.cols + place.col);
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

static bool refuse_thing(const Stacker *stacker, i64 sort, const char *problem,
                         const char *remedy) {
  const Sort *of = &stacker->file->sorts[sort];
  Span name = main_name(stacker->file, of);
  char id[40] = "";
  if (of->id > 0) format_text(id, sizeof id, " (object %lld)", of->id);
  return call_fail(stacker->call, "layer %s: %s%s %s%s", quoted(stacker->layer->name).text,
                   name.at ? quoted(name).text : "a thing with no name", id, problem, remedy);
}

static bool refuse_unlisted(const Stacker *stacker, i64 sort, const Patch *patch, Coords place) {
  enum { SHOWN = 3 };
  const Sort *of = &stacker->file->sorts[sort];
  char problem[SHOWN * sizeof(Quoted) + 80] = "is not in tiles: list ";
  for (i64 i = greatest(0, of->names.count - SHOWN); i < of->names.count; i++) {
    size_t used = strlen(problem);
    format_text(problem + used, (int)(sizeof problem - used), "%s%s",
                quoted(name_text(stacker->file, of->names.first + i)).text,
                i + 1 < of->names.count ? " or " : "");
  }
  refuse_thing(stacker, sort, of->names.count > 0 ? problem : "cannot be in tiles: name its layer",
               of->unseen.what ? " (the file that has its other names is not at hand)"
                               : "; dungeon_tiles() shows all names");
  return !patch->flaw &&
         call_fail_within(stacker->call, "row %lld, col %lld", place.row, place.col);
}

static const Tile *tile_of_sort(const Stacker *stacker, i64 sort) {
  return stacker->keys[sort] == NO_KEY ? NULL : &stacker->tileset->tiles[stacker->keys[sort]];
}

static bool does_nothing(const Tile *tile) {
  return tile->hp == 0 && tile->toll == 0 && tile->role == IS_GROUND && tile->monster.hp == 0 &&
         tile_size(tile) == 0;
}

/* Even a tile that does nothing bridges a wall, and takes the place of the tile "". */
static bool would_be_bridged(const Stacker *stacker, Coords place) {
  Lattice lattice = stacker->layer->lattice;
  if (!box_is_inside((Box){place.row, place.col, 1, 1}, lattice)) return false;
  i64 number = load32(stacker->cells + STACK_BYTES * (place.row * lattice.cols + place.col));
  const Stack *below = &stacker->stacks->at[number];
  return number == 0 ? !does_nothing(&below->tile) : below->tile.hp == WALL;
}

/* A game may take a shifted tile to be where it is stored, or where it is drawn. */
static bool check_shift(Stacker *stacker, const Tile *tile, Coords place) {
  Coords shift = stacker->layer->shift;
  if (shift.row == 0 && shift.col == 0) return true;
  if (!settle_lattice(stacker)) return false;
  if (does_nothing(tile) && !would_be_bridged(stacker, place) &&
      !would_be_bridged(stacker, (Coords){place.row + shift.row, place.col + shift.col}))
    return true;
  const StageLayer *base = &stacker->file->layers[stacker->file->stages->base_layer];
  return call_fail(
      stacker->call,
      "layer %s is drawn half a cell or more off the lowest tile layer, %s, so its tile at row "
      "%lld, col %lld could be in either of two cells: give both one offset, or the things of "
      "one the tile \"ignore\"",
      quoted(stacker->layer->name).text, quoted(base->name).text, place.row, place.col);
}

static bool lay_thing(Stacker *stacker, const Patch *patch, i64 sort, Coords place) {
  const Tile *tile = tile_of_sort(stacker, sort);
  if (!tile) return refuse_unlisted(stacker, sort, patch, place);
  if (tile->is_ignored) return true;
  if (patch->flaw)
    return refuse_thing(stacker, sort, patch->flaw, ", or give it the tile \"ignore\"");
  return check_shift(stacker, tile, place) && put_on_cell(stacker, place, tile, WHOLE_THING);
}

static bool lay_block(Stacker *stacker, const Patch *patch) {
  const uint32_t *sort = patch->sorts;
  Box box = patch->box;
  for (Coords place = {box.top, 0}; place.row < box.top + box.rows; place.row++)
    for (place.col = box.left; place.col < box.left + box.cols; place.col++, sort++)
      if (!call_work(stacker->call, 1) ||
          (*sort != 0 && !lay_thing(stacker, patch, *sort - 1, place)))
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

static bool cover_cells(Stacker *stacker, const Patch *patch, ThingPart part) {
  Box box = patch->cover;
  Coords own = {patch->box.top, patch->box.left};
  for (Coords place = {box.top, 0}; box.cols > 0 && place.row < box.top + box.rows; place.row++)
    for (place.col = box.left; place.col < box.left + box.cols; place.col++)
      if (!same_coords(place, own) &&
          !put_on_cell(stacker, place, tile_of_sort(stacker, patch->sort), part))
        return false;
  return true;
}

static ThingPart cover_of(const Stacker *stacker, const Patch *patch) {
  const Tile *tile = patch->sorts ? NULL : tile_of_sort(stacker, patch->sort);
  return tile ? covering_part(stacker, tile) : THING_PARTS;
}

static bool count_cover(Stacker *stacker, const Patch *patch) {
  if (!patch->flaw && cover_of(stacker, patch) != THING_PARTS)
    stacker->stacks->covered += patch->cover.rows * patch->cover.cols;
  return stacker->stacks->covered <= MAX_CELLS ||
         call_fail(stacker->call,
                   "the objects together cover more than the limit of %lld cells: paint large "
                   "areas as tiles",
                   MAX_CELLS);
}

/* LDtk piles tiles up in one layer for their looks, so of those that have one key, only the topmost
** acts. A layer's number takes 10 bits, and a key's 21. */
static i64 pile_key(const Stacker *stacker, const Patch *patch) {
  i64 layer = stacker->layer - stacker->file->layers;
  return pair_key(patch->box.top * stacker->layer->lattice.cols + patch->box.left,
                  layer << 21 | (stacker->keys[patch->sort] + 1));
}

static bool note_pile(Stacker *stacker, const Patch *patch) {
  return !patch->may_be_piled ||
         number_map_set(stacker->call, &stacker->topmost, pile_key(stacker, patch),
                        patch - stacker->file->patches);
}

static bool lay_patch(Stacker *stacker, const Patch *patch) {
  if (patch->sorts) return lay_block(stacker, patch);
  if (patch->may_be_piled &&
      number_map_get(&stacker->topmost, pile_key(stacker, patch)) != patch - stacker->file->patches)
    return true;
  ThingPart part = cover_of(stacker, patch);
  return lay_thing(stacker, patch, patch->sort, (Coords){patch->box.top, patch->box.left}) &&
         (part >= WALL_BESIDE_IT || cover_cells(stacker, patch, part));
}

/* These walls come last, since anything above them would open a way past the door. */
static bool wall_in_door(Stacker *stacker, const Patch *patch) {
  return cover_of(stacker, patch) != WALL_BESIDE_IT || cover_cells(stacker, patch, WALL_BESIDE_IT);
}

static bool visit_patches(Stacker *stacker, bool (*visit)(Stacker *, const Patch *)) {
  const EditorFile *file = stacker->file;
  for (i64 i = 0; i < file->count.layers; i++) {
    stacker->layer = &file->layers[i];
    const Patch *patches = file->patches;
    const int32_t *order = stacker->layer->draw_order;
    for (i64 j = 0; j < stacker->layer->patches.count; j++)
      if (!call_work(stacker->call, 4) ||
          !visit(stacker, &patches[stacker->layer->patches.first + (order ? order[j] : j)]))
        return false;
  }
  return true;
}

/* A backdrop often has an offset of its own. Unless it is played, nothing is measured from it. */
static bool align_to_played_tiles(const Stacker *stacker) {
  EditorFile *file = stacker->file;
  for (i64 i = 0; i < file->count.layers && call_work(stacker->call, 1); i++) {
    Slice sorts = file->layers[i].sorts;
    for (i64 j = 0;
         file->layers[i].drawing == DRAWS_TILES && j < sorts.count && call_work(stacker->call, 1);
         j++) {
      const Tile *tile = tile_of_sort(stacker, sorts.first + j);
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
  StageLayer bare = {.lattice = stacker.file->stages->lattice};
  stacker.layer = &bare;
  if (bare.lattice.rows == 0) return call_fail(stacker.call, "the level has no layers");
  if (!stacker.cells && !settle_lattice(&stacker)) return false;
  *floor = grid_over(stacker.cells, STACK_BYTES, stacker.first->lattice.rows,
                     stacker.first->lattice.cols);
  return true;
}

bool stack_things(Call *call, const Rules *rules, Floors *floors) {
  Stacks stacks = {.at = NULL};
  Stacker stacker = {.call = call,
                     .tileset = rules->details->tileset,
                     .is_terrain = rules->terrain,
                     .stacks = &stacks,
                     .last_key = -1};
  const Matches *matches = match_keys(call, stacker.tileset, floors);
  if (!matches || !add_empty_stack(call, stacker.tileset, &stacks)) return false;
  for (i64 i = 0; i < floors->count; i++) {
    stacker.file = floors->floors[i].file;
    stacker.keys = matches[i].keys;
    if (stacker.file && !stack_floor(stacker, &floors->grids[i]))
      return floors->count > 1 && call_fail_within(call, "floor %lld", i);
  }
  floors->stacks = stacks.at;
  floors->stack_count = stacks.count;
  return true;
}
