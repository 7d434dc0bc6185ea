/* Parses integers eight bytes at a time in a 64-bit word (SWAR), with no branch on the sign and
** only one on the length. The first byte of the text is the lowest byte of the word. */
#ifndef DUNGEON_DP_KERNEL_DIGITS_H
#define DUNGEON_DP_KERNEL_DIGITS_H

#include "game/grid.h"

/* Returns the next eight bytes, with zeros in place of any past the end. */
HOT u64 peek_word(Span text) {
  if (span_size(text) >= 8) return load64(text.at);
  u64 word = 0;
  for (i64 i = span_size(text) - 1; i >= 0; i--) word = word << 8 | text.at[i];
  return word;
}

/* These return a word whose lowest set bit is the top bit of the first matching byte, or 0 if no
** byte matches. The bits for later bytes are unreliable. */
HOT u64 bytes_above_nine(u64 bytes) {
  return ((bytes + EACH_BYTE(0x80 - 10)) | bytes) & EACH_BYTE(0x80);
}
HOT u64 non_digits(u64 word) { return bytes_above_nine(word ^ EACH_BYTE('0')); }

/* The same, for the first comma or space. */
HOT u64 first_comma_or_space(u64 word) {
  u64 commas = word ^ EACH_BYTE(',');
  u64 spaces = word ^ EACH_BYTE(' ');
  return (((commas - EACH_BYTE(1)) & ~commas) | ((spaces - EACH_BYTE(1)) & ~spaces)) &
         EACH_BYTE(0x80);
}

/* Converts eight bytes, each from 0 to 9, to a number. Three multiplications combine neighbours
** into numbers of two, four and then eight digits. */
HOT u64 parse_eight_digits(u64 digits) {
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (digits * (10000ULL << 32 | 1)) >> 32;
}

/* The same for four bytes, which is faster. */
HOT u64 parse_four_digits(u64 digits) {
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF;
  return (uint32_t)(digits * (100 << 16 | 1)) >> 16;
}

/* Converts the first `count` characters of `word`, from 1 to 8, to a number. Sets a bit in
** `*errors` if one of them is not a digit. */
HOT u64 join_word(u64 word, i64 count, u64 *errors) {
  u64 digits = (word ^ EACH_BYTE('0')) << ((64 - 8 * count) & 63);
  *errors |= bytes_above_nine(digits);
  return parse_eight_digits(digits);
}

/* Parses the first `size` bytes of the text, where `size` is at least 1. Returns false unless they
** are a JSON integer of up to 16 digits, optionally followed by ".0". */
HOT bool read_plain_number(Span text, i64 size, i64 *value) {
  i64 negative = *text.at == '-';
  text.at += negative;
  i64 count = size - negative;
  if (count > 2 && load16(text.at + count - 2) == ('0' << 8 | '.')) count -= 2;
  u64 word = peek_word(text);
  u64 errors = ((u8)word == '0') & (count > 1); /* a leading zero */
  u64 number;
  if ((u64)count - 1 < 8) {
    number = join_word(word, count, &errors);
  } else if ((u64)count - 1 < 16) {
    number = join_word(word, count - 8, &errors) * 100000000;
    number += join_word(load64(text.at + count - 8), 8, &errors);
  } else {
    return false;
  }
  *value = (i64)((number ^ (u64)-negative) + (u64)negative);
  return errors == 0;
}

/* Also accepts null, which is a wall. */
HOT bool read_plain_cell(Span text, i64 size, i64 *value) {
  if (read_plain_number(text, size, value)) return true;
  *value = WALL;
  return size == 4 && span_starts(text, "null");
}

#endif
