/* The table of shuffles for left-packing, which moves the selected lanes of a vector to its
** front. */
#ifndef DUNGEON_DP_KERNEL_LEFT_PACK_H
#define DUNGEON_DP_KERNEL_LEFT_PACK_H

#include "base/basics.h"

/* PACK_n lists the entries without lane n and then those with it, in the order of binary counting.
** Lane 7 needs no macro: it can always come last, since whatever follows the selected lanes is
** ignored. */
/* clang-format off */
#define PACK_0(...) {__VA_ARGS__}, {0x0100, __VA_ARGS__}
#define PACK_1(...) PACK_0(__VA_ARGS__), PACK_0(0x0302, __VA_ARGS__)
#define PACK_2(...) PACK_1(__VA_ARGS__), PACK_1(0x0504, __VA_ARGS__)
#define PACK_3(...) PACK_2(__VA_ARGS__), PACK_2(0x0706, __VA_ARGS__)
#define PACK_4(...) PACK_3(__VA_ARGS__), PACK_3(0x0908, __VA_ARGS__)
#define PACK_5(...) PACK_4(__VA_ARGS__), PACK_4(0x0B0A, __VA_ARGS__)
#define PACK_6(...) PACK_5(__VA_ARGS__), PACK_5(0x0D0C, __VA_ARGS__)
/* clang-format on */

/* Returns the byte shuffle for an 8-bit mask of 16-bit lanes. Its element k holds the two byte
** indices of the k-th selected lane. */
HOT const uint16_t *left_pack_shuffle(uint32_t mask) {
  static const _Alignas(16) uint16_t shuffles[128][8] = {PACK_6(0x0F0E)};
  return shuffles[mask & 127];
}

#endif
