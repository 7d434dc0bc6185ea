/*
** Decision queries without a cap, on levels with few potions and any number of monsters. Three
** files work together:
**
**     steiner_tables.c   the least harm that joins each node to each set of terminals
**     potion_orders.c    enumerates orders of the potions, pruned by those tables
**     steiner_labels.c   decides whether one order of potions can be survived
*/
#ifndef DUNGEON_SEARCH_PLAIN_STEINER_H
#define DUNGEON_SEARCH_PLAIN_STEINER_H

#include "search/budget.h"
#include "search/graph.h"
#include "search/plain/query.h"

/* The terminals are the potions, then the goal, then the start. A set has a bit for each. */
enum { MAX_TERMINALS = 16 };
typedef uint32_t Terminals;

typedef struct {
  const Graph *graph;
  int potions;
  Node terminals[MAX_TERMINALS];
  i64 *harms;    /* once it is open, a table over all nodes for each set */
  u8 *tabulated; /* a bit for each set */
} Steiner;

/* Finds the terminals. Returns the work that all tables would take, or INT64_MAX if they would not
** fit in memory. */
INTERNAL i64 steiner_plan(const Graph *graph, i64 effort, Steiner *steiner);
INTERNAL bool steiner_open(Call *call, Steiner *steiner);

/* Computes the missing tables for a set and its subsets. Returns false if the search must stop. */
INTERNAL bool steiner_tabulate(Steiner *steiner, Budget *budget, Terminals terminals);

static inline Terminals start_terminal(const Steiner *steiner) { return 2U << steiner->potions; }

/* The harm that a node adds to a tree. The start and the goal are in every play, and are counted
** separately. */
HOT i64 tree_harm(const Graph *graph, Node node) {
  return node == START_NODE || node == graph->goal ? 0 : node_harm(graph, node);
}

/* Returns the harm of the minimum Steiner tree of the terminals and the node, without the node's
** own. The node must not be the goal, and the set must be tabulated. */
HOT i64 steiner_harm(const Steiner *steiner, Terminals set, Node node) {
  ASSERT(bit_is_set(steiner->tabulated, set));
  return steiner->harms[(i64)set * steiner->graph->count + node];
}

/* Potions in the order of drinking, and last the goal. */
typedef struct {
  int count;
  int stops[MAX_TERMINALS];        /* terminals, by number */
  Terminals so_far[MAX_TERMINALS]; /* the set of stops up to and including each */
  i64 harm_limits[MAX_TERMINALS];  /* the most harm that can be survived on the way to those */
} PotionOrder;

/* Looks for a tree that reaches each stop within its limit. It makes `result` a win, using the
** memory of its order, or else records a gap. Returns false if the search must stop. */
INTERNAL bool find_tree(const Query *query, const Steiner *steiner, const PotionOrder *potions,
                        QueryResult *result);

/* `buffer` must hold every node, and receives the order of a win. Returns false only on a fault. */
INTERNAL bool steiner_query(Steiner *steiner, const Query *query, Order buffer,
                            QueryResult *result);

#endif
