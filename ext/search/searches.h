/* Picks the searches that a game needs. docs/tower-search.md lists them. */
#ifndef DUNGEON_SEARCH_SEARCHES_H
#define DUNGEON_SEARCH_SEARCHES_H

#include "game/solution.h"

/* Improves on a solution that has a bound and is not settled. The start is no goal. */
INTERNAL bool run_searches(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
