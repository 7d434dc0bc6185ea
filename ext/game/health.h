/* What a step does to health, and what a run of steps asks of the hero. */
#ifndef DUNGEON_GAME_HEALTH_H
#define DUNGEON_GAME_HEALTH_H

#include "base/basics.h"

#define MAX_RULE_NUMBER 2000000000000000000LL
/* The cells of a grid under free movement total no more, signs ignored. */
#define MAX_WALK_SUM 2000000000000000000LL

/* No health or sum: what SQL shows as NULL. */
#define NO_VALUE INT64_MIN
/* A cap above any health that a hero can have. */
#define NO_CAP (MAX_RULE_NUMBER + 2 * MAX_WALK_SUM)

/* Health is cut off at `max_hp`. It has to stay at `alive_at` or above, and to finish at `end_hp`
** or above, which is no less. */
typedef struct {
  i64 max_hp, alive_at, end_hp;
} Limits;

/* The one health step. More health before it never leaves less after it. */
HOT i64 health_after(i64 hp, i64 value, i64 max_hp) { return least(max_hp, hp + value); }

/*
** The account of a play. Health is at any time the less of two sums: the starting health plus all
** steps, and the cap plus the steps since their total was at its peak. Each has to suffice alone,
** so the starting health and the cap that a play needs do not depend on each other.
*/
typedef struct {
  Limits limits;
  i64 start, hp;
  i64 total, peak;
  i64 least_hp, least_cap;
} Tally;

HOT Tally tally_from(Limits limits, i64 hp) {
  return (Tally){.limits = limits,
                 .start = hp,
                 .hp = hp,
                 .least_hp = limits.alive_at,
                 .least_cap = limits.alive_at};
}

HOT void tally_require(Tally *tally, i64 hp) {
  tally->least_hp = greatest(tally->least_hp, hp - tally->total);
  tally->least_cap = greatest(tally->least_cap, hp + (tally->peak - tally->total));
}

/* Says whether the hero is alive after the step. */
HOT bool tally_step(Tally *tally, i64 value) {
  tally->hp = health_after(tally->hp, value, tally->limits.max_hp);
  tally->total += value;
  tally->peak = greatest(tally->peak, tally->total);
  tally_require(tally, tally->limits.alive_at);
  return tally->hp >= tally->limits.alive_at;
}

/* Ends the play on the goal, and says whether it has won. */
HOT bool tally_finish(Tally *tally) {
  tally_require(tally, tally->limits.end_hp);
  return tally->start >= tally->least_hp && tally->limits.max_hp >= tally->least_cap;
}

#endif
