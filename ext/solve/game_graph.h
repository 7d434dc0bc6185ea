/* The part of a game that the hero can reach, as a graph for the search. */
#ifndef DUNGEON_GAME_GRAPH_H
#define DUNGEON_GAME_GRAPH_H

#include "base/game.h"
#include "search/graph.h"

#define GRAPH_MAX_CELLS 4000000LL

typedef struct {
  Graph graph; /* its goal is NO_NODE if no walk reaches it */
  Cell *cells; /* a cell of each node */
} GameGraph;

/* The start is not the goal, and the grid is within GRAPH_MAX_CELLS. */
INTERNAL bool build_graph(Call *call, const Game *game, GameGraph *result);

#endif
