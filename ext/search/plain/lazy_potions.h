/* Makes a play that wins under a cap from one that wins without. */
#ifndef DUNGEON_SEARCH_PLAIN_LAZY_POTIONS_H
#define DUNGEON_SEARCH_PLAIN_LAZY_POTIONS_H

#include "search/plain/query.h"

/* Leaves in `play`, which has room for every node, an order that may or may not win the probe,
** and may end before the goal. False only on a fault. */
INTERNAL bool drink_lazily(const Query *query, Order plan, Order *play);

#endif
