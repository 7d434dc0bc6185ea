/* The part of a game that the hero can reach, as a graph for a search. */
#ifndef DUNGEON_SEARCH_GAME_GRAPH_H
#define DUNGEON_SEARCH_GAME_GRAPH_H

#include "game/step.h"
#include "search/graph.h"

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
