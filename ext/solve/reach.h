/* Where walls let a hero go under free movement, whatever his health and his keys. */
#ifndef DUNGEON_REACH_H
#define DUNGEON_REACH_H

#include "base/game.h"

/* Where there is no way: the first wall whose removal would make one, or NO_CELL. One that makes
** a way for the game's own moves comes first. */
INTERNAL bool find_parting_wall(Call *call, const Game *game, Cell *wall);

#endif
