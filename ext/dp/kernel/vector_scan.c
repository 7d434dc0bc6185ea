/*
** A SIMD parser for rows of integers, in the manner of simdjson: it has no branch per cell.
**
** A cell *ends* at the byte after it. For every byte, the parser computes the number that would end
** there. It then left-packs the numbers at the bytes where a cell really does end:
**
**     text       -  1  2  ,     7  ]  ,  [  n  u  l  l  ,  3  0  5     ]
**     codes      -  1  2  .  .  7  .  .  .  .  .  .  .  .  3  0  5  .  .     digits and minus
**     back1      .  -  1  2  .  .  7  .  .  .  .  .  .  .  .  3  0  5  .     the code before
**     back2      .  .  -  1  .  .  .  .  .  .  .  .  .  .  .  .  3  0  .     cut off at a gap
**     ends       .  .  .  x  .  .  x  .  .  .  .  .  .  x  .  .  .  x  .
**     cells            -12        7                   wall        305
**     strays     .  .  .  .  .  .  .  x  x  x  x  x  x  .  .  .  .  x  x
**
** That handles numbers of up to four digits. For longer ones, and for those that end in ".0", the
** same pass checks the syntax but packs only the position of each end, and a second pass converts
** them. Text that neither way accepts goes to portable_scan().
**
** Why only valid text is accepted. The delimiters are the comma and the *closer*, which is the byte
** that ends a row. Every byte is a digit or minus, white space that ends no cell, a delimiter that
** ends a cell, or else a *stray*. A malformed or unterminated number is an error. So between
** strays, the text can only consist of cells with a delimiter directly after each. The strays are
** counted, and the count is then reduced for legitimate ones, each of which has been seen and is
** deducted once:
**
**     4 for the letters of a terminated null;
**     1 for the point of a terminated ".0" that follows a digit;
**     2 for the comma and the bracket between rows;
**     2 for a space that ends a row's last cell, and the closer after it, which then ends no cell.
**
** So if the count is 0 at the end, every stray was legitimate. Finally, every closer is examined,
** and the cells before it must fill whole rows.
*/
#include "dp/kernel/long_lanes.h"

#ifdef VECTOR_NAME

/* ---- Parsing one vector of text ---- */

enum { WALL_SENTINEL = -128 * 100 }; /* stands for a wall; no four-digit number is this low */

/* Lookup tables, indexed by the low four bits of a digit. */
static const Bytes times_one = BYTE_TABLE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0);
static const Bytes times_ten = BYTE_TABLE(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);

/* Each mode gets its own copy of the hot loop. The *extras* are null, and among long numbers also
** ".0". Where they are not looked for, they are errors or strays. */
typedef struct {
  bool are_long, has_extras;
} ScanMode;

/* The comma and the closer, broadcast to every lane, and a lookup table of the white space
** characters that are neither. */
typedef struct {
  Bytes comma, closer, spaces;
} Delimiters;

/* The result of parsing one vector. `ends`, `walls`, `floats` and `strays` are masks. */
typedef struct {
  Bytes text;
  Bytes codes; /* a digit as it is, -1 for a minus, and otherwise 0 */
  Bytes ends;
  Bytes walls, floats; /* the ends of nulls, and of numbers with ".0" */
  Bytes strays;
  Bytes errors; /* not 0 where a number is malformed or unterminated */
  /* Two adjacent bytes never both end a cell, so one 16-bit lane holds the value for each pair. For
  ** long numbers it holds where the digits end, relative to the first byte of the pair. */
  Shorts cells;
} ParsedVector;

HOT VECTOR Bytes bytes_equal(Bytes bytes, char c) { return opaque_mask(bytes == (int8_t)c); }
HOT VECTOR Bytes bytes_positive(Bytes bytes) { return opaque_mask(bytes > 0); }

