/* Which nodes every way to another has to pass. */
#ifndef DUNGEON_SEARCH_TOWER_DOMINATORS_H
#define DUNGEON_SEARCH_TOWER_DOMINATORS_H

#include "search/tower/tower.h"

INTERNAL bool find_dominators(Call *call, Tower *tower);

#endif
