/* Turns a winning order into moves with no aimless step. */
#ifndef DUNGEON_WALK_H
#define DUNGEON_WALK_H

#include "search/probe.h"
#include "solve/game_graph.h"

#define WALK_MAX_MOVES 16000000LL

/* The order wins the probe and has no regions but the start; `cells` has the cell of each node.
** The moves win the probe too. If they are past the budget, `moves` stays as it is. */
INTERNAL bool walk_order(const Grid *grid, const Cell *cells, const Probe *probe, Order order,
                         Span *moves);

#endif
