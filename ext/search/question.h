/* What a game asks of a search, and the work that it pays for. */
#ifndef DUNGEON_SEARCH_QUESTION_H
#define DUNGEON_SEARCH_QUESTION_H

#include "game/solution.h"
#include "search/plain/query.h"

static inline Budget budget_of(Call *call, const Rules *rules) {
  i64 work = work_for(rules->effort) / (rules->is_one_of_many ? 100 : 1);
  return (Budget){.call = call, .effort = rules->effort, .work_left = work};
}

/* For spelling a play as moves. A low effort does not cost a win its route. */
static inline i64 walk_work(const Rules *rules) {
  return fixed_limit(rules->effort, work_for(greatest(rules->effort, USUAL_EFFORT)));
}

/* It still lacks a graph. */
static inline Query question_of(const Game *game, Budget *budget) {
  return (Query){.budget = budget, .hp = game->rules.hp, .limits = limits_of(&game->rules)};
}

/* The probe that the outcome's best play just wins, with a fresh budget for the walk. */
static inline Query probe_of_best(const Game *game, Query question, const Outcome *outcome) {
  if (outcome->objective == LEAST_HEALTH) question.hp = outcome->best;
  if (outcome->objective == MOST_LEFT) question.limits.end_hp = outcome->best;
  question.budget->work_left = walk_work(&game->rules);
  return question;
}

#endif
