/* What stands in a cell of a picture, where it must upset neither a neighbour nor a terminal. */
#ifndef DUNGEON_PICTURE_GLYPH_H
#define DUNGEON_PICTURE_GLYPH_H

#include "base/basics.h"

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

/* 1 or 2, or 0 for a character that cannot stand alone. */
INTERNAL int character_width(int32_t character);

/* The character, or its code point if it cannot stand alone. */
INTERNAL Glyph character_glyph(int32_t character);
INTERNAL Glyph number_glyph(i64 number);

#endif
