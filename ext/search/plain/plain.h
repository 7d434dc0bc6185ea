/* The strategies for plain levels, whose cells only harm or heal, and only once. */
#ifndef DUNGEON_SEARCH_PLAIN_PLAIN_H
#define DUNGEON_SEARCH_PLAIN_PLAIN_H

#include "search/problem.h"

/* Regions of empty ground, monsters, potions, and the goal. */
INTERNAL const Contraction *plain_graph(void);

/* Each answers decision queries: see galloping.c. They return false only on a fault. */
INTERNAL bool plain_steiner(Problem *problem, Budget *budget);
INTERNAL bool plain_best_first(Problem *problem, Budget *budget);
INTERNAL bool plain_bisection(Problem *problem, Budget *budget);

#endif
