/* Collects the floors of a level, and lays them in one grid. */
#ifndef DUNGEON_READ_LEVEL_FLOORS_H
#define DUNGEON_READ_LEVEL_FLOORS_H

#include "game/level.h"

/* It starts zeroed. */
typedef struct {
  Floor *floors;
  Grid *grids;
  i64 count, floor_capacity, grid_capacity;
  const Stack *stacks;
  i64 stack_count;
} Floors;

/* `floor` says how the cells are named, and gets its place and size at the finish. */
INTERNAL bool floors_add(Call *call, Floors *floors, Grid names, Floor floor);
INTERNAL bool floors_finish(Call *call, const Floors *floors, Layout *layout);

#endif
