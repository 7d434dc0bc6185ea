/* UTF-8, conversion from UTF-16 and UTF-32, and quoting user input safely in error messages. */
#ifndef DUNGEON_CODEC_UTF_H
#define DUNGEON_CODEC_UTF_H

#include "base/call.h"

#define NOT_A_CHARACTER (-1)

/* Decodes the next character of a non-empty span. On malformed input, it consumes one byte and
** returns NOT_A_CHARACTER. */
INTERNAL int32_t utf8_take(Span *text);

static inline bool is_surrogate(i64 unit) { return unit >= 0xD800 && unit <= 0xDFFF; }
/* Returns the character that a UTF-16 surrogate pair encodes, or NOT_A_CHARACTER. */
INTERNAL int32_t join_surrogates(i64 high, i64 low);

/* Returns true if all of the text is well-formed UTF-8. */
INTERNAL bool is_utf8(Call *call, Span text);
INTERNAL bool is_one_character(Span text);
INTERNAL i64 count_characters(Call *call, Span text);

/* Encodes a character in one to four bytes, and returns a pointer past them. */
INTERNAL u8 *utf8_put(u8 *out, int32_t character);

/* Returns true if a character renders as nothing, or as a gap narrower than a space. */
INTERNAL bool is_invisible_character(int32_t character);

/* quoted() returns the start of some text in double quotes, as valid UTF-8 with unprintable bytes
** escaped. Use the result within one expression: call_fail(call, "%s is not a number",
** quoted(word).text). */
typedef struct {
  char text[64];
} Quoted;
INTERNAL Quoted quoted(Span text);

/* quoted_path() does the same for a path, but keeps more of it, and its end, not its start. */
typedef struct {
  char text[104];
} QuotedPath;
INTERNAL QuotedPath quoted_path(Span path);

/* Converts a Latin, Greek or Cyrillic capital to lower case, and returns other characters
** unchanged. The result has the same length in UTF-8. */
INTERNAL int32_t to_lower_case(int32_t character);

/* An SQL argument as the user passed it. TEXT is UTF-8, while a BLOB may hold anything. */
typedef struct {
  Span bytes;
  bool is_blob;
} Source;

/* Converts the source to UTF-8 if necessary, and strips its byte-order mark. */
INTERNAL bool decode_text(Call *call, Source source, Span *text);

#endif
