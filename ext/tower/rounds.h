/* Closes in on the best play in one model of health. */
#ifndef DUNGEON_ROUNDS_H
#define DUNGEON_ROUNDS_H

#include "base/outcome.h"
#include "tower/tower.h"

/* A question about a tower, and what is known so far. */
typedef struct {
  i64 hp; /* unless the aim is the least */
  Limits limits;
  Outcome outcome;
  Order best; /* the play behind the outcome's best, if it was found here; it has room for all */
  i64 *held;  /* room to work in */
} Ascent;

/* Keeps a play if it wins, and is the best so far. */
INTERNAL void offer_climb(const Tower *tower, Ascent *ascent, Order play);

/* As note_bound(), but a need above the cap means that there is no win. */
INTERNAL void offer_bound(Ascent *ascent, i64 bound);

/* False only on a fault. */
INTERNAL bool run_rounds(const Tower *tower, Budget *budget, Ascent *ascent);

#endif
