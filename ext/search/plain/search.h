/* Free movement on a graph: the best play that the budget finds, and a proven bound. */
#ifndef DUNGEON_SEARCH_PLAIN_SEARCH_H
#define DUNGEON_SEARCH_PLAIN_SEARCH_H

#include "game/solution.h"
#include "search/plain/query.h"

/* Improves on `outcome`, which holds what is known already. `question` has the rules' hp, if the
** aim needs one, and their limits. `order` receives the play behind `best`, and stays empty if
** that is no better than before. False only on a fault. */
INTERNAL bool search_graph(const Query *question, Outcome *outcome, Order *order);

#endif
