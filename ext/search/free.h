/* The solver for free movement. */
#ifndef DUNGEON_SEARCH_FREE_H
#define DUNGEON_SEARCH_FREE_H

#include "game/solution.h"

INTERNAL bool solve_freely(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
