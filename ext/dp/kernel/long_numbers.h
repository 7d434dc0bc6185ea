/*
** Reads numbers of up to 15 digits whose spelling has been checked, one in each 64-bit lane. A lane
** takes the eight bytes before a number's end, and if those are all digits, the eight before them:
**
**     bytes        7  ,  -  4  0  9  6  2
**     outside      x  x  x  .  .  .  .  .      the last byte that is no digit, and all before it
**     digits       0  0  0  4  0  9  6  2
**     twos         00    04    09    62
**     fours        0004        0962
*/
#ifndef DUNGEON_DP_KERNEL_LONG_NUMBERS_H
#define DUNGEON_DP_KERNEL_LONG_NUMBERS_H

#include "dp/kernel/vector.h"

#ifdef VECTOR_NAME

enum {
  LONG_LANES = VECTOR_BYTES / 8,
  LOOK_BACK = 16 /* bytes before a number's end that have to be readable */
};

typedef u64 Longs __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t Twos __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Fours __attribute__((vector_size(VECTOR_BYTES)));

/* The digits at the end of each lane. The last two are masks. */
typedef struct {
  Longs value, is_negative, is_all_digits;
} DigitRuns;

HOT VECTOR Longs load_before(const u8 *text, const int16_t *ends, int back) {
  Longs words = {0};
#pragma GCC unroll 4
  for (int lane = 0; lane < LONG_LANES; lane++) words[lane] = load64(text + ends[lane] - back);
  return words;
}

HOT VECTOR DigitRuns read_digit_runs(Longs words) {
  Longs outside = ~(Longs)digit_mask((Bytes)words);
  outside |= outside >> 8;
  outside |= outside >> 16;
  outside |= outside >> 32;
  Longs sign = (Longs)((Bytes)words == '-') & ~(outside >> 8);
  Twos twos = (Twos)(words & ~outside & EACH_BYTE(15)) * (10 << 8 | 1) >> 8;
  Fours fours = (Fours)twos * (100 << 16 | 1) >> 16;
  Longs value = (Longs)(fours * 10000) & UINT32_MAX;
  return (DigitRuns){value + ((Longs)fours >> 32), (Longs)(sign != 0), (Longs)(outside == 0)};
}

/* The shuffle that moves the low bytes of each two lanes together. */
HOT VECTOR Bytes narrowing_for(int width) {
  int8_t places[16];
  for (int i = 0; i < 16; i++) places[i] = (int8_t)(i < width ? i : i + 8 - width);
  return load_table(places);
}

/* Stores them in the builder's width, and gives a number as wide as the widest of them; or -1 if
** one is too long. */
HOT VECTOR i64 store_long_numbers(const Builder *builder, const u8 *text, const int16_t *ends,
                                  i64 count) {
  const i64 width = builder->width;
  const Bytes narrowing = narrowing_for(builder->width);
  const u64 wall = ~(u64)builder->limit;
  u8 *out = builder->cells + builder->count * width;
  Longs seen = {0};
  for (const int16_t *past = ends + count; ends < past; ends += LONG_LANES) {
    Longs words = load_before(text, ends, 8);
    DigitRuns runs = read_digit_runs(words);
    if (byte_bits((Bytes)runs.is_all_digits)) {
      DigitRuns more = read_digit_runs(load_before(text, ends, 16) & runs.is_all_digits);
      runs.value += more.value * 100000000;
      runs.is_negative |= more.is_negative;
      seen |= more.is_all_digits;
    }
    seen |= runs.value;
    Longs values =
        ((runs.value ^ runs.is_negative) - runs.is_negative) | ((Longs)(words >> 56 == 'l') & wall);
    Bytes cells = look_up((Bytes)values, narrowing);
    for (int pair = 0; pair < LONG_LANES / 2; pair++, out += 2 * width)
      memcpy(out, (const u8 *)&cells + 16 * pair, 16);
  }
  for (int lane = 1; lane < LONG_LANES; lane++) seen[0] |= seen[lane];
  return (i64)seen[0];
}

/* `ends` are offsets in the text, with room for a vector more, as the builder has too. */
HOT VECTOR bool append_long_numbers(Builder *builder, const u8 *text, int16_t *ends, i64 count) {
  for (int lane = 0; count > 0 && lane < LONG_LANES; lane++) ends[count + lane] = ends[0];
  for (i64 widest; (widest = store_long_numbers(builder, text, ends, count)) != -1;) {
    if (widest <= builder->limit) {
      builder->count += count;
      return true;
    }
    if (!builder_reserve(builder, 0, width_for(widest))) break;
  }
  return false;
}

#endif

#endif