/* Returns a mask of the bytes that come directly after "null". */
HOT VECTOR Bytes follows_null(Bytes text, Bytes before) {
  return bytes_equal(PREVIOUS_BYTES(text, before, 4), 'n') &
         bytes_equal(PREVIOUS_BYTES(text, before, 3), 'u') &
         bytes_equal(PREVIOUS_BYTES(text, before, 2), 'l') &
         bytes_equal(PREVIOUS_BYTES(text, before, 1), 'l');
}

HOT VECTOR ParsedVector parse_short_numbers(Bytes text, Bytes terminators,
                                            const ParsedVector *before, bool has_walls) {
  Bytes digits = opaque_mask(digit_mask(text));
  Bytes codes = (text & digits) | bytes_equal(text, '-');
  /* backN is the code N bytes earlier, or 0 if the number does not reach back that far. */
  Bytes back1 = PREVIOUS_BYTES(codes, before->codes, 1);
  Bytes back2 = apply_sign(PREVIOUS_BYTES(codes, before->codes, 2), back1);
  Bytes back3 = apply_sign(PREVIOUS_BYTES(codes, before->codes, 3), back2);
  Bytes back4 = apply_sign(PREVIOUS_BYTES(codes, before->codes, 4), back3);
  Bytes back5 = apply_sign(PREVIOUS_BYTES(codes, before->codes, 5), back4);

  Bytes number_ends = terminators & bytes_positive(back1);
  Bytes walls = has_walls ? terminators & follows_null(text, before->text) : (Bytes){0};
  /* A minus makes the OR negative. Where no number ends, the sign is 0 and so is the value. */
  Bytes signs = (back1 | back2 | back3 | back4 | back5) & number_ends;
  Bytes below_hundred =
      apply_sign(table_lookup(times_one, back1) + table_lookup(times_ten, back2), signs);
  Bytes hundreds =
      apply_sign(table_lookup(times_one, back3) + table_lookup(times_ten, back4), signs);

  Bytes unterminated = back1 & ~(digits | number_ends);
  Bytes leading_zero = bytes_equal(back2, '0') & ~bytes_positive(back3);
  return (ParsedVector){.text = text,
                        .codes = codes,
                        .ends = number_ends | walls,
                        .walls = walls,
                        .errors = unterminated | leading_zero | bytes_positive(back5),
                        .cells = sum_pairs(below_hundred, 1) +
                                 sum_pairs(hundreds | (walls & INT8_MIN), 100)};
}

HOT VECTOR ParsedVector locate_long_numbers(Bytes text, Bytes terminators,
                                            const ParsedVector *before, bool has_extras) {
  Bytes digits = opaque_mask(digit_mask(text));
  Bytes codes = (text & digits) | bytes_equal(text, '-');
  Bytes back1 = PREVIOUS_BYTES(codes, before->codes, 1);
  Bytes after_zero = bytes_equal(back1, '0');
  Bytes number_ends = terminators & bytes_positive(back1);
  Bytes walls = {0};
  Bytes floats = {0};
  Bytes points = {0};
  if (has_extras) {
    walls = terminators & follows_null(text, before->text);
    floats = terminators & after_zero & bytes_equal(PREVIOUS_BYTES(text, before->text, 2), '.') &
             bytes_positive(PREVIOUS_BYTES(codes, before->codes, 3));
    points = bytes_equal(text, '.');
  }
  Bytes unterminated = back1 & ~(digits | (bytes_positive(back1) & (terminators | points)));
  Bytes leading_zero =
      after_zero & digits & ~bytes_positive(PREVIOUS_BYTES(codes, before->codes, 2));
  Bytes ends = number_ends | walls;
  return (ParsedVector){.text = text,
                        .codes = codes,
                        .ends = ends,
                        .walls = walls,
                        .floats = floats,
                        .errors = unterminated | leading_zero,
                        .cells = (has_extras ? sum_pairs(floats, 2) : (Shorts){0}) -
                                 ((Shorts)ends >> 15)};
}

