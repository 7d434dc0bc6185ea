/* Finds the value of one cell with which the least health is exactly the rule `hp`. */
#ifndef DUNGEON_ANALYSIS_TUNE_H
#define DUNGEON_ANALYSIS_TUNE_H

#include "analysis/what_if.h"

typedef struct {
  WhatIf what_if;
  i64 farthest;      /* beyond this distance from 0, a cell's hp makes no further difference */
  bool may_overflow; /* that value could overflow, so no threshold can be searched for */
} Thresholds;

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

typedef struct {
  const Game *game;
  WinningCells at_target, below_target; /* for right/down play */
  Thresholds thresholds;                /* for free movement */
  Verdict from_target, from_below;
  struct ThingTuning {
    bool is_known;
    Tuning tuning;
  } * of_things;
} Tuner;

INTERNAL bool tuner_begin(Call *call, const Game *game, Tuner *tuner);

/* The cell must be open, and have no monster. */
INTERNAL bool tune_cell(Tuner *tuner, Cell cell, Tuning *tuning);

#endif
