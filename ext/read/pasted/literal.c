/* A cell as code spells it. */
#include "read/pasted/literal.h"
#include "codec/number.h"
#include "codec/text.h"
#include "read/grid/grid_forms.h"

#define LONGEST_LITERAL 40

static bool literal_ends(Span text) {
  int c = span_peek(text);
  if (is_digit(c) || c == '-') return false;
  return c == ',' || c < 0 || is_one_of(c, "]})[{(;#\r\n") || take_space(&text) ||
         take_comma(&text) || span_starts(text, "//") || span_starts(text, "/*");
}

/* The bytes of most words: letters, digits, signs and the point. None of them ends one. */
static bool is_in_usual_word(int c) {
  static const u64 bits[2] = {0x03FF680000000000, 0x07FFFFFE07FFFFFE};
  return c < 128 && bits[c >> 6] >> (c & 63) & 1;
}

Span take_literal(Call *call, Span *text) {
  const u8 *first = text->at;
  const u8 *at = first;
  const u8 *stop = first + least(span_size(*text), LONGEST_LITERAL);
  while (at < stop && is_in_usual_word(*at)) at++;
  text->at = at;
  if (at < stop && (*at == ',' || *at == ' ')) return (Span){first, at};
  while (take_hidden_gap(call, first, text) || !literal_ends(*text)) take_byte(call, text);
  return (Span){first, text->at};
}

bool starts_operand(Call *call, Span text) {
  i64 ignored;
  skip_spaces(call, &text);
  return span_peek(text) == '(' ||
         read_number(call, take_literal(call, &text), 0, &ignored) <= NUMBER_FRACTION;
}

/* Copies the sign and the digits, if the word is a whole number. */
static bool copy_bare_number(Call *call, Span word, u8 *copy, Span *number) {
  u8 *out = copy;
  if (take_sign(&word)) *out++ = '-';
  for (Span group = take_digits(call, &word); !span_is_empty(group);) {
    memcpy(out, group.at, (size_t)span_size(group));
    out += span_size(group);
    *number = (Span){copy, out};
    span_take(&word, "_");
    group = take_digits(call, &word);
    if (span_is_empty(group))
      return span_is_empty(word) ? word.at[-1] != '_'
                                 : is_among(word, "L i8 i16 i32 i64 isize u8 u16 u32 u64 usize");
    if (span_size(group) != 3) break;
  }
  return false;
}

static bool add_typed_literal(Builder *builder, Span word) {
  Call *call = builder->call;
  char message[sizeof call->message];
  u8 copy[LONGEST_LITERAL];
  Span number;
  if (!set_error_aside(call, message)) return false;
  if (span_size(word) > LONGEST_LITERAL || !copy_bare_number(call, word, copy, &number))
    return call_fail(call, "%s", message);
  return add_spelled_cell(builder, ELEMENT_WORD, number);
}

/* The usual spellings are tried first, so that they do not pay for the others. */
bool add_literal(Builder *builder, Span word) {
  return (add_spelled_cell(builder, ELEMENT_WORD, word) || add_typed_literal(builder, word)) &&
         call_work(builder->call, 1);
}
