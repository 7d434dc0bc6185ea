/* Free movement on a level whose cells only harm or heal, and only once. */
#ifndef DUNGEON_SEARCH_FREE_PLAIN_H
#define DUNGEON_SEARCH_FREE_PLAIN_H

#include "game/solution.h"

/* Like the other searches, it improves on a solution that has a bound and is not settled. */
INTERNAL bool solve_plain(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
