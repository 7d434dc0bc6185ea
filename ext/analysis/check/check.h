/* What is wrong with a level: the rows of dungeon_check. */
#ifndef DUNGEON_ANALYSIS_CHECK_CHECK_H
#define DUNGEON_ANALYSIS_CHECK_CHECK_H

#include "analysis/check/soft_locks.h"
#include "analysis/diagnosis.h"

/* In the order of the rows. */
typedef enum {
  FINDING_INVALID,
  FINDING_MISSPELT,
  FINDING_UNWINNABLE,
  FINDING_SOFT_LOCK,
  FINDING_UNREACHABLE,
  FINDING_UNSETTLED,
  FINDING_KINDS
} FindingKind;

typedef struct {
  FindingKind kind;
  Cell cell;  /* or NO_CELL */
  i64 number; /* it tells those of one kind apart; that of an open question is its FindingKind */
} Finding;

typedef struct {
  Call *call;
  const Game *game;
  unsigned wanted; /* a bit for each FindingKind */
  Misspellings misspelt;
  Finding finding; /* the present one; of FINDING_KINDS after the last */

  Game immortal; /* the game without health */
  bool has_tried_immortal;
  Solution immortal_win;
  unsigned unsettled;                 /* a bit for each kind whose question is open */
  Exhausted exhausted[FINDING_KINDS]; /* what ran out for it */

  Explanation explanation; /* of a level that cannot be won */
  SoftLocks locks;
  LosingMove *losing_moves;
  i64 losing_move_count;
  const u8 *reachable; /* a bit for each cell that some play may enter */
} Check;

/* These go to the first finding of a wanted kind, and to the next. A question is asked only when
** its turn comes. The misspelt keys are found by the reader. */
INTERNAL bool check_begin(Call *call, const Game *game, unsigned wanted, Misspellings misspelt,
                          Check *check);
INTERNAL bool check_next(Check *check);

/* Writes a sentence about the present finding to the call's output. */
INTERNAL void write_finding(const Check *check);

#endif
