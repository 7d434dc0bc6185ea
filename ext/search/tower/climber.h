/* The hero part of the way through a tower: what he has, and what he has cleared. */
#ifndef DUNGEON_SEARCH_TOWER_CLIMBER_H
#define DUNGEON_SEARCH_TOWER_CLIMBER_H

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
} Climber;

INTERNAL bool climber_create(const Tower *tower, Budget *budget, Climber *climber);

/* Puts him before the start, with nothing cleared. */
INTERNAL void climber_begin(Climber *climber, i64 hp, i64 max_hp);

/* The bytes from `inventory` on that tell all but his health; the open nodes follow from them. */
HOT i64 climber_bytes(const Tower *tower) { return 8 * (tower->name_count + 1 + tower->words); }
INTERNAL void climber_load(Climber *climber, i64 hp, const void *bytes);
INTERNAL void climber_copy(Climber *climber, const Climber *model);

/* The node is open, and lets him in. */
INTERNAL void climber_enter(Climber *climber, Node node);

/* Once he could drink all that is left, the cap is no more than a number. */
HOT bool is_welcome_to(const Climber *climber, Node node) {
  return has_trait(climber->tower, node, TRAIT_WELCOME) &&
         (climber->tower->graph.values[node] <= 0 ||
          climber->hp + climber->healing_left <= climber->max_hp);
}

/* Whether rule 1 takes a node at once, if it is open and he holds so much. */
HOT bool is_free_for(const Climber *climber, Node node, const i64 *inventory) {
  const Tower *tower = climber->tower;
  return is_welcome_to(climber, node) && tile_admits(tower->tiles[node], inventory) &&
         node_value(tower, node, inventory) >= 0;
}
INTERNAL void climber_take_free(Climber *climber);

/* Rule 4: marks as cleared what can no longer do him any good. That spoils the open nodes. */
INTERNAL void climber_write_off(Climber *climber);

#endif
