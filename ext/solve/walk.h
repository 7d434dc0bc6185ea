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

/* Ground that a walk may cross at any time. */
static inline bool is_empty_cell(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  return grid_nth(&game->grid, cell) == 0 && !is_goal(game, cell) &&
         !(is_tower(game) && (tile_tests_hero(tile) || tile->gives.count > 0));
}

/* The probe that the outcome's best play just wins, with a fresh budget for the walk. */
INTERNAL Probe probe_of_best(const Game *game, Probe question, const Outcome *outcome);

/* The stops win that probe, and none but the start is empty. The walk through them becomes the
** solution's route, unless it is past the budget. It may do better than they did. */
INTERNAL bool walk_stops(const Game *game, const Probe *probe, Cells stops, Solution *solution);

#endif
