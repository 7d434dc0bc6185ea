/* Turns UTF-16 and UTF-32 into UTF-8. */
#include "text/source.h"
#include "base/utf8.h"

typedef struct {
  int unit_size; /* 1 for UTF-8, 2 for UTF-16 or 4 for UTF-32 */
  bool big_endian;
} Encoding;

/* Only a byte-order mark makes a BLOB anything but UTF-8. */
static Encoding encoding_of(Span bytes) {
  uint32_t mark = span_size(bytes) >= 4 ? load32(bytes.at) : 0;
  if (mark == 0xFEFF || mark == 0xFFFE0000) return (Encoding){4, mark != 0xFEFF};
  mark = span_size(bytes) >= 2 ? load16(bytes.at) : 0;
  return (Encoding){mark == 0xFEFF || mark == 0xFFFE ? 2 : 1, mark == 0xFFFE};
}

/* The next code unit, or -1 if the text ends inside it. */
static i64 take_unit(Span *bytes, Encoding encoding) {
  if (span_size(*bytes) < encoding.unit_size) return -1;
  i64 unit = 0;
  for (int i = 0; i < encoding.unit_size; i++)
    unit = unit << 8 | bytes->at[encoding.big_endian ? i : encoding.unit_size - 1 - i];
  bytes->at += encoding.unit_size;
  return unit;
}

static i64 take_wide_character(Span *bytes, Encoding encoding) {
  i64 unit = take_unit(bytes, encoding);
  if (unit < 0xD800 || unit > 0xDFFF) return unit <= 0x10FFFF ? unit : NOT_A_CHARACTER;
  i64 second = take_unit(bytes, encoding);
  if (unit > 0xDBFF || second < 0xDC00 || second > 0xDFFF) return NOT_A_CHARACTER;
  return 0x10000 + (unit - 0xD800) * 0x400 + (second - 0xDC00);
}

static bool convert_to_utf8(Call *call, Span bytes, Encoding encoding, Span *text) {
  u8 *out = call_alloc(call, span_size(bytes) / 2, 3);
  if (!out) return false;
  text->at = out;
  for (Span rest = bytes; !span_is_empty(rest);) {
    i64 offset = rest.at - bytes.at;
    i64 character = take_wide_character(&rest, encoding);
    if (character == NOT_A_CHARACTER)
      return call_fail(call, "byte %lld: the BLOB starts as UTF-%d text, but is not valid here",
                       offset, 8 * encoding.unit_size);
    out = utf8_put(out, (int32_t)character);
    if (!call_work(call, 1)) return false;
  }
  text->end = out;
  return true;
}

bool decode_text(Call *call, Source source, Span *text) {
  *text = source.bytes;
  Encoding encoding = encoding_of(source.bytes);
  if (source.is_blob && encoding.unit_size > 1 &&
      !convert_to_utf8(call, source.bytes, encoding, text))
    return false;
  span_take(text, "\xEF\xBB\xBF");
  return true;
}
