/* Parses numbers exactly, without floating point and independently of the locale. */
#ifndef DUNGEON_CODEC_NUMBER_H
#define DUNGEON_CODEC_NUMBER_H

#include "codec/text.h"

/* What a piece of text turned out to be. Some callers rely on the first three coming first. */
typedef enum {
  NUMBER_WHOLE,
  NUMBER_FRACTION,
  NUMBER_HUGE,
  NUMBER_LEADING_ZERO,
  NUMBER_NOT_FINITE,
  NUMBER_BOOLEAN,
  NUMBER_ELLIPSIS,
  NUMBER_INVISIBLE_GAP, /* see take_invisible_gap() */
  NUMBER_EMPTY,
  NUMBER_WORD
} NumberKind;

enum { ALLOW_LEADING_ZEROS = 1, ALLOW_DECIMAL_COMMA = 2 };

/* Parses all of `text` as a whole number: 5, +5, -0x1F, 5.0, 5., 0.5e1. `syntax_flags` is a set of
** ALLOW_ flags. The value is never INT64_MIN, so it cannot be mistaken for a wall. */
INTERNAL NumberKind read_number(Call *call, Span text, unsigned syntax_flags, i64 *value);

HOT const u8 *append_digits(const u8 *at, const u8 *end, i64 *value) {
  for (; at < end && is_digit(*at); at++) *value = *value * 10 + (*at - '0');
  return at;
}

/* The fast path of read_number(). Nearly every number has few enough digits to fit an i64, and then
** only needs its decimal point shifted. Returns false for a fraction or anything unusual, which the
** general parser then handles. */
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

/* Like read_number(), but accepts fractions. The number is multiplied exactly by `times` and then
** rounded half away from zero. */
#define MAX_SCALE_FACTOR 1000000000000000000LL
INTERNAL NumberKind read_scaled(Call *call, Span text, unsigned syntax_flags, i64 times,
                                i64 *value);

/* Takes an optional sign, in ASCII or typographic form. Returns true if it was a minus. */
INTERNAL bool take_sign(Span *text);

/* Takes the invisible characters or special spaces at the start of `rest`, if they may be inside
** the number that began at `first`, either as a thousands separator or by accident. Tokenisers use
** this to keep such a number in one token, which is an error, instead of reading two cells. */
INTERNAL bool take_invisible_gap_slowly(Call *call, const u8 *first, Span *rest);
HOT bool take_invisible_gap(Call *call, const u8 *first, Span *rest) {
  return span_peek(*rest) >= 0x80 && take_invisible_gap_slowly(call, first, rest); /* never ASCII */
}

/* Returns true if two decimals may be the same 32-bit float, printed to six digits or more. */
INTERNAL bool is_same_float32(Call *call, Span a, Span b);

/* Rewrites a decimal number in canonical form, stored in `buffer`: no exponent, no redundant zeros,
** and at most the 15 significant digits of a double. Returns false for other text, and leaves
** it. */
enum { MAX_DECIMAL_EXPONENT = 330 }; /* beyond any double */
typedef struct {
  u8 text[MAX_DECIMAL_EXPONENT + 24];
} NumberBuffer;
INTERNAL bool canonicalise_number(Call *call, Span *text, NumberBuffer *buffer);

/* Returns the point or comma in text such as 1.000 or 12,500, where it could be either a thousands
** separator or a decimal mark. Returns 0 for other text. */
INTERNAL int ambiguous_separator(Span text);

/* Returns the end of an error message, such as "is too large", or NULL for NUMBER_WHOLE. */
INTERNAL const char *number_problem(NumberKind kind);

/* Parses a whole number that may have spaces around it. Returns its number_problem(). */
INTERNAL const char *read_trimmed_number(Call *call, Span text, i64 *number);

#endif
