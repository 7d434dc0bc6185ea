/*
** Combines the things in each cell of an editor's level into one tile.
**
** The things are pushed on their cells from the bottom layer up. A wall hides all that is below it,
** and anything above a wall replaces it, as a bridge over water does. Other things add their
** effects:
**
**     Ground {hp: 0}, Lava {toll: 2}, Orc {hp: -8}   ->   {hp: -8, toll: 2}
**
** A cell holds the index of its stack. The stack that results from pushing a tile on another stack
** is computed once and memoised, so a thing costs one lookup however high the stack is.
**
** An object stands in one cell. Walls, goals, tolls, one-way cells and doors also affect the other
** cells that their rectangle covers: see effect_on_covered_cells().
*/
#include "read/level/stacks.h"
#include "base/host.h"
#include "read/editor/geometry.h"
#include "read/level/matching.h"

#define MAX_STACKS 1000000 /* counted together with the amounts that they hold */
enum { STACK_BYTES = 4 };

/* What a thing does to one cell: all that its tile does, only what holds at every entry, a wall, or
** nothing. */
typedef enum { EFFECT_FULL, EFFECT_LASTING, EFFECT_WALL, EFFECT_NONE, EFFECT_COUNT } CellEffect;

/* The distinct stacks, which all floors share. */
typedef struct {
  Stack *at;
  i64 count, capacity;
  NumberMap transitions; /* (stack, tile and effect) -> the stack that results */
  i64 amounts, covered;  /* running totals, for the limits */
} Stacks;

/* The state for one floor. */
typedef struct {
  Call *call;
  const TileTable *tile_table;
  bool is_terrain;
  i64 floor, empty; /* the second is the stack of a cell with nothing */
  EditorFile *file;
  Stacks *stacks;
  NumberMap topmost;        /* pile_key() -> the last placement with that key */
  NumberMap overridden;     /* the cells with a tile of their own, once they are asked for */
  const EditorLayer *layer; /* the one that is being visited */
  const EditorLayer *first; /* the first with a thing that is not ignored; it sets the grid */
  u8 *cells;                /* the index of each cell's stack */
  i64 last_key, last_stack; /* the last transition, since neighbours are mostly alike */
} Stacker;

/* Combining two tiles. */

/* Returns a + b. If that is past the limit, the stack gets a problem instead. */
static i64 add_within_limit(i64 a, i64 b, Stack *stack) {
  if (magnitude(a + b) <= MAX_RULE_NUMBER) return a + b;
  stack->problem = "and the things below it add up past the limit of 2000000000000000000";
  return 0;
}

typedef enum { ADD_AMOUNTS, KEEP_GREATER_AMOUNT } AmountRule;

/* Merges `more` into `amounts`, which is copied first, since other stacks and tiles share it. */
static bool combine_amounts(Call *call, Amounts more, AmountRule rule, Amounts *amounts,
                            Stack *stack) {
  if (amounts->count == 0)
    *amounts = more;
  else if (more.count > 0) {
    Amount *combined = arena_alloc(call, amounts->count + more.count, sizeof *combined);
    if (!combined) return false;
    amounts->at = memcpy(combined, amounts->at, (size_t)amounts->count * sizeof *combined);
    for (const Amount *next = more.at;
         next < more.at + more.count && call_work(call, amounts->count); next++) {
      Amount *same = combined;
      while (same < combined + amounts->count && same->name != next->name) same++;
      if (same == combined + amounts->count) combined[amounts->count++] = (Amount){next->name, 0};
      same->amount = rule == ADD_AMOUNTS ? add_within_limit(same->amount, next->amount, stack)
                                         : greatest(same->amount, next->amount);
    }
  }
  return !call->fault;
}

