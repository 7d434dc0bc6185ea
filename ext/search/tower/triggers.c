/*
** Large things in a tower. One that lies in a single node acts once, as any node does. But a wall
** or a one-way cell may cut it into several pieces, and with tolls each of its cells is a node.
**
** Such a thing is rewritten in terms of doors and keys, for which all the rules hold. It gets two
** items of its own, and each of its nodes becomes two, with the same neighbours:
**
**     the *trigger*   does what the thing does, takes the one "fresh" and gives a "spent"
**     the node itself   needs "spent", and costs only its toll
**
** The hero starts with the "fresh", so exactly one of the two admits him at any time, and it does
** what entering the cell would. The start is entered first, so it is only a trigger.
*/
#include "search/tower/tower.h"

enum { FRESH, SPENT, ITEMS_PER_THING };

typedef struct {
  Call *call;
  const Game *game;
  GameGraph *map;
  Tower *tower;
  Tower old;
  i64 *items;     /* for each large thing, its first item; or 0 if it lies in one node */
  Node *triggers; /* of each node, or NO_NODE */
  i64 *most;      /* the tower's new `max_inventory` */
} Rewriter;

/* The search for soft locks takes some things for ground. Those never matter. */
static i64 thing_of_node(const Rewriter *rewriter, Node node) {
  const Cell cell = rewriter->map->cells[node];
  const bool is_ground = rewriter->map->ground && bit_is_set(rewriter->map->ground, cell);
  return is_ground ? 0 : shared_thing_at(rewriter->game->level, cell);
}

/* Numbers the new items and the triggers. */
static bool count_triggers(Rewriter *rewriter) {
  Call *call = rewriter->call;
  Tower *tower = rewriter->tower;
  const i64 count = rewriter->game->level->large_thing_count + 1;
  u8 *is_seen = arena_bitset(call, count);
  rewriter->items = arena_zeroed(call, count, sizeof(i64));
  rewriter->triggers = arena_alloc(call, 2LL * tower->graph.count, sizeof(Node));
  for (Node node = 0; !call->fault && node < rewriter->old.graph.count && call_work(call, 4);
       node++) {
    const i64 thing = thing_of_node(rewriter, node);
    if (thing > 0 && bit_is_set(is_seen, thing) && rewriter->items[thing] == 0) {
      rewriter->items[thing] = tower->name_count;
      tower->name_count += ITEMS_PER_THING;
    }
    bit_set(is_seen, thing);
  }
  for (Node node = 0; !call->fault && node < rewriter->old.graph.count; node++) {
    const bool is_split = node != START_NODE && rewriter->items[thing_of_node(rewriter, node)] > 0;
    rewriter->triggers[rewriter->old.graph.count + node] = NO_NODE;
    rewriter->triggers[node] = is_split ? tower->graph.count++ : NO_NODE;
  }
  return !call->fault;
}

/* Returns a copy of an array with room for `count` items, or NULL for NULL or on a fault. */
static void *widened(Call *call, const void *old, i64 old_count, i64 count, size_t size) {
  void *copy = old ? arena_zeroed(call, count, (i64)size) : NULL;
  return copy ? memcpy(copy, old, (size_t)old_count * size) : NULL;
}

static bool add_trigger_items(Rewriter *rewriter) {
  const Tower *old = &rewriter->old;
  Tower *tower = rewriter->tower;
  i64 *start = widened(rewriter->call, old->start_inventory, old->name_count, tower->name_count,
                       sizeof(i64));
  i64 *most =
      widened(rewriter->call, old->max_inventory, old->name_count, tower->name_count, sizeof(i64));
  if (!start || !most) return false;
  for (i64 item = old->name_count; item < tower->name_count; item += ITEMS_PER_THING)
    start[item + FRESH] = most[item + FRESH] = most[item + SPENT] = 1;
  tower->start_inventory = start;
  tower->max_inventory = rewriter->most = most;
  return true;
}

static Amounts with_one_more(Call *call, Amounts amounts, i64 item) {
  Amount *all = arena_alloc(call, amounts.count + 1, sizeof *all);
  for (i64 i = 0; all && i <= amounts.count; i++)
    all[i] = i < amounts.count ? amounts.at[i] : (Amount){item, 1};
  return (Amounts){all, amounts.count + 1};
}