HOT VECTOR ParsedVector parse_vector(Bytes text, const Delimiters *delimiters,
                                     const ParsedVector *before, ScanMode mode) {
  Bytes spaces = opaque_mask(table_lookup(delimiters->spaces, text) == text);
  Bytes terminators =
      opaque_mask(text == delimiters->comma) | opaque_mask(text == delimiters->closer) | spaces;
  ParsedVector parsed = mode.are_long
                            ? locate_long_numbers(text, terminators, before, mode.has_extras)
                            : parse_short_numbers(text, terminators, before, mode.has_extras);
  parsed.strays = (parsed.codes | (parsed.ends ^ spaces)) == 0;
  return parsed;
}

/*
** ---- Converting long numbers ----
**
** These have up to 15 digits, and their syntax has been checked. Each 64-bit lane takes the eight
** bytes before the end of one number, and if those are all digits, also the eight before them:
**
**     bytes        7  ,  -  4  0  9  6  2
**     outside      x  x  x  .  .  .  .  .      the last byte that is not a digit, and all before it
**     digits       0  0  0  4  0  9  6  2
*/

enum { LOOK_BEHIND_BYTES = 16 }; /* this many bytes before the end of a number must be readable */

/* The run of digits at the end of each lane. The last two fields are masks. */
typedef struct {
  Longs value, is_negative, is_all_digits;
} DigitRuns;

/* Loads into each lane the eight bytes that start `back` bytes before the end of a number. */
HOT VECTOR Longs load_before(const u8 *text, const int16_t *ends, int back) {
  Longs words = {0};
#pragma GCC unroll 4
  for (int lane = 0; lane < LONG_LANES; lane++) words[lane] = load64(text + ends[lane] - back);
  return words;
}

HOT VECTOR DigitRuns read_digit_runs(Longs words) {
  Longs outside = ~(Longs)digit_mask((Bytes)words);
  outside |= outside >> 8;
  outside |= outside >> 16;
  outside |= outside >> 32;
  Longs sign = (Longs)((Bytes)words == '-') & ~(outside >> 8);
  return (DigitRuns){parse_digit_lanes(words & ~outside & EACH_BYTE(15)), (Longs)(sign != 0),
                     (Longs)(outside == 0)};
}

/* Converts the numbers that end at the offsets `ends`, and stores them in the builder's width.
** Returns the OR of their magnitudes, which shows the width that they need, or -1 if one has too
** many digits. */
HOT VECTOR i64 store_long_numbers(const Builder *builder, const u8 *text, const int16_t *ends,
                                  i64 count) {
  CellWriter writer = cell_writer_for(builder);
  Longs seen = {0};
  for (const int16_t *past = ends + count; ends < past; ends += LONG_LANES) {
    Longs words = load_before(text, ends, 8);
    DigitRuns runs = read_digit_runs(words);
    if (byte_bitmask((Bytes)runs.is_all_digits)) {
      DigitRuns more = read_digit_runs(load_before(text, ends, 16) & runs.is_all_digits);
      runs.value += more.value * 100000000;
      runs.is_negative |= more.is_negative;
      seen |= more.is_all_digits;
    }
    seen |= runs.value;
    write_cells(&writer, runs.value, runs.is_negative, (Longs)(words >> 56 == 'l'));
  }
  return or_of_lanes(seen);
}

/* Appends the numbers, and starts again with wider cells if they do not fit. Both `ends` and the
** builder must have room for one vector more than `count`. */
HOT VECTOR bool append_long_numbers(Builder *builder, const u8 *text, int16_t *ends, i64 count) {
  for (int lane = 0; count > 0 && lane < LONG_LANES; lane++) ends[count + lane] = ends[0];
  for (i64 widest; (widest = store_long_numbers(builder, text, ends, count)) != -1;) {
    if (widest <= builder->limit) {
      builder->count += count;
      return true;
    }
    if (!builder_reserve(builder, 0, width_for(widest))) break;
  }
  return false;
}

