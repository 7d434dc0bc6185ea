/*
** The gems that the forecast follows, and the ranks that they give. A gem is a node that adds to a
** stat, and a rank is the stats that some set of the followed gems adds up to. The hero is taken
** to have all other gems from the start.
*/
#ifndef DUNGEON_SEARCH_TOWER_GEMS_H
#define DUNGEON_SEARCH_TOWER_GEMS_H

#include "search/tower/tower.h"

/* The forecast has an entry for each set of gems and each rank. Each gem adds a rank, so the
** entries reach their limit before the gems do. */
#define MOST_FORECAST_ENTRIES (8LL << 20)
enum { MOST_GEMS = 20, NO_RANK = -1 };
typedef uint32_t GemSet;

typedef struct {
  i64 at[STAT_COUNT];
} Stats;

typedef struct {
  int count;
  bool are_all; /* no gem is left out */
  Node nodes[MOST_GEMS];
  GemSet above[MOST_GEMS]; /* the gems that every way to each passes */
  GemSet *beneath;         /* of each node: the gems that it is or dominates */
  int32_t *ranks;          /* of each set; NO_RANK for one that no play can have */
  i64 rank_count;
  i64 *values; /* for each rank, what each node does to health at best */
} Gems;

/* Follows the weightiest gems, as many as keep the forecast's tables to about `room` entries.
** That is at most MOST_FORECAST_ENTRIES. False means stop: see budget_spend(). */
INTERNAL bool gems_choose(const Tower *tower, Budget *budget, i64 room, Gems *gems);

#endif
