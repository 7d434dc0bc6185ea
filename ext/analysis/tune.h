/* Finds the value of one cell with which the least health is exactly the rule `hp`. */
#ifndef DUNGEON_ANALYSIS_TUNE_H
#define DUNGEON_ANALYSIS_TUNE_H

#include "analysis/harm_field.h"
#include "analysis/thresholds.h"

/* For right/down play, the cells on winning routes from one starting health. */
typedef struct {
  DpTable table;
  int32_t *per_diagonal; /* for each diagonal, how many of its cells are on a winning route */
  bool wins;
} WinningCells;

/* `value` is the nearest to the present one, or NO_VALUE if there is none or it is not known. */
typedef struct {
  i64 value;
  bool is_exact;
} Tuning;

typedef struct Tuner {
  Call *call;
  const Game *game;
  WinningCells at_target, below_target; /* for right/down play */

  /* For a field of harm, what harm_field.h gives for each cell. */
  i64 *needs_if_wall;
  i64 *passing_at_target, *passing_below_target;

  /* For other levels with free movement. */
  Verdict from_target, from_below;
  Thresholds thresholds;
  AlikeCells alike;
  i64 *changes;           /* for each cell, what has been found so far */
  struct Tuner *in_order; /* a second one that leaves out no cell, once it is needed */
  Cell next_cell;         /* for that one */
} Tuner;

INTERNAL bool tuner_begin(Call *call, const Game *game, Tuner *tuner);

/* The cell must be open, and have no monster. */
INTERNAL bool tune_cell(Tuner *tuner, Cell cell, Tuning *tuning);

/* The same, for a caller that leaves out cells or goes back to earlier ones. */
INTERNAL bool tune_cell_out_of_order(Tuner *tuner, Cell cell, Tuning *tuning);

#endif
