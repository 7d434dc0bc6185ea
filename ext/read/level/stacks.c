/*
** Combines the things in a cell of an editor's level into one tile.
**
** The things are pushed on their cells from the bottom layer up. A wall hides all that is below it,
** and anything above a wall replaces it, as a bridge over water does. Other things add their
** effects:
**
**     Ground {hp: 0}, Lava {toll: 2}, Orc {hp: -8}   ->   {hp: -8, toll: 2}
**
** A cell holds the index of its stack. The stack that results from pushing a tile on another stack
** is computed once and memoised, so a thing costs one lookup however high the stack is.
*/
#include "read/level/stacks.h"
#include "base/host.h"

#define MAX_STACKS 1000000 /* counted together with the amounts that they hold */

/* What a tile does. */

/* Under the rule `terrain`, harm is a toll. */
static bool tile_acts_once(const Stacks *stacks, const Tile *tile) {
  return tile->hp != WALL && (tile->hp > 0 || (tile->hp < 0 && !stacks->is_terrain) ||
                              tile->monster.hp > 0 || tile_size(tile) > 0 || tile->shop);
}

bool does_nothing(const Tile *tile) {
  return tile->hp == 0 && tile->toll == 0 && tile->role == IS_GROUND && tile->monster.hp == 0 &&
         tile_size(tile) == 0 && !tile_is_one_way(tile) && !tile->shop;
}

static bool is_in_own_cell_alone(const Tile *tile) {
  return tile->role == IS_START || tile_has_link(tile);
}

/* The `enter` and `leave` of a link stay with it, or the other cells of a trapdoor would be
** pits. */
static Tile tile_for_covered_cell(Tile tile) {
  if (tile_has_link(&tile)) tile.barred_in = tile.barred_out = 0;
  if (is_in_own_cell_alone(&tile)) tile.role = IS_GROUND;
  tile.to = NULL;
  return tile;
}

const Tile *tile_of_large_object(Stacks *stacks, const Tile *tile) {
  if (!tile_acts_once(stacks, tile) && tile->role != IS_GOAL) return tile;
  Tile *own = arena_alloc(stacks->call, 1, sizeof *own);
  if (!own) return NULL;
  *own = *tile;
  own->large_thing = (int32_t)++stacks->large_thing_count;
  own->is_shared = tile_acts_once(stacks, tile);
  return own;
}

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
  if (tile->large_thing > 0 && !sum->is_shared) sum->large_thing = tile->large_thing;
  sum->is_shared |= tile->is_shared;
  sum->barred_in |= tile->barred_in;
  sum->barred_out |= tile->barred_out;
  combine_health(is_terrain, tile, stack);
  if (tile_size(sum) > 0) *amounts += tile_size(sum) + tile_size(tile);
  return combine_amounts(call, tile->needs, KEEP_GREATER_AMOUNT, &sum->needs, stack) &&
         combine_amounts(call, tile->takes, ADD_AMOUNTS, &sum->takes, stack) &&
         combine_amounts(call, tile->gives, ADD_AMOUNTS, &sum->gives, stack);
}

/* The hero could not be told which of the two has acted in this cell. */
static bool refuse_sharing(Call *call, Span key, Stack *stack) {
  enum { SIZE = 2 * sizeof(Quoted) + 128 };
  char *problem = arena_alloc(call, SIZE, 1);
  if (problem)
    format_text(problem, SIZE,
                "stands in a cell where both %s and %s act once, and one of them covers other "
                "cells too: move one, or make it smaller",
                quoted(stack->once_key).text, quoted(key).text);
  stack->problem = problem;
  return problem;
}

/* Pushing a tile. */

static bool add_stack(Stacks *stacks, Stack stack) {
  if (stacks->count + stacks->amounts >= MAX_STACKS)
    return call_fail(stacks->call, "the level is past the limit of %d different stacks of things",
                     MAX_STACKS);
  stacks->at =
      arena_grow(stacks->call, stacks->at, &stacks->capacity, stacks->count + 1, sizeof stack);
  if (!stacks->at) return false;
  stacks->at[stacks->count++] = stack;
  return true;
}

