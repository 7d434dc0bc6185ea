/* Scrambles bits, for hash tables and for seeded grids. */
#ifndef DUNGEON_HASH_H
#define DUNGEON_HASH_H

#include "base/call.h"

#define GOLDEN_GAMMA 0x9E3779B97F4A7C15ULL

/* The output function of SplitMix64. dungeon_random() depends on it, so it never changes. */
HOT u64 mix_bits(u64 x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ x >> 27) * 0x94D049BB133111EBULL;
  return x ^ x >> 31;
}

/* If the call has to stop, the rest of the bytes are left out. */
static inline u64 hash_bytes(Call *call, u64 seed, Span bytes) {
  u64 hash = seed + GOLDEN_GAMMA * (u64)(span_size(bytes) + 1);
  for (; span_size(bytes) >= 8; bytes.at += 8) {
    hash = mix_bits(hash ^ load64(bytes.at));
    if (!call_work(call, 1)) return hash;
  }
  u64 tail = 0;
  while (!span_is_empty(bytes)) tail = tail << 8 | *bytes.at++;
  return mix_bits(hash ^ tail);
}

#endif
