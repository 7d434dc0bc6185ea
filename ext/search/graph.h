/*
** A level as the searches see it. Walking over empty or cleared ground costs nothing, so all that
** matters about a play is the order in which it *clears* nodes by entering them. Each must be
** *open*, that is, next to a node that is already cleared.
*/
#ifndef DUNGEON_SEARCH_GRAPH_H
#define DUNGEON_SEARCH_GRAPH_H

#include "base/call.h"
#include "game/health.h"
#include "game/step.h"

/* In a plain level, a node is a monster (a negative value), a potion (a positive value), a whole
** region of empty ground, or the goal. No two regions are adjacent. For towers, see
** tower/tower.h. */
typedef int32_t Node;
enum { NO_NODE = -1, START_NODE = 0 };

/* A graph in compressed sparse rows. It is undirected, unless the level has one-way steps. The
** start is not the goal, and every node can be reached from the start without passing a goal. */
typedef struct {
  Node count, goal;
  i64 *values;
  int32_t *first_edges; /* where each node's neighbours begin in `edges`, and then the end */
  Node *edges;
  i64 purchases;    /* the most that a play can make; see tower/shops.c */
  bool has_regions; /* every node of value 0 but the goal is empty ground, as in a plain level */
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

/* The nodes that a play clears, from the start to the goal. Numbers past the graph's stand for
** purchases, which may be repeated. */
typedef struct {
  Node *nodes;
  i64 count;
} Order;

static inline Order alloc_order(Call *call, const Graph *graph) {
  return (Order){.nodes = arena_alloc(call, graph->count + graph->purchases, sizeof(Node))};
}

HOT bool is_purchase(const Graph *graph, Node node) { return node >= graph->count; }

#define MAX_GRAPH_CELLS 4000000LL

typedef struct {
  /* For a tower, a bit for each cell that can be part of a region. Every goal is then a node of its
  ** own. If it is NULL, regions are empty ground, and the goals of `goal_value` form one node. */
  const u8 *ground;
  i64 goal_value;
  bool is_one_way; /* if so, a region is a strongly connected component of `ground` */

  Graph graph;   /* its goal is NO_NODE if none can be reached */
  Cell *cells;   /* one cell of each node */
  Node *nodes;   /* the node of each cell, or NO_NODE; kept only for a tower */
  Cell *members; /* the cells of each node in turn; kept only for a tower */
  i64 member_count;
} GameGraph;

/* A trigger is not the node of its cells: see tower/triggers.c. This returns the one that is. */
HOT Node node_of_same_cells(const GameGraph *map, Node node) {
  return map->nodes[map->cells[node]];
}

/* Contracts the cells that the hero can reach. The caller sets the first three fields. The start
** must not be a goal, and the grid must be within MAX_GRAPH_CELLS. */
INTERNAL bool build_graph(Call *call, const Game *game, GameGraph *map);

/* Returns for each cell of `ground` a number that only its strongly connected component has, and 0
** for any other cell; or NULL on a fault. */
INTERNAL int32_t *find_components(Call *call, const Game *game, const u8 *ground);

#endif
