/* Plays given moves. */
#ifndef DUNGEON_GAME_REPLAY_H
#define DUNGEON_GAME_REPLAY_H

#include "game/solution.h"

typedef struct {
  Route route; /* cut after the step that kills; its ending is ROUTE_NONE if a cell stops it */
  Cell stop;   /* the first wall, or else a cell that is shut, or that kills, or else the goal */
  Amount lack; /* what would open it, if it is shut; else NO_NAME */
  Cell crux;   /* the first cell after which health is lowest */
  Tally tally; /* of all the moves */
} Replay;

/* The moves stay in the grid, and end on the goal. */
INTERNAL bool replay_moves(Call *call, const Game *game, Span moves, i64 hp, Replay *replay);

/* The solver for a game in which these moves are the only ones. */
INTERNAL bool solve_replay(Call *call, const Game *game, Span moves, Solution *solution);

/* Makes these moves the solution's, if they win and do no worse than its best. */
INTERNAL bool adopt_moves(Call *call, const Game *game, Span moves, Solution *solution);

#endif
