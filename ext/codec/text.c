/* Scanning functions that all text formats share: words, lines, white space, comments and positions
** for error messages. */
#include "codec/text.h"
#include "codec/utf.h"

bool is_word(Span text, const char *word) {
  for (; *word; word++, text.at++)
    if (span_is_empty(text) || (is_letter(*text.at) ? *text.at | 0x20 : *text.at) != *word)
      return false;
  return span_is_empty(text);
}

int index_of_word(Span text, const char *const *words, int count) {
  for (int i = 0; i < count; i++)
    if (is_word(text, words[i])) return i;
  return -1;
}

bool is_in_word_list(Span text, const char *words) {
  while (!span_is_empty(text) && *words) {
    Span word = {(const u8 *)words, (const u8 *)words};
    while (*word.end > ' ') word.end++;
    if (span_equals(text, word)) return true;
    words += span_size(word) + (*word.end == ' ');
  }
  return false;
}

Span take_digits(Call *call, Span *text) {
  const u8 *first = text->at;
  while (is_digit(span_peek(*text))) take_byte(call, text);
  return (Span){first, text->at};
}

Span take_alphanumeric(Call *call, Span *text, const char *others) {
  const u8 *first = text->at;
  for (int c; c = span_peek(*text), is_letter(c) || is_digit(c) || is_one_of(c, others);)
    take_byte(call, text);
  return (Span){first, text->at};
}

void skip_bytes_in(Call *call, Span *text, const char *set) {
  while (is_one_of(span_peek(*text), set)) take_byte(call, text);
}

/* CR CR LF counts as one line end: it results from writing CR LF in text mode on Windows. */
bool take_line_end(Span *text) {
  return span_take(text, "\n") || span_take(text, "\r\n") || span_take(text, "\r\r\n") ||
         span_take(text, "\r");
}

bool take_javascript_line_end(Span *text) {
  return take_line_end(text) || span_take(text, "\xE2\x80\xA8") || span_take(text, "\xE2\x80\xA9");
}

/* Searches one window at a time. Otherwise text with only CR line ends would be searched to its end
** for an LF at every line, which takes quadratic time. */
static const u8 *find_line_end(Call *call, Span text) {
  enum { WINDOW = 512 };
  for (; !span_is_empty(text); text.at += least(span_size(text), WINDOW)) {
    size_t size = (size_t)least(span_size(text), WINDOW);
    const u8 *feed = memchr(text.at, '\n', size);
    const u8 *carriage = memchr(text.at, '\r', feed ? (size_t)(feed - text.at) : size);
    const u8 *end = carriage ? carriage : feed;
    if (!call_work(call, 1 + (end ? end - text.at : WINDOW) / 2)) break;
    if (end) return end;
  }
  return text.end;
}

Span take_line(Call *call, Span *text) {
  Span line = {text->at, find_line_end(call, *text)};
  text->at = line.end;
  take_line_end(text);
  return line;
}

bool take_nonblank_line(Call *call, Span *text, Span *line) {
  while (!span_is_empty(*text) && call_work(call, 1)) {
    *line = trimmed(call, take_line(call, text));
    if (!span_is_empty(*line)) return true;
  }
  return false;
}

Span take_last_line(Call *call, Span *text) {
  const u8 *end = text->end;
  while (!span_is_empty(*text) && !is_line_end(text->end[-1])) drop_last_byte(call, text);
  Span line = {text->end, end};
  if (!span_is_empty(*text)) drop_last_byte(call, text);
  return line;
}

/* The top bit of this is set for a byte below the space or above 127. */
HOT u8 unprintable_bit(u8 byte) { return byte | (u8)(byte - ' '); }

