/* Levels with tolls, where it matters where the hero stands, because every step may cost health. */
#ifndef DUNGEON_SEARCH_TERRAIN_TERRAIN_H
#define DUNGEON_SEARCH_TERRAIN_TERRAIN_H

#include "search/tower/tower.h"

/* The start, the goals and the cells that act once, joined by their cheapest paths. */
INTERNAL const Contraction *toll_graph(void);

/* Joins stops by the cheapest paths. `moves->at` is NULL if the walk is past its budget. */
INTERNAL bool join_stops(Call *call, const Game *game, Cells stops, Span *moves);
/* Keeps the stops of a walk that was made without regard to tolls, and joins them again. */
INTERNAL bool reroute_for_tolls(Call *call, const Game *game, Span *moves);

/* The start counts as a charger. */
enum { MAX_CHARGERS = 64 };

/* The strategies for a level on which only potions act. They return false only on a fault. */
INTERNAL bool ng_routes(Problem *problem, Budget *budget);
INTERNAL bool elementary_routes(Problem *problem, Budget *budget);

#endif