/* With the rule `terrain`, harm is repeated at every entry and a potion is not, so the two cannot
** be summed. The harm becomes a toll instead. */
static void combine_health(bool is_terrain, const Tile *tile, Stack *stack) {
  Tile *sum = &stack->tile;
  i64 harm = least(sum->hp, tile->hp);
  i64 gain = greatest(sum->hp, tile->hp);
  bool stays_apart = is_terrain && harm < 0 && gain > 0;
  sum->hp = stays_apart ? gain : add_within_limit(harm, gain, stack);
  sum->toll = add_within_limit(add_within_limit(sum->toll, tile->toll, stack),
                               stays_apart ? -harm : 0, stack);
}

/* Adds a tile to a stack; neither is a wall. If they conflict, the stack gets a problem. `*amounts`
** grows by the number of amounts that may have been allocated. */
static bool combine_tiles(Call *call, bool is_terrain, const Tile *tile, Stack *stack,
                          i64 *amounts) {
  Tile *sum = &stack->tile;
  ASSERT(tile->hp != WALL && sum->hp != WALL);
  if (tile->role != IS_GROUND && sum->role != IS_GROUND)
    stack->problem =
        "stands in a cell with two things that are a start, a goal, stairs or a portal: move one";
  if (tile->monster.hp > 0 && sum->monster.hp > 0)
    stack->problem = "stands in a cell with two monsters: move one";
  if (tile->shop && sum->shop) stack->problem = "stands in a cell with two shops: move one";
  if (tile_has_link(tile) && tile_has_link(sum) && (tile->to || sum->to))
    stack->problem = "stands in a cell where one thing has \"to\", and another has it too or is "
                     "stairs or a portal: move one";
  if (tile->role != IS_GROUND) {
    sum->role = tile->role;
    sum->number = tile->number;
  }
  if (tile->monster.hp > 0) sum->monster = tile->monster;
  if (tile->to) sum->to = tile->to;
  if (tile->shop) sum->shop = tile->shop;
  sum->barred_in |= tile->barred_in;
  sum->barred_out |= tile->barred_out;
  combine_health(is_terrain, tile, stack);
  if (tile_size(sum) > 0) *amounts += tile_size(sum) + tile_size(tile);
  return combine_amounts(call, tile->needs, KEEP_GREATER_AMOUNT, &sum->needs, stack) &&
         combine_amounts(call, tile->takes, ADD_AMOUNTS, &sum->takes, stack) &&
         combine_amounts(call, tile->gives, ADD_AMOUNTS, &sum->gives, stack);
}

/* Pushing a tile on a cell. */

static bool add_stack(Call *call, Stacks *stacks, Stack stack) {
  if (stacks->count + stacks->amounts >= MAX_STACKS)
    return call_fail(call, "the level is past the limit of %d different stacks of things",
                     MAX_STACKS);
  stacks->at = arena_grow(call, stacks->at, &stacks->capacity, stacks->count + 1, sizeof stack);
  if (!stacks->at) return false;
  stacks->at[stacks->count++] = stack;
  return true;
}

/* Adds the stack that has the tile "". The first thing in a cell replaces that tile. */
static bool add_empty_stack(Stacker *stacker, const FloorTiles *tiles) {
  const Tile *tile = empty_cell_tile(stacker->call, tiles);
  stacker->empty = stacker->stacks->count;
  Stack stack = {.key = span_of(""), .below = -1, .top = tile ? (int32_t)tile->number : -1};
  if (tile)
    stack.tile = *tile;
  else
    stack.problem = "is not in tiles: that is the tile of a cell that holds nothing, such as "
                    "\"\":0 or \"\":null";
  return add_stack(stacker->call, stacker->stacks, stack);
}

/* A link is in its thing's own cell alone, and so are the `enter` and `leave` that go with it. The
** other cells of a trapdoor would otherwise be pits. */
static bool bars_covered_cells(const Tile *tile) {
  return tile_bars_moves(tile) && !tile_has_link(tile);
}

