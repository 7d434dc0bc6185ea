/* Makes a play that wins under a cap from one that wins without. */
#ifndef DUNGEON_SEARCH_PLAIN_DRINK_H
#define DUNGEON_SEARCH_PLAIN_DRINK_H

#include "search/probe.h"

/* Leaves in `play`, which has room for every node, an order that may or may not win the probe,
** and may end before the goal. False only on a fault. */
INTERNAL bool drink_lazily(const Probe *probe, Order plan, Order *play);

#endif
