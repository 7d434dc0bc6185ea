/* The cells that the hero can enter alive. Pictures of a lost level shade them, and dungeon_check
** reports the others. */
#ifndef DUNGEON_ANALYSIS_REACHABLE_H
#define DUNGEON_ANALYSIS_REACHABLE_H

#include "analysis/diagnosis.h"

typedef struct {
  u8 *cells; /* a bit for each that some play enters alive; no single play need enter them all */
  i64 hp;    /* the starting health, or NO_VALUE if health is ignored */
  bool is_partial; /* the budget ran out before some cells were settled */
} Reachable;

/* A picture leaves out the cells that are not settled. A proof that the others cannot be reached
** has to count them in, and has ten times the work. */
typedef enum { FOR_PICTURE, FOR_PROOF } ReachPurpose;

/*
** What restricts the hero depends on the cause of the loss:
**
**     wall      only walls and one-way cells, as if movement were free and every door open
**     one_way   the same
**     moves     walls, and moving only right and down
**     health    every rule, starting from `hp`
**     cap       every rule, starting from `max_hp`
**     locked    every rule but those of health
**
** A given route is the only play, and is followed from `hp` or else from `max_hp`.
*/
INTERNAL bool find_reachable(Call *call, const Game *game, Cause cause, ReachPurpose purpose,
                             Reachable *reachable);

#endif
