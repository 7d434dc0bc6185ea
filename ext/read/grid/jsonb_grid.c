/* Reads a grid from JSONB. */
#include "codec/jsonb.h"
#include "dp/kernel/digits.h"
#include "read/grid/grid_forms.h"

/* What an element is in the terms of text, so that both forms have one set of spellings. */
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

/* Most cells are an integer of up to seven bytes, which one word holds. Those that
** fit the builder as it is are added here, with all that the loop needs in registers. */
NOT_INLINED static void add_short_integers(Builder *builder, Span *cells) {
  static const u64 align_to_top[] = {0,          1ULL << 56, 1ULL << 48, 1ULL << 40,
                                     1ULL << 32, 1 << 24,    1 << 16,    1 << 8};
  /* From -1 digits up. It rules out a leading zero, and no digits at all. */
  static const u64 minimum_by_length[] = {UINT64_MAX, UINT64_MAX, 0,      10,     100,
                                          1000,       10000,      100000, 1000000};
  const i64 limit = builder->limit;
  const i64 width = builder->width;
  const u8 *at = cells->at;
  /* Each takes two bytes or more, so the room cannot run out. */
  const i64 run_bytes = least(span_size(*cells) - 8,
                              least(2 * (builder->capacity - builder->count), WORK_BETWEEN_POLLS));
  if (run_bytes <= 0) return;
  u8 *out = builder->cells + builder->count * width;
  for (const u8 *stop = at + run_bytes; at < stop; out += width) {
    u64 size = load32(at) >> 4 & 7;
    u64 minus = -(u64)(at[1] == '-');
    if ((*at & 0x8F) != JSONB_INT) break;
    /* A minus becomes a leading zero, and the number moves to the end of the word. */
    u64 digits = ((load64(at + 1) ^ EACH_BYTE('0')) ^ (minus & ('-' ^ '0'))) * align_to_top[size];
    u64 number = (uint32_t)digits == 0 ? join_four_digits(digits >> 32) : join_digit_bytes(digits);
    if (above_nine(digits) || number < minimum_by_length[size + minus + 1] || number > (u64)limit)
      break;
    store64(out, (number ^ minus) - minus);
    at += 1 + size;
  }
  builder->count = (out - builder->cells) >> lowest_bit((u64)width);
  call_work(builder->call, at - cells->at);
  cells->at = at;
}

/* Walls and longer numbers, still with a header of one byte. */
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

static bool read_jsonb_row(Builder *builder, Span cells) {
  while (!span_is_empty(cells)) {
    i64 value;
    if (!builder->legend && (*cells.at & 0x8F) == JSONB_INT) add_short_integers(builder, &cells);
    ASSERT(!span_is_empty(cells)); /* those stop short of the end */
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
  }
  return builder_finish(&builder, grid);
}
