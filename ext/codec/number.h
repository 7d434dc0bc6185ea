/* The one reader of numbers. It is exact: nothing passes through a double or the locale. */
#ifndef DUNGEON_CODEC_NUMBER_H
#define DUNGEON_CODEC_NUMBER_H

#include "codec/text.h"

typedef enum {
  NUMBER_WHOLE,
  NUMBER_FRACTION,
  NUMBER_HUGE,
  NUMBER_LEADING_ZERO,
  NUMBER_NOT_FINITE,
  NUMBER_BOOLEAN,
  NUMBER_ELLIPSIS,
  NUMBER_INVISIBLE_GAP, /* by take_invisible_gap() */
  NUMBER_EMPTY,
  NUMBER_WORD
} NumberKind;

enum { ALLOW_LEADING_ZEROS = 1, ALLOW_DECIMAL_COMMA = 2 };

/* Reads all of `text`: 5, +5, -0x1F, 5.0, 5., 0.5e1. The value is never INT64_MIN. */
INTERNAL NumberKind read_number(Call *call, Span text, unsigned syntax_flags, i64 *value);

HOT const u8 *append_digits(const u8 *at, const u8 *end, i64 *value) {
  for (; at < end && is_digit(*at); at++) *value = *value * 10 + (*at - '0');
  return at;
}

/* Nearly every number is so short that all its digits fit an i64, and then needs only its point
** moved. This accepts those that are whole, and leaves the rest to the general reader. */
HOT bool read_short_decimal(Span text, i64 *value) {
  if ((u64)span_size(text) - 1 >= 18) return false;
  bool negative = *text.at == '-';
  const u8 *first = text.at + (negative | (*text.at == '+'));
  i64 digits = 0;
  i64 shift = 0;
  const u8 *at = append_digits(first, text.end, &digits);
  if (at == first || (*first == '0' && at - first > 1)) return false;
  if (at < text.end && *at == '.') {
    first = at + 1;
    at = append_digits(first, text.end, &digits);
    shift = first - at;
  }
  if (text.end - at > 1 && (*at | 0x20) == 'e') {
    i64 exponent = 0;
    first = at + 1 + (at[1] == '+');
    at = append_digits(first, text.end, &exponent);
    if (at == first) return false;
    shift += exponent;
  }
  for (; shift < 0 && digits % 10 == 0; shift++) digits /= 10;
  for (; shift > 0 && shift <= 18 && digits < INT64_MAX / 10; shift--) digits *= 10;
  *value = negative ? -digits : digits;
  return at == text.end && shift == 0;
}

/* read_number() for any decimal number, multiplied exactly and rounded half away from zero. */
#define MAX_SCALE_FACTOR 1000000000000000000LL
INTERNAL NumberKind read_scaled(Call *call, Span text, unsigned syntax_flags, i64 times,
                                i64 *value);

/* Takes a sign, if there is one, and says whether it was a minus. */
INTERNAL bool take_sign(Span *text);

/* Takes the invisible characters and special spaces that come next, if they may stand inside a
** number that began at `first`: to group its digits, or having slipped in. */
INTERNAL bool take_invisible_gap_slowly(Call *call, const u8 *first, Span *rest);
HOT bool take_invisible_gap(Call *call, const u8 *first, Span *rest) {
  return span_peek(*rest) >= 0x80 &&
         take_invisible_gap_slowly(call, first, rest); /* none is ASCII */
}

/* Whether two decimal numbers may be one 32-bit float, printed to six digits or more. */
INTERNAL bool is_same_float32(Call *call, Span a, Span b);

/* Gives a decimal number one spelling, in `room`: no exponent, no needless zero, and the 15
** significant digits that a double keeps. Other text stays as it is, and gives false. */
enum { MAX_DECIMAL_EXPONENT = 330 }; /* beyond any double */
typedef struct {
  u8 text[MAX_DECIMAL_EXPONENT + 24];
} SpeltNumber;
INTERNAL bool spell_number(Call *call, Span *text, SpeltNumber *room);

/* The mark in text like 1.000 or 12,500, which may part thousands or decimals; or 0. */
INTERNAL int ambiguous_separator(Span text);

/* The end of a sentence about the text, with the remedy: "is a fraction: ...". */
INTERNAL const char *number_problem(NumberKind kind);

/* Reads text that is one whole number, or says what it is instead: "is a fraction". */
INTERNAL const char *read_lone_number(Call *call, Span text, i64 *number);

#endif
