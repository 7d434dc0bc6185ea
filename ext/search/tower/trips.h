/* Where ground takes a toll, the hero's place matters, and each move is a trip with a fare. */
#ifndef DUNGEON_SEARCH_TOWER_TRIPS_H
#define DUNGEON_SEARCH_TOWER_TRIPS_H

#include "base/heap.h"
#include "search/tower/climber.h"

#define NO_FARE INT64_MAX

typedef struct {
  i64 *fares; /* of each node */
  Heap heap;
} Trips;

INTERNAL bool trips_create(Call *call, const Tower *tower, Trips *trips);

/* The least tolls from a climber's place, over cleared nodes, to the edge of each open one. False
** means stop: see budget_spend(). */
INTERNAL bool trips_from(Trips *trips, const Climber *climber);

/* Gives a tower what bounds need. A node's approach is its shortest edge, which any play that
** enters it has paid. What the way from it to a goal costs beyond the approaches is `homeward`. */
INTERNAL bool measure_tolls(Call *call, Tower *tower);

#endif
