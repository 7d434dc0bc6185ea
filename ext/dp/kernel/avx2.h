/* The vector operations for x86-64 with AVX2. The comments here also specify those of neon.h and
** simd128.h. A *mask* is a vector in which each lane is all ones or all zeros. */
#ifndef DUNGEON_DP_KERNEL_AVX2_H
#define DUNGEON_DP_KERNEL_AVX2_H

#include "dp/kernel/left_pack.h"

#include <immintrin.h>

#define VECTOR_NAME "avx2"
#define VECTOR_BYTES 32
#define VECTOR __attribute__((target("avx2,bmi,popcnt")))

typedef int8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef u64 Longs __attribute__((vector_size(VECTOR_BYTES)));

static inline bool vector_is_supported(void) {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("popcnt");
}

/* Returns the mask unchanged, but hides from the optimiser that it came from a comparison. GCC
** would otherwise turn cheap bitwise logic on it into blends. */
HOT VECTOR Bytes opaque_mask(Bytes mask) {
  __asm__("" : "+x"(mask));
  return mask;
}

/* These return an integer with one bit for each lane of a mask. */
HOT VECTOR uint32_t byte_bitmask(Bytes mask) {
  return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
}
HOT VECTOR uint32_t short_bitmask(Shorts mask) {
  __m128i high = _mm256_extracti128_si256((__m256i)mask, 1);
  return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((__m256i)mask), high));
}

/* Gives each lane the byte `count` positions earlier in the text. `before` is the previous
** vector. */
#define PREVIOUS_BYTES(bytes, before, count)                                                       \
  ((Bytes)_mm256_alignr_epi8((__m256i)(bytes),                                                     \
                             _mm256_permute2x128_si256((__m256i)(before), (__m256i)(bytes), 0x21), \
                             16 - (count)))

/* A lookup table has 16 bytes, written with BYTE_TABLE() or loaded from memory. table_lookup()
** indexes it by the low four bits of each byte, and gives 0 for a negative byte. */
#define BYTE_TABLE(...)                                                                            \
  { __VA_ARGS__, __VA_ARGS__ }
HOT VECTOR Bytes load_table(const int8_t *entries) {
  return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)entries));
}
HOT VECTOR Bytes table_lookup(Bytes table, Bytes bytes) {
  return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)bytes);
}

/* Multiplies each byte by -1, 0 or 1, according to the sign of the same lane of `signs`. */
HOT VECTOR Bytes apply_sign(Bytes bytes, Bytes signs) {
  return (Bytes)_mm256_sign_epi8((__m256i)bytes, (__m256i)signs);
}

/* Returns a mask of the bytes from '0' to '9'. */
HOT VECTOR Bytes digit_mask(Bytes bytes) { return (bytes ^ (int8_t)('0' ^ 0x80)) < INT8_MIN + 10; }

/* Adds each pair of adjacent bytes, and multiplies the sum by a weight from 0 to 127. */
HOT VECTOR Shorts sum_pairs(Bytes bytes, int8_t weight) {
  return (Shorts)_mm256_maddubs_epi16(_mm256_set1_epi8(weight), (__m256i)bytes);
}

