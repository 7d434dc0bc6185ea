/* How much health can at best still be gained on the way to the goal. */
#ifndef DUNGEON_SEARCH_PLAIN_DUAL_ASCENT_H
#define DUNGEON_SEARCH_PLAIN_DUAL_ASCENT_H

#include "base/heap.h"
#include "search/budget.h"
#include "search/graph.h"

/* For one position. Any play on from it gains at most `gain` at any moment, and if it fights
** monster m, at most `gain - path_cost - unpaid[m]` by the time that it enters the goal. */
typedef struct {
  const Graph *graph;
  i64 gain, path_cost;
  i64 *unpaid;
  i64 largest_potion; /* of those that are left */
  Node gate;          /* the open node at which the goal's way begins */
  Node *next_on_path; /* that way: the node after each */
  /* Room to work in. */
  i64 *distances;
  Node *touched;
  Heap heap;
} DualAscent;

INTERNAL bool dual_ascent_create(Call *call, const Graph *graph, DualAscent *bound);

/* `open` holds the nodes that are cleared or beside one that is. A rough bound takes every potion
** to be free, so that the goal's way is the one with the least harm. */
INTERNAL bool dual_ascent_run(DualAscent *bound, Budget *budget, const u8 *cleared, const u8 *open,
                              bool is_rough);

/* Appends the goal's way to an order that has cleared what the bound was computed for. */
INTERNAL void append_goal_path(const DualAscent *bound, Order *order);

#endif
