/* Unicode characters in UTF-8, and users' text in messages. */
#ifndef DUNGEON_CODEC_UTF_H
#define DUNGEON_CODEC_UTF_H

#include "base/call.h"

#define NOT_A_CHARACTER (-1)

/* Takes the next character of a span that is not empty. A byte that starts no well-formed
** character is taken alone and gives NOT_A_CHARACTER. */
INTERNAL int32_t utf8_take(Span *text);

static inline bool is_surrogate(i64 unit) { return unit >= 0xD800 && unit <= 0xDFFF; }
INTERNAL int32_t join_surrogates(i64 high, i64 low);

/* Whether all of some text is well-formed. */
INTERNAL bool is_utf8(Call *call, Span text);
INTERNAL bool is_one_character(Span text);
INTERNAL i64 count_characters(Call *call, Span text);

/* Writes one to four bytes and returns the place after them. */
INTERNAL u8 *utf8_put(u8 *out, int32_t character);

/* Whether a character shows as nothing, or as a gap narrower than a space. */
INTERNAL bool is_invisible_character(int32_t character);

/* The start of some text, in quotes, as short and valid UTF-8 with no control character.
** Use it within one expression: call_fail(call, "%s is not a number", quoted(word).text). */
typedef struct {
  char text[64];
} Quoted;
INTERNAL Quoted quoted(Span text);

/* The same for a path, of which more is kept, and the end rather than the start. */
typedef struct {
  char text[104];
} QuotedPath;
INTERNAL QuotedPath quoted_path(Span path);

/* The small letter for a capital of the Latin, Greek or Cyrillic alphabet; else the character
** itself. Both take equally many bytes. */
INTERNAL int32_t small_letter(int32_t character);

/* A value as the user gave it, and its encodings. */

/* Text is UTF-8; a BLOB may be anything. */
typedef struct {
  Span bytes;
  bool is_blob;
} Source;

/* The source as UTF-8, without its byte-order mark. */
INTERNAL bool decode_text(Call *call, Source source, Span *text);

#endif
