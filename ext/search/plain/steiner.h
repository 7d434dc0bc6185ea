/* For a level with few potions: the least harm that joins each node to each set of terminals. */
#ifndef DUNGEON_SEARCH_PLAIN_STEINER_H
#define DUNGEON_SEARCH_PLAIN_STEINER_H

#include "search/budget.h"
#include "search/graph.h"
#include "search/plain/query.h"

/* The terminals are the potions, then the goal, then the start. A set has a bit for each. */
enum { MOST_TERMINALS = 16 };
typedef uint32_t Terminals;

typedef struct {
  const Graph *graph;
  int potions;
  Node terminals[MOST_TERMINALS];
  i64 *harms;    /* while it is open, a table of all nodes for each set */
  u8 *tabulated; /* a bit for each set */
} Steiner;

/* Finds the terminals, and returns the work that all tables would take, or INT64_MAX if they
** would not fit their memory. */
INTERNAL i64 steiner_plan(const Graph *graph, i64 effort, Steiner *steiner);
INTERNAL bool steiner_open(Call *call, Steiner *steiner);
INTERNAL void steiner_close(Call *call, Steiner *steiner);

/* Makes the tables that are missing for a set and its subsets. False means stop. */
INTERNAL bool steiner_tabulate(Steiner *steiner, Budget *budget, Terminals terminals);

static inline Terminals start_terminal(const Steiner *steiner) { return 2U << steiner->potions; }

/* What a node adds to a tree. The start and the goal are in every play, and accounted apart. */
HOT i64 tree_harm(const Graph *graph, Node node) {
  return node == START_NODE || node == graph->goal ? 0 : node_harm(graph, node);
}

/* The harm of the least tree that holds the terminals and the node, without the node's own. The
** node is not the goal, and the set is tabulated. */
HOT i64 steiner_harm(const Steiner *steiner, Terminals set, Node node) {
  ASSERT(bit_is_set(steiner->tabulated, set));
  return steiner->harms[(i64)set * steiner->graph->count + node];
}

/* Finds a tree that serves the stops of an itinerary, each within its allowance of harm. */

/* Potions in the order of drinking, and last the goal. */
typedef struct {
  int count;
  int stops[MOST_TERMINALS];        /* terminals, by number */
  Terminals so_far[MOST_TERMINALS]; /* the stops up to and with each */
  i64 harm_limits[MOST_TERMINALS];  /* the most harm that he survives on the way to those */
} PotionOrder;

/* Changes `result` to a win, with its order in the room that that has, or notes a shortfall.
** False means stop: see budget_spend(). */
INTERNAL bool find_tree(const Query *query, const Steiner *steiner, const PotionOrder *potions,
                        QueryResult *result);

/* Answers a probe with no cap, on a level with few potions, however many monsters it has. */

/* `room` holds every node, and receives the order of a win. False only on a fault. */
INTERNAL bool steiner_query(Steiner *steiner, const Query *query, Order room, QueryResult *result);

#endif
