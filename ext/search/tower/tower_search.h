/* Free movement in a tower: the best play that the budget finds, and a proven bound. */
#ifndef DUNGEON_SEARCH_TOWER_TOWER_SEARCH_H
#define DUNGEON_SEARCH_TOWER_TOWER_SEARCH_H

#include "game/solution.h"
#include "search/plain/query.h"
#include "search/tower/tower.h"

/* As search_graph(), for a tower that has been surveyed. The question needs no graph. */
INTERNAL bool search_tower(Tower *tower, const Query *question, Outcome *outcome, Order *order);

#endif
