/*
** Text that is safe to put in a picture. Titles and tile names come from the user, so they may hold
** characters that XML forbids, that a terminal would obey, or that would push the columns of a grid
** out of line. Such characters are replaced by their code points, as in "U+001B".
*/
#ifndef DUNGEON_PICTURE_SAFE_TEXT_H
#define DUNGEON_PICTURE_SAFE_TEXT_H

#include "base/basics.h"

/* What is written in one cell: a number, a character or a short label. */
typedef struct {
  char text[24];
  int width; /* in terminal columns */
} CellText;

/* Returns the number of characters in a decimal number, including its sign. */
static inline int number_width(i64 number) {
  int width = 1 + (number < 0);
  for (; magnitude(number) >= 10; number /= 10) width++;
  return width;
}

/* Returns 1 or 2 terminal columns, or 0 for a character that cannot stand alone in a cell. */
INTERNAL int character_width(int32_t character);

/* Returns the character itself, or its code point if it cannot stand alone. */
INTERNAL CellText character_cell_text(int32_t character);
INTERNAL CellText number_cell_text(i64 number);

enum { MAX_NAME_SHOWN = 200 }; /* a title or a name is cut off after this many characters */

/* A string buffer for captions and descriptions. It always holds valid UTF-8, and is empty when
** zeroed. It is not yet escaped for XML. */
typedef struct {
  int size;
  bool is_full; /* the text ends in an ellipsis, and further additions are ignored */
  char text[2048];
} SafeText;

/* Appends trusted text: our own words, or the user's after they have been through quoted(). */
INTERNAL void safe_text_print(SafeText *out, const char *format, ...) PRINTF_LIKE(2);
/* Appends a title or a name, which may be any valid UTF-8. */
INTERNAL void safe_text_add_name(SafeText *out, Span name);

#endif
