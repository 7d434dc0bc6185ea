/* Unicode characters in UTF-8, and users' text in messages. */
#include "base/utf8.h"

#define QUOTED_BYTES 40

int32_t utf8_take(Span *text) {
  static const int32_t shortest[] = {0, 0x80, 0x800, 0x10000};
  int lead = *text->at++;
  if (lead < 0x80) return lead;
  int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC0 || lead > 0xF4 || span_size(*text) < more) return NOT_A_CHARACTER;
  int32_t character = lead & (0x3F >> more);
  for (int i = 0; i < more; i++) {
    if ((text->at[i] & 0xC0) != 0x80) return NOT_A_CHARACTER;
    character = character << 6 | (text->at[i] & 0x3F);
  }
  bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < shortest[more] || character > 0x10FFFF || surrogate) return NOT_A_CHARACTER;
  text->at += more;
  return character;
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

bool is_hard_to_see(int32_t c) {
  return c == 0xAD || c == 0x180E || c == 0x2006 || (c >= 0x2008 && c <= 0x200F) ||
         (c >= 0x202A && c <= 0x202F) || (c >= 0x205F && c <= 0x2069) || c == 0xFEFF;
}

/* Controls, and the marks that break a line, reverse the text after them or would be overlooked. */
static bool is_unprintable(int32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0x61C || c == 0x2028 || c == 0x2029 ||
         c == 0xFFFE || c == 0xFFFF || is_hard_to_see(c);
}

Quoted quoted(Span text) {
  static const char hex[] = "0123456789ABCDEF";
  Quoted result = {"\""};
  u8 *first = (u8 *)result.text + 1;
  u8 *out = first;
  while (!span_is_empty(text) && out - first < QUOTED_BYTES) {
    const u8 *byte = text.at;
    int32_t character = utf8_take(&text);
    if (!is_unprintable(character)) {
      out = utf8_put(out, character);
      continue;
    }
    for (; byte < text.at; byte++, out += 4)
      memcpy(out, (char[]){'\\', 'x', hex[*byte >> 4], hex[*byte & 15]}, 4);
  }
  if (!span_is_empty(text)) out = utf8_put(out, 0x2026); /* an ellipsis */
  *out = '"';
  return result;
}