static Tile tile_for_effect(const Stacker *stacker, const Tile *tile, CellEffect effect) {
  if (effect == EFFECT_FULL) return *tile;
  if (effect == EFFECT_WALL) return (Tile){.hp = WALL};
  return (Tile){.hp = stacker->is_terrain ? least(tile->hp, 0) : 0,
                .toll = tile->toll,
                .barred_in = bars_covered_cells(tile) ? tile->barred_in : 0,
                .barred_out = bars_covered_cells(tile) ? tile->barred_out : 0};
}

/* Adds the stack that results from pushing a tile on the stack `below`. */
static bool make_stack(const Stacker *stacker, i64 below, const Tile *listed, CellEffect effect) {
  Stacks *stacks = stacker->stacks;
  Tile tile = tile_for_effect(stacker, listed, effect);
  Stack stack = {.tile = tile, .below = -1};
  if (below != stacker->empty && tile.hp != WALL && stacks->at[below].tile.hp != WALL) {
    stack = stacks->at[below];
    stack.below = (int32_t)below;
    if (!combine_tiles(stacker->call, stacker->is_terrain, &tile, &stack, &stacks->amounts))
      return false;
  }
  stack.key = legend_key(&stacker->tile_table->legend, listed->number);
  stack.top = effect == EFFECT_FULL ? (int32_t)listed->number : -1;
  return add_stack(stacker->call, stacks, stack);
}

