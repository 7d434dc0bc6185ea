/* Reads plain rows in plain C: what read_plain_cell() takes, with any white space. */
#include "dp/kernel/digits.h"
#include "dp/kernel/kernel.h"

/* Either mark may be white space itself, as in CSV. */
HOT void skip_padding_of_cell(Call *call, Span *text, int comma) {
  while (*text->at <= ' ' && is_json_space(*text->at) && *text->at != comma &&
         span_size(*text) > 1) {
    text->at++;
    if (!call_work(call, 1)) return;
  }
}

/* Up to the first byte after the first that is no digit, letter or point. The closer is none. */
HOT i64 plain_word_size(Span text) {
  i64 size = lowest_bit(non_digits(peek_word(text) >> 8) | 1ULL << 55) / 8 + 1;
  while (size < 24 && (text.at[size] >= '.') & (text.at[size] <= 'z') & (text.at[size] != ']') &
                          (text.at[size] != ';'))
    size++;
  return size;
}

/* Takes a cell and the mark after it. Since the text ends with a mark, no step passes its end. */
HOT bool take_plain_cell(Builder *builder, Span *text, int comma, int *mark) {
  i64 value;
  skip_padding_of_cell(builder->call, text, comma);
  if (span_size(*text) < 2) return false;
  i64 size = plain_word_size(*text);
  if (!read_plain_cell(*text, size, &value) || !builder_add(builder, value)) return false;
  text->at += size;
  skip_padding_of_cell(builder->call, text, comma);
  *mark = *text->at++;
  return call_work(builder->call, 1);
}

bool portable_scan(Builder *builder, Span rows, int comma) {
  Call *call = builder->call;
  int mark;
  do {
    do
      if (!take_plain_cell(builder, &rows, comma, &mark)) return false;
    while (mark == comma);
    if (mark != rows.end[-1] || !builder_end_row(builder)) return false;
    if (span_is_empty(rows)) return true;
  } while (take_json_mark(call, &rows, ',') && take_json_mark(call, &rows, '['));
  return false;
}
