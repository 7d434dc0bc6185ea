/* Where ground takes a toll, the hero's place matters, and each move is a trip with a fare. */
#ifndef DUNGEON_SEARCH_TOWER_TOLLS_H
#define DUNGEON_SEARCH_TOWER_TOLLS_H

#include "base/heap.h"
#include "search/tower/state.h"

#define NO_DISTANCE INT64_MAX

typedef struct {
  i64 *distances; /* of each node */
  Heap heap;
} TollPaths;

INTERNAL bool toll_paths_create(Call *call, const Tower *tower, TollPaths *paths);

/* The least tolls from a climber's place, over cleared nodes, to the edge of each open one. False
** means stop: see budget_spend(). */
INTERNAL bool toll_paths_from(TollPaths *paths, const TowerState *state);

/* Gives a tower what bounds need. A node's approach is its shortest edge, which any play that
** enters it has paid. What the way from it to a goal costs beyond the approaches is
*`goal_distances`. */
INTERNAL bool measure_tolls(Call *call, Tower *tower);

#endif
