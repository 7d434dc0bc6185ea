/* Words for a search that ended before its question was settled. */
#ifndef DUNGEON_SEARCH_SHORTAGE_H
#define DUNGEON_SEARCH_SHORTAGE_H

#include "game/solution.h"

typedef struct {
  char text[160];
} Clause;

/* What ran out, and what the user can do about it. Use these within one expression. */
INTERNAL Clause shortage_clause(const Game *game, const Outcome *outcome);
/* What is known all the same: "the least health is at least 4 and at most 9". */
INTERNAL Clause bounds_clause(const Game *game, const Outcome *outcome);

#endif
