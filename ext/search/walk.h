/* Turns a winning order of stops into moves with no aimless step. */
#ifndef DUNGEON_SEARCH_WALK_H
#define DUNGEON_SEARCH_WALK_H

#include "game/solution.h"
#include "search/plain/query.h"

#define WALK_MAX_MOVES 16000000LL

typedef struct {
  Cell *at;
  i64 count, capacity;
} Cells;

/* The stops win the probe, and but for the ends, each acts once. The walk through them becomes the
** solution's route, unless it is past the budget. It may do better than they did. */
INTERNAL bool walk_stops(const Game *game, const Query *query, Cells stops, Solution *solution);

#endif
