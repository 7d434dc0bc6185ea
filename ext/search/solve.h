/* Solves a game under any rules. A result of NO_VALUE means that no route wins. */
#ifndef DUNGEON_SEARCH_SOLVE_H
#define DUNGEON_SEARCH_SOLVE_H

#include "dp/dp.h"

/* Finds the best play and the best bound that the budget allows. Running out of it is not a fault.
** If the route is not wanted, it may be left out. */
INTERNAL_HOT bool solve_game(Call *call, const Game *game, Objective objective, bool wants_route,
                             Solution *solution);

/* Goes on from a solution with free movement that has been opened, and whose play and bound prune
** the search. `end_hp` must be within the cap. For one of many solves, `usual_work` may be what the
** unchanged level took, and then only the round that suits it is run. Otherwise it is NO_VALUE. */
INTERNAL bool improve_solution(Call *call, const Game *game, bool wants_route, i64 usual_work,
                               Solution *solution);

/* The part of that in strategies.c. The start must not be a goal. */
INTERNAL bool run_strategies(Call *call, const Game *game, bool wants_route, i64 usual_work,
                             Solution *solution);

/* These three fail if the budget runs out before they have the answer that they describe. */

/* dungeon_min_hp: the least starting health that wins. */
INTERNAL bool least_health(Call *call, const Game *game, i64 *hp);
/* dungeon_route and dungeon_path: a route that wins from the rule `hp`, or from the least
** health. */
INTERNAL bool find_route(Call *call, const Game *game, Route *route);
/* dungeon_play: the route of dungeon_solve. With the rule `hp`, the best win found will do. */
INTERNAL bool find_best_route(Call *call, const Game *game, Route *route);

/* Parts of the messages about an unsettled outcome. Use them within one expression. */
typedef struct {
  char text[160];
} Clause;

/* Says what ran out, and what the user can do about it. */
INTERNAL Clause exhausted_clause(const Game *game, const Outcome *outcome);
/* Says what is known, as in "the least health is at least 4 and at most 9". */
INTERNAL Clause bounds_clause(const Game *game, const Outcome *outcome);

#endif
