/* What the readers of text share: lines, white space and comments. */
#ifndef DUNGEON_CODEC_TEXT_H
#define DUNGEON_CODEC_TEXT_H

#include "game/grid.h"

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(int c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static inline bool is_line_end(int c) { return c == '\n' || c == '\r'; }
static inline bool is_one_of(int c, const char *set) { return c > 0 && strchr(set, c); }

/* The value of a hexadecimal digit, or -1. */
static inline int hex_digit(int c) {
  return is_digit(c) ? c - '0' : is_letter(c) && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* Compares with a word in lower case, ignoring the case of the text. */
INTERNAL bool is_word(Span text, const char *word);
INTERNAL int index_of_word(Span text, const char *const *words, int count);

/* Whether the text is one of some words that single spaces part. */
INTERNAL bool is_among(Span text, const char *words);

INTERNAL Span take_digits(Call *call, Span *text);
INTERNAL Span take_alphanumeric(Call *call, Span *text, const char *others);
INTERNAL void skip_bytes_in(Call *call, Span *text, const char *set);

INTERNAL bool take_line_end(Span *text);
/* In JavaScript and JSON5, U+2028 and U+2029 end a line too. */
INTERNAL bool take_javascript_line_end(Span *text);
/* Takes a line and its end, and returns the line alone. */
INTERNAL Span take_line(Call *call, Span *text);
/* The same for the next line that is not blank, which it trims. False if there is none. */
INTERNAL bool take_nonblank_line(Call *call, Span *text, Span *line);
/* Takes the last line off. Each byte of a line end counts as one, so some lines come out empty. */
INTERNAL Span take_last_line(Call *call, Span *text);
INTERNAL bool is_ascii(Call *call, Span text);
/* The text without the empty lines before and after it. */
INTERNAL Span without_empty_lines(Call *call, Span text);

/* What is inside a Markdown fence, if the text is one. */
INTERNAL Span without_fence(Call *call, Span text);

/* Replaces the text with a copy that has ASCII for its full-width forms. False if it has none. */
INTERNAL bool full_width_to_ascii(Call *call, Span *text);

/* memchr(), but NULL also if the call has to stop. */
INTERNAL const u8 *find_byte(Call *call, Span text, int byte);
INTERNAL bool holds_text(Call *call, Span text, const char *part);

/* Takes the string that starts with a quote, to the same quote that no backslash escapes. False,
** with nothing taken, if it has no end. */
INTERNAL bool take_quoted(Call *call, Span *text);

/* The text from its first byte that is not white space to JSON or XML. */
INTERNAL Span after_indent(Call *call, Span text);

/* Takes a comma, which may be a full-width one. */
static inline bool take_comma(Span *text) {
  return span_take(text, ",") || span_take(text, "\xEF\xBC\x8C");
}

/* Takes one white-space character of any script, but no line end. */
INTERNAL bool take_space_slowly(Span *text);
HOT bool may_be_space(int byte) { return byte >= 0 && (byte <= ' ' || byte >= 0x80); }
HOT bool take_space(Span *text) {
  return may_be_space(span_peek(*text)) && take_space_slowly(text);
}
INTERNAL void skip_spaces(Call *call, Span *text);
INTERNAL Span trimmed(Call *call, Span text);

/* Steps over white space, line ends, and comments as JavaScript or Python writes them.
** It stops at a comment that is never closed. */
INTERNAL void skip_blanks_slowly(Call *call, Span *text);
HOT bool may_start_blank(int byte) { return may_be_space(byte) || byte == '/' || byte == '#'; }
HOT void skip_blanks(Call *call, Span *text) {
  if (may_start_blank(span_peek(*text))) skip_blanks_slowly(call, text);
}

/* The line and column, from 0, at which the text ends. */
INTERNAL Coords coords_at_end(Call *call, Span text);
static inline i64 line_number_at(Call *call, Span text, const u8 *at) {
  return coords_at_end(call, (Span){text.at, at}).row + 1;
}

/* Forgets bad input, and copies its message. False if there is a fault of another kind. */
static inline bool save_and_clear_error(Call *call, char message[sizeof call->message]) {
  if (call->fault != FAULT_INPUT) return false;
  memcpy(message, call->message, sizeof call->message);
  return call_forgive(call);
}
/* Adds " (line n)" to the message about bad input that stands after `before`. Returns false. */
INTERNAL bool add_line_to_error(Call *call, Span before);

/* Fails with "<subject>line 1, column 2: expected <wanted>, but found <the start of rest>". */
#define fail_expected(call, subject, text, rest, wanted)                                           \
  (describe_expected(call, subject, text, rest, wanted), false)
INTERNAL void describe_expected(Call *call, const char *subject, Span text, Span rest,
                                const char *wanted);

#endif
