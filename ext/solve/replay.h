/* Plays the moves of the rule `route`. */
#ifndef DUNGEON_REPLAY_H
#define DUNGEON_REPLAY_H

#include "solve/solve.h"

INTERNAL bool replay_health(Call *call, const Game *game, i64 *hp);
/* Plays from route->hp. */
INTERNAL bool replay_route(Call *call, const Game *game, Route *route);

#endif
