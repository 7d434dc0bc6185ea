/* A game as a Tower, and a play in that as cells. */
#ifndef DUNGEON_SEARCH_TOWER_GRAPH_H
#define DUNGEON_SEARCH_TOWER_GRAPH_H

#include "search/graph.h"
#include "search/tower/tower.h"
#include "search/walk.h"

typedef struct {
  GameGraph plan;
  Tower tower; /* the goal of its graph is NO_NODE if no walk reaches one */
} GameTower;

/* Gives a tower what the hero holds, and no graph yet. */
INTERNAL bool begin_tower(Call *call, const Game *game, Tower *tower);

/* Its regions are rooms: all the ground and gifts that rule 1 would take together. */
INTERNAL bool build_tower(Call *call, const Game *game, GameTower *result);

/* The cells that act in the nodes of a play, in an order in which he can reach them. */
INTERNAL bool tower_stops(Call *call, const Game *game, const GameGraph *plan, Order play,
                          Cells *stops);

#endif
