/* Collects the floors of a level, and lays them in one grid. */
#ifndef DUNGEON_FLOORS_H
#define DUNGEON_FLOORS_H

#include "base/level.h"

/* It starts zeroed. */
typedef struct {
  Floor *floors;
  Grid *grids;
  i64 count, floor_capacity, grid_capacity;
} Floors;

/* `floor` says how the cells are named, and gets its place and size here. */
INTERNAL bool floors_add(Call *call, Floors *floors, Grid names, Floor floor);
INTERNAL bool floors_finish(Call *call, const Floors *floors, Layout *layout);

#endif
