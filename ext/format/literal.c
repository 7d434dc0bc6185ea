/* A cell as code spells it. */
#include "format/literal.h"
#include "format/grid_forms.h"
#include "text/number.h"
#include "text/text.h"

#define LONGEST_LITERAL 40

static bool literal_ends(Span text) {
  int c = span_peek(text);
  if (is_digit(c) || c == '-') return false;
  return c == ',' || c < 0 || is_one_of(c, "]})[{(;#\r\n") || take_space(&text) ||
         take_comma(&text) || span_starts(text, "//") || span_starts(text, "/*");
}

Span take_literal(Call *call, Span *text) {
  const u8 *first = text->at;
  while (take_hidden_gap(call, first, text) || !literal_ends(*text)) take_byte(call, text);
  return (Span){first, text->at};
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

/* The usual spellings are tried first, so that they do not pay for the others. */
bool add_literal(Builder *builder, Span word) {
  Call *call = builder->call;
  if (add_spelled_cell(builder, ELEMENT_WORD, word)) return call_work(call, 1);
  u8 copy[LONGEST_LITERAL];
  Span number;
  return span_size(word) <= LONGEST_LITERAL && copy_bare_number(call, word, copy, &number) &&
         call_forgive(call) && add_spelled_cell(builder, ELEMENT_WORD, number);
}