/* ---- Scanning a batch of vectors ---- */

enum {
  BATCH_BYTES = 2048,
  SHORT_LANES = VECTOR_BYTES / 2,
  MAX_PENDING_STRAYS = 5,    /* not yet deducted at the end of a batch: a null and a space */
  MIN_VECTOR_SCAN_BYTES = 16 /* for less text than this, the portable scan is faster */
};

/* A lookup table by the low four bits, in which only white space finds itself. */
static const Bytes json_spaces =
    BYTE_TABLE(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0);

/* Records a vector that contains a closer. Rows are checked after the batch, so that the hot loop
** does not branch. */
typedef struct {
  uint32_t closers, ends; /* one bit for each byte */
  int32_t offset, cells_before;
} RowEndNote;

typedef struct {
  Builder *builder;
  Span text;
  Delimiters delimiters;
  Bytes last_text, last_codes; /* of the previous vector */
  Bytes tail; /* a padded copy of the last bytes, since no load may pass the end of the text */
  i64 strays;
  i64 initial_count; /* the cells that the builder had before the scan */
  /* The results for the current batch. For long numbers, `cells` holds offsets into the batch. */
  i64 count, note_count;
  int16_t cells[BATCH_BYTES / 2 + VECTOR_BYTES];
  RowEndNote notes[BATCH_BYTES / VECTOR_BYTES];
} VectorScanner;

HOT VECTOR Shorts first_pair_offsets(void) {
  static const int16_t offsets[] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
  return (Shorts)load_bytes((const u8 *)offsets);
}

/* The hot loop. Returns false if a number is malformed. */
HOT VECTOR bool parse_batch(VectorScanner *scanner, Span batch, ScanMode mode) {
  const i64 size = span_size(batch);
  ASSERT(size <= BATCH_BYTES);
  const u8 *ahead = batch.at + least(BATCH_BYTES, scanner->text.end - batch.end);
  ParsedVector parsed = {.text = scanner->last_text, .codes = scanner->last_codes};
  Shorts offsets = first_pair_offsets();
  Bytes errors = {0};
  i64 count = 0;
  i64 strays = 0;
  RowEndNote *note = scanner->notes;
  for (i64 i = 0; i < size; i += VECTOR_BYTES, offsets += VECTOR_BYTES) {
    __builtin_prefetch(ahead + i);
    Bytes text = load_bytes(size - i >= VECTOR_BYTES ? batch.at + i : (const u8 *)&scanner->tail);
    parsed = parse_vector(text, &scanner->delimiters, &parsed, mode);
    errors |= parsed.errors;
    strays += __builtin_popcount(byte_bitmask(parsed.strays));
    if (mode.has_extras && mode.are_long) strays -= __builtin_popcount(byte_bitmask(parsed.floats));
    if (mode.has_extras) strays -= 4LL * __builtin_popcount(byte_bitmask(parsed.walls));
    *note = (RowEndNote){byte_bitmask(text == scanner->delimiters.closer),
                         byte_bitmask(parsed.ends), (int32_t)i, (int32_t)count};
    note += note->closers != 0;
    if (mode.are_long) parsed.cells += offsets;
    count += compress_store(scanner->cells + count, parsed.cells, (Shorts)parsed.ends);
  }
  scanner->last_text = parsed.text;
  scanner->last_codes = parsed.codes;
  scanner->strays += strays;
  scanner->count = count;
  scanner->note_count = note - scanner->notes;
  return !byte_bitmask(errors != 0);
}

/* Recognising the extras takes a fifth of the time, so a batch with no letter l or point skips it.
** For a very short batch, the memchr() would cost more than it saves. An extra may have begun in
** the batch before. */
HOT VECTOR bool parse_any_batch(VectorScanner *scanner, Span batch, bool are_long) {
  const u8 *from = batch.at - least(2, batch.at - scanner->text.at);
  const size_t size = (size_t)(batch.end - from);
  return size <= 2 * VECTOR_BYTES || memchr(from, 'l', size) ||
                 (are_long && memchr(from, '.', size))
             ? parse_batch(scanner, batch, (ScanMode){are_long, true})
             : parse_batch(scanner, batch, (ScanMode){are_long, false});
}

