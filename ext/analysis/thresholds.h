/* A cell's *threshold* is its least hp with which a given starting health wins. This finds it under
** free movement. */
#ifndef DUNGEON_ANALYSIS_THRESHOLDS_H
#define DUNGEON_ANALYSIS_THRESHOLDS_H

#include "analysis/what_if.h"

/* These two lie beyond every value. */
#define ANY_VALUE_WINS (-INT64_MAX)
#define NO_VALUE_WINS INT64_MAX

typedef struct {
  WhatIf what_if;
  i64 farthest;      /* beyond this distance from 0, a cell's hp makes no further difference */
  bool may_overflow; /* that value could overflow, so no threshold can be searched for */
  i64 hp;
  bool wins;   /* whether `hp` wins the unchanged level */
  i64 *losing; /* for each cell, a change to its hp with which `hp` is known to lose */
} Thresholds;

/* Whether a point of starting health makes up for any point that a cell gives less. */
static inline bool is_health_additive(const Game *game) {
  return game->rules.max_hp == NO_CAP && !game->rules.terrain;
}

/* Decides whether `hp` wins a game, and if `route` is not NULL, gives the winning route. */
INTERNAL bool try_health(Call *call, const Game *game, i64 hp, Verdict *verdict, Route *route);

/* Sets only `farthest` and `may_overflow`. */
INTERNAL bool thresholds_measure(Call *call, const Game *game, Thresholds *thresholds);
/* Goes on from there, once the caller has set `hp` and `wins`. The route is that win, if known. */
INTERNAL bool thresholds_begin(Call *call, const Game *game, const Route *route,
                               Thresholds *thresholds);

/* The threshold is NO_VALUE if a search runs out. */
INTERNAL bool find_threshold(Thresholds *thresholds, Cell cell, i64 *threshold);

#endif
