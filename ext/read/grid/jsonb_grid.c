/*
** Reads a grid from JSONB.
**
**     SELECT dungeon_min_hp(jsonb('[[-2,3],[4,-5]]'));
**
** The kernel reads most rows of a usual grid. The cells of the others take one of three paths, from
** fastest to most general: add_short_integers(), take_plain_element() and add_any_element(). Only
** the last reports syntax errors or uses a legend.
*/
#include "codec/jsonb.h"
#include "dp/kernel/digits.h"
#include "dp/kernel/kernel.h"
#include "read/grid/formats.h"

/* Converts a JSONB element to what the text parser would have found in its place. */
static Element as_element(JsonbType type, Span *text) {
  *text = jsonb_as_text(type, *text);
  return type == JSONB_ARRAY ? ELEMENT_ARRAY : jsonb_is_text(type) ? ELEMENT_STRING : ELEMENT_WORD;
}

static bool add_any_element(Builder *builder, Span *cells) {
  Span text;
  JsonbType type = jsonb_take(cells, &text);
  Coords place = builder_coords(builder);
  if (jsonb_is_malformed(type, text))
    return call_fail(builder->call, "row %lld, col %lld: malformed JSONB", place.row, place.col);
  Element element = as_element(type, &text);
  return add_cell_from_text(builder, element, text);
}

/* Appends a run of integers of up to seven characters, each decoded from one 64-bit load. Stops at
** any other element, at a value too wide for the builder, or near the end of the row. It is not
** inlined, so that the loop has all the registers. */
NOT_INLINED static void add_short_integers(Builder *builder, Span *cells) {
  static const u64 align_to_top[] = {0,          1ULL << 56, 1ULL << 48, 1ULL << 40,
                                     1ULL << 32, 1 << 24,    1 << 16,    1 << 8};
  /* The least value for each number of digits, from -1 up. Comparing with it rejects both a leading
  ** zero and a number with no digits. */
  static const u64 minimum_by_length[] = {UINT64_MAX, UINT64_MAX, 0,      10,     100,
                                          1000,       10000,      100000, 1000000};
  const i64 limit = builder->limit;
  const i64 width = builder->width;
  const u8 *at = cells->at;
  /* An element takes at least two bytes, so this many bytes cannot overfill the builder. */
  const i64 run_bytes = least(span_size(*cells) - 8,
                              least(2 * (builder->capacity - builder->count), WORK_BETWEEN_POLLS));
  if (run_bytes <= 0) return;
  u8 *out = builder->cells + builder->count * width;
  for (const u8 *stop = at + run_bytes; at < stop; out += width) {
    u64 size = load32(at) >> 4 & 7;
    u64 minus = -(u64)(at[1] == '-');
    if ((*at & 0x8F) != JSONB_INT) break;
    /* Turn a minus into a leading zero, and shift the digits to the top of the word. */
    u64 digits = ((load64(at + 1) ^ EACH_BYTE('0')) ^ (minus & ('-' ^ '0'))) * align_to_top[size];
    u64 number =
        (uint32_t)digits == 0 ? parse_four_digits(digits >> 32) : parse_eight_digits(digits);
    if (bytes_above_nine(digits) || number < minimum_by_length[size + minus + 1] ||
        number > (u64)limit)
      break;
    store64(out, (number ^ minus) - minus);
    at += 1 + size;
  }
  builder->count = (out - builder->cells) >> lowest_bit((u64)width);
  call_work(builder->call, at - cells->at);
  cells->at = at;
}

/* Takes a wall or a longer number, provided that its header is one byte. */
static bool take_plain_element(Span *cells, i64 *value) {
  int header = *cells->at;
  i64 size = header >> 4;
  Span payload = {cells->at + 1, cells->end};
  bool is_number = ((header & 15) == JSONB_INT || (header & 15) == JSONB_FLOAT) && size > 0 &&
                   size <= least(11, span_size(payload));
  *value = WALL;
  if (is_number ? !read_plain_number(payload, size, value) : header != JSONB_NULL) return false;
  cells->at = payload.at + size;
  return true;
}

NOT_INLINED static bool read_jsonb_row(Builder *builder, Span cells) {
  while (!span_is_empty(cells)) {
    i64 value;
    if (!builder->legend && (*cells.at & 0x8F) == JSONB_INT) add_short_integers(builder, &cells);
    ASSERT(!span_is_empty(cells)); /* add_short_integers() stops before the end */
    if (!(!builder->legend && take_plain_element(&cells, &value)
              ? builder_add(builder, value)
              : add_any_element(builder, &cells)))
      return false;
    if (!call_work(builder->call, 1)) return false;
  }
  return builder_end_row(builder);
}

bool read_jsonb_rows(Call *call, Span rows, const struct Legend *legend, Grid *grid) {
  Builder builder = builder_for(call);
  builder.legend = legend;
  while (!span_is_empty(rows)) {
    Span cells;
    JsonbType type = jsonb_take(&rows, &cells);
    if (type == JSONB_MALFORMED) return call_fail(call, "row %lld: malformed JSONB", builder.rows);
    Element element = as_element(type, &cells);
    if (element != ELEMENT_ARRAY) {
      describe_bad_row(&builder, element, cells);
      return false;
    }
    if (!read_jsonb_row(&builder, cells)) return false;
    if (builder.rows == 1 && !legend && call->kernel->scan_jsonb)
      rows = call->kernel->scan_jsonb(&builder, rows);
  }
  return builder_finish(&builder, grid);
}
