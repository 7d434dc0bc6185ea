/* The vector operations on x86-64 with AVX2. A mask has all or none of the bits of each lane. */
#ifndef DUNGEON_DP_KERNEL_AVX2_H
#define DUNGEON_DP_KERNEL_AVX2_H

#include "dp/kernel/packing.h"

#include <immintrin.h>

#define VECTOR_NAME "avx2"
#define VECTOR_BYTES 32
#define VECTOR __attribute__((target("avx2,bmi,popcnt")))

typedef int8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));

static inline bool vector_is_supported(void) {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("popcnt");
}

/* Hides that a mask came from a comparison, or GCC would turn cheap logic on it into blends. */
HOT VECTOR Bytes as_bits(Bytes mask) {
  __asm__("" : "+x"(mask));
  return mask;
}

/* A bit for each lane of a mask. */
HOT VECTOR uint32_t byte_bits(Bytes mask) { return (uint32_t)_mm256_movemask_epi8((__m256i)mask); }
HOT VECTOR uint32_t short_bits(Shorts mask) {
  __m128i high = _mm256_extracti128_si256((__m256i)mask, 1);
  return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((__m256i)mask), high));
}

/* The bytes that come `count` places earlier, with `before` as the vector in front. */
#define BYTES_BACK(bytes, before, count)                                                           \
  ((Bytes)_mm256_alignr_epi8((__m256i)(bytes),                                                     \
                             _mm256_permute2x128_si256((__m256i)(before), (__m256i)(bytes), 0x21), \
                             16 - (count)))

/* A TABLE of 16 bytes, and its entry for the low four bits of each byte, or 0 for a negative
** byte. */
#define TABLE(...)                                                                                 \
  { __VA_ARGS__, __VA_ARGS__ }
HOT VECTOR Bytes load_table(const int8_t *entries) {
  return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)entries));
}
HOT VECTOR Bytes look_up(Bytes table, Bytes bytes) {
  return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)bytes);
}

/* Each byte times -1, 0 or 1, as the sign is. */
HOT VECTOR Bytes times_sign(Bytes bytes, Bytes signs) {
  return (Bytes)_mm256_sign_epi8((__m256i)bytes, (__m256i)signs);
}

HOT VECTOR Bytes digit_mask(Bytes bytes) { return (bytes ^ (int8_t)('0' ^ 0x80)) < INT8_MIN + 10; }

/* The sum of each two neighbouring bytes, times a weight of 0 to 127. */
HOT VECTOR Shorts sum_pairs(Bytes bytes, int8_t weight) {
  return (Shorts)_mm256_maddubs_epi16(_mm256_set1_epi8(weight), (__m256i)bytes);
}

/* Stores in order the lanes whose `choice` is not 0, and counts them. It may write a whole
** vector. */
HOT VECTOR i64 store_chosen(int16_t *out, Shorts values, Shorts choice) {
  __m256i dropped = (__m256i)(choice == 0);
  uint32_t bits = ~(uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(dropped, dropped));
  uint32_t low = bits & 0xFF;
  uint32_t high = bits >> 24;
  __m256i shuffle = _mm256_loadu2_m128i((const __m128i *)packing_shuffle(high),
                                        (const __m128i *)packing_shuffle(low));
  __m256i packed = _mm256_shuffle_epi8((__m256i)values, shuffle);
  _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128(packed));
  _mm_storeu_si128((__m128i *)(out + __builtin_popcount(low)), _mm256_extracti128_si256(packed, 1));
  return __builtin_popcountll(bits) / 2;
}

/* Stores each lane as one byte, saturating. */
HOT VECTOR void store_narrow(u8 *out, Shorts values) {
  __m128i high = _mm256_extracti128_si256((__m256i)values, 1);
  _mm_storeu_si128((__m128i *)out, _mm_packs_epi16(_mm256_castsi256_si128((__m256i)values), high));
}

/* Eight cells from `offset` in rows[0], then eight from rows[8] if the vector has room. */
HOT VECTOR Shorts load_cells(const u8 *const *rows, i64 offset, int width) {
  const __m128i *low = (const __m128i *)(rows[0] + offset);
  const __m128i *high = (const __m128i *)(rows[8] + offset);
  if (width == 2) return (Shorts)_mm256_loadu2_m128i(high, low);
  return (Shorts)_mm256_cvtepi8_epi16(
      _mm_unpacklo_epi64(_mm_loadl_epi64(low), _mm_loadl_epi64(high)));
}

/* Interleave the first, or the last, four lanes in each group of eight. */
HOT VECTOR Shorts zip_first(Shorts a, Shorts b) {
  return (Shorts)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}
HOT VECTOR Shorts zip_last(Shorts a, Shorts b) {
  return (Shorts)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

/* Lanes 0, 2, 4... or 1, 3, 5..., widened; and the way back, for masks. */
HOT VECTOR Ints even_lanes(Shorts values) {
  return (Ints)_mm256_madd_epi16((__m256i)values, _mm256_set1_epi32(1));
}
HOT VECTOR Ints odd_lanes(Shorts values) { return (Ints)values >> 16; }
HOT VECTOR Shorts merge_lanes(Ints even, Ints odd) {
  return (Shorts)_mm256_blend_epi16((__m256i)even, (__m256i)odd, 0xAA);
}

HOT VECTOR Ints ints_min(Ints a, Ints b) { return (Ints)_mm256_min_epi32((__m256i)a, (__m256i)b); }
HOT VECTOR Ints ints_max(Ints a, Ints b) { return (Ints)_mm256_max_epi32((__m256i)a, (__m256i)b); }

/* Moves every lane up by one: `in` enters lane 0, and the last lane leaves to `out`. */
HOT VECTOR Ints shift_lanes(Ints values, const int32_t *in, int32_t *out) {
  __m256i turned =
      _mm256_permutevar8x32_epi32((__m256i)values, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
  *out = _mm_cvtsi128_si32(_mm256_castsi256_si128(turned));
  return (Ints)_mm256_blend_epi32(turned, _mm256_set1_epi32(*in), 1);
}

#endif
