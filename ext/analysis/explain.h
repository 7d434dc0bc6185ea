/* A solution as it is told to a person: a sentence, the cause of a loss, and the place to look. */
#ifndef DUNGEON_ANALYSIS_EXPLAIN_H
#define DUNGEON_ANALYSIS_EXPLAIN_H

#include "analysis/cause.h"

typedef struct {
  Cause cause;
  Cell crux; /* where health is lowest, or what stops him, or NO_CELL */
  char reason[400];
} Explanation;

/* For a loss this solves the game again, perhaps several times. */
INTERNAL bool explain(Call *call, const Game *game, const Solution *solution,
                      Explanation *explanation);

#endif
