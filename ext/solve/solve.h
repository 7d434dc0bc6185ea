/* The questions about a game. Each answer is exact; NO_VALUE means that there is no route. */
#ifndef DUNGEON_SOLVE_H
#define DUNGEON_SOLVE_H

#include "base/route.h"

/* The least starting health that wins, by the given route if there is one. */
INTERNAL bool least_health(Call *call, const Game *game, i64 *hp);

/* The route that the hero plays, from the rules' `hp` or else from the least health. */
INTERNAL bool find_route(Call *call, const Game *game, Route *route);

/* The DP table. */
typedef struct {
  const Game *game;
  Route route;
  i64 *needs, *haves; /* raw sweeps; see cell_need() and cell_have() */
} CellReport;
INTERNAL bool report_cells(Call *call, const Game *game, CellReport *report);
INTERNAL i64 cell_need(const CellReport *report, Place place);
INTERNAL i64 cell_have(const CellReport *report, Place place);

/* The trade-offs between health needed and the sum of cells, both rising. */
typedef struct {
  i64 need, total;
} Tradeoff;
INTERNAL bool find_frontier(Call *call, const Game *game, Tradeoff **tradeoffs, i64 *count);

#endif
