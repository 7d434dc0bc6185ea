/*
** Exact counts of any size. A count is `limbs` words in base 10^18, least first. A top word that
** overflows becomes an estimate from above. Counts are only ever added, so an estimate that matters
** makes the answer one, and one that leads nowhere does no harm. An answer that is an estimate
** tells with how many limbs to count again.
*/
#ifndef DUNGEON_RELATED_COUNT_H
#define DUNGEON_RELATED_COUNT_H

#include "related/related.h"

#define LIMB_BASE 1000000000000000000ULL
/* The bit that marks an estimate. Below it stands an exponent, and in the low half a mantissa of
** at most 2^31. */
#define ESTIMATE (1ULL << 63)

/* It rounds up by more than all the lower limbs hold. */
HOT u64 as_estimate(u64 word) {
  return word >= ESTIMATE ? word : ESTIMATE | 32ULL << 32 | ((word >> 32) + 1);
}

HOT u64 shift_rounding_up(u64 mantissa, u64 shift) { return ((mantissa - 1) >> shift) + 1; }

HOT u64 add_estimates(u64 a, u64 b) {
  u64 larger = a > b ? a : b;
  u64 smaller = a > b ? b : a;
  u64 gap = (larger >> 32) - (smaller >> 32);
  u64 mantissa =
      (larger & UINT32_MAX) + shift_rounding_up(smaller & UINT32_MAX, gap < 32 ? gap : 32);
  u64 carry = mantissa > 1ULL << 31;
  return ((larger >> 32) + carry) << 32 | shift_rounding_up(mantissa, carry);
}

HOT void count_add(u64 *sum, const u64 *addend, i64 limbs) {
  u64 carry = 0;
  for (i64 i = 0; i < limbs - 1; i++) {
    u64 limb = sum[i] + addend[i] + carry;
    carry = limb >= LIMB_BASE;
    sum[i] = limb - (carry ? LIMB_BASE : 0);
  }
  u64 a = sum[limbs - 1];
  u64 b = addend[limbs - 1];
  u64 top = a + b + carry;
  sum[limbs - 1] = (a | b | top) < ESTIMATE ? top : add_estimates(as_estimate(a), as_estimate(b));
}

typedef struct {
  Call *call;
  const Game *game;
  i64 limbs;
  u64 *answer;    /* zero on entry */
  i64 most_limbs; /* set by the counter: with how many its work would still fit its budget */
} Counting;

/* Runs `counter`, again if its answer does not fit, and gives that as the rules ask. */
INTERNAL bool count_exactly(Call *call, const Game *game, bool (*counter)(Counting *), i64 *count);

#endif
