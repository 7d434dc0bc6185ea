/*
** A SIMD parser for the rows of a JSONB grid whose cells are walls, or integers of up to seven
** characters.
**
** Where an element begins follows only from the header before it, so walking along a row takes the
** latency of a load for each cell. But a row's own header says where the next row begins. So the
** first pass walks a *band* of rows at once, and only copies the eight bytes at each element:
**
**     the element 33 2D 31 32     header   -  1  2   and the four bytes after it
**
** The second pass checks and converts these words, a vector at a time, with no branch per cell. The
** walk is right if every header is one that this pass accepts, and each row then ends where its own
** header says.
*/
#include "codec/jsonb.h"
#include "dp/kernel/long_lanes.h"

#ifdef VECTOR_IS_WIDE

enum {
  JSONB_BAND_ROWS = 4,
  MAX_JSONB_BAND_COLS = 1 << 14, /* which keeps the words of a band within 512 kB */
  MIN_JSONB_SCAN_BYTES = 96      /* for less, reading cell by cell is faster */
};

typedef struct {
  Span rows[JSONB_BAND_ROWS]; /* spare ones repeat the last */
  i64 count;
} JsonbBand;

/* Takes the next rows, as far as they are arrays, and have the eight bytes after them that make it
** safe to load a word at any of their elements. */
HOT JsonbBand take_jsonb_band(Span *rows) {
  JsonbBand band = {.count = 0};
  for (Span rest = *rows, cells; band.count < JSONB_BAND_ROWS &&
                                 jsonb_take(&rest, &cells) == JSONB_ARRAY && span_size(rest) >= 8;
       *rows = rest)
    for (i64 row = band.count++; row < JSONB_BAND_ROWS; row++) band.rows[row] = cells;
  return band;
}

/* The first pass. Returns false unless each row has `cols` elements. No word is loaded from beyond
** the end of the band's last row. */
NOT_INLINED static bool walk_jsonb_band(const JsonbBand *band, i64 cols, u64 *words) {
  const u8 *base = band->rows[0].at;
  const i64 end = band->rows[JSONB_BAND_ROWS - 1].end - base;
  i64 at[JSONB_BAND_ROWS];
#pragma GCC unroll 4
  for (int row = 0; row < JSONB_BAND_ROWS; row++) at[row] = band->rows[row].at - base;
  for (const u64 *past = words + cols; words < past; words++) {
#pragma GCC unroll 4
    for (int row = 0; row < JSONB_BAND_ROWS; row++) {
      if (at[row] >= end) return false;
      words[row * cols] = load64(base + at[row]);
      at[row] += 1 + (base[at[row]] >> 4);
    }
  }
  bool ends_well = true;
#pragma GCC unroll 4
  for (int row = 0; row < JSONB_BAND_ROWS; row++)
    ends_well &= at[row] == band->rows[row].end - base;
  return ends_well;
}

/* The second pass, which stores cells in the builder's width. Returns the OR of their magnitudes,
** which shows the width that they need, or -1 if some element is of another kind. */
HOT VECTOR i64 store_jsonb_cells(const Builder *builder, const u64 *words, i64 count) {
  CellWriter writer = cell_writer_for(builder);
  Longs seen = {0};
  for (const u64 *past = words + count; words < past; words += LONG_LANES) {
    Longs word = (Longs)load_bytes((const u8 *)words);
    Longs is_wall = (Longs)((word & 0xFF) == JSONB_NULL);
    Longs is_integer = (Longs)((word & 0x8F) == JSONB_INT);
    Longs is_negative = (Longs)((word & 0xFF00) == '-' << 8) & is_integer;
    Longs text = ((word >> 8 & is_negative) | (word & ~is_negative)) & ~0xFFULL;
    /* This many bits follow the digits: 48 after one digit, and more if there is none. */
    Longs unused = (~word >> 1 & 56) + (is_negative & 8);
    Longs digits = (text ^ EACH_BYTE('0') << 8) << (unused & 63);
    Longs leading_zero = (Longs)((text & 0xFF00) == '0' << 8) & (Longs)((SignedLongs)unused < 48);
    Longs is_number = is_integer & (Longs)((SignedLongs)unused < 56) & ~leading_zero &
                      (Longs)((Longs)digit_mask((Bytes)digits ^ '0') == UINT64_MAX);
    Longs magnitudes = parse_digit_lanes(digits);
    seen |= magnitudes | ~(is_number | is_wall);
    write_cells(&writer, magnitudes, is_negative, is_wall);
  }
  return or_of_lanes(seen);
}

/* Makes room for a band, and for the rest at as many bytes a row. */
HOT bool reserve_for_band(Builder *builder, const JsonbBand *band, Span rest) {
  i64 total = builder->count + band->count * builder->cols;
  if (total > MAX_CELLS) return false;
  if (total + VECTOR_BYTES <= builder->capacity) return true;
  i64 expected = band->count * builder->cols * span_size(rest) / (rest.at - band->rows[0].at);
  i64 spare = greatest(expected + expected / 16, total / 4);
  return builder_reserve(builder, total + VECTOR_BYTES + least(spare, MAX_CELLS - total), 1);
}

/* Appends the rows, and starts again with wider cells if they do not fit. */
HOT VECTOR bool append_jsonb_band(Builder *builder, const JsonbBand *band, u64 *words) {
  const i64 count = band->count * builder->cols;
  memset(words + count, JSONB_NULL, VECTOR_BYTES);
  for (i64 widest; (widest = store_jsonb_cells(builder, words, count)) != -1;) {
    if (widest <= builder->limit) {
      builder_set_size(builder, (Coords){builder->rows + band->count, builder->cols});
      return true;
    }
    if (!builder_reserve(builder, 0, width_for(widest))) break;
  }
  return false;
}

VECTOR Span vector_scan_jsonb(Builder *builder, Span rows) {
  Call *call = builder->call;
  const i64 cols = builder->cols;
  if (span_size(rows) < MIN_JSONB_SCAN_BYTES || cols > MAX_JSONB_BAND_COLS) return rows;
  u64 *words = arena_alloc(call, JSONB_BAND_ROWS * cols + LONG_LANES, sizeof *words);
  for (Span rest = rows; words && call_work(call, JSONB_BAND_ROWS * cols); rows = rest) {
    const JsonbBand band = take_jsonb_band(&rest);
    if (band.count == 0 || !walk_jsonb_band(&band, cols, words) ||
        !reserve_for_band(builder, &band, rest) || !append_jsonb_band(builder, &band, words))
      break;
  }
  arena_free(call, words);
  return rows;
}

#endif
