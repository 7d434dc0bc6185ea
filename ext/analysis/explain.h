/* Explains a solution to a person: a sentence, the cause of a loss, and the cell to look at. */
#ifndef DUNGEON_ANALYSIS_EXPLAIN_H
#define DUNGEON_ANALYSIS_EXPLAIN_H

#include "analysis/diagnosis.h"

typedef struct {
  Cause cause;
  Cell crux; /* where health is lowest, or what stops the hero, or NO_CELL */
  char reason[400];
} Explanation;

/* For a loss this solves the game again, perhaps several times. */
INTERNAL bool explain(Call *call, const Game *game, const Solution *solution,
                      Explanation *explanation);

#endif