/* For a closer that ends no cell, returns true if only white space separates it from a cell. */
static bool follows_last_cell(const VectorScanner *scanner, const u8 *closer) {
  Span row = {scanner->text.at, closer};
  while (!span_is_empty(row) && is_json_space(row.end[-1]) &&
         row.end[-1] != (u8)scanner->delimiters.comma[0])
    drop_last_byte(scanner->builder->call, &row);
  if (span_is_empty(row) || row.end == closer) return false;
  return (row.end[-1] >= '0' && row.end[-1] <= '9') ||
         (span_size(row) >= 4 && memcmp(row.end - 4, "null", 4) == 0);
}

/* Ends a row at its closer, where `count` cells have been read in total. Returns false unless the
** row is as long as the first, and is followed by another row or by the end of the text. */
HOT bool close_row(VectorScanner *scanner, const u8 *closer, i64 count) {
  Builder *builder = scanner->builder;
  Span rest = {closer + 1, scanner->text.end};
  if (builder->rows++ == 0) builder->cols = count;
  if (count != builder->rows * builder->cols) return false;
  if (span_is_empty(rest)) return true;
  scanner->strays -= 2;
  return span_take(&rest, ",[") ||
         (span_take(&rest, ",") && take_json_delimiter(builder->call, &rest, '['));
}

/* A closer that ends no cell is a stray, as is the space that ended the cell in its place. */
HOT VECTOR bool close_rows(VectorScanner *scanner, Span batch) {
  for (i64 i = 0; i < scanner->note_count; i++) {
    RowEndNote note = scanner->notes[i];
    const u8 *vector = batch.at + note.offset;
    for (uint32_t bits = note.closers & ~note.ends; bits; bits &= bits - 1, scanner->strays -= 2)
      if (!follows_last_cell(scanner, vector + lowest_bit(bits))) return false;
    for (uint32_t bits = note.closers; bits; bits &= bits - 1) {
      i64 count = note.cells_before + __builtin_popcount(note.ends & (bits ^ (bits - 1)));
      if (!close_row(scanner, vector + lowest_bit(bits), scanner->builder->count + count))
        return false;
    }
  }
  return true;
}

/* Makes room for the batch, and for the rest of the text at the same number of cells per byte. */
HOT bool reserve_for_batch(const VectorScanner *scanner, Span batch) {
  Builder *builder = scanner->builder;
  i64 total = builder->count + scanner->count;
  if (total > MAX_CELLS) return false;
  if (total + SHORT_LANES <= builder->capacity) return true;
  i64 expected = (total - scanner->initial_count) * (scanner->text.end - batch.end) /
                 (batch.end - scanner->text.at);
  i64 spare = greatest(expected + expected / 16, scanner->initial_count / 4);
  return builder_reserve(builder, total + SHORT_LANES + least(spare, MAX_CELLS - total), 1);
}

/* Appends cells in the builder's width. Returns false if one of them needs two bytes. */
HOT VECTOR bool store_batch(const Builder *builder, const int16_t *cells, i64 count, int width) {
  u8 *out = builder->cells + builder->count * width;
  Shorts too_wide = {0};
  for (i64 i = 0; i < count; i += SHORT_LANES) {
    Shorts values = (Shorts)load_bytes((const u8 *)(cells + i));
    Shorts walls = values == WALL_SENTINEL;
    if (width == 1) {
      too_wide |= ((values > INT8_MAX) | (values < -INT8_MAX)) & ~walls;
      store_narrow(out + i, values);
    } else {
      values ^= walls & (int16_t)(WALL_SENTINEL ^ INT16_MIN);
      memcpy(out + 2 * i, &values, sizeof values);
    }
  }
  return !byte_bitmask((Bytes)too_wide);
}

