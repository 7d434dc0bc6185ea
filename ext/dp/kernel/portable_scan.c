/* The scan in portable C. It accepts the cells that read_plain_cell() accepts, with any white space
** around them. The last byte of the text is the *closer*, which ends each row. */
#include "dp/kernel/digits.h"
#include "dp/kernel/kernel.h"

/* In CSV, the comma or the closer may itself be white space. This skips neither the comma nor the
** last byte of the text. */
HOT void skip_space_round_cell(Call *call, Span *text, int comma) {
  while (*text->at <= ' ' && is_json_space(*text->at) && *text->at != comma &&
         span_size(*text) > 1) {
    text->at++;
    if (!call_work(call, 1)) return;
  }
}

/* Returns the length of the token at the start of the text. After its first byte, a token extends
** over digits, letters and points. It always stops at a closer. */
HOT i64 plain_token_size(Span text) {
  i64 size = lowest_bit(non_digits(peek_word(text) >> 8) | 1ULL << 55) / 8 + 1;
  while (size < 24 && (text.at[size] >= '.') & (text.at[size] <= 'z') & (text.at[size] != ']') &
                          (text.at[size] != ';'))
    size++;
  return size;
}

/* Consumes a cell and the delimiter after it. The text ends with a delimiter, so this cannot run
** past its end. */
HOT bool take_plain_cell(Builder *builder, Span *text, int comma, int *delimiter) {
  i64 value;
  skip_space_round_cell(builder->call, text, comma);
  if (span_size(*text) < 2) return false;
  i64 size = plain_token_size(*text);
  if (!read_plain_cell(*text, size, &value) || !builder_add(builder, value)) return false;
  text->at += size;
  skip_space_round_cell(builder->call, text, comma);
  *delimiter = *text->at++;
  return call_work(builder->call, 1);
}

bool portable_scan(Builder *builder, Span rows, int comma) {
  Call *call = builder->call;
  int delimiter;
  do {
    do
      if (!take_plain_cell(builder, &rows, comma, &delimiter)) return false;
    while (delimiter == comma);
    if (delimiter != rows.end[-1] || !builder_end_row(builder)) return false;
    if (span_is_empty(rows)) return true;
  } while (take_json_delimiter(call, &rows, ',') && take_json_delimiter(call, &rows, '['));
  return false;
}
