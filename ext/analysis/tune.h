/* The value of one cell with which the least health is exactly the rules' `hp`. */
#ifndef DUNGEON_ANALYSIS_TUNE_H
#define DUNGEON_ANALYSIS_TUNE_H

#include "analysis/thresholds.h"

/* Right and down, for one starting health. */
typedef struct {
  DpTable report;
  int32_t *passed; /* for each diagonal, how many of its cells are on a winning route */
  bool wins;
} Passes;

typedef struct {
  const Game *game;
  Passes at_target, below_target; /* for right/down play */
  Thresholds thresholds;          /* for free movement */
  Verdict from_target, from_below;
} Tuner;

INTERNAL bool tuner_begin(Call *call, const Game *game, Tuner *tuner);

/* `value` is the nearest to the present one, or NO_VALUE if there is none or it is not known. */
typedef struct {
  i64 value;
  bool is_exact;
} Tuning;

/* The cell is open, and has no monster. */
INTERNAL bool tune_cell(Tuner *tuner, Cell cell, Tuning *tuning);

#endif
