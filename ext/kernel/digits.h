/* Reads a short integer from eight bytes at once, with no branch on its sign or length. */
#ifndef DUNGEON_DIGITS_H
#define DUNGEON_DIGITS_H

#include "base/basics.h"

#define EACH_BYTE(byte) (0x0101010101010101ULL * (byte))

/* The next eight bytes, with zeros in place of those past the end. */
HOT u64 peek_word(Span text) {
  if (span_size(text) >= 8) return load64(text.at);
  u64 word = 0;
  for (i64 i = span_size(text) - 1; i >= 0; i--) word = word << 8 | text.at[i];
  return word;
}

/* The top bit of the first byte that is no digit is set, and none before it. */
HOT u64 non_digits(u64 word) {
  u64 values = word ^ EACH_BYTE('0');
  return ((values + EACH_BYTE(0x80 - 10)) | values) & EACH_BYTE(0x80);
}

/* How far a number at the start of `word` would run, if it ends within it: 1 to 7 bytes. */
HOT int short_integer_size(u64 word) {
  return lowest_bit(non_digits(word >> 8) | 1ULL << 55) / 8 + 1;
}

/* Reads the first `size` bytes of `word`, 1 to 8, if they are an integer as JSON spells it. */
HOT bool read_short_integer(u64 word, int size, i64 *value) {
  int negative = (word & 0xFF) == '-';
  int digit_count = size - negative;
  u64 digits = (word >> 8 * negative) ^ EACH_BYTE('0');
  bool leading_zero = ((digits & 0xFF) == 0) & (digit_count > 1);
  digits <<= (64 - 8 * digit_count) & 63;
  if (leading_zero | (digit_count == 0) | (non_digits(digits ^ EACH_BYTE('0')) != 0)) return false;
  /* Join neighbours into numbers of two, four and eight digits. */
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  digits = (digits * (10000ULL << 32 | 1)) >> 32;
  *value = ((i64)digits ^ -negative) + negative;
  return true;
}

#endif
