/* The shuffles that move chosen lanes of a vector to its front. */
#ifndef DUNGEON_DP_KERNEL_PACKING_H
#define DUNGEON_DP_KERNEL_PACKING_H

#include "base/basics.h"

/* Each level lists the rest without its lane and then with it, as counting in binary does. Lane 7
** needs no level: it can always come last, since what follows the chosen lanes does not matter. */
/* clang-format off */
#define PACK_0(...) {__VA_ARGS__}, {0x0100, __VA_ARGS__}
#define PACK_1(...) PACK_0(__VA_ARGS__), PACK_0(0x0302, __VA_ARGS__)
#define PACK_2(...) PACK_1(__VA_ARGS__), PACK_1(0x0504, __VA_ARGS__)
#define PACK_3(...) PACK_2(__VA_ARGS__), PACK_2(0x0706, __VA_ARGS__)
#define PACK_4(...) PACK_3(__VA_ARGS__), PACK_3(0x0908, __VA_ARGS__)
#define PACK_5(...) PACK_4(__VA_ARGS__), PACK_4(0x0B0A, __VA_ARGS__)
#define PACK_6(...) PACK_5(__VA_ARGS__), PACK_5(0x0D0C, __VA_ARGS__)
/* clang-format on */

/* Lane k holds the two byte positions of the k-th lane that an 8-bit mask chooses. */
HOT const uint16_t *packing_shuffle(uint32_t mask) {
  static const _Alignas(16) uint16_t shuffles[128][8] = {PACK_6(0x0F0E)};
  return shuffles[mask & 127];
}

#endif
