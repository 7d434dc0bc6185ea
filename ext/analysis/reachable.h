/* The cells that a hero can enter alive, in a level that he cannot win. */
#ifndef DUNGEON_ANALYSIS_REACHABLE_H
#define DUNGEON_ANALYSIS_REACHABLE_H

#include "analysis/cause.h"

typedef struct {
  u8 *cells;       /* a bit for each that some play enters alive; no one play need enter all */
  i64 hp;          /* that he starts with, or NO_VALUE if health is left aside */
  bool is_partial; /* the budget ran out, so he may be able to enter others too */
} Reachable;

/*
** He is held back by the cause, and by all that comes before it in the list of causes:
**
**     wall      by walls alone, as if he moved freely and every door were open
**     moves     by walls, moving right and down
**     health    by every rule, from `hp`
**     cap       by every rule, from `max_hp`
**     locked    by every rule but those of health
**
** A given route is the only play, and is followed from `hp` or else from `max_hp`.
*/
INTERNAL bool find_reachable(Call *call, const Game *game, Cause cause, Reachable *reachable);

#endif
