/* Names a wall to open, in a level that has no way to a goal. */
#ifndef DUNGEON_ANALYSIS_WALL_H
#define DUNGEON_ANALYSIS_WALL_H

#include "game/step.h"

/* The first wall whose removal would make a way, or NO_CELL. One that makes a way for
** the game's own moves comes first. */
INTERNAL bool find_parting_wall(Call *call, const Game *game, Cell *wall);

#endif
