/* Free movement: runs the strategies that apply to a level. */
#ifndef DUNGEON_SEARCH_STRATEGIES_H
#define DUNGEON_SEARCH_STRATEGIES_H

#include "game/solution.h"

/* Fills in a solution that has been begun. The start must not be a goal. */
INTERNAL bool run_strategies(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
