/* Builds phrases. */
#include "picture/phrase.h"
#include "base/host.h"
#include "codec/utf.h"

#define ELLIPSIS "\xE2\x80\xA6"

/* A piece goes in whole or not at all, so no character is cut in two. */
static void phrase_append(Phrase *phrase, const char *piece) {
  if (phrase->is_full) return;
  phrase->is_full = phrase->size + strlen(piece) + sizeof ELLIPSIS > sizeof phrase->text;
  if (phrase->is_full) piece = ELLIPSIS;
  memcpy(phrase->text + phrase->size, piece, strlen(piece) + 1);
  phrase->size += (int)strlen(piece);
}

void phrase_print(Phrase *phrase, const char *format, ...) {
  char piece[512];
  va_list arguments;
  va_start(arguments, format);
  host_format(piece, sizeof piece, format, arguments);
  va_end(arguments);
  phrase_append(phrase, piece);
}

/* Controls, and the marks that break a line or reverse the text after them. Joiners and accents
** pass, since names in many scripts need them. */
static bool upsets_text(int32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

static void phrase_add_character(Phrase *phrase, int32_t character) {
  char bytes[5] = "";
  ASSERT(character != NOT_A_CHARACTER); /* titles and names are checked as they are read */
  if (character == '\t' || character == '\n' || character == '\r') character = ' ';
  utf8_put((u8 *)bytes, character);
  if (upsets_text(character))
    phrase_print(phrase, "U+%04X", (unsigned)character);
  else
    phrase_append(phrase, bytes);
}

void phrase_add_name(Phrase *phrase, Span name) {
  for (int i = 0; i < LONGEST_NAME && !span_is_empty(name); i++)
    phrase_add_character(phrase, utf8_take(&name));
  if (!span_is_empty(name)) phrase_append(phrase, ELLIPSIS);
}
