/* Which nodes every way to another has to pass. */
#ifndef DUNGEON_DOMINATORS_H
#define DUNGEON_DOMINATORS_H

#include "tower/tower.h"

INTERNAL bool find_dominators(Call *call, Tower *tower);

#endif
