/* Which cells matter: the least health if one did nothing, or were a wall. */
#ifndef DUNGEON_ANALYSIS_IMPACT_H
#define DUNGEON_ANALYSIS_IMPACT_H

#include "analysis/draft.h"

typedef struct {
  Draft draft;
  Solution whole; /* of the level as it is */
  bool has_sought_reliefs;
  i64 *reliefs;
} Impact;

INTERNAL bool impact_begin(Call *call, const Game *game, Impact *impact);

/* The cell is an open one. A search that runs out leaves the outcome unsettled. */
INTERNAL bool outcome_if_empty(Impact *impact, Cell cell, Outcome *outcome);
INTERNAL bool outcome_if_wall(Impact *impact, Cell cell, Outcome *outcome);

#endif
