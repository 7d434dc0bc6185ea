/*
** Parses numbers exactly, without floating point and independently of the locale.
**
** A decimal is kept as a string of digits and the position of its point, which the exponent shifts.
** So 12.5e1 is the whole number 125, and scaling 1.005 by 100 rounds to 101, where a double would
** give 100. Text that is not a whole number is classified, so that the error can say what it is.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "codec/utf.h"

#define MAX_EXPONENT 4000000000LL /* more than any text has digits */

bool take_sign(Span *text) {
  static const char *const minuses[] = {"-", "\xE2\x88\x92" /* minus sign */,
                                        "\xE2\x80\x93" /* en dash */,
                                        "\xEF\xBC\x8D" /* full-width minus */};
  if (is_digit(span_peek(*text)) || span_take(text, "+")) return false;
  for (int i = 0; i < COUNT_OF(minuses); i++)
    if (span_take(text, minuses[i])) return true;
  return false;
}

/* Returns false if the value would overflow. */
static bool append_digit(i64 *value, int base, int digit) {
  if (*value >= INT64_MAX / 16 && *value > (INT64_MAX - digit) / base) return false;
  *value = *value * base + digit;
  return true;
}

static NumberKind multiply_add(i64 *value, i64 factor, i64 addend) {
  if (factor > 0 && *value > (INT64_MAX - addend) / factor) return NUMBER_HUGE;
  *value = *value * factor + addend;
  return NUMBER_WHOLE;
}

static NumberKind read_hex(Call *call, Span text, const i64 *factor, i64 *value) {
  if (span_is_empty(text)) return NUMBER_WORD;
  for (; !span_is_empty(text); take_byte(call, &text)) {
    if (hex_digit(*text.at) < 0) return NUMBER_WORD;
    if (!append_digit(value, 16, hex_digit(*text.at))) return NUMBER_HUGE;
  }
  return factor ? multiply_add(value, *factor, 0) : NUMBER_WHOLE;
}

static bool take_exponent(Call *call, Span *text, i64 *exponent) {
  *exponent = 0;
  if (!span_take(text, "e") && !span_take(text, "E")) return true;
  int sign = take_sign(text) ? -1 : 1;
  Span digits = take_digits(call, text);
  for (const u8 *at = digits.at; at < digits.end && call_work(call, 1); at++)
    *exponent = least(*exponent * 10 + (*at - '0'), MAX_EXPONENT);
  *exponent *= sign;
  return !span_is_empty(digits);
}

/* The digits of a decimal number. `point` is how many of them come before the decimal point once
** the exponent is applied, so it may be negative or exceed `count`. */
typedef struct {
  Span whole, fraction;
  i64 count, point;
} Digits;

static int digit_at(const Digits *digits, i64 i) {
  i64 whole = span_size(digits->whole);
  return i < 0 || i >= digits->count
             ? 0
             : (i < whole ? digits->whole.at[i] : digits->fraction.at[i - whole]) - '0';
}

/* Returns the fractional part times `factor`, rounded. This is long multiplication from the last
** digit: the final carry is the whole part, and the first digit after the point decides the
** rounding. */
static i64 scale_fraction(Call *call, const Digits *digits, i64 factor) {
  u64 carry = 0;
  u64 last_digit = 0;
  for (i64 i = digits->count - 1; i >= digits->point && call_work(call, 1); i--) {
    if (i < 0 && carry == 0) return 0;
    u64 product = (u64)digit_at(digits, i) * (u64)factor + carry;
    carry = product / 10;
    last_digit = product % 10;
  }
  return (i64)carry + (last_digit >= 5);
}

/* Computes the value. Without a factor, all digits after the point must be zero. */
static NumberKind join_digits(Call *call, const Digits *digits, const i64 *factor, i64 *value) {
  for (i64 i = 0; i < digits->count && call_work(call, 1); i++) {
    int digit = digit_at(digits, i);
    if (i >= digits->point && digit != 0 && !factor) return NUMBER_FRACTION;
    if (i < digits->point && !append_digit(value, 10, digit)) return NUMBER_HUGE;
  }
  for (i64 i = digits->count; i < digits->point && *value != 0; i++)
    if (!append_digit(value, 10, 0)) return NUMBER_HUGE;
  return factor ? multiply_add(value, *factor, scale_fraction(call, digits, *factor))
                : NUMBER_WHOLE;
}

