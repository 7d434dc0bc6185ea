/* A search state in a tower: the hero's health and inventory, and the nodes that are cleared. */
#ifndef DUNGEON_SEARCH_TOWER_STATE_H
#define DUNGEON_SEARCH_TOWER_STATE_H

#include "base/heap.h"
#include "search/tower/tower.h"

typedef struct {
  const Tower *tower;
  Budget *budget;
  i64 max_hp;
  i64 hp;
  i64 healing_left; /* in the potions that are not cleared */
  /* These four are adjacent in memory. */
  i64 *inventory; /* with the counts of purchases */
  i64 *position;  /* the node on which the hero stands, if that matters; else the start */
  u64 *cleared;
  u64 *open;     /* the nodes that are not cleared, but next to one that is */
  Order entered; /* the nodes entered since this was last emptied */
  Node *queue;   /* working memory */
  u64 *reached;
  u64 *zone; /* as of the last call to state_find_zone() */
} TowerState;

INTERNAL bool state_create(const Tower *tower, Budget *budget, TowerState *state);

/* Puts the hero before the start, with nothing cleared. */
INTERNAL void state_begin(TowerState *state, i64 hp, i64 max_hp);

/* The size of the bytes from `inventory` on, which identify a state apart from its health. The open
** nodes follow from them. */
HOT i64 state_key_bytes(const Tower *tower) {
  return 8 * (inventory_slots(tower) + 1 + tower->words);
}
INTERNAL void state_load(TowerState *state, i64 hp, const void *bytes);
INTERNAL void state_copy(TowerState *state, const TowerState *model);

/* Whether a node admits the hero, or he can make a purchase once he is on its shop. */
HOT bool state_allows(const TowerState *state, Node node) {
  const Tower *tower = state->tower;
  if (!is_purchase(&tower->graph, node)) return tile_admits(tower->tiles[node], state->inventory);
  return has_node(state->cleared, site_of(tower, node)) &&
         affordable_purchase(tower, node, state->inventory);
}

/* Enters an open node, or makes a purchase, which the state must allow. Returns its effect on
** health. */
INTERNAL i64 state_enter(TowerState *state, Node node);

/* The same for a purchase that is in stock, whether or not the hero can pay. */
INTERNAL i64 state_buy(TowerState *state, Node purchase);

/* The cap cannot waste healing if all remaining potions fit under it. */
HOT bool is_safe_for(const TowerState *state, Node node) {
  return has_trait(state->tower, node, TRAIT_SAFE) &&
         (state->tower->graph.values[node] <= 0 || state->max_hp == NO_CAP ||
          SHORTCUT("safe potions under a cap", state->hp + state->healing_left <= state->max_hp));
}

/* Whether rule 1 takes an open node at once, from a hero with this inventory. */
HOT bool is_free_for(const TowerState *state, Node node, const i64 *inventory) {
  const Tower *tower = state->tower;
  return is_safe_for(state, node) && tile_admits(tower->tiles[node], inventory) &&
         node_value(tower, node, inventory) >= 0;
}
/* Applies rule 1, and with one-way steps settles the zone. */
INTERNAL void state_take_free(TowerState *state);

/* Applies rule 4, which leaves the set of open nodes invalid. */
INTERNAL void state_close_dead_ends(TowerState *state);

/* purchases.c */

/* Applies rule 7 to a purchase, which at present is this tile, and lies beyond so much toll. */
INTERNAL bool is_useless_purchase(const TowerState *state, Node purchase, const Tile *tile,
                                  i64 toll);

/* With one-way steps, these two need the zone. With tolls, no shop has a twin. */
HOT bool is_at_hand(const TowerState *state, const TowerShop *shop) {
  return has_node(has_zones(state->tower) ? state->zone : state->cleared, shop->node);
}
/* Applies rule 9 to a shop and its twins. Returns NULL if none is at hand and in stock. */
INTERNAL const TowerShop *cheapest_twin(const TowerState *state, const TowerShop *shop);

/* What rule 8 can buy from a state. */
typedef struct {
  i64 step; /* the health of one purchase */
  i64 left; /* of all that are left, whatever they cost; 0 if the rule does not apply */
} Credit;

INTERNAL Credit credit_of(const TowerState *state);
/* Whether a purchase is left to that rule, in its shop or in a twin. */
INTERNAL bool is_credit(const Tower *tower, Credit credit, Node purchase);
/* Buys at least so much health, and returns whether the hero could. */
INTERNAL bool draw_on_credit(TowerState *state, i64 lack);
/* Buys as much as leaves the goal open. `scratch` has room for an inventory. */
INTERNAL void use_up_credit(TowerState *state, Node goal, i64 *scratch);

/* one_way.c */

/* Finds the nodes that the hero can get to, or with `back_lengths` could have come from. */
INTERNAL void flood_from_hero(const TowerState *state, const i64 *lengths, const u64 *within,
                              u64 *set);
INTERNAL void state_find_zone(const TowerState *state);
/* These three need the zone. The last leaves the set of open nodes invalid. */
INTERNAL bool is_next_to_zone(const TowerState *state, Node node);
INTERNAL bool is_round_trip(const TowerState *state, Node node);
INTERNAL void state_settle_zone(TowerState *state);
INTERNAL void close_dead_ends_of_zone(TowerState *state);

/* shortest_paths.c. If the hero's position matters, each move needs a path from there, and pays its
** tolls. */

typedef struct {
  i64 *distances; /* to each node, or NO_DISTANCE */
  Heap heap;
} ShortestPaths;

INTERNAL bool shortest_paths_create(Call *call, const Tower *tower, ShortestPaths *paths);

/* Computes the least tolls from the hero's position, over cleared nodes, to one open node, or with
** NO_NODE to each. Returns false if the search must stop. */
INTERNAL bool shortest_paths_from(ShortestPaths *paths, const TowerState *state, Node target);

/* Computes what the bounds need. A node's entry cost is its shortest edge, which any play that
** enters it has paid. Its goal distance is what a path from it to a goal costs beyond the entry
** costs. */
INTERNAL bool measure_tolls(Call *call, Tower *tower);

#endif
