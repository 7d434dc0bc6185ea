/*
** Reads plain JSON a vector at a time, with no branch on a cell. Every byte is checked against
** the byte before it, the number that would end at every byte is computed, and those that do
** end there are packed together. It takes nulls and integers of up to four digits, with white
** space before them; anything else goes to the portable scan.
*/
#include "kernel/vector.h"

#ifdef VECTOR_NAME

enum {
  BATCH_BYTES = 2048,
  SHORT_LANES = VECTOR_BYTES / 2,
  LOOK_BACK = 5,          /* the longest cell: -9999 */
  WALL_MARK = -128 * 100, /* no cell has this many hundreds */
  SHORTEST_TEXT = 16      /* below this, the portable scan is done sooner */
};

/* The kinds of byte, and the kinds that may follow one. Each is the AND of two lookups. */
enum { DIGIT = 1, MINUS = 2, COMMA = 4, SPACE = 8, BREAK = 16, OPEN = 32, CLOSE = 64, WORD = 128 };
enum { STARTS = DIGIT | MINUS | SPACE | BREAK | OPEN | WORD, ENDS = COMMA | CLOSE, ANY = 255 };

/* clang-format off */
static const u8 kind_by_high[16] = {BREAK, 0, SPACE | COMMA | MINUS, DIGIT, 0, OPEN | CLOSE, WORD, WORD};
static const u8 kind_by_low[16] = {
    DIGIT | SPACE, DIGIT, DIGIT, DIGIT, DIGIT, DIGIT | WORD /* u */, DIGIT, DIGIT, DIGIT,
    DIGIT | BREAK /* tab */, BREAK, OPEN, COMMA | WORD /* l */, MINUS | CLOSE, WORD /* n */};
static const u8 next_by_high[16] = {STARTS, 0, STARTS, DIGIT | ENDS, 0, ANY, WORD | ENDS, WORD};
static const u8 next_by_low[16] = {
    ANY, ANY, ANY, ANY, ANY, ANY, ANY, ANY, ANY, ANY, ANY, STARTS /* [ */, ANY,
    DIGIT | COMMA /* - and ] */, ANY};
static const u8 times_ten[16] = {0, 10, 20, 30, 40, 50, 60, 70, 80, 90};
/* clang-format on */

/* What the bytes of one vector hold. A cell ends at the comma or bracket after it. */
typedef struct {
  Bytes faults, ends, walls;
  Shorts cells; /* two bytes in a row never both end a cell, so a lane serves each pair */
} Reading;

