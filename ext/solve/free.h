/* Free movement: a game goes to the search as a graph, and comes back as moves. */
#ifndef DUNGEON_FREE_H
#define DUNGEON_FREE_H

#include "solve/solve.h"

INTERNAL bool free_health(Call *call, const Game *game, i64 *hp);
/* Finds the moves for route->hp, if there are any that win. */
INTERNAL bool free_route(Call *call, const Game *game, Route *route);

#endif
