/*
** A tower as its search sees it: a graph whose nodes are tiles, and what each node's traits let
** the search assume. docs/tower-search.md argues the rules that rest on them.
*/
#ifndef DUNGEON_SEARCH_TOWER_TOWER_H
#define DUNGEON_SEARCH_TOWER_TOWER_H

#include "game/step.h"
#include "search/budget.h"
#include "search/graph.h"

enum {
  TRAIT_GOAL = 1,
  TRAIT_NO_REWARD = 2,  /* it does the hero no good, but for leading on */
  TRAIT_DEFERRABLE = 4, /* barren, and never dearer or harder to enter for being put off */
  TRAIT_SAFE =
      8 /* it takes nothing, and but for a cap, its gifts are never the worse for coming early */
};

/* How a search treats health. Each of the first two wins wherever the next does. The last drinks
** whatever does not spill, which finds good plays soon, and proves nothing. */
typedef enum { HEALTH_IGNORED, HEALTH_UNCAPPED, HEALTH_CAPPED, HEALTH_GREEDY } HealthModel;

typedef struct {
  /* The caller sets these, and marks the goals in `traits`. Each node but the start has a
  ** neighbour with a lower number that is no goal. */
  Graph graph;
  const Tile **tiles; /* of each node, but for its hp, which is in the graph */
  u8 *traits;
  i64 name_count;
  const i64 *first, *most; /* what he starts with, and what he could hold at most */
  bool defence_can_hurt;
  /* Where ground takes a toll, it makes no nodes. Otherwise these are NULL. */
  const i64 *lengths; /* of each edge: the tolls between its ends */
  const i64 *tolls;   /* of each node, when he comes back to it */

  HealthModel model;
  Node *dominators; /* of each node, the nearest that all ways to it pass; it has a lower number */
  bool *is_spent;   /* of each name: some node takes it */
  bool *is_useful;  /* some node takes it, needs it, or is fought with it */
  u64 *rewards;     /* the nodes that are not barren */
  u64 *milestones;  /* every move clears one of these */
  i64 *best_values; /* of each node: what it does to health at best */
  i64 *entry_costs, *goal_distances; /* with tolls; see trips.h */
  i64 healing;                       /* in all its potions */
  i64 words;                         /* in a set of nodes */
} Tower;

/* Fills in the rest, once; and sets the traits for a model, as often as it changes. */
INTERNAL bool tower_analyse(Call *call, Tower *tower);
INTERNAL bool tower_set_model(Call *call, Tower *tower, HealthModel model);

/* Whether more defence, within what he can have, could make a fight dearer. */
INTERNAL bool defence_hurts_in(const Monster *monster, const i64 *first, const i64 *most);

/* The least that a fight costs a hero with no more than these stats, and so the most that a node
** does for his health. More of them is never worse. A monster that he cannot pierce counts as one
** that he just can. */
INTERNAL i64 min_damage(const Tower *tower, const Monster *monster, const i64 *stats);
INTERNAL i64 max_value(const Tower *tower, Node node, const i64 *stats);

HOT bool has_trait(const Tower *tower, Node node, int trait) { return tower->traits[node] & trait; }

static inline bool counts_tolls(const Tower *tower) {
  return tower->lengths && tower->model != HEALTH_IGNORED;
}

HOT i64 healing_of(const Tower *tower, Node node) {
  return has_trait(tower, node, TRAIT_GOAL) ? 0 : greatest(0, tower->graph.values[node]);
}

/* What a node does to health, if it lets him in. */
HOT i64 node_value(const Tower *tower, Node node, const i64 *inventory) {
  if (tower->model == HEALTH_IGNORED) return 0;
  return tower->graph.values[node] - fight_damage(&tower->tiles[node]->monster, inventory);
}

/* Sets of nodes. */
HOT bool has_node(const u64 *set, Node node) { return set[node >> 6] >> (node & 63) & 1; }
HOT void put_node(u64 *set, Node node) { set[node >> 6] |= 1ULL << (node & 63); }
HOT void drop_node(u64 *set, Node node) { set[node >> 6] &= ~(1ULL << (node & 63)); }

/* Takes the first node out of word number `word` of a set. */
HOT Node take_node(u64 *bits, i64 word) {
  Node node = (Node)(64 * word + lowest_bit(*bits));
  *bits &= *bits - 1;
  return node;
}

#endif
