/* Turns a winning order of stops into moves with no aimless step. */
#ifndef DUNGEON_WALK_H
#define DUNGEON_WALK_H

#include "search/probe.h"
#include "solve/solution.h"

#define WALK_MAX_MOVES 16000000LL

typedef struct {
  Cell *at;
  i64 count, capacity;
} Cells;

/* The probe that the outcome's best play just wins, with a fresh budget for the walk. */
INTERNAL Probe probe_of_best(const Game *game, Probe question, const Outcome *outcome);

/* The stops win that probe, and but for the ends, each acts once. The walk through them becomes the
** solution's route, unless it is past the budget. It may do better than they did. */
INTERNAL bool walk_stops(const Game *game, const Probe *probe, Cells stops, Solution *solution);

#endif
