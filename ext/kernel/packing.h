/* The shuffles that move chosen lanes of a vector to its front. */
#ifndef DUNGEON_PACKING_H
#define DUNGEON_PACKING_H

#include "base/basics.h"

/* The k-th set bit of a mask is at the number of prefixes that have no more than k set. */
#define PACK_FEW(m, k, prefix) (__builtin_popcount((m) & (prefix)) <= (k))
#define PACK_FROM(m, k)                                                                            \
  (PACK_FEW(m, k, 1) + PACK_FEW(m, k, 3) + PACK_FEW(m, k, 7) + PACK_FEW(m, k, 15) +                \
   PACK_FEW(m, k, 31) + PACK_FEW(m, k, 63) + PACK_FEW(m, k, 127))
#define PACK_LANE(m, k) (PACK_FROM(m, k) * 0x0202 + 0x0100)
#define PACK_1(m)                                                                                  \
  {                                                                                                \
    PACK_LANE(m, 0), PACK_LANE(m, 1), PACK_LANE(m, 2), PACK_LANE(m, 3), PACK_LANE(m, 4),           \
        PACK_LANE(m, 5), PACK_LANE(m, 6), PACK_LANE(m, 7)                                          \
  }
#define PACK_4(m) PACK_1(m), PACK_1((m) + 1), PACK_1((m) + 2), PACK_1((m) + 3)
#define PACK_16(m) PACK_4(m), PACK_4((m) + 4), PACK_4((m) + 8), PACK_4((m) + 12)
#define PACK_64(m) PACK_16(m), PACK_16((m) + 16), PACK_16((m) + 32), PACK_16((m) + 48)

/* Lane k holds the two byte positions of the k-th lane that an 8-bit mask chooses. */
HOT const uint16_t *packing_shuffle(uint32_t mask) {
  static const uint16_t shuffles[256][8] = {PACK_64(0), PACK_64(64), PACK_64(128), PACK_64(192)};
  return shuffles[mask];
}

#endif
