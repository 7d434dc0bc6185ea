/* UTF-8, conversion from UTF-16 and UTF-32, and quoting user input safely in error messages. */
#include "codec/utf.h"

#define QUOTED_BYTES 40
#define QUOTED_PATH_BYTES 80
#define ELLIPSIS_CHARACTER 0x2026 /* marks truncated text */

int32_t utf8_take(Span *text) {
  static const int32_t shortest[] = {0, 0x80, 0x800, 0x10000};
  ASSERT(!span_is_empty(*text));
  int lead = *text->at++;
  if (lead < 0x80) return lead;
  int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC0 || lead > 0xF4 || span_size(*text) < more) return NOT_A_CHARACTER;
  int32_t character = lead & (0x3F >> more);
  for (int i = 0; i < more; i++) {
    if ((text->at[i] & 0xC0) != 0x80) return NOT_A_CHARACTER;
    character = character << 6 | (text->at[i] & 0x3F);
  }

  if (character < shortest[more] || character > 0x10FFFF || is_surrogate(character))
    return NOT_A_CHARACTER;
  text->at += more;
  return character;
}

int32_t join_surrogates(i64 high, i64 low) {
  ASSERT(is_surrogate(high));
  if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return NOT_A_CHARACTER;
  return (int32_t)(0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00));
}

bool is_utf8(Call *call, Span text) {
  while (!span_is_empty(text))
    if (utf8_take(&text) == NOT_A_CHARACTER || !call_work(call, 1)) return false;
  return true;
}

i64 count_characters(Call *call, Span text) {
  i64 count = 0;
  for (; !span_is_empty(text) && call_work(call, 1); count++) utf8_take(&text);
  return count;
}

bool is_one_character(Span text) {
  return !span_is_empty(text) && utf8_take(&text) != NOT_A_CHARACTER && span_is_empty(text);
}

u8 *utf8_put(u8 *out, int32_t character) {
  static const u8 leads[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  *out++ = (u8)(leads[more] | character >> 6 * more);
  while (more-- > 0) *out++ = (u8)(0x80 | (character >> 6 * more & 0x3F));
  return out;
}

bool is_invisible_character(int32_t c) {
  return c == 0xAD || c == 0x180E || c == 0x2006 || (c >= 0x2008 && c <= 0x200F) ||
         (c >= 0x202A && c <= 0x202F) || (c >= 0x205F && c <= 0x2069) || c == 0xFEFF;
}

/* Returns true for control characters, and for characters that would break the line, change the
** text's direction or be invisible in a message. */
static bool is_unprintable(int32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0x61C || c == 0x2028 || c == 0x2029 ||
         c == 0xFFFE || c == 0xFFFF || is_invisible_character(c);
}

/* Writes about `most` bytes of the text, escaped, and then the closing quote. */
static void write_quoted(Span text, int most, u8 *out) {
  static const char hex[] = "0123456789ABCDEF";
  const u8 *first = out;
  while (!span_is_empty(text) && out - first < most) {
    const u8 *byte = text.at;
    int32_t character = utf8_take(&text);
    if (!is_unprintable(character)) {
      out = utf8_put(out, character);
      continue;
    }
    for (; byte < text.at; byte++, out += 4)
      memcpy(out, (char[]){'\\', 'x', hex[*byte >> 4], hex[*byte & 15]}, 4);
  }
  if (!span_is_empty(text)) out = utf8_put(out, ELLIPSIS_CHARACTER);
  *out = '"';
}

Quoted quoted(Span text) {
  Quoted result = {"\""};
  write_quoted(text, QUOTED_BYTES, (u8 *)result.text + 1);
  return result;
}

QuotedPath quoted_path(Span path) {
  QuotedPath result = {"\""};
  u8 *out = (u8 *)result.text + 1;
  if (span_size(path) > QUOTED_PATH_BYTES) {
    out = utf8_put(out, ELLIPSIS_CHARACTER);
    path.at = path.end - QUOTED_PATH_BYTES;
    for (int i = 0; i < 3 && (*path.at & 0xC0) == 0x80; i++) path.at++;
  }
  write_quoted(path, QUOTED_PATH_BYTES, out);
  return result;
}

int32_t to_lower_case(int32_t character) {
  /* Every `step`th character from `first` to `last` is a capital, and adding `distance` gives its
  ** lower case. */
  static const struct {
    int16_t first, last, step, distance;
  } capitals[] = {{'A', 'Z', 1, 32},    {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},
                  {0x100, 0x12E, 2, 1}, {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},
                  {0x179, 0x17D, 2, 1}, {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80},
                  {0x410, 0x42F, 1, 32}};
  for (int i = 0; i < COUNT_OF(capitals) && character >= capitals[i].first; i++)
    if (character <= capitals[i].last && (character - capitals[i].first) % capitals[i].step == 0)
      return character + capitals[i].distance;
  return character;
}

/* Conversion from UTF-16 and UTF-32. */

typedef struct {
  int unit_size; /* 1 for UTF-8, 2 for UTF-16 or 4 for UTF-32 */
  bool big_endian;
} Encoding;

/* A BLOB is taken as UTF-8 unless it starts with another encoding's byte-order mark. */
static Encoding encoding_of(Span bytes) {
  uint32_t mark = span_size(bytes) >= 4 ? load32(bytes.at) : 0;
  if (mark == 0xFEFF || mark == 0xFFFE0000) return (Encoding){4, mark != 0xFEFF};
  mark = span_size(bytes) >= 2 ? load16(bytes.at) : 0;
  return (Encoding){mark == 0xFEFF || mark == 0xFFFE ? 2 : 1, mark == 0xFFFE};
}

/* Returns the next code unit, or -1 if the text ends in the middle of it. */
static i64 take_code_unit(Span *bytes, Encoding encoding) {
  if (span_size(*bytes) < encoding.unit_size) return -1;
  i64 unit = 0;
  for (int i = 0; i < encoding.unit_size; i++)
    unit = unit << 8 | bytes->at[encoding.big_endian ? i : encoding.unit_size - 1 - i];
  bytes->at += encoding.unit_size;
  return unit;
}

static i64 take_wide_character(Span *bytes, Encoding encoding) {
  i64 unit = take_code_unit(bytes, encoding);
  if (is_surrogate(unit)) return join_surrogates(unit, take_code_unit(bytes, encoding));
  return unit <= 0x10FFFF ? unit : NOT_A_CHARACTER;
}

static bool convert_to_utf8(Call *call, Span bytes, Encoding encoding, Span *text) {
  u8 *out = arena_alloc(call, span_size(bytes) / 2, 3);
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
