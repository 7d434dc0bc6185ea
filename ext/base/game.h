/* A Game is a grid with rules that have been checked against it. */
#ifndef DUNGEON_GAME_H
#define DUNGEON_GAME_H

#include "base/health.h"
#include "base/moves.h"

enum { USUAL_EFFORT = 100, MOST_EFFORT = 10000 };

typedef enum {
  RULE_START = 1 << 0,
  RULE_GOAL = 1 << 1,
  RULE_MAX_HP = 1 << 2,
  RULE_ALIVE_AT = 1 << 3,
  RULE_END_HP = 1 << 4,
  RULE_HP = 1 << 5,
  RULE_ROUTE = 1 << 6,
  RULE_MOVES = 1 << 7,
  RULE_AS_TEXT = 1 << 8,
  RULE_EFFORT = 1 << 9,

  RULES_OF_PLACE = RULE_START | RULE_GOAL,
  RULES_OF_HEALTH = RULE_MAX_HP | RULE_ALIVE_AT | RULE_END_HP | RULE_HP,
  RULES_OF_PLAY = RULES_OF_PLACE | RULES_OF_HEALTH | RULE_ROUTE | RULE_MOVES | RULE_EFFORT
} Rule;

typedef struct {
  unsigned given; /* the Rules that the user set */
  Place start, goal;
  i64 max_hp, alive_at, end_hp, hp;
  Span route; /* a capital letter a move */
  i64 effort;
  bool moves_freely, as_text;
} Rules;

typedef struct {
  Grid grid;
  Rules rules;
} Game;

static inline Rules default_rules(void) {
  return (Rules){.max_hp = NO_CAP, .alive_at = 1, .hp = NO_VALUE, .effort = USUAL_EFFORT};
}

static inline Limits limits_of(const Rules *rules) {
  return (Limits){rules->max_hp, rules->alive_at, rules->end_hp};
}

/* Fills in the defaults that depend on the grid or on other rules, and refuses what does not
** fit. Afterwards `end_hp` is at least `alive_at`, and a given route is known to be legal. */
INTERNAL_HOT bool game_settle(Call *call, Game *game);

/* Whether moves to the right and down lead from start to goal, walls aside. */
static inline bool goal_is_ahead(const Rules *rules) {
  return rules->goal.row >= rules->start.row && rules->goal.col >= rules->start.col;
}

#endif
