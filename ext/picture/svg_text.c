/* Escapes, measures and wraps text. */
#include "picture/svg_text.h"
#include "base/host.h"
#include "codec/utf.h"
#include "picture/glyph.h"

void write_as_xml(Call *call, Span text) {
  while (!span_is_empty(text)) {
    const u8 *first = text.at;
    while (!span_is_empty(text) && *text.at != '&' && *text.at != '<' && *text.at != '>') text.at++;
    output_write(call, (const char *)first, text.at - first);
    if (span_is_empty(text)) return;
    output_print(call, "&%s;", *text.at == '&' ? "amp" : *text.at == '<' ? "lt" : "gt");
    text.at++;
  }
}

/* In hundredths of the size of the type. */
static i64 advance_of(int32_t character) {
  if (character >= 0x2000) return character_width(character) == 2 ? 125 : 100;
  if (character >= 0x80) return 75;
  if (strchr(" !\"'(),.:;fijlrt", character)) return 35;
  if (strchr("%@MWmw", character)) return 100;
  return character >= '0' && character <= 'z' && (character <= '9' || character >= 'a') ? 60 : 75;
}

i64 text_width(Span text, i64 size) {
  i64 width = 0;
  while (!span_is_empty(text)) width += advance_of(utf8_take(&text));
  return (width * size + 99) / 100;
}

Span take_fitting_line(Span *text, i64 size, i64 room) {
  Span line = {text->at, text->at};
  const u8 *space = NULL;
  for (i64 width = 0; !span_is_empty(*text); line.end = text->at) {
    if (*text->at == ' ') space = text->at;
    width += advance_of(utf8_take(text));
    if (width * size <= room * 100) continue;
    text->at = space ? space + 1 : line.end;
    return (Span){line.at, space ? space : line.end};
  }
  return line;
}
