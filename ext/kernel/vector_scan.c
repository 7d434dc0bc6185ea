/*
** Reads plain JSON a vector at a time, with no branch on a cell. The number that would end at
** each byte is computed, and those that do end there are packed together. It takes nulls and
** integers of up to four digits, with white space before them; anything else goes to the
** portable scan.
*/
#include "kernel/vector.h"

#ifdef VECTOR_NAME

enum {
  BATCH_BYTES = 2048,
  SHORT_LANES = VECTOR_BYTES / 2,
  WALL_MARK = -128 * 100, /* no cell has this many hundreds */
  SHORTEST_TEXT = 16      /* below this, the portable scan is done sooner */
};

/* Tables by the low four bits of a byte. */
static const Bytes times_one = TABLE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0);
static const Bytes times_ten = TABLE(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);
static const Bytes json_spaces = TABLE(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0);

/* What the bytes of one vector hold. A cell ends at the comma or bracket after it. */
typedef struct {
  Bytes text;
  Bytes codes; /* a digit as it is, -1 for a minus, and 0 for all else */
  Bytes ends, walls;
  Bytes strays; /* neither white space, nor part of a number, nor the end of a cell */
  Bytes faults; /* not 0 where a number is misspelt */
  Shorts cells; /* two bytes in a row never both end a cell, so a lane serves each pair */
} Reading;

