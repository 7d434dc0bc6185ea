/* Where walls let a hero go under free movement, whatever his health and his keys. */
#ifndef DUNGEON_REACH_H
#define DUNGEON_REACH_H

#include "base/game.h"

/* A way from the start to a goal in the fewest moves. `moves->at` is NULL if there is none. */
INTERNAL bool find_shortest_way(Call *call, const Game *game, Span *moves);

/* Where there is no way: the first wall whose removal would make one, or NO_CELL. One that makes
** a way for the game's own moves comes first. */
INTERNAL bool find_parting_wall(Call *call, const Game *game, Cell *wall);

#endif
