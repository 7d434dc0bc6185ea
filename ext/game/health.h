/* The arithmetic of health: one step under a cap, and the running account of a play. */
#ifndef DUNGEON_GAME_HEALTH_H
#define DUNGEON_GAME_HEALTH_H

#include "base/basics.h"

#define MAX_RULE_NUMBER 2000000000000000000LL
/* With free movement, the absolute values of all cells add up to no more than this. */
#define MAX_WALK_SUM 2000000000000000000LL

/* Sums and products of non-negative numbers saturate at this value. */
#define TOO_MUCH (MAX_WALK_SUM + 1)
static inline i64 saturating_sum(i64 a, i64 b) {
  return least(TOO_MUCH, least(TOO_MUCH, a) + least(TOO_MUCH, b));
}
static inline i64 saturating_product(i64 a, i64 b) {
  return b > 0 && a > TOO_MUCH / b ? TOO_MUCH : a * b;
}

/* The absence of a health or a sum, which SQL shows as NULL. */
#define NO_VALUE INT64_MIN
/* A cap above any health that a hero can have. */
#define NO_CAP (MAX_RULE_NUMBER + 2 * MAX_WALK_SUM)

/* Health is capped at `max_hp`. It must stay at `alive_at` or above, and finish at `end_hp` or
** above. `end_hp` is at least `alive_at`. */
typedef struct {
  i64 max_hp, alive_at, end_hp;
} Limits;

/* Applies a change to health. It is monotonic: more health before never means less after. Every
** pruning rule rests on that. */
HOT i64 health_after(i64 hp, i64 value, i64 max_hp) { return least(max_hp, hp + value); }

/*
** The running account of a play. At any time, health is the smaller of two sums: the starting
** health plus all changes, and the cap plus the changes since their total peaked. Each sum must be
** large enough by itself, so the least starting health and the least cap with which a play wins are
** independent of each other, and one pass finds both.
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

/* Returns whether the hero is alive after the step. */
HOT bool tally_step(Tally *tally, i64 value) {
  tally->hp = health_after(tally->hp, value, tally->limits.max_hp);
  tally->total += value;
  tally->peak = greatest(tally->peak, tally->total);
  tally_require(tally, tally->limits.alive_at);
  return tally->hp >= tally->limits.alive_at;
}

/* Ends the play on the goal, and returns whether it has won. */
HOT bool tally_finish(Tally *tally) {
  tally_require(tally, tally->limits.end_hp);
  return tally->start >= tally->least_hp && tally->limits.max_hp >= tally->least_cap;
}

#endif
