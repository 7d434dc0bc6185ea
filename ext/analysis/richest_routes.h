/* Bounds on the least health of the right/down routes through each cell, from one pass. */
#ifndef DUNGEON_ANALYSIS_RICHEST_ROUTES_H
#define DUNGEON_ANALYSIS_RICHEST_ROUTES_H

#include "dp/dp.h"

/* The least health is at least `bound` and at most `best`. Either may be NO_VALUE. */
typedef struct {
  i64 bound, best;
} NeedRange;

static inline i64 steps_from_start(const Rules *rules, Coords place) {
  return place.row - rules->start.row + place.col - rules->start.col;
}

/* Narrows `results`, which has the level's least health for each cell, to that without the cell's
** harm. The cells for which the pass does not settle that are listed instead. */
INTERNAL bool bound_without_harm(Call *call, const DpTable *table, i64 *results, Cell *unsettled,
                                 i64 *count);

typedef struct {
  NeedRange if_empty, if_wall;
} StepRanges;

/* Returns the ranges for the cell of each step of a winning route, or NULL on a fault. */
INTERNAL StepRanges *bound_along_route(Call *call, const Game *game, Span moves);

#endif
