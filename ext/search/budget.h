/* Budgets of work and memory. Work is counted and never timed, so a level is settled on every
** machine or on none. */
#ifndef DUNGEON_SEARCH_BUDGET_H
#define DUNGEON_SEARCH_BUDGET_H

#include "base/call.h"
#include "search/shortcut.h"

/* Returns the work that an effort buys. A unit is about one node or edge examined. In test builds
** the efforts from 11 to 75 buy very little, so that small levels run out too. Those up to 99 buy
** just enough to run out of memory instead. */
static inline i64 work_for(i64 effort) {
#ifdef DUNGEON_STRESS
  i64 little = effort > 75 ? 25 : effort - 10;
  if (little > 0 && effort < 100) return 6 * little * little * little * little;
#endif
  return 6000000 * effort;
}

/* The effort of the first round of strategies. The small efforts of test builds have only one. */
static inline i64 first_round(i64 effort) {
#ifdef DUNGEON_STRESS
  if (effort > 10 && effort < 100) return effort;
#endif
  (void)effort;
  return 1;
}

/* Returns a limit that no effort raises, such as that on memory. In test builds each effort from 76
** to 99 halves it once more, so that small levels reach it too. */
static inline i64 fixed_limit(i64 effort, i64 most) {
#ifdef DUNGEON_STRESS
  if (effort > 75 && effort < 100) return most >> (effort - 75);
#endif
  (void)effort;
  return most;
}

typedef struct {
  Call *call;
  i64 effort;
  i64 work_left;
  bool lacks_memory; /* set when a search has reached its memory limit */
} Budget;

/* Returns a fresh budget for a part of the same search. */
static inline Budget budget_like(const Budget *budget, i64 work) {
  return (Budget){.call = budget->call, .effort = budget->effort, .work_left = work};
}

/* Returns false if the search must stop, because the work is used up or the call has a fault. */
HOT bool budget_spend(Budget *budget, i64 work) {
  budget->work_left -= work;
  return call_work(budget->call, work) && budget->work_left >= 0;
}

/* Returns false if the search must stop, because `amount` is past its memory limit. */
HOT bool budget_allows_memory(Budget *budget, i64 amount, i64 most) {
  if (amount <= fixed_limit(budget->effort, most)) return true;
  budget->lacks_memory = true;
  return false;
}

#endif
