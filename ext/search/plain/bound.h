/* How much health can at best still be gained on the way to the goal. */
#ifndef DUNGEON_SEARCH_PLAIN_BOUND_H
#define DUNGEON_SEARCH_PLAIN_BOUND_H

#include "base/heap.h"
#include "search/budget.h"
#include "search/graph.h"

/* For one position. Any play on from it gains at most `gain` at any moment, and if it fights
** monster m, at most `gain - way_cost - unpaid[m]` by the time that it enters the goal. */
typedef struct {
  const Graph *graph;
  i64 gain, way_cost;
  i64 *unpaid;
  i64 largest_potion; /* of those that are left */
  Node gate;          /* the open node at which the goal's way begins */
  Node *onwards;      /* that way: the node after each */
  /* Room to work in. */
  i64 *distances;
  Node *touched;
  Heap heap;
} Bound;

INTERNAL bool bound_create(Call *call, const Graph *graph, Bound *bound);

/* `open` holds the nodes that are cleared or beside one that is. A rough bound takes every potion
** to be free, so that the goal's way is the one with the least harm. */
INTERNAL bool bound_compute(Bound *bound, Budget *budget, const u8 *cleared, const u8 *open,
                            bool is_rough);

/* Appends the goal's way to an order that has cleared what the bound was computed for. */
INTERNAL void bound_append_way(const Bound *bound, Order *order);

#endif
