/* The cells that the hero can enter alive in a level that cannot be won. Pictures shade them. */
#ifndef DUNGEON_ANALYSIS_REACHABLE_H
#define DUNGEON_ANALYSIS_REACHABLE_H

#include "analysis/diagnosis.h"

typedef struct {
  u8 *cells; /* a bit for each that some play enters alive; no single play need enter them all */
  i64 hp;    /* the starting health, or NO_VALUE if health is ignored */
  bool is_partial; /* the budget ran out, so other cells may be reachable too */
} Reachable;

/*
** What restricts the hero depends on the cause of the loss:
**
**     wall      only walls, as if movement were free and every door open
**     moves     walls, and moving only right and down
**     health    every rule, starting from `hp`
**     cap       every rule, starting from `max_hp`
**     locked    every rule but those of health
**
** A given route is the only play, and is followed from `hp` or else from `max_hp`.
*/
INTERNAL bool find_reachable(Call *call, const Game *game, Cause cause, Reachable *reachable);

#endif
