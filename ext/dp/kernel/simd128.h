/* The vector operations for WebAssembly SIMD. avx2.h specifies what each one does. */
#ifndef DUNGEON_DP_KERNEL_SIMD128_H
#define DUNGEON_DP_KERNEL_SIMD128_H

#include "dp/kernel/left_pack.h"

#include <wasm_simd128.h>

#define VECTOR_NAME "simd128"
#define VECTOR_BYTES 16
#define VECTOR

typedef int8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef u64 Longs __attribute__((vector_size(VECTOR_BYTES)));

/* No check is needed: an engine without these instructions refuses to load the module. */
static inline bool vector_is_supported(void) { return true; }

HOT Bytes opaque_mask(Bytes mask) { return mask; }

HOT uint32_t byte_bitmask(Bytes mask) { return wasm_i8x16_bitmask((v128_t)mask); }
HOT uint32_t short_bitmask(Shorts mask) { return wasm_i16x8_bitmask((v128_t)mask); }

#define FOUR_FROM(first) (first), (first) + 1, (first) + 2, (first) + 3
#define PREVIOUS_BYTES(bytes, before, count)                                                       \
  __builtin_shufflevector(before, bytes, FOUR_FROM(16 - (count)), FOUR_FROM(20 - (count)),         \
                          FOUR_FROM(24 - (count)), FOUR_FROM(28 - (count)))

#define BYTE_TABLE(...)                                                                            \
  { __VA_ARGS__ }
HOT Bytes load_table(const int8_t *entries) { return (Bytes)wasm_v128_load(entries); }
HOT Bytes table_lookup(Bytes table, Bytes bytes) {
  return (Bytes)wasm_i8x16_swizzle((v128_t)table, (v128_t)(bytes & (int8_t)0x8F));
}

HOT Bytes apply_sign(Bytes bytes, Bytes signs) {
  Bytes is_negative = signs < 0;
  return ((bytes ^ is_negative) - is_negative) & ~(signs == 0);
}

HOT Bytes digit_mask(Bytes bytes) { return (bytes ^ (int8_t)('0' ^ 0x80)) < INT8_MIN + 10; }

HOT Shorts sum_pairs(Bytes bytes, int8_t weight) {
  return (Shorts)wasm_i16x8_extadd_pairwise_i8x16((v128_t)bytes) * (int16_t)weight;
}

HOT i64 compress_store(int16_t *out, Shorts values, Shorts keep) {
  uint32_t bits = short_bitmask(keep == 0) ^ 0xFF;
  wasm_v128_store(out, wasm_i8x16_swizzle((v128_t)values, wasm_v128_load(left_pack_shuffle(bits))));
  return __builtin_popcount(bits);
}

HOT void store_narrow(u8 *out, Shorts values) {
  wasm_v128_store64_lane(out, wasm_i8x16_narrow_i16x8((v128_t)values, (v128_t)values), 0);
}

HOT Shorts load_cells(const u8 *const *rows, i64 offset, int width) {
  const u8 *cells = rows[0] + offset;
  return (Shorts)(width == 2 ? wasm_v128_load(cells) : wasm_i16x8_load8x8(cells));
}

HOT Shorts zip_low(Shorts a, Shorts b) {
  return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}
HOT Shorts zip_high(Shorts a, Shorts b) {
  return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

HOT Ints even_lanes(Shorts values) { return (Ints)wasm_i32x4_shl((v128_t)values, 16) >> 16; }
HOT Ints odd_lanes(Shorts values) { return (Ints)values >> 16; }
HOT Shorts merge_lanes(Ints even, Ints odd) {
  return __builtin_shufflevector((Shorts)even, (Shorts)odd, 0, 9, 2, 11, 4, 13, 6, 15);
}

HOT Ints ints_min(Ints a, Ints b) { return (Ints)wasm_i32x4_min((v128_t)a, (v128_t)b); }
HOT Ints ints_max(Ints a, Ints b) { return (Ints)wasm_i32x4_max((v128_t)a, (v128_t)b); }

HOT Ints shift_ints(Ints values, const int32_t *in, int32_t *out) {
  *out = values[3];
  return __builtin_shufflevector((Ints)wasm_v128_load32_splat(in), values, 3, 4, 5, 6);
}

HOT Longs parse_digit_lanes(Longs digits) {
  v128_t twos = wasm_u16x8_shr(wasm_i16x8_mul((v128_t)digits, wasm_i16x8_splat(10 << 8 | 1)), 8);
  v128_t fours = wasm_i32x4_dot_i16x8(twos, wasm_i32x4_splat(1 << 16 | 100));
  v128_t first = wasm_i32x4_dot_i16x8(fours, wasm_i64x2_splat(10000));
  return (Longs)first + ((Longs)fours >> 32);
}

#endif