/* The first layer with a thing that is not ignored gives the floor its grid, and later ones have to
** match it. So a level with several cell sizes can be solved in any one, by ignoring the others. */
static bool adopt_layer_grid(Stacker *stacker) {
  const EditorLayer *layer = stacker->layer;
  if (!stacker->cells) {
    stacker->first = layer;
    const i64 count = layer->grid.rows * layer->grid.cols;
    stacker->cells = arena_alloc(stacker->call, count, STACK_BYTES);
    for (i64 i = 0; stacker->cells && i < count && call_work(stacker->call, 1); i++)
      cell_store(stacker->cells + STACK_BYTES * i, STACK_BYTES, stacker->empty);
    return !stacker->call->fault;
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

static u8 *stack_index_at(const Stacker *stacker, Coords coords) {
  ASSERT(rect_is_inside((CellRect){coords.row, coords.col, 1, 1}, stacker->layer->grid));
  return stacker->cells + STACK_BYTES * (coords.row * stacker->layer->grid.cols + coords.col);
}

static bool push_on_cell(Stacker *stacker, Coords coords, const Tile *listed, CellEffect effect) {
  Stacks *stacks = stacker->stacks;
  if (!adopt_layer_grid(stacker)) return false;
  ASSERT(effect != EFFECT_NONE);
  u8 *cell = stack_index_at(stacker, coords);
  i64 below = load32(cell);
  i64 key = pair_key(below, (listed - stacker->tile_table->tiles) * EFFECT_COUNT + effect);
  if (key != stacker->last_key) {
    stacker->last_key = key;
    stacker->last_stack = number_map_get(&stacks->transitions, key);
  }
  if (stacker->last_stack == NOT_MAPPED) {
    stacker->last_stack = stacks->count;
    if (!make_stack(stacker, below, listed, effect) ||
        !number_map_set(stacker->call, &stacks->transitions, key, stacker->last_stack))
      return false;
  }
  cell_store(cell, STACK_BYTES, stacker->last_stack);
  return call_work(stacker->call, 2);
}

/* One thing. */

static bool refuse_thing(const Stacker *stacker, i64 type, const char *problem,
                         const char *remedy) {
  const ThingType *thing = &stacker->file->types[type];
  Span name = main_name(stacker->file, thing);
  char id[40] = "";
  if (thing->object_id > 0) format_text(id, sizeof id, " (object %lld)", thing->object_id);
  return call_fail(stacker->call, "layer %s: %s%s %s%s", quoted(stacker->layer->name).text,
                   name.at ? quoted(name).text : "a thing with no name", id, problem, remedy);
}

/* Fails for a thing that matches no key, and suggests the last few of its names. */
static bool refuse_unlisted(const Stacker *stacker, i64 type, const Placement *placement,
                            Coords coords) {
  enum { SHOWN = 3 };
  const ThingType *thing = &stacker->file->types[type];
  char problem[SHOWN * sizeof(Quoted) + 80] = "is not in tiles: list ";
  for (i64 i = greatest(0, thing->names.count - SHOWN); i < thing->names.count; i++) {
    size_t used = strlen(problem);
    format_text(problem + used, (int)(sizeof problem - used), "%s%s",
                quoted(name_text(stacker->file, thing->names.first + i)).text,
                i + 1 < thing->names.count ? " or " : "");
  }
  refuse_thing(stacker, type,
               thing->names.count > 0 ? problem : "cannot be in tiles: name its layer",
               thing->missing.hides ? " (the file that has its other names is not at hand)"
                                    : "; dungeon_tiles() shows all names");
  return !placement->problem &&
         call_fail_within(stacker->call, "row %lld, col %lld", coords.row, coords.col);
}

static bool has_own_tile(Stacker *stacker, Coords coords) {
  const Overrides *overrides = &stacker->tile_table->overrides;
  const bool is_listed = stacker->overridden.index.count > 0;
  for (i64 i = 0; !is_listed && i < overrides->cell_count && call_work(stacker->call, 1); i++) {
    const Location place = overrides->cells[i].place;
    if (greatest(0, place.floor) == stacker->floor)
      number_map_set(stacker->call, &stacker->overridden, pair_key(place.row, place.col), i);
  }
  return number_map_get(&stacker->overridden, pair_key(coords.row, coords.col)) != NOT_MAPPED;
}

/* A thing need not be listed if an override replaces all of it. It still gives the cell its
** name. */
static bool stack_unlisted(Stacker *stacker, const Placement *placement, i64 type, Coords coords) {
  const bool covers_more =
      !placement->cell_types && placement->cover.rows * placement->cover.cols > 1;
  if (placement->problem || covers_more || !has_own_tile(stacker, coords))
    return refuse_unlisted(stacker, type, placement, coords);
  const Span name = main_name(stacker->file, &stacker->file->types[type]);
  if (!adopt_layer_grid(stacker)) return false;
  cell_store(stack_index_at(stacker, coords), STACK_BYTES, stacker->stacks->count);
  return add_stack(stacker->call, stacker->stacks,
                   (Stack){.key = name.at ? name : span_of(""), .below = -1, .top = -1});
}

static bool does_nothing(const Tile *tile) {
  return tile->hp == 0 && tile->toll == 0 && tile->role == IS_GROUND && tile->monster.hp == 0 &&
         tile_size(tile) == 0 && !tile_is_one_way(tile) && !tile->shop;
}

/* Returns true if a tile that does nothing would still change this cell, by bridging a wall or by
** replacing a tile "" that does something. */
static bool would_be_bridged(const Stacker *stacker, Coords coords) {
  if (!rect_is_inside((CellRect){coords.row, coords.col, 1, 1}, stacker->layer->grid)) return false;
  i64 number = load32(stack_index_at(stacker, coords));
  const Stack *below = &stacker->stacks->at[number];
  return number == stacker->empty ? !does_nothing(&below->tile) : below->tile.hp == WALL;
}

/* A game may take a tile of a shifted layer to be where it is stored, or where it is drawn. This
** fails unless both give the same result. */
static bool check_shift(Stacker *stacker, const Tile *tile, Coords coords) {
  Coords shift = stacker->layer->shift;
  if (shift.row == 0 && shift.col == 0) return true;
  if (!adopt_layer_grid(stacker)) return false;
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

/* Pushes a thing on the cell that it stands in. */
static bool stack_thing(Stacker *stacker, const Placement *placement, i64 type, Coords coords) {
  const Tile *tile = stacker->file->types[type].tile;
  if (!tile) return stack_unlisted(stacker, placement, type, coords);
  if (tile->is_ignored) return true;
  if (placement->problem)
    return refuse_thing(stacker, type, placement->problem, ", or give it the tile \"ignore\"");
  return check_shift(stacker, tile, coords) && push_on_cell(stacker, coords, tile, EFFECT_FULL);
}

static bool stack_block(Stacker *stacker, const Placement *placement) {
  const uint32_t *type = placement->cell_types;
  CellRect rect = placement->cells;
  for (Coords coords = {rect.top, 0}; coords.row < rect.top + rect.rows; coords.row++)
    for (coords.col = rect.left; coords.col < rect.left + rect.cols; coords.col++, type++)
      if (!call_work(stacker->call, 1) ||
          (*type != 0 && !stack_thing(stacker, placement, *type - 1, coords)))
        return false;
  return true;
}

/* Objects that cover several cells. */

static bool is_door(const Tile *tile) { return tile->needs.count > 0 || tile->takes.count > 0; }

/* Returns what an object does to the other cells that it covers. Those of a door are walls, so that
** a wide door is opened once and cannot be bypassed. */
static CellEffect effect_on_covered_cells(const Stacker *stacker, const Tile *tile) {
  if (is_door(tile)) return EFFECT_WALL;
  if (tile->hp == WALL || tile->role == IS_GOAL) return EFFECT_FULL;
  bool has_toll = tile->toll > 0 || (stacker->is_terrain && tile->hp < 0);
  return has_toll || bars_covered_cells(tile) ? EFFECT_LASTING : EFFECT_NONE;
}

/* Applies an effect to the cells that an object covers, except the one that it stands in. */
static bool cover_cells(Stacker *stacker, const Placement *placement, CellEffect effect) {
  CellRect rect = placement->cover;
  Coords own = {placement->cells.top, placement->cells.left};
  for (Coords coords = {rect.top, 0}; rect.cols > 0 && coords.row < rect.top + rect.rows;
       coords.row++)
    for (coords.col = rect.left; coords.col < rect.left + rect.cols; coords.col++)
      if (!same_coords(coords, own) &&
          !push_on_cell(stacker, coords, stacker->file->types[placement->type].tile, effect))
        return false;
  return true;
}

static CellEffect cover_effect(const Stacker *stacker, const Placement *placement) {
  const Tile *tile = placement->cell_types ? NULL : stacker->file->types[placement->type].tile;
  return tile ? effect_on_covered_cells(stacker, tile) : EFFECT_NONE;
}

/* Checks the total area before any is covered, so that the work is bounded. */
static bool charge_covered_cells(Stacker *stacker, const Placement *placement) {
  if (!placement->problem && cover_effect(stacker, placement) != EFFECT_NONE)
    stacker->stacks->covered += placement->cover.rows * placement->cover.cols;
  return stacker->stacks->covered <= MAX_CELLS ||
         call_fail(stacker->call,
                   "the objects together cover more than the limit of %lld cells: paint large "
                   "areas as tiles",
                   MAX_CELLS);
}

/* The whole level. */

/* LDtk piles tiles in one cell of a layer for their looks, so of those with the same key in
** `tiles`, only the topmost acts. This packs the cell, 10 bits of layer and 21 bits of key. */
static i64 pile_key(const Stacker *stacker, const Placement *placement) {
  i64 layer = stacker->layer - stacker->file->layers;
  const Tile *tile = stacker->file->types[placement->type].tile;
  return pair_key(placement->cells.top * stacker->layer->grid.cols + placement->cells.left,
                  layer << 21 | (tile ? tile->number + 1 : 0));
}

static bool note_topmost_of_pile(Stacker *stacker, const Placement *placement) {
  return !placement->may_be_piled ||
         number_map_set(stacker->call, &stacker->topmost, pile_key(stacker, placement),
                        placement - stacker->file->placements);
}

/* Pushes a block, or an object with all that it covers. A door's walls are left to
** wall_door_cover(). */
static bool stack_placement(Stacker *stacker, const Placement *placement) {
  if (placement->cell_types) return stack_block(stacker, placement);
  if (placement->may_be_piled && number_map_get(&stacker->topmost, pile_key(stacker, placement)) !=
                                     placement - stacker->file->placements)
    return true;
  CellEffect effect = cover_effect(stacker, placement);
  return stack_thing(stacker, placement, placement->type,
                     (Coords){placement->cells.top, placement->cells.left}) &&
         (effect >= EFFECT_WALL || cover_cells(stacker, placement, effect));
}

/* These walls are pushed last, since anything above them would open a way past the door. */
static bool wall_door_cover(Stacker *stacker, const Placement *placement) {
  return cover_effect(stacker, placement) != EFFECT_WALL ||
         cover_cells(stacker, placement, EFFECT_WALL);
}

/* Calls `visit` for each placement, in drawing order from the bottom layer up. */
static bool visit_placements(Stacker *stacker, bool (*visit)(Stacker *, const Placement *)) {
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

/* Aligns the layers again, to the lowest tile layer with a tile that is not ignored. A backdrop
** often has an offset of its own, and must not move the rest unless it is played. */
static bool align_to_played_tiles(const Stacker *stacker) {
  EditorFile *file = stacker->file;
  for (i64 i = 0; i < file->count.layers && call_work(stacker->call, 1); i++) {
    IndexRange types = file->layers[i].types;
    for (i64 j = 0;
         file->layers[i].content == HOLDS_TILES && j < types.count && call_work(stacker->call, 1);
         j++) {
      const Tile *tile = file->types[types.first + j].tile;
      if (!tile || !tile->is_ignored) return align_layers(stacker->call, file, i);
    }
  }
  return !stacker->call->fault;
}

/* Takes the stacker by value, so that each floor starts afresh. A level in which nothing is played
** gets the grid that most of its layers have. */
static bool stack_floor(Stacker stacker, Grid *floor) {
  ASSERT(stacker.file->count.levels == 1);
  if (!align_to_played_tiles(&stacker) || !visit_placements(&stacker, charge_covered_cells) ||
      !visit_placements(&stacker, note_topmost_of_pile) ||
      !visit_placements(&stacker, stack_placement) || !visit_placements(&stacker, wall_door_cover))
    return false;
  EditorLayer bare = {.grid = stacker.file->levels->grid};
  stacker.layer = &bare;
  if (bare.grid.rows == 0) return call_fail(stacker.call, "the level has no layers");
  if (!stacker.cells && !adopt_layer_grid(&stacker)) return false;
  *floor =
      grid_over(stacker.cells, STACK_BYTES, stacker.first->grid.rows, stacker.first->grid.cols);
  return true;
}

bool stack_things(Call *call, const Rules *rules, Layout *layout, Grid *grids) {
  Stacks stacks = {.at = NULL};
  Stacker stacker = {.call = call,
                     .tile_table = rules->details->tile_table,
                     .is_terrain = rules->terrain,
                     .stacks = &stacks,
                     .last_key = -1};
  FloorTiles tiles = {.table = stacker.tile_table};
  if (!match_things(call, stacker.tile_table, layout)) return false;
  for (i64 i = 0; i < layout->floor_count; i++) {
    if (!go_to_floor(call, i, &tiles) || (tiles.has_changed && !add_empty_stack(&stacker, &tiles)))
      return false;
    stacker.floor = i;
    stacker.file = layout->floors[i].file;
    if (stacker.file && !stack_floor(stacker, &grids[i]))
      return layout->floor_count > 1 && call_fail_within(call, "floor %lld", i);
  }
  layout->stacks = stacks.at;
  layout->stack_count = stacks.count;
  return true;
}
