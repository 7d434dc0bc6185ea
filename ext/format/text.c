/* What the readers of text share: encodings, lines, white space and comments. */
#include "format/text.h"
#include "base/utf8.h"

typedef struct {
  int unit_size; /* 1 for UTF-8, 2 for UTF-16 or 4 for UTF-32 */
  bool big_endian;
} Encoding;

/* Without a byte-order mark, the zero byte of a first character in ASCII gives UTF-16 away. */
static Encoding encoding_of(Span bytes) {
  if (span_size(bytes) < 2) return (Encoding){1, false};
  uint32_t first = span_size(bytes) >= 4 ? load32(bytes.at) : 0;
  if (first == 0xFEFF || first == 0xFFFE0000) return (Encoding){4, first != 0xFEFF};
  first = load16(bytes.at);
  if (first == 0xFEFF || first == 0xFFFE) return (Encoding){2, first != 0xFEFF};
  bool one_zero = (bytes.at[0] == 0) != (bytes.at[1] == 0);
  bool is_ascii = (first & 0x8080) == 0;
  return (Encoding){one_zero && is_ascii && span_size(bytes) % 2 == 0 ? 2 : 1, bytes.at[0] == 0};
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
  while (span_take(text, "\xEF\xBB\xBF")) {}
  if (!span_is_empty(*text) && text->end[-1] == 0x1A) text->end--;
  return true;
}

bool is_word(Span text, const char *word) {
  for (; *word; word++, text.at++)
    if (!is_letter(span_peek(text)) || (*text.at | 0x20) != *word) return false;
  return span_is_empty(text);
}

/* CR CR LF is what writing CR LF to a Windows text file leaves. */
bool take_line_end(Span *text) {
  return span_take(text, "\n") || span_take(text, "\r\n") || span_take(text, "\r\r\n") ||
         span_take(text, "\r");
}

Span take_line(Span *text) {
  Span line = *text;
  while (!span_is_empty(*text) && !is_line_end(*text->at)) text->at++;
  line.end = text->at;
  take_line_end(text);
  return line;
}

Span without_fence(Span text) {
  Span inside = text;
  if (!span_starts(inside, "```")) return text;
  take_line(&inside);
  while (!span_is_empty(inside) && is_line_end(inside.end[-1])) inside.end--;
  if (span_size(inside) < 4 || !is_line_end(inside.end[-4]) ||
      !span_is((Span){inside.end - 3, inside.end}, "```"))
    return text;
  inside.end -= 3;
  return inside;
}

static bool is_space_character(int32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0x85 || c == 0xA0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200B) || c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F ||
         c == 0x3000 || c == 0xFEFF;
}

bool take_space(Span *text) {
  int first = span_peek(*text);
  if (first < 0 || (first > ' ' && first < 0x80)) return false;
  Span rest = *text;
  if (!is_space_character(utf8_take(&rest))) return false;
  *text = rest;
  return true;
}

Span trimmed(Span text) {
  while (take_space(&text)) {}
  Span kept = {text.at, text.at};
  while (!span_is_empty(text))
    if (!take_space(&text)) kept.end = ++text.at;
  return kept;
}

static bool take_comment(Span *text) {
  Span rest = *text;
  if (span_take(&rest, "//") || span_take(&rest, "#")) {
    take_line(text);
    return true;
  }
  if (!span_take(&rest, "/*")) return false;
  for (; !span_take(&rest, "*/"); rest.at++)
    if (span_is_empty(rest)) return false;
  *text = rest;
  return true;
}

void skip_blanks(Span *text) {
  while (span_peek(*text) <= '/' || *text->at >= 0x80)
    if (!take_space(text) && !take_line_end(text) && !take_comment(text)) return;
}

Place place_after_text(Call *call, Span text) {
  Place place = {0, 0};
  while (!span_is_empty(text) && call_work(call, 1)) {
    bool ends_line = take_line_end(&text);
    if (!ends_line) utf8_take(&text);
    place = ends_line ? (Place){place.row + 1, 0} : (Place){place.row, place.col + 1};
  }
  return place;
}

void describe_expected(Call *call, const char *subject, Span text, Span rest, const char *wanted) {
  Place place = place_after_text(call, (Span){text.at, rest.at});
  Quoted found = quoted(rest);
  call_describe(call, "%sline %lld, column %lld: expected %s, but found %s", subject, place.row + 1,
                place.col + 1, wanted, span_is_empty(rest) ? "the end of the text" : found.text);
}
