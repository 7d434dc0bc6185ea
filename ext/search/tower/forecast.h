/*
** How much health can at best still be gained in a tower, from any position.
**
** It is the answer to an easier game, played on the dominator tree, in which he cannot die and
** keys are bought and sold. The spine is the nodes on the way to a followed gem or to a goal, and
** all else is a side branch. There he takes the gems in the best order, fighting on the way to
** each with the stats of that time, and leaves all other fights to the end.
*/
#ifndef DUNGEON_SEARCH_TOWER_FORECAST_H
#define DUNGEON_SEARCH_TOWER_FORECAST_H

#include "search/tower/climber.h"
#include "search/tower/gems.h"
#include "search/tower/prices.h"

#define NO_GAIN (-2 * MAX_WALK_SUM) /* below any real one */

typedef struct {
  const Tower *tower;
  Budget *budget;
  Passages passages;
  Prices prices;
  Gems gems;
  Order spine; /* by rising number */
  u64 *on_spine;
  /* For each rank, and in it for each node. */
  i64 *gains;   /* what entering it does: health and the worth of things, less its charge */
  i64 *hanging; /* the most that the side branches right below it give */
  i64 *charges; /* and in each rank for each remote junction */
  /* For each set of gems, and in it for each rank that he may end with: the most that he gains
  ** from the moment when he has cleared just the way to those gems, side branches included. */
  i64 *table;
  /* Room to work in. */
  i64 *worths, *costs;
  struct Subtree *subtrees;
} Forecast;

INTERNAL bool forecast_create(const Tower *tower, Budget *budget, Forecast *forecast);

/* Makes the tables anew with about `room` entries, at prices that it takes about `work` to tune.
** False means stop (see budget_spend()), and leaves it unusable. */
INTERNAL bool forecast_sharpen(Forecast *forecast, i64 room, i64 work);

#endif
