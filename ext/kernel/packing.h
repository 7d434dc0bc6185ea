/* The shuffles that move chosen lanes of a vector to its front. */
#ifndef DUNGEON_PACKING_H
#define DUNGEON_PACKING_H

#include "base/basics.h"

#define PACK_LANE(mask, lane)                                                                      \
  ((u64)((mask) >> (lane)&1) * (lane) << 8 * __builtin_popcount((mask) & ((1 << (lane)) - 1)))
#define PACK_1(m)                                                                                  \
  (PACK_LANE(m, 1) | PACK_LANE(m, 2) | PACK_LANE(m, 3) | PACK_LANE(m, 4) | PACK_LANE(m, 5) |       \
   PACK_LANE(m, 6) | PACK_LANE(m, 7))
#define PACK_4(m) PACK_1(m), PACK_1((m) + 1), PACK_1((m) + 2), PACK_1((m) + 3)
#define PACK_16(m) PACK_4(m), PACK_4((m) + 4), PACK_4((m) + 8), PACK_4((m) + 12)
#define PACK_64(m) PACK_16(m), PACK_16((m) + 16), PACK_16((m) + 32), PACK_16((m) + 48)

/* Byte k of the result is the position of the k-th set bit of an 8-bit mask. */
HOT u64 set_bit_positions(uint32_t mask) {
  static const u64 positions[256] = {PACK_64(0), PACK_64(64), PACK_64(128), PACK_64(192)};
  return positions[mask];
}

#endif
