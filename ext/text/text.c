/* What the readers of text share: lines, white space and comments. */
#include "text/text.h"
#include "base/utf8.h"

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
