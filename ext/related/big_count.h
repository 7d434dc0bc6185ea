/*
** Arbitrary-precision counts, for dynamic programs that only ever add.
**
** A count is an array of 64-bit limbs in base 10^18, least significant first. All counts in one run
** have the same number of limbs, and the first run has very few. When the top limb overflows, it
** turns into a floating-point *estimate*, which is always rounded up.
**
** Counts are only added, so an estimate that contributes to the answer makes the answer an estimate
** too, and one in a dead end does no harm. If the answer is an estimate, its magnitude says how
** many limbs a second run needs.
*/
#ifndef DUNGEON_RELATED_BIG_COUNT_H
#define DUNGEON_RELATED_BIG_COUNT_H

#include "related/related.h"

#define LIMB_BASE 1000000000000000000ULL
/* Marks a top limb as an estimate, with the value mantissa * 2^exponent. The exponent is in bits 32
** to 62. The mantissa is in bits 0 to 31, and is at most 2^31. */
#define ESTIMATE_BIT (1ULL << 63)

/* Converts a top limb to an estimate. This rounds up by more than all the lower limbs can hold. */
HOT u64 as_estimate(u64 word) {
  return word >= ESTIMATE_BIT ? word : ESTIMATE_BIT | 32ULL << 32 | ((word >> 32) + 1);
}

HOT u64 shift_rounding_up(u64 mantissa, u64 shift) { return ((mantissa - 1) >> shift) + 1; }

/* Floating-point addition that rounds up. ESTIMATE_BIT is carried along with the exponent. */
HOT u64 add_estimates(u64 a, u64 b) {
  u64 larger = a > b ? a : b;
  u64 smaller = a > b ? b : a;
  u64 gap = (larger >> 32) - (smaller >> 32);
  u64 mantissa =
      (larger & UINT32_MAX) + shift_rounding_up(smaller & UINT32_MAX, gap < 32 ? gap : 32);
  u64 carry = mantissa > 1ULL << 31;
  return ((larger >> 32) + carry) << 32 | shift_rounding_up(mantissa, carry);
}

HOT void big_count_add(u64 *sum, const u64 *addend, i64 limbs) {
  u64 carry = 0;
  for (i64 i = 0; i < limbs - 1; i++) {
    u64 limb = sum[i] + addend[i] + carry;
    carry = limb >= LIMB_BASE;
    sum[i] = limb - (carry ? LIMB_BASE : 0);
  }
  u64 a = sum[limbs - 1];
  u64 b = addend[limbs - 1];
  u64 top = a + b + carry;
  sum[limbs - 1] =
      (a | b | top) < ESTIMATE_BIT ? top : add_estimates(as_estimate(a), as_estimate(b));
}

/* One run of a counting algorithm, with a fixed number of limbs. */
typedef struct {
  Call *call;
  const Game *game;
  i64 limbs;
  u64 *answer;   /* out; zero on entry */
  i64 max_limbs; /* out: the most limbs with which a run would fit its budget */
} CountAttempt;

/* Calls `run_attempt`, and calls it again with more limbs if the answer overflows. Returns the
** answer in `*count`, or under the rule `as_text` writes it to the output. */
INTERNAL bool count_exactly(Call *call, const Game *game, bool (*run_attempt)(CountAttempt *),
                            i64 *count);

#endif
