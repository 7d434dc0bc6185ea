/* With tolls, the hero's position matters, and each move pays the tolls of a path between two
** nodes. */
#ifndef DUNGEON_SEARCH_TOWER_TOLLS_H
#define DUNGEON_SEARCH_TOWER_TOLLS_H

#include "base/heap.h"
#include "search/tower/state.h"

#define NO_DISTANCE INT64_MAX

typedef struct {
  i64 *distances; /* to each node */
  Heap heap;
} TollPaths;

INTERNAL bool toll_paths_create(Call *call, const Tower *tower, TollPaths *paths);

/* Computes the least tolls from the hero's position, over cleared nodes, to each open node. Returns
** false if the search must stop. */
INTERNAL bool toll_paths_from(TollPaths *paths, const TowerState *state);

/* Computes what the bounds need. A node's entry cost is its shortest edge, which any play that
** enters it has paid. Its goal distance is what a path from it to a goal costs beyond the entry
** costs. */
INTERNAL bool measure_tolls(Call *call, Tower *tower);

#endif
