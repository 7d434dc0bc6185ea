/* An outcome, with the route behind it. */
#ifndef DUNGEON_GAME_SOLUTION_H
#define DUNGEON_GAME_SOLUTION_H

#include "game/outcome.h"
#include "game/step.h"

/* The route achieves `best`, unless it is a replay that does not win, or too long to spell. */
typedef struct {
  Outcome outcome;
  Route route;
} Solution;

/* Where every solver begins: no win, and none possible. It is set field by field, since copying
** the whole from a temporary would take a tenth of a tiny grid's time. */
HOT void solution_begin(Solution *solution, const Game *game, Objective objective) {
  solution->outcome.objective = objective;
  solution->outcome.best = solution->outcome.bound = NO_VALUE;
  solution->outcome.exhausted = OUT_OF_WORK;
  solution->outcome.work = 0;
  solution->route.ending = ROUTE_NONE;
  solution->route.hp = objective == LEAST_HEALTH ? NO_VALUE : game->rules.hp;
  solution->route.moves = (Span){NULL, NULL};
}

/* Where every search begins: with the bound that no play can beat on any level. */
static inline void solution_open(Solution *solution, const Game *game) {
  const Rules *rules = &game->rules;
  Outcome *outcome = &solution->outcome;
  outcome->bound = outcome->objective == LEAST_HEALTH ? rules->alive_at
                   : outcome->objective == ANY_WIN
                       ? rules->hp
                       : health_after(rules->hp, MAX_WALK_SUM, rules->max_hp);
}

/* Records the best win that there is: from `hp`, with so much left. */
HOT void solution_settle(Solution *solution, i64 hp, i64 left) {
  solution->route.hp = hp;
  solution->outcome.best = solution->outcome.bound =
      solution->outcome.objective == MOST_LEFT ? left : hp;
}

#endif
