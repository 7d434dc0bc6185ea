/* The local search, as a row of the table of strategies. */
#ifndef DUNGEON_SEARCH_LOCAL_ANNEALING_H
#define DUNGEON_SEARCH_LOCAL_ANNEALING_H

#include "search/problem.h"

/* Improves the best play on a graph of rooms or of tolls. Returns false only on a fault. */
INTERNAL bool anneal(Problem *problem, Budget *budget);

#endif
