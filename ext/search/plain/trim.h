/* Drops from a winning order the nodes that the hero can do without. */
#ifndef DUNGEON_SEARCH_PLAIN_TRIM_H
#define DUNGEON_SEARCH_PLAIN_TRIM_H

#include "search/plain/query.h"

/* The order has to win the probe, and still does afterwards. It has room for every node, and
** loses its regions too. */
INTERNAL bool trim_order(const Query *query, Order *order);

#endif
