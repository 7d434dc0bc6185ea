/*
** A level as the search sees it. Walking over empty and cleared ground costs nothing, so a play
** is an order in which to clear nodes, each beside one that is cleared already.
*/
#ifndef DUNGEON_SEARCH_GRAPH_H
#define DUNGEON_SEARCH_GRAPH_H

#include "base/call.h"
#include "game/health.h"
#include "game/step.h"

/* A monster (a negative value), a potion (a positive one), a whole region of empty ground, or the
** goal, whatever its value. No two regions are neighbours. A tower makes nodes of its tiles
*instead,
** and may have several goals: see tower.h. */
typedef int32_t Node;
enum { NO_NODE = -1, START_NODE = 0 };

/* The start is not the goal, and a way that does not pass the goal leads from it to every node. */
typedef struct {
  Node count, goal;
  i64 *values;
  int32_t *first_edges; /* where each node's neighbours begin in `edges`, and where the last end */
  Node *edges;
} Graph;

typedef struct {
  const Node *at, *end;
} Neighbours;

HOT Neighbours neighbours_of(const Graph *graph, Node node) {
  return (Neighbours){graph->edges + graph->first_edges[node],
                      graph->edges + graph->first_edges[node + 1]};
}

HOT i64 degree_of(const Graph *graph, Node node) {
  return graph->first_edges[node + 1] - graph->first_edges[node];
}

HOT bool is_region(const Graph *graph, Node node) {
  return graph->values[node] == 0 && node != graph->goal;
}
HOT bool is_potion(const Graph *graph, Node node) {
  return graph->values[node] > 0 && node != graph->goal;
}
HOT i64 node_harm(const Graph *graph, Node node) { return greatest(0, -graph->values[node]); }

/* The nodes that a play clears, from the start to the goal. */
typedef struct {
  Node *nodes;
  i64 count;
} Order;

static inline Order alloc_order(Call *call, const Graph *graph) {
  return (Order){.nodes = arena_alloc(call, graph->count, sizeof(Node))};
}

/* Plays an order into a fresh tally, and says whether it wins. */
static inline bool order_wins(const Graph *graph, Order order, Tally *tally) {
  for (i64 i = 0; i < order.count; i++)
    if (!tally_step(tally, graph->values[order.nodes[i]])) return false;
  return tally_finish(tally) && order.nodes[order.count - 1] == graph->goal;
}

/* The part of a game that the hero can reach, as a graph for a search. */

#define GRAPH_MAX_CELLS 4000000LL

typedef struct {
  /* For a tower, the cells that join into regions, a bit for each. Every goal is then a node of
  ** its own. Without it, regions are empty ground, and the goals of one value make the one goal. */
  const u8 *ground;
  i64 goal_value;

  Graph graph;   /* its goal is NO_NODE if no walk reaches one */
  Cell *cells;   /* a cell of each node */
  Node *nodes;   /* of each cell, or NO_NODE; kept only for a tower */
  Cell *members; /* the cells of each node in turn; likewise */
  i64 member_count;
} GameGraph;

/* The caller sets the first two fields. The start is no goal, and the grid is within
** GRAPH_MAX_CELLS. */
INTERNAL bool build_graph(Call *call, const Game *game, GameGraph *plan);

#endif
