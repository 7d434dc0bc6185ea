/* The vector operations for 64-bit ARM with NEON. avx2.h specifies what each one does. */
#ifndef DUNGEON_DP_KERNEL_NEON_H
#define DUNGEON_DP_KERNEL_NEON_H

#include "dp/kernel/left_pack.h"

#include <arm_neon.h>

#define VECTOR_NAME "neon"
#define VECTOR_BYTES 16
#define VECTOR

typedef int8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef u64 Longs __attribute__((vector_size(VECTOR_BYTES)));

static inline bool vector_is_supported(void) { return true; }

HOT Bytes opaque_mask(Bytes mask) { return mask; }

HOT uint32_t byte_bitmask(Bytes mask) {
  const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  uint8x16_t bits = vandq_u8((uint8x16_t)mask, weights);
  return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
HOT uint32_t short_bitmask(Shorts mask) {
  const uint16x8_t weights = {1, 2, 4, 8, 16, 32, 64, 128};
  return vaddvq_u16(vandq_u16((uint16x8_t)mask, weights));
}

#define PREVIOUS_BYTES(bytes, before, count)                                                       \
  ((Bytes)vextq_s8((int8x16_t)(before), (int8x16_t)(bytes), 16 - (count)))

#define BYTE_TABLE(...)                                                                            \
  { __VA_ARGS__ }
HOT Bytes load_table(const int8_t *entries) { return (Bytes)vld1q_s8(entries); }
HOT Bytes table_lookup(Bytes table, Bytes bytes) {
  return (Bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)bytes & 0x8F);
}

HOT Bytes apply_sign(Bytes bytes, Bytes signs) { return bytes * ((signs < 0) - (signs > 0)); }

HOT Bytes digit_mask(Bytes bytes) {
  return (Bytes)vcltq_u8((uint8x16_t)(bytes ^ '0'), vdupq_n_u8(10));
}

HOT Shorts sum_pairs(Bytes bytes, int8_t weight) {
  return (Shorts)vmulq_n_s16(vpaddlq_s8((int8x16_t)bytes), weight);
}

HOT i64 compress_store(int16_t *out, Shorts values, Shorts keep) {
  uint32_t bits = short_bitmask(keep != 0);
  uint8x16_t shuffle = (uint8x16_t)vld1q_u16(left_pack_shuffle(bits));
  vst1q_s16(out, (int16x8_t)vqtbl1q_u8((uint8x16_t)values, shuffle));
  return __builtin_popcount(bits);
}

HOT void store_narrow(u8 *out, Shorts values) {
  vst1_s8((int8_t *)out, vqmovn_s16((int16x8_t)values));
}

HOT Shorts load_cells(const u8 *const *rows, i64 offset, int width) {
  const int8_t *cells = (const int8_t *)rows[0] + offset;
  return width == 2 ? (Shorts)vld1q_s8(cells) : (Shorts)vmovl_s8(vld1_s8(cells));
}

HOT Shorts zip_low(Shorts a, Shorts b) { return (Shorts)vzip1q_s16((int16x8_t)a, (int16x8_t)b); }
HOT Shorts zip_high(Shorts a, Shorts b) { return (Shorts)vzip2q_s16((int16x8_t)a, (int16x8_t)b); }

HOT Ints even_lanes(Shorts values) { return (Ints)vshlq_n_s32((int32x4_t)values, 16) >> 16; }
HOT Ints odd_lanes(Shorts values) { return (Ints)values >> 16; }
HOT Shorts merge_lanes(Ints even, Ints odd) {
  return (Shorts)vtrn1q_s16((int16x8_t)even, (int16x8_t)odd);
}

HOT Ints ints_min(Ints a, Ints b) { return (Ints)vminq_s32((int32x4_t)a, (int32x4_t)b); }
HOT Ints ints_max(Ints a, Ints b) { return (Ints)vmaxq_s32((int32x4_t)a, (int32x4_t)b); }

HOT Ints shift_ints(Ints values, const int32_t *in, int32_t *out) {
  *out = values[3];
  return (Ints)vextq_s32(vld1q_dup_s32(in), (int32x4_t)values, 3);
}

HOT Longs parse_digit_lanes(Longs digits) {
  uint16x8_t twos = vshrq_n_u16(vmulq_n_u16((uint16x8_t)digits, 10 << 8 | 1), 8);
  uint32x4_t fours = vshrq_n_u32(vmulq_n_u32((uint32x4_t)twos, 100 << 16 | 1), 16);
  return (Longs)vpaddlq_u32(vmulq_u32(fours, (uint32x4_t){10000, 1, 10000, 1}));
}

#endif
