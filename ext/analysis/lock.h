/* Names a door that stays shut, in a tower that no health wins. */
#ifndef DUNGEON_ANALYSIS_LOCK_H
#define DUNGEON_ANALYSIS_LOCK_H

#include "game/step.h"

/* The cell is NO_CELL if the work runs out first. `lack` is what it asks for in vain. */
INTERNAL bool find_shut_cell(Call *call, const Game *game, Cell *cell, Amount *lack);

#endif