HOT VECTOR bool append_short_numbers(VectorScanner *scanner) {
  Builder *builder = scanner->builder;
  ASSERT(builder->width <= 2 && builder->count + scanner->count + SHORT_LANES <= builder->capacity);
  memset(scanner->cells + scanner->count, 0, VECTOR_BYTES);
  if (builder->width == 2 || !store_batch(builder, scanner->cells, scanner->count, 1)) {
    if (!builder_reserve(builder, 0, 2)) return false;
    store_batch(builder, scanner->cells, scanner->count, 2);
  }
  builder->count += scanner->count;
  return true;
}

/* Numbers are loaded backwards from their ends, which could pass the start of the text. So the
** first batch is copied into a buffer with padding in front. */
HOT VECTOR bool append_long_batch(VectorScanner *scanner, Span batch) {
  u8 copy[LOOK_BEHIND_BYTES + BATCH_BYTES];
  bool is_first = batch.at == scanner->text.at;
  memset(copy, ' ', LOOK_BEHIND_BYTES);
  if (is_first) memcpy(copy + LOOK_BEHIND_BYTES, batch.at, (size_t)span_size(batch));
  return append_long_numbers(scanner->builder, is_first ? copy + LOOK_BEHIND_BYTES : batch.at,
                             scanner->cells, scanner->count);
}

/* ---- Scanning the whole text ---- */

/* The tail is padded with a white space character that is not a delimiter. */
HOT VECTOR void begin_vector_scan(VectorScanner *scanner, Builder *builder, Span rows, int comma) {
  scanner->builder = builder;
  scanner->text = rows;
  Delimiters *delimiters = &scanner->delimiters;
  delimiters->comma = (Bytes){0} + (int8_t)comma;
  delimiters->closer = (Bytes){0} + (int8_t)rows.end[-1];
  Bytes is_delimiter = (json_spaces == delimiters->comma) | (json_spaces == delimiters->closer);
  /* Disable the entries for delimiters: with its low bit flipped, an entry matches no byte. */
  delimiters->spaces = json_spaces ^ (is_delimiter & 1);
  scanner->last_text = scanner->last_codes = (Bytes){0};
  scanner->tail = (Bytes){0} + (int8_t)(comma == ' ' ? '\t' : ' ');
  i64 tail_size = span_size(rows) & (VECTOR_BYTES - 1);
  memcpy(&scanner->tail, rows.end - tail_size, (size_t)tail_size);
  scanner->strays = 0;
  scanner->initial_count = builder->count;
}

HOT VECTOR bool scan_batches(Builder *builder, Span rows, int comma, bool are_long) {
  VectorScanner scanner;
  begin_vector_scan(&scanner, builder, rows, comma);
  for (Span batch = {rows.at, rows.at}; batch.end < rows.end;) {
    batch = (Span){batch.end, batch.end + least(rows.end - batch.end, BATCH_BYTES)};
    if (!parse_any_batch(&scanner, batch, are_long) || !close_rows(&scanner, batch) ||
        scanner.strays > MAX_PENDING_STRAYS || !reserve_for_batch(&scanner, batch) ||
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

/* Tries three parsers in turn. Each accepts more than the one before, and is slower. */
VECTOR bool vector_scan(Builder *builder, Span rows, int comma) {
  const Coords before = {builder->rows, builder->cols};
  if (span_size(rows) >= MIN_VECTOR_SCAN_BYTES) {
    if (scan_short_numbers(builder, rows, comma)) return true;
    builder_set_size(builder, before);
    if (!builder->call->fault && scan_long_numbers(builder, rows, comma)) return true;
    builder_set_size(builder, before);
  }
  return !builder->call->fault && portable_scan(builder, rows, comma);
}

#endif
