/* An upper bound on the health that can still be gained on the way to the goal. */
#ifndef DUNGEON_SEARCH_PLAIN_DUAL_ASCENT_H
#define DUNGEON_SEARCH_PLAIN_DUAL_ASCENT_H

#include "base/heap.h"
#include "search/budget.h"
#include "search/graph.h"

/* The bound for one state. Any play from it gains at most `gain` at any moment. If it fights
** monster m, it gains at most `gain - path_cost - unpaid[m]` by the time that it enters the
** goal. */
typedef struct {
  const Graph *graph;
  i64 gain, path_cost;
  i64 *unpaid;
  i64 largest_potion; /* of those that are not cleared */
  Node gate;          /* the open node at which the goal's path begins */
  Node *next_on_path; /* the successor of each node on that path */
  /* Working memory. */
  i64 *distances;
  Node *touched;
  Heap heap;
} DualAscent;

INTERNAL bool dual_ascent_create(Call *call, const Graph *graph, DualAscent *bound);

/* `open` holds the nodes that are cleared or next to a cleared one. The rough bound takes every
** potion to be free, so that the goal's path is the one with the least harm. */
INTERNAL bool dual_ascent_run(DualAscent *bound, Budget *budget, const u8 *cleared, const u8 *open,
                              bool is_rough);

/* Appends the goal's path to an order that leads to the state for which the bound was computed. */
INTERNAL void append_goal_path(const DualAscent *bound, Order *order);

#endif