HOT VECTOR Bytes load_bytes(const u8 *at) {
  Bytes bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

HOT VECTOR Reading read_vector(const u8 *at) {
  Bytes here = load_bytes(at);
  Bytes back1 = load_bytes(at - 1);
  Bytes kind = by_high_nibble(kind_by_high, here) & by_low_nibble(kind_by_low, here);
  Bytes allowed = by_high_nibble(next_by_high, back1) & by_low_nibble(next_by_low, back1);

  /* Look back through the digits: `backN` is 0 once a nearer byte was none. */
  Bytes digit1 = digit_mask(back1);
  Bytes back2 = load_bytes(at - 2) & digit1;
  Bytes digit2 = digit_mask(back2);
  Bytes back3 = load_bytes(at - 3) & digit2;
  Bytes digit3 = digit_mask(back3);
  Bytes back4 = load_bytes(at - 4) & digit3;
  Bytes digit4 = digit_mask(back4);
  Bytes back5 = load_bytes(at - 5) & digit4;
  Bytes negative = (back2 == '-') | (back3 == '-') | (back4 == '-') | (back5 == '-');
  Bytes units = (back1 & digit1 & 15) + by_low_nibble(times_ten, back2 & digit2);
  Bytes hundreds = (back3 & digit3 & 15) + by_low_nibble(times_ten, back4 & digit4);

  Reading reading;
  Bytes takes_no_digit = digit4 | ((back1 == '0') & ~digit2);
  reading.faults = (kind & allowed & ~(takes_no_digit & DIGIT)) == 0;
  reading.ends = ((here == ',') | (here == ']')) & (back1 != ']');
  reading.walls = reading.ends & (back1 == 'l') & (load_bytes(at - 2) == 'l') &
                  (load_bytes(at - 3) == 'u') & (load_bytes(at - 4) == 'n');
  units = ((units ^ negative) - negative) & reading.ends;
  hundreds = (((hundreds ^ negative) - negative) & reading.ends) | (reading.walls & INT8_MIN);
  reading.cells = sum_pairs(units, 1) + sum_pairs(hundreds, 100);
  return reading;
}

typedef struct {
  Builder *builder;
  Span text;
  /* Brackets and letters that no row or wall accounts for. Pairs of bytes cannot show a stray
  ** bracket or a misspelt null, but either leaves this above 0 at the end. */
  i64 strays;
  /* A copy of a batch with margins, so that no load passes either end of the user's value. */
  _Alignas(VECTOR_BYTES) u8 staged[VECTOR_BYTES + BATCH_BYTES + 2 * VECTOR_BYTES];
  int16_t cells[BATCH_BYTES / 2 + 2 * VECTOR_BYTES];
} Scanner;

HOT VECTOR const u8 *stage_batch(Scanner *scanner, const u8 *from, i64 size) {
  u8 *staged = scanner->staged + VECTOR_BYTES;
  memset(staged - VECTOR_BYTES, ' ', VECTOR_BYTES);
  if (from > scanner->text.at) memcpy(staged - LOOK_BACK, from - LOOK_BACK, LOOK_BACK);
  memcpy(staged, from, (size_t)size);
  memset(staged + size, ' ', VECTOR_BYTES);
  staged[size] = ','; /* the margin has to be something that may follow the last bracket */
  return staged;
}

/* Ends a row at `bracket`, with `count` cells read in all, if it is as long as the first and
** another row or the end comes next. */
HOT bool close_row(Scanner *scanner, const u8 *bracket, i64 count) {
  Builder *builder = scanner->builder;
  Span rest = {bracket + 1, scanner->text.end};
  if (builder->rows++ == 0) builder->cols = count;
  scanner->strays -= span_is_empty(rest) ? 1 : 2;
  return count == builder->rows * builder->cols &&
         (span_is_empty(rest) || (span_take(&rest, ",") && take_json_mark(&rest, '[')));
}

/* Reads a batch into scanner->cells, and returns how many there are, or -1. */
HOT VECTOR i64 scan_batch(Scanner *scanner, const u8 *from, i64 size) {
  const u8 *staged = stage_batch(scanner, from, size);
  const i64 ahead = least(BATCH_BYTES, scanner->text.end - from - size);
  Bytes faults = {0};
  i64 count = 0;
  i64 strays = 0;
  for (i64 i = 0; i < size; i += VECTOR_BYTES) {
    __builtin_prefetch(from + ahead + i);
    Reading reading = read_vector(staged + i);
    Bytes here = load_bytes(staged + i);
    faults |= reading.faults;
    strays += __builtin_popcount(byte_bits(here > '9'));
    strays -= 4LL * __builtin_popcount(byte_bits(reading.walls));
    for (uint32_t closes = byte_bits(here == ']'); closes; closes &= closes - 1) {
      i64 before = __builtin_popcount(byte_bits(reading.ends) & (closes ^ (closes - 1)));
      const u8 *bracket = from + i + lowest_bit(closes);
      if (!close_row(scanner, bracket, scanner->builder->count + count + before)) return -1;
    }
    uint32_t chosen = short_bits((Shorts)reading.ends != 0);
    store_chosen(scanner->cells + count, reading.cells, chosen);
    count += __builtin_popcount(chosen);
  }
  scanner->strays += strays;
  return byte_bits(faults) ? -1 : count;
}

/* Appends cells in the builder's width. Returns false if one of them needs two bytes. */
HOT VECTOR bool store_batch(const Builder *builder, const int16_t *cells, i64 count, int width) {
  u8 *out = builder->cells + builder->count * width;
  Shorts too_wide = {0};
  for (i64 i = 0; i < count; i += SHORT_LANES) {
    Shorts values = (Shorts)load_bytes((const u8 *)(cells + i));
    Shorts walls = values == WALL_MARK;
    if (width == 1) {
      too_wide |= ((values > INT8_MAX) | (values < -INT8_MAX)) & ~walls;
      store_narrow(out + i, values);
    } else {
      values ^= walls & (int16_t)(WALL_MARK ^ INT16_MIN);
      memcpy(out + 2 * i, &values, sizeof values);
    }
  }
  return !byte_bits((Bytes)too_wide);
}

/* Appends the batch that ended at `read_to`. */
HOT VECTOR bool append_batch(Scanner *scanner, i64 count, const u8 *read_to) {
  Builder *builder = scanner->builder;
  i64 total = builder->count + count;
  if (total > MAX_CELLS) return false;
  i64 capacity = total + SHORT_LANES;
  if (capacity > builder->capacity && read_to < scanner->text.end) {
    /* Expect the rest of the text to be about as dense. */
    i64 to_come = total * (scanner->text.end - read_to) / (read_to - scanner->text.at);
    capacity += least(to_come + to_come / 16, MAX_CELLS - total);
  }
  memset(scanner->cells + count, 0, VECTOR_BYTES);
  if (!builder_reserve(builder, capacity, 1)) return false;
  if (builder->width == 2 || !store_batch(builder, scanner->cells, count, 1)) {
    if (!builder_reserve(builder, capacity, 2)) return false;
    store_batch(builder, scanner->cells, count, 2);
  }
  builder->count = total;
  return true;
}

/* `rows` ends with a bracket. */
HOT VECTOR bool scan_batches(Builder *builder, Span rows) {
  Scanner scanner;
  scanner.builder = builder;
  scanner.text = rows;
  scanner.strays = 0;
  while (!span_is_empty(rows)) {
    i64 size = least(span_size(rows), BATCH_BYTES);
    i64 count = scan_batch(&scanner, rows.at, size);
    rows.at += size;
    if (count < 0 || !append_batch(&scanner, count, rows.at)) return false;
    if (!call_work(builder->call, size / 8)) return false;
  }
  return scanner.strays == 0;
}

VECTOR bool vector_scan(Builder *builder, Span rows) {
  if (span_size(rows) >= SHORTEST_TEXT && scan_batches(builder, rows)) return true;
  builder->count = builder->rows = builder->cols = 0;
  return !builder->call->fault && portable_scan(builder, rows);
}

#endif