HOT VECTOR Bytes load_bytes(const u8 *at) {
  Bytes bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

HOT VECTOR Bytes equal(Bytes bytes, char c) { return as_bits(bytes == (int8_t)c); }
HOT VECTOR Bytes positive(Bytes bytes) { return as_bits(bytes > 0); }

HOT VECTOR Bytes follows_null(Bytes text, Bytes before) {
  return equal(BYTES_BACK(text, before, 4), 'n') & equal(BYTES_BACK(text, before, 3), 'u') &
         equal(BYTES_BACK(text, before, 2), 'l') & equal(BYTES_BACK(text, before, 1), 'l');
}

HOT VECTOR Reading read_vector(Bytes text, const Reading *before, bool has_walls) {
  Bytes digits = as_bits(digit_mask(text));
  Bytes codes = (text & digits) | equal(text, '-');
  /* Look back through the number: each is 0 once a nearer code was. */
  Bytes back1 = BYTES_BACK(codes, before->codes, 1);
  Bytes back2 = times_sign(BYTES_BACK(codes, before->codes, 2), back1);
  Bytes back3 = times_sign(BYTES_BACK(codes, before->codes, 3), back2);
  Bytes back4 = times_sign(BYTES_BACK(codes, before->codes, 4), back3);
  Bytes back5 = times_sign(BYTES_BACK(codes, before->codes, 5), back4);

  Bytes marks = equal(text, ',') | equal(text, ']');
  Bytes number_ends = marks & positive(back1);
  Bytes walls = has_walls ? marks & follows_null(text, before->text) : (Bytes){0};
  Bytes signs = (back1 | back2 | back3 | back4 | back5) & number_ends;
  Bytes units = times_sign(look_up(times_one, back1) + look_up(times_ten, back2), signs);
  Bytes hundreds = times_sign(look_up(times_one, back3) + look_up(times_ten, back4), signs);

  Bytes breaks_off = back1 & ~(digits | number_ends);
  Bytes leading_zero = equal(back2, '0') & ~positive(back3);
  Bytes ends = number_ends | walls;
  Bytes spaces = as_bits(look_up(json_spaces, text) == text);
  return (Reading){.text = text,
                   .codes = codes,
                   .ends = ends,
                   .walls = walls,
                   .strays = (codes | ends | spaces) == 0,
                   .faults = breaks_off | leading_zero | positive(back5),
                   .cells = sum_pairs(units, 1) + sum_pairs(hundreds | (walls & INT8_MIN), 100)};
}

/* A vector with a closing bracket in it, noted for later so that the hot loop does not branch. */
typedef struct {
  uint32_t brackets, ends; /* a bit a byte */
  int32_t offset, cells_before;
} Closing;

typedef struct {
  Builder *builder;
  Span text;
  Bytes last_text, last_codes; /* of the vector before */
  Bytes tail; /* the last bytes of the text and then spaces, since no load may pass its end */
  /* Each null accounts for four strays, and each new row for its comma and opening bracket.
  ** Any other stray leaves this above 0 at the end. */
  i64 strays;
  /* What the batch holds. */
  i64 count, closing_count;
  int16_t cells[BATCH_BYTES / 2 + VECTOR_BYTES];
  Closing closings[BATCH_BYTES / VECTOR_BYTES];
} Scanner;

HOT VECTOR bool read_vectors(Scanner *scanner, Span batch, bool has_walls) {
  const i64 size = span_size(batch);
  const u8 *ahead = batch.at + least(BATCH_BYTES, scanner->text.end - batch.end);
  Reading reading = {.text = scanner->last_text, .codes = scanner->last_codes};
  Bytes faults = {0};
  i64 count = 0;
  i64 strays = 0;
  Closing *closing = scanner->closings;
  for (i64 i = 0; i < size; i += VECTOR_BYTES) {
    __builtin_prefetch(ahead + i);
    Bytes text = load_bytes(size - i >= VECTOR_BYTES ? batch.at + i : (const u8 *)&scanner->tail);
    reading = read_vector(text, &reading, has_walls);
    faults |= reading.faults;
    strays += __builtin_popcount(byte_bits(reading.strays));
    if (has_walls) strays -= 4LL * __builtin_popcount(byte_bits(reading.walls));
    *closing =
        (Closing){byte_bits(equal(text, ']')), byte_bits(reading.ends), (int32_t)i, (int32_t)count};
    closing += closing->brackets != 0;
    count += store_chosen(scanner->cells + count, reading.cells, (Shorts)reading.ends);
  }
  scanner->last_text = reading.text;
  scanner->last_codes = reading.codes;
  scanner->strays += strays;
  scanner->count = count;
  scanner->closing_count = closing - scanner->closings;
  return !byte_bits(faults != 0);
}

/* Looking for walls takes a fifth of the time, so batches without one are spared it. */
HOT VECTOR bool read_batch(Scanner *scanner, Span batch) {
  const u8 *from = batch.at - (batch.at > scanner->text.at); /* a null may end just before */
  return memchr(from, 'l', (size_t)(batch.end - from)) ? read_vectors(scanner, batch, true)
                                                       : read_vectors(scanner, batch, false);
}

/* Ends a row at `bracket`, with `count` cells read in all, if it is as long as the first and
** another row or the end comes next. */
HOT bool close_row(Scanner *scanner, const u8 *bracket, i64 count) {
  Builder *builder = scanner->builder;
  Span rest = {bracket + 1, scanner->text.end};
  if (builder->rows++ == 0) builder->cols = count;
  if (count != builder->rows * builder->cols) return false;
  if (span_is_empty(rest)) return true;
  scanner->strays -= 2;
  return span_take(&rest, ",") && take_json_mark(builder->call, &rest, '[');
}

HOT VECTOR bool close_rows(Scanner *scanner, Span batch) {
  for (i64 i = 0; i < scanner->closing_count; i++) {
    Closing closing = scanner->closings[i];
    for (uint32_t bits = closing.brackets; bits; bits &= bits - 1) {
      i64 count = closing.cells_before + __builtin_popcount(closing.ends & (bits ^ (bits - 1)));
      const u8 *bracket = batch.at + closing.offset + lowest_bit(bits);
      if (!close_row(scanner, bracket, scanner->builder->count + count)) return false;
    }
  }
  return true;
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
HOT VECTOR bool append_batch(Scanner *scanner, const u8 *read_to) {
  Builder *builder = scanner->builder;
  i64 count = scanner->count;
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
  scanner.last_text = scanner.last_codes = (Bytes){0};
  scanner.tail = (Bytes){0} + ' ';
  i64 tail_size = span_size(rows) & (VECTOR_BYTES - 1);
  memcpy(&scanner.tail, rows.end - tail_size, (size_t)tail_size);
  scanner.strays = 0;
  for (Span batch = {rows.at, rows.at}; batch.end < rows.end;) {
    batch = (Span){batch.end, batch.end + least(rows.end - batch.end, BATCH_BYTES)};
    if (!read_batch(&scanner, batch) || !close_rows(&scanner, batch) ||
        !append_batch(&scanner, batch.end) || !call_work(builder->call, span_size(batch) / 4))
      return false;
  }
  return scanner.strays == 0;
}

VECTOR bool vector_scan(Builder *builder, Span rows) {
  if (span_size(rows) >= SHORTEST_TEXT && scan_batches(builder, rows)) return true;
  builder->count = builder->rows = builder->cols = 0;
  return !builder->call->fault && portable_scan(builder, rows);
}

#endif
