/* Finds the best play on a plain graph by a series of decision queries. */
#ifndef DUNGEON_SEARCH_PLAIN_GALLOPING_H
#define DUNGEON_SEARCH_PLAIN_GALLOPING_H

#include "search/incumbent.h"

/* Gives the incumbent the path of least harm, and the bound that follows from it. */
INTERNAL bool bound_from_start(Call *call, Incumbent *incumbent);

/* Each improves an unsettled incumbent as far as the budget allows, and fails only on a fault. */
INTERNAL bool gallop_with_steiner(Incumbent *incumbent, Budget *budget);
INTERNAL bool gallop_with_best_first(Incumbent *incumbent, Budget *budget);
INTERNAL bool bisect_for_plays(Incumbent *incumbent, Budget *budget);

#endif