bool add_empty_stack(Stacks *stacks, const FloorTiles *tiles) {
  const Tile *tile = empty_cell_tile(stacks->call, tiles);
  stacks->empty = stacks->count;
  Stack stack = {.key = span_of(""), .below = -1, .top = tile ? (int32_t)tile->number : -1};
  if (!tile)
    stack.problem = "is not in tiles: that is the tile of a cell that holds nothing, such as "
                    "\"\":0 or \"\":null";
  else if (tile->source)
    stack.problem = HAS_NO_FIELDS;
  else
    stack.tile = *tile;
  return add_stack(stacks, stack);
}

bool add_named_stack(Stacks *stacks, Span name) {
  return add_stack(stacks, (Stack){.key = name, .below = -1, .top = -1});
}

/* Whether a thing leaves a cell that it covers as it is. It does so with a wall, unless it is a
** door. An empty cell that is a wall also gives way to ground, which is how rooms are drawn as
** objects. */
static bool spares_covered_cell(const Stacks *stacks, Push push, const Tile *cover) {
  const bool is_empty = push.below == stacks->empty;
  const bool is_ground = !tile_acts_once(stacks, cover) && !is_in_own_cell_alone(push.tile);
  if (stacks->at[push.below].tile.hp == WALL)
    return cover->hp != WALL && !cover->is_door && !(is_empty && is_ground);
  return does_nothing(cover) && !(is_empty && is_ground);
}

static bool make_stack(Stacks *stacks, Push push, i64 *result) {
  const Tile tile = push.is_own_cell ? *push.tile : tile_for_covered_cell(*push.tile);
  const Span key = legend_key(&stacks->tile_table->legend, tile.number);
  const bool is_once = tile_acts_once(stacks, &tile);
  *result =
      !push.is_own_cell && spares_covered_cell(stacks, push, &tile) ? push.below : stacks->count;
  if (*result == push.below) return true;
  Stack stack = {.tile = tile, .below = -1};
  if (push.below != stacks->empty && tile.hp != WALL && stacks->at[push.below].tile.hp != WALL) {
    stack = stacks->at[push.below];
    stack.below = (int32_t)push.below;
    if (!combine_tiles(stacks->call, stacks->is_terrain, &tile, &stack, &stacks->amounts) ||
        (is_once && stack.once_key.at && stack.tile.is_shared &&
         !refuse_sharing(stacks->call, key, &stack)))
      return false;
  }
  stack.key = key;
  if (is_once) stack.once_key = key;
  stack.top = push.is_own_cell ? (int32_t)tile.number : -1;
  return add_stack(stacks, stack);
}

static bool find_transition(Stacks *stacks, Push push, i64 *result) {
  Call *call = stacks->call;
  const i64 address = (i64)(intptr_t)push.tile;
  if (number_map_get(&stacks->tile_ids, address) == NOT_MAPPED &&
      !number_map_set(call, &stacks->tile_ids, address, stacks->tile_ids.index.count))
    return false;
  const i64 key =
      pair_key(push.below, 2 * number_map_get(&stacks->tile_ids, address) + push.is_own_cell);
  *result = number_map_get(&stacks->transitions, key);
  return *result != NOT_MAPPED || (make_stack(stacks, push, result) &&
                                   number_map_set(call, &stacks->transitions, key, *result));
}

bool push_tile(Stacks *stacks, Push push, i64 *stack) {
  const Push last = stacks->last_push;
  if ((push.below != last.below || push.tile != last.tile ||
       push.is_own_cell != last.is_own_cell) &&
      !find_transition(stacks, push, &stacks->last_stack))
    return false;
  stacks->last_push = push;
  *stack = stacks->last_stack;
  return true;
}
