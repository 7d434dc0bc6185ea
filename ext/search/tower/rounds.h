/* Closes in on the best play in one model of health, by passes of a beam. */
#ifndef DUNGEON_SEARCH_TOWER_ROUNDS_H
#define DUNGEON_SEARCH_TOWER_ROUNDS_H

#include "search/tower/ascent.h"

/* False only on a fault. */
INTERNAL bool run_beam(const Tower *tower, Budget *budget, Ascent *ascent);

#endif
