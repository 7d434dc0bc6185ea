/* Decides whether a score can be reached, and keeps what all probes so far have shown. */
#ifndef DUNGEON_SEARCH_PLAIN_PROBER_H
#define DUNGEON_SEARCH_PLAIN_PROBER_H

#include "game/solution.h"
#include "search/plain/best_first.h"
#include "search/plain/steiner.h"

/* Every aim has a score, of which less is better: the starting health, or minus the health left.
** The best score is at least `low`. `high` has been reached, unless it is the prober's `no_win`. */
typedef struct {
  i64 low, high;
} Range;

typedef struct {
  Query question;
  Objective objective;
  i64 no_win; /* one past the worst score */
  Range known;
  Order best; /* the play that reached `known.high`, if a probe found it */
  Order spare[2];
  BestFirst best_first;
  Steiner steiner; /* while it is open, it replaces the search with no cap */
} Prober;

/* The health that a score stands for, or NO_VALUE. */
INTERNAL i64 health_of_score(const Prober *prober, i64 score);

INTERNAL bool prober_create(const Query *question, const Outcome *outcome, Prober *prober);

/* Keeps a play if it is the best so far. Returns its score, which is `no_win` if it loses. */
INTERNAL i64 offer_play(Prober *prober, Order play);

/* No play on this graph scores less. One that was known before, to another goal, may. */
INTERNAL void raise_low(Prober *prober, i64 score);

typedef struct {
  Verdict verdict;
  i64 score; /* of the win; or for a loss, the least that is not ruled out */
} Reply;

/* Without shortcuts it searches just as release 0.1.0 does, so that what fits the budget there
** fits here. False only on a fault. */
INTERNAL bool probe_score(Prober *prober, i64 score, bool takes_shortcuts, Reply *reply);

#endif
