/* A game with tolls as a Tower, and the walk through its nodes. */
#ifndef DUNGEON_SEARCH_TOLL_GRAPH_H
#define DUNGEON_SEARCH_TOLL_GRAPH_H

#include "search/tower_graph.h"

/* Its nodes are the start, the goals and the cells that act once. An edge is the cheapest way
** between two that passes no third. If the budget runs out, the graph has no nodes. */
INTERNAL bool build_toll_tower(const Game *game, Budget *budget, GameTower *result);

/* Joins such cells, from the start to a goal, by the cheapest ways. `moves->at` is NULL if the walk
** is past the budget. */
INTERNAL bool join_stops(Call *call, const Game *game, Cells stops, Span *moves);

#endif
