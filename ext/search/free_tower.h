/* Free movement where it matters what the hero holds, or where he stands. */
#ifndef DUNGEON_SEARCH_FREE_TOWER_H
#define DUNGEON_SEARCH_FREE_TOWER_H

#include "game/solution.h"

/* Both are as solve_plain(). The first takes no tolls, and the second needs a way to a goal. */
INTERNAL bool solve_tower(Call *call, const Game *game, bool wants_route, Solution *solution);
INTERNAL bool solve_tolls(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
