/* An outcome, with the route behind it. */
#ifndef DUNGEON_SOLUTION_H
#define DUNGEON_SOLUTION_H

#include "base/outcome.h"
#include "base/route.h"

/* The route achieves `best`, unless it is a replay that does not win, or too long to spell. */
typedef struct {
  Outcome outcome;
  Route route;
} Solution;

/* Where every solver begins: no win, and none possible. */
HOT Solution no_solution(const Game *game, Aim aim) {
  return (Solution){.outcome = {.aim = aim, .best = NO_VALUE, .bound = NO_VALUE},
                    .route = {.hp = aim == AIM_LEAST_HEALTH ? NO_VALUE : game->rules.hp}};
}

/* Records the best win that there is: from `hp`, with so much left. */
HOT void solution_settle(Solution *solution, i64 hp, i64 left) {
  solution->route.hp = hp;
  solution->outcome.best = solution->outcome.bound =
      solution->outcome.aim == AIM_MOST_LEFT ? left : hp;
}

#endif
