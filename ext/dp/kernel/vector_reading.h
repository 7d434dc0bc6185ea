/* What the scan sees in one vector of text. vector_scan.c has the example and the argument. */
#ifndef DUNGEON_DP_KERNEL_VECTOR_READING_H
#define DUNGEON_DP_KERNEL_VECTOR_READING_H

#include "dp/kernel/vector.h"

#ifdef VECTOR_NAME

enum { WALL_MARK = -128 * 100 }; /* no cell has this many hundreds */

/* Tables by the low four bits of a byte. */
static const Bytes times_one = TABLE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0);
static const Bytes times_ten = TABLE(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);

typedef enum { SHORT_NUMBERS, SHORT_NUMBERS_AND_NULLS, LONG_NUMBERS } Vocabulary;

/* The marks in every lane, and the table of white space without them. */
typedef struct {
  Bytes comma, closer, spaces;
} Marks;

/* What the bytes of one vector hold. */
typedef struct {
  Bytes text;
  Bytes codes; /* a digit as it is, -1 for a minus, and 0 for all else */
  Bytes ends;
  Bytes walls, floats; /* the ends of nulls, and of numbers with ".0" */
  Bytes strays;
  Bytes faults; /* not 0 where a number is misspelt, or not ended */
  /* Two bytes in a row never both end a cell, so a lane serves each pair. For LONG_NUMBERS it has
  ** how far past the pair's first byte the digits end. */
  Shorts cells;
} Reading;

HOT VECTOR Bytes equal(Bytes bytes, char c) { return as_bits(bytes == (int8_t)c); }
HOT VECTOR Bytes positive(Bytes bytes) { return as_bits(bytes > 0); }

HOT VECTOR Bytes follows_null(Bytes text, Bytes before) {
  return equal(BYTES_BACK(text, before, 4), 'n') & equal(BYTES_BACK(text, before, 3), 'u') &
         equal(BYTES_BACK(text, before, 2), 'l') & equal(BYTES_BACK(text, before, 1), 'l');
}

HOT VECTOR Reading read_short_numbers(Bytes text, Bytes stops, const Reading *before,
                                      bool has_walls) {
  Bytes digits = as_bits(digit_mask(text));
  Bytes codes = (text & digits) | equal(text, '-');
  /* Look back through the number: each is 0 once a nearer code was. */
  Bytes back1 = BYTES_BACK(codes, before->codes, 1);
  Bytes back2 = times_sign(BYTES_BACK(codes, before->codes, 2), back1);
  Bytes back3 = times_sign(BYTES_BACK(codes, before->codes, 3), back2);
  Bytes back4 = times_sign(BYTES_BACK(codes, before->codes, 4), back3);
  Bytes back5 = times_sign(BYTES_BACK(codes, before->codes, 5), back4);

  Bytes number_ends = stops & positive(back1);
  Bytes walls = has_walls ? stops & follows_null(text, before->text) : (Bytes){0};
  Bytes signs = (back1 | back2 | back3 | back4 | back5) & number_ends;
  Bytes units = times_sign(look_up(times_one, back1) + look_up(times_ten, back2), signs);
  Bytes hundreds = times_sign(look_up(times_one, back3) + look_up(times_ten, back4), signs);

  Bytes breaks_off = back1 & ~(digits | number_ends);
  Bytes leading_zero = equal(back2, '0') & ~positive(back3);
  return (Reading){.text = text,
                   .codes = codes,
                   .ends = number_ends | walls,
                   .walls = walls,
                   .faults = breaks_off | leading_zero | positive(back5),
                   .cells = sum_pairs(units, 1) + sum_pairs(hundreds | (walls & INT8_MIN), 100)};
}

HOT VECTOR Reading find_long_numbers(Bytes text, Bytes stops, const Reading *before) {
  Bytes digits = as_bits(digit_mask(text));
  Bytes codes = (text & digits) | equal(text, '-');
  Bytes back1 = BYTES_BACK(codes, before->codes, 1);
  Bytes after_zero = equal(back1, '0');
  Bytes number_ends = stops & positive(back1);
  Bytes walls = stops & follows_null(text, before->text);
  Bytes floats = stops & after_zero & equal(BYTES_BACK(text, before->text, 2), '.') &
                 positive(BYTES_BACK(codes, before->codes, 3));
  Bytes breaks_off = back1 & ~(digits | (positive(back1) & (stops | equal(text, '.'))));
  Bytes leading_zero = after_zero & digits & ~positive(BYTES_BACK(codes, before->codes, 2));
  Bytes ends = number_ends | walls;
  return (Reading){.text = text,
                   .codes = codes,
                   .ends = ends,
                   .walls = walls,
                   .floats = floats,
                   .faults = breaks_off | leading_zero,
                   .cells = sum_pairs(floats, 2) - ((Shorts)ends >> 15)};
}

HOT VECTOR Reading read_vector(Bytes text, const Marks *marks, const Reading *before,
                               Vocabulary vocabulary) {
  Bytes spaces = as_bits(look_up(marks->spaces, text) == text);
  Bytes stops = as_bits(text == marks->comma) | as_bits(text == marks->closer) | spaces;
  Reading reading =
      vocabulary == LONG_NUMBERS
          ? find_long_numbers(text, stops, before)
          : read_short_numbers(text, stops, before, vocabulary == SHORT_NUMBERS_AND_NULLS);
  reading.strays = (reading.codes | (reading.ends ^ spaces)) == 0;
  return reading;
}

#endif

#endif
