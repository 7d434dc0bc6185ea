/* Free movement in a tower. */
#ifndef DUNGEON_FREE_TOWER_H
#define DUNGEON_FREE_TOWER_H

#include "solve/solution.h"

INTERNAL bool solve_tower(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