/* Compilers vectorise the loops over a block. The last block overlaps the one before it. */
bool is_printable_ascii(Call *call, Span text) {
  enum { BLOCK = 16, PIECE = 1024 };
  u8 bits[BLOCK] = {0};
  if (span_size(text) >= BLOCK)
    for (int i = 0; i < BLOCK; i++) bits[i] = unprintable_bit(text.end[i - BLOCK]);
  else
    for (const u8 *at = text.at; at < text.end; at++) bits[0] |= unprintable_bit(*at);
  do {
    const i64 piece = least(span_size(text) & -BLOCK, PIECE);
    for (const u8 *end = text.at + piece; text.at < end; text.at += BLOCK)
      for (int i = 0; i < BLOCK; i++) bits[i] |= unprintable_bit(text.at[i]);
    if ((load64(bits) | load64(bits + 8)) & EACH_BYTE(0x80) || !call_work(call, 1 + piece / 8))
      return false;
  } while (span_size(text) >= BLOCK);
  return true;
}

Span without_empty_lines(Call *call, Span text) {
  while (is_line_end(span_peek(text))) take_byte(call, &text);
  while (!span_is_empty(text) && is_line_end(text.end[-1])) drop_last_byte(call, &text);
  return text;
}

Span without_fence(Call *call, Span text) {
  Span inside = text;
  if (!span_starts(inside, "```")) return text;
  take_line(call, &inside);
  while (!span_is_empty(inside) && is_line_end(inside.end[-1])) drop_last_byte(call, &inside);
  if (span_size(inside) < 4 || !is_line_end(inside.end[-4]) ||
      !span_is((Span){inside.end - 3, inside.end}, "```"))
    return text;
  inside.end -= 3;
  return inside;
}

/* U+FF01 to U+FF5E are the ASCII characters from ! to ~. */
bool full_width_to_ascii(Call *call, Span *text) {
  if (!find_byte(call, *text, 0xEF)) return false;
  u8 *copy = arena_alloc(call, span_size(*text), 1);
  if (!copy) return false;
  u8 *out = copy;
  for (Span rest = *text; !span_is_empty(rest) && call_work(call, 1);) {
    Span after = rest;
    int32_t character = utf8_take(&after);
    bool is_wide = character >= 0xFF01 && character <= 0xFF5E;
    *out++ = is_wide ? (u8)(character - 0xFF01 + '!') : *rest.at;
    rest.at = is_wide ? after.at : rest.at + 1;
  }
  if (call->fault || out - copy == span_size(*text)) return false;
  *text = (Span){copy, out};
  return true;
}

const u8 *find_byte(Call *call, Span text, int byte) {
  while (!span_is_empty(text)) {
    i64 piece = least(span_size(text), WORK_BETWEEN_POLLS);
    const u8 *found = memchr(text.at, byte, (size_t)piece);
    if (!call_work(call, (found ? found - text.at : piece) / 8 + 1)) return NULL;
    if (found) return found;
    text.at += piece;
  }
  return NULL;
}

enum { STRING_BLOCK = 32 };

/* Returns true if a block and the byte after it are certainly inside a string. The block's first
** byte must be neither escaped nor the closing quote. Two backslashes in a row give false. Without
** such a pair every backslash begins an escape, so a quote ends the string exactly if no backslash
** precedes it. Compilers vectorise the loop. */
static bool is_inside_string(const u8 *block, u8 quote) {
  u8 may_end = 0;
  for (int i = 0; i < STRING_BLOCK; i++)
    may_end |= block[i + 1] == (block[i] == '\\' ? (u8)'\\' : quote);
  return !may_end;
}

/* Most strings are short, but a bundle's strings are whole files, most of which are skipped. So
** this scans byte by byte at first and after a block has failed, and otherwise a block at a
** time. */
bool take_quoted(Call *call, Span *text) {
  Span rest = {text->at + 1, text->end};
  for (int bytes_until_block = STRING_BLOCK; span_peek(rest) != *text->at;) {
    if (span_is_empty(rest) || !call_work(call, 2)) return false;
    bool tries_block = bytes_until_block == 0 && span_size(rest) > STRING_BLOCK;
    if (tries_block && is_inside_string(rest.at, *text->at))
      rest.at += STRING_BLOCK - 1;
    else
      bytes_until_block = bytes_until_block == 0 ? STRING_BLOCK : bytes_until_block - 1;
    rest.at += *rest.at == '\\' && span_size(rest) > 1 ? 2 : 1;
  }
  text->at = rest.at + 1;
  return true;
}

