/* What is known about a game: the best play so far, and a bound that no play beats. */
#ifndef DUNGEON_OUTCOME_H
#define DUNGEON_OUTCOME_H

#include "base/health.h"

typedef enum {
  AIM_LEAST_HEALTH, /* the least starting health that wins */
  AIM_MOST_LEFT,    /* the most health that a win from `hp` leaves */
  AIM_ANY_WIN       /* whether `hp` wins; if so, `best` and `bound` are `hp` */
} Aim;

/* What ran out, if a search ended before its question was settled. */
typedef enum { SHORT_OF_WORK, SHORT_OF_MEMORY, SHORT_OF_CELLS } Shortage;

typedef struct {
  Aim aim;
  i64 best;  /* NO_VALUE if no win is known */
  i64 bound; /* NO_VALUE if there is none */
  Shortage shortage;
  i64 work; /* that the search took */
} Outcome;

typedef enum { STATUS_EXACT, STATUS_WINNABLE, STATUS_UNWINNABLE, STATUS_UNKNOWN } Status;

static inline bool is_settled(const Outcome *outcome) { return outcome->best == outcome->bound; }

static inline Status status_of(const Outcome *outcome) {
  if (outcome->best == NO_VALUE) return is_settled(outcome) ? STATUS_UNWINNABLE : STATUS_UNKNOWN;
  return is_settled(outcome) ? STATUS_EXACT : STATUS_WINNABLE;
}

#endif
