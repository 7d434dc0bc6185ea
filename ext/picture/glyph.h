/* Users' text in a picture, where it must upset neither XML nor a terminal. */
#ifndef DUNGEON_GLYPH_H
#define DUNGEON_GLYPH_H

#include "base/game.h"

typedef struct {
  char text[24];
  int width; /* in a terminal's columns */
} Glyph;

/* The characters in a number, with its sign. */
static inline int number_width(i64 number) {
  int width = 1 + (number < 0);
  for (; magnitude(number) >= 10; number /= 10) width++;
  return width;
}

/* The character of a cell in a map, or else its number. A wall that is no character has no text. */
INTERNAL Glyph glyph_at(const Game *game, Cell cell);

/* Appends a glyph, or words in which users' text has been through quoted(). */
INTERNAL void write_as_xml(Call *call, Span text);

#endif
