/* Why a level cannot be won, what would change that, and where it stops the hero. */
#ifndef DUNGEON_ANALYSIS_CAUSE_H
#define DUNGEON_ANALYSIS_CAUSE_H

#include "game/solution.h"

/* The first that holds is the cause. */
typedef enum {
  CAUSE_UNKNOWN,
  CAUSE_WALL,
  CAUSE_MOVES,
  CAUSE_HEALTH,
  CAUSE_CAP,
  CAUSE_LOCKED
} Cause;

typedef struct {
  Cause cause;
  Cell cell;        /* what stops him, or NO_CELL */
  Amount lack;      /* for CAUSE_LOCKED: what that cell asks for */
  i64 max_hp;       /* for CAUSE_CAP: a cap that wins */
  i64 hp;           /* for that and CAUSE_HEALTH: a starting health that wins */
  bool is_least;    /* no less of what the cause names would win */
  bool is_least_hp; /* for CAUSE_CAP: nor would less health, under that cap */
} Diagnosis;

/* The game is known to be lost, from its `hp` if it has one. */
INTERNAL bool diagnose(Call *call, const Game *game, Diagnosis *diagnosis);

#endif
