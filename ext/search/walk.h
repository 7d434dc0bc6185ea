/* Turns the stops of a play into moves, or replays them as they are. The game must have no
** tolls. */
#ifndef DUNGEON_SEARCH_WALK_H
#define DUNGEON_SEARCH_WALK_H

#include "search/problem.h"

#define MAX_WALK_MOVES 16000000LL

/* The work allowed for finding a walk. A low effort does not cost a win its route. */
static inline i64 walk_work(const Rules *rules) {
  return fixed_limit(rules->effort, work_for(greatest(rules->effort, USUAL_EFFORT)));
}

/* Finds moves that visit the stops, and that win when played into `target`, a tally at its start.
** It may drop and reorder stops, so long as the moves still win. `moves->at` is NULL if the walk is
** past its budget. */
INTERNAL bool find_walk(Call *call, const Game *game, Tally target, Cells *stops, Span *moves);
/* As offer_moves(), for a play that is known only by its stops. The solution gets no route. The
** game must have no one-way steps and no shops. */
INTERNAL bool offer_stops(Call *call, const Game *game, Cells stops, Solution *solution);

/* reroute.c. A potion or pickup that no path leads to is left out, and `moves->at` is NULL if that
** holds for the goal. This one allows tolls. */
INTERNAL bool reroute_for_one_way(Call *call, const Game *game, Span *moves);

#endif
