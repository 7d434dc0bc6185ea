/* What is known about a game: the best play so far, and a bound that no play beats. */
#ifndef DUNGEON_GAME_OUTCOME_H
#define DUNGEON_GAME_OUTCOME_H

#include "game/health.h"

typedef enum {
  LEAST_HEALTH, /* the least starting health that wins */
  MOST_LEFT,    /* the most health that a win from `hp` leaves */
  ANY_WIN       /* whether `hp` wins; if so, `best` and `bound` are `hp` */
} Objective;

/* What ran out, if a search ended before its question was settled. */
typedef enum { OUT_OF_WORK, OUT_OF_MEMORY, TOO_MANY_CELLS } Exhausted;

typedef struct {
  Objective objective;
  i64 best;  /* NO_VALUE if no win is known */
  i64 bound; /* NO_VALUE if there is none */
  Exhausted exhausted;
  i64 work; /* that the search took */
} Outcome;

/* Of two results, or two bounds. NO_VALUE is the worst. */
static inline i64 better_of(Objective objective, i64 a, i64 b) {
  return objective == MOST_LEFT || a == NO_VALUE || b == NO_VALUE ? greatest(a, b) : least(a, b);
}

static inline i64 worse_of(Objective objective, i64 a, i64 b) {
  return better_of(objective, a, b) == a ? b : a;
}

/* What a play that has won from `hp` achieves. */
static inline i64 result_of(Objective objective, const Tally *tally, i64 hp) {
  return objective == LEAST_HEALTH ? tally->least_hp : objective == MOST_LEFT ? tally->hp : hp;
}

/* No play beats `bound`, unless it is the best that is known. */
static inline void note_bound(Outcome *outcome, i64 bound) {
  Objective objective = outcome->objective;
  outcome->bound = better_of(objective, outcome->best, worse_of(objective, outcome->bound, bound));
}

typedef enum { STATUS_EXACT, STATUS_WINNABLE, STATUS_UNWINNABLE, STATUS_UNKNOWN } Status;

static inline bool is_settled(const Outcome *outcome) { return outcome->best == outcome->bound; }

static inline Status status_of(const Outcome *outcome) {
  if (outcome->best == NO_VALUE) return is_settled(outcome) ? STATUS_UNWINNABLE : STATUS_UNKNOWN;
  return is_settled(outcome) ? STATUS_EXACT : STATUS_WINNABLE;
}

#endif
