/*
** Reads plain rows a vector at a time, with no branch on a cell. A cell *ends* at the byte after
** it. The number that would end at each byte is computed, and those that do are packed together:
**
**     text       -  1  2  ,     7  ]  ,  [  n  u  l  l  ,  3  0  5     ]
**     codes      -  1  2  .  .  7  .  .  .  .  .  .  .  .  3  0  5  .  .     digits and minus
**     back1      .  -  1  2  .  .  7  .  .  .  .  .  .  .  .  3  0  5  .     the code before
**     back2      .  .  -  1  .  .  .  .  .  .  .  .  .  .  .  .  3  0  .     cut off at a gap
**     ends       .  .  .  x  .  .  x  .  .  .  .  .  .  x  .  .  .  x  .
**     cells            -12        7                   wall        305
**     strays     .  .  .  .  .  .  .  x  x  x  x  x  x  .  .  .  .  x  x
**
** That serves numbers of up to four digits. For longer ones, and for those that end in ".0", the
** same pass checks the spelling and packs only where each ends. long_numbers.h then reads them.
**
** Why this proves the grammar. A byte is a digit or minus, white space that ends no cell, a mark
** (the comma or closer) that ends a cell, or else a *stray*. A number that is misspelt or not ended
** is a fault. So between strays the text can only be cells with a mark right after each. Strays are
** counted, and the count is paid back only for bytes that were seen to be strays, each once:
**
**     4 for the letters of a null that is ended;
**     1 for the point of a ".0" that follows a digit and is ended;
**     2 for the comma and bracket between rows;
**     2 for a space that ends a row's last cell, and for the closer after it, which then ends none.
**
** So a count of 0 at the end leaves no stray unexplained. Every closer is looked at, and the cells
** before it must fill whole rows.
*/
#include "dp/kernel/long_numbers.h"
#include "dp/kernel/vector_reading.h"

#ifdef VECTOR_NAME

enum {
  BATCH_BYTES = 2048,
  SHORT_LANES = VECTOR_BYTES / 2,
  MOST_UNPAID = 5,   /* strays whose debt can lie beyond a batch: a null, and a space after it */
  SHORTEST_TEXT = 16 /* below this, the portable scan is done sooner */
};

/* By the low four bits of a byte. */
static const Bytes json_spaces = TABLE(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0);

/* A vector with a closer in it, noted for later so that the hot loop does not branch. */
typedef struct {
  uint32_t closers, ends; /* a bit a byte */
  int32_t offset, cells_before;
} Closing;

typedef struct {
  Builder *builder;
  Span text;
  Marks marks;
  Bytes last_text, last_codes; /* of the vector before */
  Bytes tail; /* the last bytes of the text and then padding, since no load may pass its end */
  i64 strays;
  i64 first_count; /* of the builder's cells */
  /* What the batch holds. For LONG_NUMBERS, `cells` has where in it they end. */
  i64 count, closing_count;
  int16_t cells[BATCH_BYTES / 2 + VECTOR_BYTES];
  Closing closings[BATCH_BYTES / VECTOR_BYTES];
} Scanner;

HOT VECTOR Shorts first_pair_offsets(void) {
  static const int16_t offsets[] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
  return (Shorts)load_bytes((const u8 *)offsets);
}

