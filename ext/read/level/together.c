/* What several tiles do when they stand in one cell. */
#include "read/level/together.h"
#include "game/health.h"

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

bool act_together(Call *call, bool is_terrain, const Tile *tile, Stack *stack, i64 *amounts) {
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
