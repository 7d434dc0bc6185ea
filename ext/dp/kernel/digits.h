/* Reads a number eight bytes at once, with no branch on its sign, and one on its length. */
#ifndef DUNGEON_DP_KERNEL_DIGITS_H
#define DUNGEON_DP_KERNEL_DIGITS_H

#include "game/grid.h"

/* The next eight bytes, with zeros in place of those past the end. */
HOT u64 peek_word(Span text) {
  if (span_size(text) >= 8) return load64(text.at);
  u64 word = 0;
  for (i64 i = span_size(text) - 1; i >= 0; i--) word = word << 8 | text.at[i];
  return word;
}

/* The top bit of the first byte above 9 is set, and none before it. */
HOT u64 above_nine(u64 bytes) { return ((bytes + EACH_BYTE(0x80 - 10)) | bytes) & EACH_BYTE(0x80); }
HOT u64 non_digits(u64 word) { return above_nine(word ^ EACH_BYTE('0')); }

/* The same for the first comma or space; 0 if there is none. */
HOT u64 first_comma_or_space(u64 word) {
  u64 commas = word ^ EACH_BYTE(',');
  u64 spaces = word ^ EACH_BYTE(' ');
  return (((commas - EACH_BYTE(1)) & ~commas) | ((spaces - EACH_BYTE(1)) & ~spaces)) &
         EACH_BYTE(0x80);
}

/* Eight bytes of 0 to 9 as a number. Neighbours become numbers of two, four and eight digits. */
HOT u64 join_digit_bytes(u64 digits) {
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (digits * (10000ULL << 32 | 1)) >> 32;
}

/* The same for four, which is done sooner. */
HOT u64 join_four_digits(u64 digits) {
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF;
  return (uint32_t)(digits * (100 << 16 | 1)) >> 16;
}

/* The first `count` bytes of `word`, 1 to 8, as a number. `*faults` gets a bit if one is no
** digit. */
HOT u64 join_word(u64 word, i64 count, u64 *faults) {
  u64 digits = (word ^ EACH_BYTE('0')) << ((64 - 8 * count) & 63);
  *faults |= above_nine(digits);
  return join_digit_bytes(digits);
}

/* Reads the first `size` bytes of the text, 1 or more, if they are an integer of up to 16 digits as
** JSON spells it, perhaps with ".0" after it. */
HOT bool read_plain_number(Span text, i64 size, i64 *value) {
  i64 negative = *text.at == '-';
  text.at += negative;
  i64 count = size - negative;
  if (count > 2 && load16(text.at + count - 2) == ('0' << 8 | '.')) count -= 2;
  u64 word = peek_word(text);
  u64 faults = ((u8)word == '0') & (count > 1);
  u64 number;
  if ((u64)count - 1 < 8) {
    number = join_word(word, count, &faults);
  } else if ((u64)count - 1 < 16) {
    number = join_word(word, count - 8, &faults) * 100000000;
    number += join_word(load64(text.at + count - 8), 8, &faults);
  } else {
    return false;
  }
  *value = (i64)((number ^ (u64)-negative) + (u64)negative);
  return faults == 0;
}

HOT bool read_plain_cell(Span text, i64 size, i64 *value) {
  if (read_plain_number(text, size, value)) return true;
  *value = WALL;
  return size == 4 && span_starts(text, "null");
}

#endif