HOT VECTOR bool read_vectors(Scanner *scanner, Span batch, Vocabulary vocabulary) {
  const i64 size = span_size(batch);
  const u8 *ahead = batch.at + least(BATCH_BYTES, scanner->text.end - batch.end);
  Reading reading = {.text = scanner->last_text, .codes = scanner->last_codes};
  Shorts offsets = first_pair_offsets();
  Bytes faults = {0};
  i64 count = 0;
  i64 strays = 0;
  Closing *closing = scanner->closings;
  for (i64 i = 0; i < size; i += VECTOR_BYTES, offsets += VECTOR_BYTES) {
    __builtin_prefetch(ahead + i);
    Bytes text = load_bytes(size - i >= VECTOR_BYTES ? batch.at + i : (const u8 *)&scanner->tail);
    reading = read_vector(text, &scanner->marks, &reading, vocabulary);
    faults |= reading.faults;
    strays += __builtin_popcount(byte_bits(reading.strays));
    if (vocabulary == LONG_NUMBERS) strays -= __builtin_popcount(byte_bits(reading.floats));
    if (vocabulary != SHORT_NUMBERS) strays -= 4LL * __builtin_popcount(byte_bits(reading.walls));
    *closing = (Closing){byte_bits(text == scanner->marks.closer), byte_bits(reading.ends),
                         (int32_t)i, (int32_t)count};
    closing += closing->closers != 0;
    if (vocabulary == LONG_NUMBERS) reading.cells += offsets;
    count += store_chosen(scanner->cells + count, reading.cells, (Shorts)reading.ends);
  }
  scanner->last_text = reading.text;
  scanner->last_codes = reading.codes;
  scanner->strays += strays;
  scanner->count = count;
  scanner->closing_count = closing - scanner->closings;
  return !byte_bits(faults != 0);
}

/* Looking for walls takes a fifth of the time, so batches without one are spared it, unless they
** are too short to pay for the look. */
HOT VECTOR bool read_short_batch(Scanner *scanner, Span batch) {
  const u8 *from = batch.at - (batch.at > scanner->text.at); /* a null may end just before */
  return span_size(batch) <= 2 * VECTOR_BYTES || memchr(from, 'l', (size_t)(batch.end - from))
             ? read_vectors(scanner, batch, SHORT_NUMBERS_AND_NULLS)
             : read_vectors(scanner, batch, SHORT_NUMBERS);
}

/* Whether only white space lies between a cell and a closer that ends none. */
static bool follows_last_cell(const Scanner *scanner, const u8 *closer) {
  Span row = {scanner->text.at, closer};
  while (!span_is_empty(row) && is_json_space(row.end[-1]) &&
         row.end[-1] != (u8)scanner->marks.comma[0])
    drop_last_byte(scanner->builder->call, &row);
  if (span_is_empty(row) || row.end == closer) return false;
  return (row.end[-1] >= '0' && row.end[-1] <= '9') ||
         (span_size(row) >= 4 && memcmp(row.end - 4, "null", 4) == 0);
}

/* Ends a row at its closer, with `count` cells read in all, if it is as long as the first and
** another row or the end comes next. */
HOT bool close_row(Scanner *scanner, const u8 *closer, i64 count) {
  Builder *builder = scanner->builder;
  Span rest = {closer + 1, scanner->text.end};
  if (builder->rows++ == 0) builder->cols = count;
  if (count != builder->rows * builder->cols) return false;
  if (span_is_empty(rest)) return true;
  scanner->strays -= 2;
  return span_take(&rest, ",[") ||
         (span_take(&rest, ",") && take_json_mark(builder->call, &rest, '['));
}

HOT VECTOR bool close_rows(Scanner *scanner, Span batch) {
  for (i64 i = 0; i < scanner->closing_count; i++) {
    Closing closing = scanner->closings[i];
    const u8 *vector = batch.at + closing.offset;
    for (uint32_t bits = closing.closers & ~closing.ends; bits;
         bits &= bits - 1, scanner->strays -= 2)
      if (!follows_last_cell(scanner, vector + lowest_bit(bits))) return false;
    for (uint32_t bits = closing.closers; bits; bits &= bits - 1) {
      i64 count = closing.cells_before + __builtin_popcount(closing.ends & (bits ^ (bits - 1)));
      if (!close_row(scanner, vector + lowest_bit(bits), scanner->builder->count + count))
        return false;
    }
  }
  return true;
}