/* Returns false unless all of the text is an unsigned decimal number. */
HOT bool split_decimal(Call *call, Span text, unsigned syntax_flags, Digits *digits) {
  Span whole = take_digits(call, &text);
  Span fraction = {text.at, text.at};
  if (span_take(&text, ".") || ((syntax_flags & ALLOW_DECIMAL_COMMA) && span_take(&text, ",")))
    fraction = take_digits(call, &text);
  i64 count = span_size(whole) + span_size(fraction);
  i64 exponent;
  if (count == 0 || !take_exponent(call, &text, &exponent)) return false;
  *digits = (Digits){whole, fraction, count, span_size(whole) + exponent};
  return span_is_empty(text);
}

static NumberKind read_decimal(Call *call, Span text, unsigned syntax_flags, const i64 *factor,
                               i64 *value) {
  Digits digits;
  if (!split_decimal(call, text, syntax_flags, &digits)) return NUMBER_WORD;
  if (span_size(digits.whole) > 1 && *digits.whole.at == '0' &&
      !(syntax_flags & ALLOW_LEADING_ZEROS))
    return NUMBER_LEADING_ZERO;
  return join_digits(call, &digits, factor, value);
}

static bool starts_number(Span text) { return is_digit(span_peek(text)) || span_peek(text) == '.'; }

/* Takes a no-break or figure space that may be a thousands separator. Web pages also put such
** spaces between cells, so it counts only after at most three digits and before exactly three. */
static bool take_grouping_space(Call *call, Span before, Span *rest) {
  Span after = *rest;
  if (span_size(before) > 3 ||
      !(span_take(&after, "\xC2\xA0") || span_take(&after, "\xE2\x80\x87")))
    return false;
  Span group = after;
  if (span_is_empty(take_digits(call, &before)) || !span_is_empty(before) ||
      span_size(take_digits(call, &group)) != 3)
    return false;
  *rest = after;
  return true;
}

bool take_invisible_gap_slowly(Call *call, const u8 *first, Span *rest) {
  Span before = {first, rest->at};
  take_sign(&before);
  if (take_grouping_space(call, before, rest)) return true;
  if (!starts_number(before) || (hex_digit(before.end[-1]) < 0 && before.end[-1] != '.'))
    return false;
  Span after = *rest;
  for (Span next = after; !span_is_empty(next) && is_invisible_character(utf8_take(&next));
       after = next)
    if (!call_work(call, 1)) return false;
  if (!starts_number(after)) return false;
  *rest = after;
  return true;
}

static bool has_invisible_gap(Call *call, Span word) {
  Span rest = word;
  while (hex_digit(span_peek(rest)) >= 0 || is_one_of(span_peek(rest), ".,xX"))
    take_byte(call, &rest);
  return take_invisible_gap(call, word.at, &rest);
}

static NumberKind kind_of_word(Span word) {
  if (is_word(word, "nan") || is_word(word, "inf") || is_word(word, "infinity"))
    return NUMBER_NOT_FINITE;
  if (is_word(word, "true") || is_word(word, "false")) return NUMBER_BOOLEAN;
  return span_is(word, "...") || span_is(word, "\xE2\x80\xA6") ? NUMBER_ELLIPSIS : NUMBER_WORD;
}

/* The general parser. `factor` is NULL for no scaling, and is never negative. */
HOT NumberKind read_any_number(Call *call, Span text, unsigned syntax_flags, const i64 *factor,
                               i64 *value) {
  *value = 0;
  if (span_is_empty(text)) return NUMBER_EMPTY;
  bool negative = take_sign(&text);
  Span digits = text;
  NumberKind kind = span_take(&text, "0x") || span_take(&text, "0X")
                        ? read_hex(call, text, factor, value)
                        : read_decimal(call, text, syntax_flags, factor, value);
  if (call->fault) return NUMBER_WORD; /* an interrupt may have truncated the digits */
  if (negative) *value = -*value;
  if (kind != NUMBER_WORD) return kind;
  return has_invisible_gap(call, digits) ? NUMBER_INVISIBLE_GAP : kind_of_word(text);
}

NumberKind read_number(Call *call, Span text, unsigned syntax_flags, i64 *value) {
  if (read_short_decimal(text, value)) return NUMBER_WHOLE;
  return read_any_number(call, text, syntax_flags, NULL, value);
}

