/* Free movement on a level whose cells only harm or heal, and only once. */
#ifndef DUNGEON_FREE_PLAIN_H
#define DUNGEON_FREE_PLAIN_H

#include "search/probe.h"
#include "solve/solution.h"

/* Like the other searches, it improves on a solution that has a bound and is not settled. */
INTERNAL bool solve_plain(Call *call, const Game *game, bool wants_route, Solution *solution);

/* The question that a game puts to a search. It still lacks a graph. */
static inline Probe question_of(const Game *game, Budget *budget) {
  return (Probe){.budget = budget, .hp = game->rules.hp, .limits = limits_of(&game->rules)};
}

static inline i64 search_work(const Rules *rules) {
  return work_for(rules->effort) / (rules->is_one_of_many ? 100 : 1);
}

#endif
