/* Work is counted, never timed, so that a level fits on every machine or on none. */
#ifndef DUNGEON_SEARCH_BUDGET_H
#define DUNGEON_SEARCH_BUDGET_H

#include "base/call.h"

/* The work that the rule `effort` buys. A unit is about one node or edge looked at. In lean test
** builds the efforts from 11 to 99 buy next to nothing, so that small levels run out too. */
static inline i64 work_for(i64 effort) {
#ifdef DUNGEON_LEAN
  i64 little = effort - 10;
  if (little > 0 && effort < 100) return 6 * little * little * little * little;
#endif
  return 6000000 * effort;
}

/* A limit that no effort raises, such as that on memory. In lean test builds each effort from 76 to
** 99 halves it once more, so that small levels meet it too. */
static inline i64 fixed_limit(i64 effort, i64 most) {
#ifdef DUNGEON_LEAN
  if (effort > 75 && effort < 100) return most >> (effort - 75);
#endif
  (void)effort;
  return most;
}

typedef struct {
  Call *call;
  i64 effort;
  i64 work_left;
  bool lacks_memory; /* a search has met its limit on that */
} Budget;

/* A fresh budget, for a stage of the same search. */
static inline Budget budget_like(const Budget *budget, i64 work) {
  return (Budget){.call = budget->call, .effort = budget->effort, .work_left = work};
}

/* False means stop: the work is used up, or the call has a fault. */
HOT bool budget_spend(Budget *budget, i64 work) {
  budget->work_left -= work;
  return call_work(budget->call, work) && budget->work_left >= 0;
}

/* False means stop: a search would hold more than its limit on memory. */
HOT bool budget_allows_memory(Budget *budget, i64 amount, i64 most) {
  if (amount <= fixed_limit(budget->effort, most)) return true;
  budget->lacks_memory = true;
  return false;
}

#endif
