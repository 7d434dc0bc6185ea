/* A heuristic that turns a play that wins without the cap into one that may win with it. */
#ifndef DUNGEON_SEARCH_PLAIN_LAZY_POTIONS_H
#define DUNGEON_SEARCH_PLAIN_LAZY_POTIONS_H

#include "search/plain/query.h"

/* `play` must have room for every node. It receives an order that may or may not win the query, and
** may end before the goal. Returns false only on a fault. */
INTERNAL bool drink_lazily(const Query *query, Order plan, Order *play);

#endif
