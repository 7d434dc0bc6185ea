/* A question about a tower, and what is known so far. */
#ifndef DUNGEON_SEARCH_TOWER_ASCENT_H
#define DUNGEON_SEARCH_TOWER_ASCENT_H

#include "game/solution.h"
#include "search/tower/tolls.h"

typedef struct {
  const Budget *budget; /* that the budget of each stage is like */
  i64 hp;               /* unless the aim is the least */
  Limits limits;
  Outcome outcome;
  Order best; /* the play behind the outcome's best, if it was found here; it has room for all */
  struct Umpire *umpire;
} Ascent;

/* Gives it the room that it needs. Its copies may share the umpire. */
INTERNAL bool ascent_prepare(Call *call, const Tower *tower, Ascent *ascent);

/* The most health that he may start with. Without a cap, it is enough for any play. */
static inline i64 strongest_start(const Limits *limits) {
  return least(limits->max_hp, limits->end_hp + MAX_WALK_SUM);
}

/* The most that may still turn out to be the least health, and is not known to win. */
static inline i64 highest_open_health(const Ascent *ascent) {
  i64 best = ascent->outcome.best;
  return best == NO_VALUE ? strongest_start(&ascent->limits) : best - 1;
}

/* Keeps a play if it wins in the tower's present model, and is no worse than the best so far. */
INTERNAL void offer_climb(Ascent *ascent, Order play);

/* As note_bound(), but a need above the cap means that there is no win. */
INTERNAL void offer_bound(Ascent *ascent, i64 bound);
/* Notes that nothing better than the best can be had from `hp`, nor, if the least health is sought,
** from less than `gap` more. */
INTERNAL void offer_loss(Ascent *ascent, i64 hp, i64 gap);

/* Drops from the best play the nodes that he can do without. */
INTERNAL void trim_climb(Ascent *ascent);

/* A hero who cannot be hurt enters all that he can. Of his play this keeps the gifts and the goal,
** and the nodes by which he first came to them. */
INTERNAL bool drop_detours(Call *call, const Tower *tower, Order *play);

#endif
