/* The hero part of the way through a tower: what he has, and what he has cleared. */
#ifndef DUNGEON_SEARCH_TOWER_STATE_H
#define DUNGEON_SEARCH_TOWER_STATE_H

#include "search/tower/tower.h"

typedef struct {
  const Tower *tower;
  Budget *budget;
  i64 max_hp;
  i64 hp;
  i64 healing_left; /* in the potions that are not cleared */
  /* These four lie together in memory. */
  i64 *inventory;
  i64 *place; /* the node on which he stands, if tolls count; else the start */
  u64 *cleared;
  u64 *open;     /* the nodes that are not cleared, but beside one that is */
  Order entered; /* since this was last emptied */
  Node *queue;   /* room to work in */
  u64 *reached;
} TowerState;

INTERNAL bool state_create(const Tower *tower, Budget *budget, TowerState *state);

/* Puts him before the start, with nothing cleared. */
INTERNAL void state_begin(TowerState *state, i64 hp, i64 max_hp);

/* The bytes from `inventory` on that tell all but his health; the open nodes follow from them. */
HOT i64 state_key_bytes(const Tower *tower) { return 8 * (tower->name_count + 1 + tower->words); }
INTERNAL void state_load(TowerState *state, i64 hp, const void *bytes);
INTERNAL void state_copy(TowerState *state, const TowerState *model);

/* The node is open, and lets him in. */
INTERNAL void state_enter(TowerState *state, Node node);

/* Once he could drink all that is left, the cap is no more than a number. */
HOT bool is_safe_for(const TowerState *state, Node node) {
  return has_trait(state->tower, node, TRAIT_SAFE) &&
         (state->tower->graph.values[node] <= 0 ||
          state->hp + state->healing_left <= state->max_hp);
}

/* Whether rule 1 takes a node at once, if it is open and he holds so much. */
HOT bool is_free_for(const TowerState *state, Node node, const i64 *inventory) {
  const Tower *tower = state->tower;
  return is_safe_for(state, node) && tile_admits(tower->tiles[node], inventory) &&
         node_value(tower, node, inventory) >= 0;
}
INTERNAL void state_take_free(TowerState *state);

/* Rule 4: marks as cleared what can no longer do him any good. That spoils the open nodes. */
INTERNAL void state_close_dead_ends(TowerState *state);

#endif
