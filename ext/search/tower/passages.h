/*
** What a node with several ways in costs to reach. The dominator tree hangs it from where those
** ways part, and leaves them out.
*/
#ifndef DUNGEON_SEARCH_TOWER_PASSAGES_H
#define DUNGEON_SEARCH_TOWER_PASSAGES_H

#include "base/heap.h"
#include "search/tower/tower.h"

enum { NO_PASSAGE = -1 };

/* A junction is a node that is not barren, or that dominates one. The others form passages: each
** is a connected set of them, between junctions. */
typedef struct {
  const Tower *tower;
  int32_t *passages; /* of each node; NO_PASSAGE for a junction */
  int32_t *shares;   /* of each passage: how many junctions it can serve at once */
  int32_t count;
  Order remote; /* the junctions that only passages lead to */
  /* Room to work in. */
  i64 *stamps, stamp;
  Heap heap;
} Passages;

INTERNAL bool passages_find(const Tower *tower, Budget *budget, Passages *passages);

/* The least share of the passages to a remote junction that a play pays. No cost is negative. */
INTERNAL i64 passage_charge(Passages *passages, Budget *budget, const i64 *costs, Node junction);

/* Whether a node is the first of a way from a junction back to the start. */
HOT bool leads_into(const Tower *tower, Node node, Node junction) {
  return tower->dominators[node] != junction && !has_trait(tower, node, TRAIT_GOAL);
}

#endif