/* `trigger` is the node itself for the start. */
static bool split_node(const Rewriter *rewriter, Node node, Node trigger, i64 *tolls) {
  Call *call = rewriter->call;
  Tower *tower = rewriter->tower;
  const i64 item = rewriter->items[thing_of_node(rewriter, node)];
  const Cell cell = rewriter->map->cells[trigger] = rewriter->map->cells[node];
  Tile *tiles = arena_alloc(call, 2, sizeof *tiles);
  if (!tiles) return false;
  tiles[FRESH] = *tower->tiles[node];
  tiles[FRESH].takes = with_one_more(call, tiles[FRESH].takes, item + FRESH);
  tiles[FRESH].gives = with_one_more(call, tiles[FRESH].gives, item + SPENT);
  tiles[SPENT] = (Tile){.needs = with_one_more(call, (Amounts){NULL, 0}, item + SPENT),
                        .shop = tiles[FRESH].shop};
  tower->tiles[node] = &tiles[SPENT];
  tower->graph.values[node] = -toll_at(rewriter->game, cell);
  tower->tiles[trigger] = &tiles[FRESH];
  tower->graph.values[trigger] = rewriter->old.graph.values[node];
  tower->traits[trigger] = tower->traits[node];
  if (tolls) tolls[trigger] = tolls[node];
  const Shop *shop = tiles[FRESH].shop; /* limit_purchases() expects each to have been counted */
  for (i64 i = 0; shop && i < shop->most.gives.count; i++)
    rewriter->most[shop->most.gives.at[i].name] += shop->most.gives.at[i].amount * shop->stock;
  return call_work(call, 16 + tile_size(&tiles[FRESH]));
}

static bool add_trigger_nodes(const Rewriter *rewriter) {
  Call *call = rewriter->call;
  Tower *tower = rewriter->tower;
  const Node old_count = rewriter->old.graph.count;
  const Node count = tower->graph.count;
  i64 *tolls = widened(call, tower->tolls, old_count, count, sizeof(i64));
  tower->tolls = tolls;
  tower->graph.values = widened(call, tower->graph.values, old_count, count, sizeof(i64));
  tower->tiles = widened(call, tower->tiles, old_count, count, sizeof(Tile *));
  tower->triggers = rewriter->triggers;
  tower->traits = widened(call, tower->traits, old_count, count, 1);
  rewriter->map->cells = widened(call, rewriter->map->cells, old_count, count, sizeof(Cell));
  for (Node node = 0; !call->fault && node < old_count; node++)
    if (rewriter->items[thing_of_node(rewriter, node)] > 0)
      split_node(rewriter, node, node == START_NODE ? node : rewriter->triggers[node], tolls);
  return !call->fault;
}

/* An edge to a trigger follows the edge to its node, so that the shortest still come first. */
static bool add_trigger_edges(const Rewriter *rewriter) {
  Call *call = rewriter->call;
  const Tower *old = &rewriter->old;
  Tower *tower = rewriter->tower;
  Graph *graph = &tower->graph;
  const i64 most = 4LL * old->graph.first_edges[old->graph.count];
  graph->first_edges = arena_zeroed(call, graph->count + 1, sizeof(int32_t));
  graph->edges = arena_alloc(call, most, sizeof(Node));
  if (old->lengths) tower->lengths = tower->back_lengths = arena_alloc(call, most, sizeof(i64));
  int32_t count = 0;
  for (Node node = 0; !call->fault && node < graph->count; graph->first_edges[++node] = count) {
    const Node from = node_of_same_cells(rewriter->map, node);
    for (i64 edge = old->graph.first_edges[from];
         edge < old->graph.first_edges[from + 1] && call_work(call, 2); edge++) {
      const Node ends[] = {old->graph.edges[edge], rewriter->triggers[old->graph.edges[edge]]};
      for (int i = 0; i < COUNT_OF(ends) && ends[i] != NO_NODE; i++) {
        if (old->lengths) tower->lengths[count] = old->lengths[edge];
        graph->edges[count++] = ends[i];
      }
    }
  }
  return !call->fault;
}

bool add_triggers(Call *call, const Game *game, GameGraph *map, Tower *tower) {
  Rewriter rewriter = {call, game, map, tower, .old = *tower};
  if (!has_shared_things(game)) return true;
  if (!count_triggers(&rewriter)) return false;
  return tower->graph.count == rewriter.old.graph.count ||
         (add_trigger_items(&rewriter) && add_trigger_nodes(&rewriter) &&
          add_trigger_edges(&rewriter));
}
