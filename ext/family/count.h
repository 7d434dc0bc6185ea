/*
** Exact counts of any size. A count is `limbs` words in base 10^18, least first, whose top word
** saturates. Counts are only ever added, so a saturated count that matters saturates the answer,
** and one that leads nowhere does no harm. A saturated answer is counted again with more limbs.
*/
#ifndef DUNGEON_COUNT_H
#define DUNGEON_COUNT_H

#include "family/family.h"

#define LIMB_BASE 1000000000000000000ULL
#define SATURATED (1ULL << 63)

HOT void count_add(u64 *sum, const u64 *addend, i64 limbs) {
  u64 carry = 0;
  for (i64 i = 0; i < limbs - 1; i++) {
    u64 limb = sum[i] + addend[i] + carry;
    carry = limb >= LIMB_BASE;
    sum[i] = limb - (carry ? LIMB_BASE : 0);
  }
  u64 top = addend[limbs - 1] + carry;
  sum[limbs - 1] = top >= SATURATED - sum[limbs - 1] ? SATURATED : sum[limbs - 1] + top;
}

typedef struct {
  Call *call;
  const Game *game;
  i64 limbs;
  u64 *answer; /* zero on entry */
  i64 work;    /* of all attempts so far, for the budget */
} Counting;

/* Runs `counter` until its answer fits, and gives it as the rules ask. */
INTERNAL bool count_exactly(Call *call, const Game *game, bool (*counter)(Counting *), i64 *count);

#endif
