/* The questions about a game. NO_VALUE means that there is no route. */
#ifndef DUNGEON_SEARCH_SOLVE_H
#define DUNGEON_SEARCH_SOLVE_H

#include "game/solution.h"

/* What is known for an aim, by the given route if there is one. A budget that runs out is no
** fault. If the route is not wanted, it may be left out. */
INTERNAL_HOT bool solve_game(Call *call, const Game *game, Objective objective, bool wants_route,
                             Solution *solution);

/* The aim of dungeon_solve. */
static inline Objective objective_of(const Game *game) {
  return game->rules.hp == NO_VALUE ? LEAST_HEALTH : MOST_LEFT;
}

/* The views below give an exact answer, or fail. */

/* The least starting health that wins. */
INTERNAL bool least_health(Call *call, const Game *game, i64 *hp);

/* The first route found that wins from the rules' `hp`, or else from the least health. */
INTERNAL bool find_route(Call *call, const Game *game, Route *route);

/* The route of dungeon_solve. From the rules' `hp` any win will do, if the best is not known. */
INTERNAL bool find_best_route(Call *call, const Game *game, Route *route);

/* The DP table. */
typedef struct {
  const Game *game;
  Route route;
  i64 *needs, *haves; /* raw sweeps; see cell_need() and cell_have() */
} DpTable;
INTERNAL bool dp_table(Call *call, const Game *game, DpTable *report);
/* The same in two steps, with no route. The second can be repeated for other starting health. */
INTERNAL bool dp_table_needs(Call *call, const Game *game, DpTable *report);
INTERNAL bool dp_table_haves(Call *call, DpTable *report, i64 hp);
INTERNAL i64 cell_need(const DpTable *report, Coords place);
INTERNAL i64 cell_have(const DpTable *report, Coords place);
INTERNAL i64 need_on_leaving(const DpTable *report, Coords place);
/* The least value of a cell with which a route through it wins from that health, or NO_VALUE. */
INTERNAL i64 least_passing_value(const DpTable *report, Coords place);

/* The trade-offs between health needed and the sum of cells, both rising. */
typedef struct {
  i64 need, total;
} Tradeoff;
INTERNAL bool find_frontier(Call *call, const Game *game, Tradeoff **tradeoffs, i64 *count);

#endif
