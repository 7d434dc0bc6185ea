/* Floods a grid breadth first, in a byte a cell and room for the edge of the flood. */
#ifndef DUNGEON_ANALYSIS_FLOOD_H
#define DUNGEON_ANALYSIS_FLOOD_H

#include "game/step.h"

typedef enum { FROM_START = 1, FROM_GOAL = 2 } FloodSource;

/* Only walls stop it, and the cells that an earlier flood has marked. */
typedef struct {
  const Game *game;
  FloodSource source;
  bool is_free;   /* else it keeps to the moves right and down, or from a goal to their opposites */
  u8 *marks;      /* of each cell: 0 until it is reached, and then the source */
  int32_t *ranks; /* if not NULL, receives the turn in which each cell is reached, from 1 */
  int32_t count;  /* of the cells so far */
} Flood;

INTERNAL bool run_flood(Call *call, Flood *flood);

/* Whether it would have entered a cell, if that were open. */
INTERNAL bool would_flood(const Flood *flood, Cell cell);

#endif