NumberKind read_scaled(Call *call, Span text, unsigned syntax_flags, i64 times, i64 *value) {
  ASSERT(times >= -MAX_SCALE_FACTOR && times <= MAX_SCALE_FACTOR);
  i64 factor = magnitude(times);
  NumberKind kind = read_any_number(call, text, syntax_flags, &factor, value);
  if (times < 0) *value = -*value;
  return kind;
}

/* Returns the exponent of the least power of ten above a non-zero number: 3 for 250. */
static i64 decimal_magnitude(Call *call, const Digits *digits) {
  i64 zeros = 0;
  while (zeros < digits->count && digit_at(digits, zeros) == 0 && call_work(call, 1)) zeros++;
  return digits->point - zeros;
}

/* Returns, as an integer, the first `count` digits below the place 10^order. */
static i64 leading_digits(const Digits *digits, i64 order, int count) {
  i64 value = 0;
  for (int i = 0; i < count; i++) value = value * 10 + digit_at(digits, digits->point - order + i);
  return value;
}

bool is_same_float32(Call *call, Span a, Span b) {
  Digits of_a;
  Digits of_b;
  if (take_sign(&a) != take_sign(&b) || !split_decimal(call, a, ALLOW_DECIMAL_COMMA, &of_a) ||
      !split_decimal(call, b, ALLOW_DECIMAL_COMMA, &of_b))
    return false;
  i64 order = greatest(decimal_magnitude(call, &of_a), decimal_magnitude(call, &of_b));
  i64 value = leading_digits(&of_a, order, 9);
  i64 printed = order + least(of_a.count - of_a.point, of_b.count - of_b.point);
  i64 rounding = printed <= 6 ? 500 : printed == 7 ? 50 : 5; /* half of the last digit printed */
  return magnitude(value - leading_digits(&of_b, order, 9)) <= rounding + (value >> 23);
}

bool canonicalise_number(Call *call, Span *text, NumberBuffer *buffer) {
  enum { SIGNIFICANT = 15 };
  Span rest = *text;
  Digits digits;
  bool is_negative = take_sign(&rest);
  if (!split_decimal(call, rest, 0, &digits)) return false;
  i64 order = decimal_magnitude(call, &digits);
  i64 value = (leading_digits(&digits, order, SIGNIFICANT + 1) + 5) / 10;
  if (value > 0 && magnitude(order) > MAX_DECIMAL_EXPONENT) return false;
  i64 power = value > 0 ? order - SIGNIFICANT : 0; /* the power of ten of the last digit */
  for (; power < 0 && value % 10 == 0; power++) value /= 10;
  is_negative &= value > 0;
  u8 *end = buffer->text + sizeof buffer->text;
  u8 *at = end;
  for (i64 place = power; place < 0; place++, value /= 10) *--at = (u8)('0' + value % 10);
  if (power < 0) *--at = '.';
  for (; power > 0; power--) *--at = '0';
  do *--at = (u8)('0' + value % 10);
  while ((value /= 10) > 0);
  if (is_negative) *--at = '-';
  *text = (Span){at, end};
  return true;
}

int ambiguous_separator(Span text) {
  take_sign(&text);
  i64 whole = span_size(text) - 4;
  if (whole < 1 || whole > 3 || *text.at == '0' || !is_one_of(text.at[whole], ".,")) return 0;
  for (i64 i = 0; i < span_size(text); i++)
    if (i != whole && !is_digit(text.at[i])) return 0;
  return text.at[whole];
}

const char *number_problem(NumberKind kind) {
  static const char *const problems[] = {
      [NUMBER_WHOLE] = NULL,
      [NUMBER_FRACTION] =
          "is a fraction: scale it up with round(), or with the legend {default:{times:100}}",
      [NUMBER_HUGE] = "is too large",
      [NUMBER_LEADING_ZERO] = "has a leading zero: leave out padding and thousands separators",
      [NUMBER_NOT_FINITE] = "is not a finite number",
      [NUMBER_BOOLEAN] = "is a boolean, not a number",
      [NUMBER_ELLIPSIS] = "stands for cells that were left out: in NumPy, print array.tolist()",
      [NUMBER_INVISIBLE_GAP] =
          ("has an invisible character, or a narrow or no-break space, between "
           "digits: take it out, or make it a plain space"),
      [NUMBER_EMPTY] = "is empty",
      [NUMBER_WORD] = "is not a number"};
  return problems[kind];
}

const char *read_trimmed_number(Call *call, Span text, i64 *number) {
  return number_problem(read_number(call, trimmed(call, text), ALLOW_LEADING_ZEROS, number));
}