/* Expects the rest of the text to be about as dense as what was read. */
HOT bool reserve_for_batch(const Scanner *scanner, Span batch) {
  Builder *builder = scanner->builder;
  i64 total = builder->count + scanner->count;
  if (total > MAX_CELLS) return false;
  if (total + SHORT_LANES <= builder->capacity) return true;
  i64 to_come = (total - scanner->first_count) * (scanner->text.end - batch.end) /
                (batch.end - scanner->text.at);
  i64 spare = greatest(to_come + to_come / 16, scanner->first_count / 4);
  return builder_reserve(builder, total + SHORT_LANES + least(spare, MAX_CELLS - total), 1);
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

HOT VECTOR bool append_short_numbers(Scanner *scanner) {
  Builder *builder = scanner->builder;
  memset(scanner->cells + scanner->count, 0, VECTOR_BYTES);
  if (builder->width == 2 || !store_batch(builder, scanner->cells, scanner->count, 1)) {
    if (!builder_reserve(builder, 0, 2)) return false;
    store_batch(builder, scanner->cells, scanner->count, 2);
  }
  builder->count += scanner->count;
  return true;
}

/* Numbers are read backwards from their ends, so the first batch is copied behind some room. */
HOT VECTOR bool append_long_batch(Scanner *scanner, Span batch) {
  u8 copy[LOOK_BACK + BATCH_BYTES];
  bool is_first = batch.at == scanner->text.at;
  memset(copy, ' ', LOOK_BACK);
  if (is_first) memcpy(copy + LOOK_BACK, batch.at, (size_t)span_size(batch));
  return append_long_numbers(scanner->builder, is_first ? copy + LOOK_BACK : batch.at,
                             scanner->cells, scanner->count);
}

/* The padding is white space that is no mark. */
HOT VECTOR void begin_vector_scan(Scanner *scanner, Builder *builder, Span rows, int comma) {
  scanner->builder = builder;
  scanner->text = rows;
  Marks *marks = &scanner->marks;
  marks->comma = (Bytes){0} + (int8_t)comma;
  marks->closer = (Bytes){0} + (int8_t)rows.end[-1];
  Bytes is_mark = (json_spaces == marks->comma) | (json_spaces == marks->closer);
  /* An entry that does not have its own low bits matches no byte. */
  marks->spaces = json_spaces ^ (is_mark & 1);
  scanner->last_text = scanner->last_codes = (Bytes){0};
  scanner->tail = (Bytes){0} + (int8_t)(comma == ' ' ? '\t' : ' ');
  i64 tail_size = span_size(rows) & (VECTOR_BYTES - 1);
  memcpy(&scanner->tail, rows.end - tail_size, (size_t)tail_size);
  scanner->strays = 0;
  scanner->first_count = builder->count;
}

HOT VECTOR bool scan_batches(Builder *builder, Span rows, int comma, bool are_long) {
  Scanner scanner;
  begin_vector_scan(&scanner, builder, rows, comma);
  for (Span batch = {rows.at, rows.at}; batch.end < rows.end;) {
    batch = (Span){batch.end, batch.end + least(rows.end - batch.end, BATCH_BYTES)};
    if (!(are_long ? read_vectors(&scanner, batch, LONG_NUMBERS)
                   : read_short_batch(&scanner, batch)) ||
        !close_rows(&scanner, batch) || scanner.strays > MOST_UNPAID ||
        !reserve_for_batch(&scanner, batch) ||
        !(are_long ? append_long_batch(&scanner, batch) : append_short_numbers(&scanner)) ||
        !call_work(builder->call, span_size(batch) / 4))
      return false;
  }
  return scanner.strays == 0;
}

HOT VECTOR bool scan_short_numbers(Builder *builder, Span rows, int comma) {
  return builder->width <= 2 && scan_batches(builder, rows, comma, false);
}

NOT_INLINED static VECTOR bool scan_long_numbers(Builder *builder, Span rows, int comma) {
  return scan_batches(builder, rows, comma, true);
}

/* Each way takes more than the one before, and is slower. */
VECTOR bool vector_scan(Builder *builder, Span rows, int comma) {
  const Coords before = {builder->rows, builder->cols};
  if (span_size(rows) >= SHORTEST_TEXT) {
    if (scan_short_numbers(builder, rows, comma)) return true;
    builder_set_size(builder, before);
    if (!builder->call->fault && scan_long_numbers(builder, rows, comma)) return true;
    builder_set_size(builder, before);
  }
  return !builder->call->fault && portable_scan(builder, rows, comma);
}

#endif