bool contains_text(Call *call, Span text, const char *part) {
  for (; (text.at = find_byte(call, text, *part)) != NULL; text.at++)
    if (span_starts(text, part)) return true;
  return false;
}

Span without_leading_space(Call *call, Span text) {
  skip_bytes_in(call, &text, " \t\r\n");
  return text;
}

static bool is_space_character(int32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0x85 || c == 0xA0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200B) || c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F ||
         c == 0x3000 || c == 0xFEFF;
}

bool take_space_slowly(Span *text) {
  Span rest = *text;
  if (!is_space_character(utf8_take(&rest))) return false;
  *text = rest;
  return true;
}

void skip_spaces(Call *call, Span *text) {
  while (take_space(text))
    if (!call_work(call, 1)) text->at = text->end;
}

/* A white-space character takes at most three bytes in UTF-8. */
static bool drop_last_space(Span *text) {
  for (i64 size = 1; size <= least(3, span_size(*text)) && may_be_space(text->end[-1]); size++) {
    Span last = {text->end - size, text->end};
    if (!take_space(&last) || !span_is_empty(last)) continue;
    text->end -= size;
    return true;
  }
  return false;
}

Span trimmed(Call *call, Span text) {
  skip_spaces(call, &text);
  while (drop_last_space(&text) && call_work(call, 1)) {}
  return text;
}

static bool take_comment(Call *call, Span *text) {
  Span rest = *text;
  if (span_take(&rest, "#")) { /* Python: only CR or LF ends the comment */
    take_line(call, text);
    return true;
  }
  if (span_take(&rest, "//")) {
    while (!span_is_empty(*text) && !take_javascript_line_end(text)) take_byte(call, text);
    return true;
  }
  if (!span_take(&rest, "/*")) return false;
  for (; !span_take(&rest, "*/"); take_byte(call, &rest))
    if (span_is_empty(rest)) return false;
  *text = rest;
  return true;
}

/* The usual case is a few spaces, and up to seven are skipped at once without branching. */
void skip_blanks_slowly(Call *call, Span *text) {
  if (span_size(*text) >= 8)
    text->at += lowest_bit((load64(text->at) ^ EACH_BYTE(' ')) | 1ULL << 63) / 8;
  while (may_start_blank(span_peek(*text))) {
    if (!take_line_end(text) && !take_space(text) && !take_comment(call, text)) return;
    if (!call_work(call, 1)) text->at = text->end;
  }
}

Coords coords_at_end(Call *call, Span text) {
  Coords place = {0, 0};
  while (!span_is_empty(text) && call_work(call, 1)) {
    bool ends_line = take_line_end(&text);
    if (!ends_line) utf8_take(&text);
    place = ends_line ? (Coords){place.row + 1, 0} : (Coords){place.row, place.col + 1};
  }
  return place;
}

bool add_line_to_error(Call *call, Span before) {
  char message[sizeof call->message];
  if (!save_and_clear_error(call, message)) return false;
  return call_fail(call, "%s (line %lld)", message, line_number_at(call, before, before.end));
}

void describe_expected(Call *call, const char *subject, Span text, Span rest, const char *wanted) {
  Coords place = coords_at_end(call, (Span){text.at, rest.at});
  Quoted found = quoted(rest);
  call_describe(call, "%sline %lld, column %lld: expected %s, but found %s", subject, place.row + 1,
                place.col + 1, wanted, span_is_empty(rest) ? "the end of the text" : found.text);
}
