/*
** Scanning functions that all text formats share: words, lines, white space, comments and positions
** for error messages.
**
** A take_ function consumes something from the start of a span and returns it, or returns whether
** it was there. A skip_ function consumes and returns nothing. A function that has a Call parameter
** reports its work, and stops early if the query is interrupted.
*/
#ifndef DUNGEON_CODEC_TEXT_H
#define DUNGEON_CODEC_TEXT_H

#include "base/call.h"

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(int c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static inline bool is_line_end(int c) { return c == '\n' || c == '\r'; }
static inline bool is_one_of(int c, const char *set) { return c > 0 && strchr(set, c); }

/* Returns the value of a hexadecimal digit, or -1. */
static inline int hex_digit(int c) {
  return is_digit(c) ? c - '0' : is_letter(c) && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* Compares case-insensitively with `word`, which must be in lower case. */
INTERNAL bool is_word(Span text, const char *word);
/* Returns the index of the first of `words` that is_word() matches, or -1. */
INTERNAL int index_of_word(Span text, const char *const *words, int count);

/* Returns true if the text is in a space-separated list of words. Case matters. */
INTERNAL bool is_in_word_list(Span text, const char *words);

INTERNAL Span take_digits(Call *call, Span *text);
/* Takes a run of ASCII letters, digits and bytes from `others`. It may be empty. */
INTERNAL Span take_alphanumeric(Call *call, Span *text, const char *others);
INTERNAL void skip_bytes_in(Call *call, Span *text, const char *set);

INTERNAL bool take_line_end(Span *text);
/* In JavaScript and JSON5, U+2028 and U+2029 end a line too. */
INTERNAL bool take_javascript_line_end(Span *text);
/* Takes a line and its terminator, and returns the line without the terminator. */
INTERNAL Span take_line(Call *call, Span *text);
/* Takes the next line that is not blank, and trims it. Returns false if there is none. */
INTERNAL bool take_nonblank_line(Call *call, Span *text, Span *line);
/* Removes and returns the last line. CR LF counts as two line ends here, so the caller must expect
** extra empty lines. */
INTERNAL Span take_last_line(Call *call, Span *text);
/* Returns true if every byte is from 32 to 127. */
INTERNAL bool is_printable_ascii(Call *call, Span text);
/* Strips leading and trailing empty lines. */
INTERNAL Span without_empty_lines(Call *call, Span text);

/* Returns the contents of a Markdown code fence, or the text itself if it is not fenced. */
INTERNAL Span without_fence(Call *call, Span text);

/* Replaces the text with a copy in which full-width characters are ASCII. Returns false if it has
** none. */
INTERNAL bool full_width_to_ascii(Call *call, Span *text);

/* An interruptible memchr(). Also returns NULL if the call has to stop. */
INTERNAL const u8 *find_byte(Call *call, Span text, int byte);
INTERNAL bool contains_text(Call *call, Span text, const char *part);

/* Takes a string from its opening quote to the next unescaped quote of the same kind. Returns
** false, and takes nothing, if the string is unterminated. */
INTERNAL bool take_quoted(Call *call, Span *text);

/* Strips leading white space as JSON and XML define it: spaces, tabs and line ends. */
INTERNAL Span without_leading_space(Call *call, Span text);

/* Takes an ASCII or full-width comma. */
static inline bool take_comma(Span *text) {
  return span_take(text, ",") || span_take(text, "\xEF\xBC\x8C");
}

/* take_space() takes one Unicode white-space character other than CR or LF. */
INTERNAL bool take_space_slowly(Span *text);
HOT bool may_be_space(int byte) { return byte >= 0 && (byte <= ' ' || byte >= 0x80); }
HOT bool take_space(Span *text) {
  return may_be_space(span_peek(*text)) && take_space_slowly(text);
}
INTERNAL void skip_spaces(Call *call, Span *text);
INTERNAL Span trimmed(Call *call, Span text);

/* skip_blanks() skips white space, line ends, and JavaScript or Python comments. It stops at the
** start of an unterminated comment. */
INTERNAL void skip_blanks_slowly(Call *call, Span *text);
HOT bool may_start_blank(int byte) { return may_be_space(byte) || byte == '/' || byte == '#'; }
HOT void skip_blanks(Call *call, Span *text) {
  if (may_start_blank(span_peek(*text))) skip_blanks_slowly(call, text);
}

/* Returns the line and column, counted from 0, at which the text ends. */
INTERNAL Coords coords_at_end(Call *call, Span text);
/* Returns the number, counted from 1, of the line of `text` that contains `at`. */
static inline i64 line_number_at(Call *call, Span text, const u8 *at) {
  return coords_at_end(call, (Span){text.at, at}).row + 1;
}

/* Copies out the message of an input error and clears the error, so that the caller can examine the
** text further before it reports or rewords the error. Returns false if there is no input error. */
static inline bool save_and_clear_error(Call *call, char message[sizeof call->message]) {
  if (call->fault != FAULT_INPUT) return false;
  memcpy(message, call->message, sizeof call->message);
  return call_forgive(call);
}
/* Appends " (line n)" to an input error, where line n is the one on which `before` ends. Always
** returns false. */
INTERNAL bool add_line_to_error(Call *call, Span before);

/* Fails with "<subject>line 1, column 2: expected <wanted>, but found <the start of rest>". */
#define fail_expected(call, subject, text, rest, wanted)                                           \
  (describe_expected(call, subject, text, rest, wanted), false)
INTERNAL void describe_expected(Call *call, const char *subject, Span text, Span rest,
                                const char *wanted);

/* Returns the ending of a noun that follows a number. */
static inline const char *plural(i64 count) { return count == 1 ? "" : "s"; }

#endif
