/* The escapes of JSON and JSON5 strings. */
#include "codec/escapes.h"
#include "codec/text.h"
#include "codec/utf.h"

static int32_t take_hex_digits(Span *text, int count) {
  int32_t value = 0;
  for (; count > 0; count--, text->at++) {
    if (hex_digit(span_peek(*text)) < 0) return NOT_A_CHARACTER;
    value = value * 16 + hex_digit(*text->at);
  }
  return value;
}

/* A character beyond U+FFFF is written as two surrogates. */
static int32_t take_unicode_escape(Span *text) {
  int32_t first = take_hex_digits(text, 4);
  if (first < 0xD800 || first > 0xDFFF) return first;
  int32_t second = span_take(text, "\\u") ? take_hex_digits(text, 4) : NOT_A_CHARACTER;
  if (first > 0xDBFF || second < 0xDC00 || second > 0xDFFF) return NOT_A_CHARACTER;
  return 0x10000 + (first - 0xD800) * 0x400 + (second - 0xDC00);
}

/* The character that the text after a backslash stands for: mostly, itself. */
static int32_t take_escape(Span *text) {
  static const char letters[] = "bfnrtv0";
  static const char meanings[] = "\b\f\n\r\t\v\0";
  if (span_take(text, "u")) return take_unicode_escape(text);
  if (span_take(text, "x")) return take_hex_digits(text, 2);
  if (is_one_of(span_peek(*text), letters)) return meanings[strchr(letters, *text->at++) - letters];
  return span_is_empty(*text) || is_digit(*text->at) ? NOT_A_CHARACTER : utf8_take(text);
}

bool unescape(Call *call, const char *subject, Span *text) {
  if (!find_byte(call, *text, '\\')) return !call->fault;
  u8 *copy = arena_alloc(call, span_size(*text), 1); /* no escape is shorter than its meaning */
  if (!copy) return false;
  u8 *out = copy;
  for (Span rest = *text; !span_is_empty(rest);) {
    Span escape = rest;
    if (!call_work(call, 1)) return false;
    if (!span_take(&rest, "\\")) {
      *out++ = *rest.at++;
    } else if (!take_code_line_end(&rest)) {
      int32_t character = take_escape(&rest);
      if (character == NOT_A_CHARACTER)
        return call_fail(call, "%sa string has a bad escape at %s (a backslash is written \\\\)",
                         subject, quoted(escape).text);
      out = utf8_put(out, character);
    }
  }
  *text = (Span){copy, out};
  return true;
}

bool unescape_name(Call *call, const char *subject, Span *name) {
  Span rest = {find_byte(call, *name, '\\'), name->end};
  bool has_escape = rest.at && span_take(&rest, "\\u") && take_hex_digits(&rest, 4) >= 0;
  return !has_escape || unescape(call, subject, name);
}
