/* A breadth-first flood fill, which takes one byte for each cell. It ignores health and locks. */
#ifndef DUNGEON_ANALYSIS_FLOOD_H
#define DUNGEON_ANALYSIS_FLOOD_H

#include "base/hash.h"
#include "game/step.h"

/* From the goals, a flood follows the hero's moves backwards. */
typedef enum { FROM_START = 1, FROM_GOAL = 2 } FloodSource;

typedef enum {
  FLOOD_RIGHT_DOWN,
  FLOOD_FREELY,   /* only from the start */
  FLOOD_BOTH_WAYS /* as if every one-way cell and link could be passed in either direction */
} FloodMoves;

/* A flood is stopped by walls, thin ones too, and by the cells that an earlier one has marked. */
typedef struct {
  const Game *game;
  FloodSource source;
  FloodMoves moves;
  u8 *marks;            /* for each cell, 0 until it is reached, and then the source */
  int32_t *visit_order; /* if not NULL, receives the turn in which each cell is reached, from 1 */
  /* The rest starts zeroed. */
  int32_t count;          /* of the cells so far */
  NumberMap last_link_to; /* a cell -> the last link that leads to it */
  int32_t *earlier_links; /* for each link, the one before it that leads to the same cell */
} Flood;

INTERNAL bool run_flood(Call *call, Flood *flood);

/* Whether a flood would have entered a wall, if that were open. */
INTERNAL bool would_flood(const Flood *flood, Cell wall);

#endif
