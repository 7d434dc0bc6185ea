/* Dynamic programming over routes that go right and down. Start reading at min_hp.c. */
#ifndef DUNGEON_DP_DP_H
#define DUNGEON_DP_DP_H

#include "dp/kernel/kernel.h"
#include "game/solution.h"

/* min_hp.c */

/* Returns the health needed on entering each cell from the top left corner to the goal, row by row,
** or NULL on a fault. */
INTERNAL i64 *need_table(Call *call, const Game *game);
/* Fills in a solution from solution_begin(). The route is left out if it is not wanted. */
INTERNAL_HOT bool solve_right_down(Call *call, const Game *game, bool wants_route,
                                   Solution *solution);

/* route.c */

/* Returns the forward sweep from the start to `corner`. For each cell, it computes the negative of
** the most health with which a hero who starts with `hp` can leave that cell. */
INTERNAL Sweep forward_sweep(const Game *game, i64 hp, Coords corner);
/* Settles the solution with the route that ends with the most health from `hp`, if that wins. */
INTERNAL bool find_healthiest_route(Call *call, const Game *game, i64 hp, Solution *solution);

/* table.c */

typedef struct {
  const Game *game;
  Route route;
  i64 *needs, *haves; /* read them with cell_need() and cell_have() */
} DpTable;

INTERNAL bool dp_table(Call *call, const Game *game, DpTable *table);
/* The same in two steps, without a route. The second can be repeated for another `hp`. */
INTERNAL bool dp_table_needs(Call *call, const Game *game, DpTable *table);
INTERNAL bool dp_table_haves(Call *call, DpTable *table, i64 hp);

/* cell_need() is NO_VALUE if no health wins from the cell, and cell_have() if the hero cannot get
** there alive. So are the next two, if a need or a health that they use is missing. */
INTERNAL i64 cell_need(const DpTable *table, Coords cell);
INTERNAL i64 cell_have(const DpTable *table, Coords cell);
INTERNAL i64 need_on_leaving(const DpTable *table, Coords cell);
/* The least value that a cell can have, so that a route through it still wins from `hp`. */
INTERNAL i64 least_passing_value(const DpTable *table, Coords cell);

/* frontier.c */

typedef struct {
  i64 need, total;
} ParetoPoint;

/* Finds the Pareto front of the health that a route needs and the sum of its cells, both rising. */
INTERNAL bool find_frontier(Call *call, const Game *game, ParetoPoint **points, i64 *count);

#endif
