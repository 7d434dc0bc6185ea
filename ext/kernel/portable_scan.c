/* Reads plain JSON in plain C: short integers and nulls, with any white space. */
#include "kernel/digits.h"
#include "kernel/kernel.h"

HOT bool take_plain_cell(Call *call, Span *text, i64 *value) {
  while (is_json_space(span_peek(*text))) take_byte(call, text);
  u64 word = peek_word(*text);
  int size = short_integer_size(word);
  if (read_short_integer(word, size, value)) {
    text->at += size;
    return true;
  }
  *value = WALL;
  return span_take(text, "null");
}

bool portable_scan(Builder *builder, Span rows) {
  Call *call = builder->call;
  do {
    do {
      i64 value;
      if (!take_plain_cell(call, &rows, &value) || !builder_add(builder, value)) return false;
      if (!call_work(call, 1)) return false;
    } while (take_json_mark(call, &rows, ','));
    if (!take_json_mark(call, &rows, ']') || !builder_end_row(builder)) return false;
    if (span_is_empty(rows)) return true;
  } while (take_json_mark(call, &rows, ',') && take_json_mark(call, &rows, '['));
  return false;
}
