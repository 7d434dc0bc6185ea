/* Under free movement: the least hp of one cell with which some starting health wins. */
#ifndef DUNGEON_ANALYSIS_THRESHOLDS_H
#define DUNGEON_ANALYSIS_THRESHOLDS_H

#include "analysis/draft.h"
#include "search/plain/query.h"

/* Thresholds beyond every value. */
#define ANY_VALUE_WINS (-INT64_MAX)
#define NO_VALUE_WINS INT64_MAX

typedef struct {
  Draft draft;
  i64 farthest;      /* further from 0 than this, a cell's hp makes no more difference */
  bool may_overflow; /* with that, so that nothing can be asked */
} Thresholds;

INTERNAL bool thresholds_begin(Call *call, const Game *game, Thresholds *thresholds);

/* Whether a game is won from `hp`, and if so and `route` is not NULL, by what. */
INTERNAL bool try_health(Call *call, const Game *game, i64 hp, Verdict *verdict, Route *route);

/* The caller knows whether `hp` wins the level as it is. The threshold is NO_VALUE if a search runs
** out. Wins have to be of one `hp`, whose routes narrow the draft. */
INTERNAL bool find_threshold(Thresholds *thresholds, Cell cell, i64 hp, bool wins, i64 *threshold);

#endif