/* Stores, in order, the lanes for which `keep` is not 0, and returns their number. It may overwrite
** a whole vector at `out`. */
HOT VECTOR i64 compress_store(int16_t *out, Shorts values, Shorts keep) {
  __m256i dropped = (__m256i)(keep == 0);
  uint32_t bits = ~(uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(dropped, dropped));
  uint32_t low = bits & 0xFF;
  uint32_t high = bits >> 24;
  __m256i shuffle = _mm256_loadu2_m128i((const __m128i *)left_pack_shuffle(high),
                                        (const __m128i *)left_pack_shuffle(low));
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

/* Loads eight cells of one or two bytes, or four of four, from `offset` in rows[0]. If the vector
** has 32 bytes, as many more come from rows[8]. */
HOT VECTOR Shorts load_cells(const u8 *const *rows, i64 offset, int width) {
  const __m128i *low = (const __m128i *)(rows[0] + offset);
  const __m128i *high = (const __m128i *)(rows[8] + offset);
  if (width > 1) return (Shorts)_mm256_loadu2_m128i(high, low);
  return (Shorts)_mm256_cvtepi8_epi16(
      _mm_unpacklo_epi64(_mm_loadl_epi64(low), _mm_loadl_epi64(high)));
}

/* These interleave the low or the high four lanes of `a` and `b`, in each group of eight. */
HOT VECTOR Shorts zip_low(Shorts a, Shorts b) {
  return (Shorts)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
}
HOT VECTOR Shorts zip_high(Shorts a, Shorts b) {
  return (Shorts)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

/* These sign-extend the even or the odd lanes to 32 bits. merge_lanes() is the inverse, for
** masks. */
HOT VECTOR Ints even_lanes(Shorts values) {
  return (Ints)_mm256_madd_epi16((__m256i)values, _mm256_set1_epi32(1));
}
HOT VECTOR Ints odd_lanes(Shorts values) { return (Ints)values >> 16; }
HOT VECTOR Shorts merge_lanes(Ints even, Ints odd) {
  return (Shorts)_mm256_blend_epi16((__m256i)even, (__m256i)odd, 0xAA);
}

HOT VECTOR Ints ints_min(Ints a, Ints b) { return (Ints)_mm256_min_epi32((__m256i)a, (__m256i)b); }
HOT VECTOR Ints ints_max(Ints a, Ints b) { return (Ints)_mm256_max_epi32((__m256i)a, (__m256i)b); }

/* Moves every lane up by one. Lane 0 is loaded from `in`, and the last lane is stored to `out`. */
HOT VECTOR Ints shift_ints(Ints values, const int32_t *in, int32_t *out) {
  __m256i turned =
      _mm256_permutevar8x32_epi32((__m256i)values, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
  *out = _mm_cvtsi128_si32(_mm256_castsi256_si128(turned));
  return (Ints)_mm256_blend_epi32(turned, _mm256_set1_epi32(*in), 1);
}

/* Converts the eight bytes of each lane, each from 0 to 9, to a number. The lowest byte is the
** first digit. Three multiplications combine neighbours into two, four and then eight digits. */
HOT VECTOR Longs parse_digit_lanes(Longs digits) {
  __m256i twos = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
  __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
  return (Longs)_mm256_mul_epu32(fours, _mm256_set1_epi64x(10000)) + ((Longs)fours >> 32);
}

/* The rest serves vector_wide_sweep.c and vector_jsonb.c, which need four lanes of 64 bits to pay.
** In WebAssembly, with two, they are no faster than the portable code. */
#define VECTOR_IS_WIDE

typedef i64 SignedLongs __attribute__((vector_size(VECTOR_BYTES)));

/* These interleave the low or the high two lanes, in each group of four. */
HOT VECTOR Ints zip_low_ints(Ints a, Ints b) {
  return (Ints)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b);
}
HOT VECTOR Ints zip_high_ints(Ints a, Ints b) {
  return (Ints)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b);
}

/* These are right only for lanes from 2^52 to 2^62. As doubles, those are normal numbers in the
** same order, and only doubles have these instructions. */
HOT VECTOR Longs longs_min(Longs a, Longs b) {
  return (Longs)_mm256_min_pd((__m256d)a, (__m256d)b);
}
HOT VECTOR Longs longs_max(Longs a, Longs b) {
  return (Longs)_mm256_max_pd((__m256d)a, (__m256d)b);
}

HOT VECTOR Longs shift_longs(Longs values, const i64 *in, i64 *out) {
  __m256i turned = _mm256_permute4x64_epi64((__m256i)values, _MM_SHUFFLE(2, 1, 0, 3));
  *out = _mm_cvtsi128_si64(_mm256_castsi256_si128(turned));
  return (Longs)_mm256_blend_epi32(turned, _mm256_set1_epi64x(*in), 3);
}

#endif
