/* Which cells matter: the least health if one cell did nothing, or were a wall. */
#ifndef DUNGEON_ANALYSIS_IMPACT_H
#define DUNGEON_ANALYSIS_IMPACT_H

#include "analysis/what_if.h"

typedef struct {
  WhatIf what_if;
  Solution whole; /* of the unchanged level */
  bool has_tried_all_at_once;
  i64 *results;
  struct ThingOutcome {
    bool is_known;
    Outcome outcome; /* if it is emptied */
  } * of_things;
} Impact;

INTERNAL bool impact_begin(Call *call, const Game *game, Impact *impact);

/* The cell must be open. A search that runs out leaves the outcome unsettled. */
INTERNAL bool outcome_if_empty(Impact *impact, Cell cell, Outcome *outcome);
INTERNAL bool outcome_if_wall(Impact *impact, Cell cell, Outcome *outcome);

/* Finds the least health without the harm of each cell, for all cells at once. `best` is the exact
** least health of the unchanged level. `*results` stays NULL unless play is right/down, or the
** level has only harm and one goal. */
INTERNAL bool solve_without_each_harm(WhatIf *what_if, i64 best, i64 **results);

#endif
