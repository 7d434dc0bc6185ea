/* The questions about a game. NO_VALUE means that there is no route. */
#ifndef DUNGEON_SEARCH_SOLVE_H
#define DUNGEON_SEARCH_SOLVE_H

#include "dp/dp.h"

/* What is known for an aim, by the given route if there is one. A budget that runs out is no
** fault. If the route is not wanted, it may be left out. */
INTERNAL_HOT bool solve_game(Call *call, const Game *game, Objective objective, bool wants_route,
                             Solution *solution);

/* The views below give an exact answer, or fail. */

/* The least starting health that wins. */
INTERNAL bool least_health(Call *call, const Game *game, i64 *hp);

/* The first route found that wins from the rules' `hp`, or else from the least health. */
INTERNAL bool find_route(Call *call, const Game *game, Route *route);

/* The route of dungeon_solve. From the rules' `hp` any win will do, if the best is not known. */
INTERNAL bool find_best_route(Call *call, const Game *game, Route *route);

#endif
