/* Free movement on a level whose cells only harm or heal, and only once. */
#ifndef DUNGEON_FREE_PLAIN_H
#define DUNGEON_FREE_PLAIN_H

#include "solve/solution.h"

/* Like the other searches, it improves on a solution that has a bound and is not settled. */
INTERNAL bool solve_plain(Call *call, const Game *game, bool wants_route, Solution *solution);

#endif
