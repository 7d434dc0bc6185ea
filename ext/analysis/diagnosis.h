/* Why a level cannot be won, what would change that, and where the hero is stopped. */
#ifndef DUNGEON_ANALYSIS_DIAGNOSIS_H
#define DUNGEON_ANALYSIS_DIAGNOSIS_H

#include "game/solution.h"
#include "game/step.h"

/* The cause is the first of these that holds. */
typedef enum {
  CAUSE_UNKNOWN,
  CAUSE_WALL,
  CAUSE_MOVES,
  CAUSE_ONE_WAY,
  CAUSE_HEALTH,
  CAUSE_CAP,
  CAUSE_LOCKED
} Cause;

typedef struct {
  Cause cause;
  Cell cell;           /* what stops the hero, or NO_CELL */
  Cell before;         /* for CAUSE_WALL: if not NO_CELL, the wall is a thin one between the two */
  Amount lack;         /* for CAUSE_LOCKED: what that cell asks for */
  bool is_at_purchase; /* and it is a shop, at which a given route cannot buy */
  i64 max_hp;          /* for CAUSE_CAP: a cap that wins */
  i64 hp;              /* for that and CAUSE_HEALTH: a starting health that wins */
  bool is_least;       /* that cap, or for CAUSE_HEALTH that health, is proven the least */
  bool is_least_hp;    /* for CAUSE_CAP: so is the health, under that cap */
} Diagnosis;

/* The game must be known to be lost, from its `hp` if it has one. */
INTERNAL bool diagnose(Call *call, const Game *game, Diagnosis *diagnosis);

/* Finds the first wall whose removal would open a path, and sets `cell` and `before` if there is
** one. One that opens a path for the game's own moves takes precedence. */
INTERNAL bool find_separating_wall(Call *call, const Game *game, Diagnosis *diagnosis);

/* For a level with no path to a goal: finds a one-way cell that bars one, or NO_CELL if there would
** be none without them either. */
INTERNAL bool find_barring_cell(Call *call, const Game *game, Cell *blamed);

/* Finds a door that stays locked, and what it asks for. The cell is NO_CELL if the work runs
** out. */
INTERNAL bool find_locked_cell(Call *call, const Game *game, Cell *cell, Amount *lack);

/* Explains a solution to a person: a sentence, the cause of a loss, and the cell to look at. */

typedef struct {
  Cause cause;
  bool lacks_opener; /* for CAUSE_LOCKED: the door waits for an opener, and not for an item */
  Cell crux;         /* where health is lowest, or what stops the hero, or NO_CELL */
  char reason[600];
} Explanation;

/* For a loss this solves the game again, perhaps several times. */
INTERNAL bool explain(Call *call, const Game *game, const Solution *solution,
                      Explanation *explanation);

#endif
