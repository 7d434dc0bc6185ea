/* Reads a grid from JSONB. */
#include "format/grid_forms.h"
#include "kernel/digits.h"
#include "text/jsonb.h"

/* What an element is in the terms of text, so that both forms have one set of spellings. */
static Element as_element(JsonbType type, Span *text) {
  static const char *const words[] = {"null", "true", "false"};
  if (type <= JSONB_FALSE) *text = span_of(words[type]);
  if (type == JSONB_OBJECT) *text = span_of("{...}");
  return type == JSONB_ARRAY ? ELEMENT_ARRAY : jsonb_is_text(type) ? ELEMENT_STRING : ELEMENT_WORD;
}

static bool add_any_element(Builder *builder, Span *cells) {
  Span text;
  JsonbType type = jsonb_take(cells, &text);
  Place place = builder_place(builder);
  if (type == JSONB_MALFORMED || (jsonb_is_number(type) && span_peek(text) > '9'))
    return call_fail(builder->call, "row %lld, col %lld: malformed JSONB", place.row, place.col);
  Element element = as_element(type, &text);
  return add_spelled_cell(builder, element, text);
}

/* Nearly every cell is a wall or a short integer, with a header of one byte. */
HOT bool take_usual_element(Span *cells, i64 *value) {
  u64 word = peek_word(*cells);
  int size = (int)(word >> 4 & 15);
  bool is_short_integer = (word & 0x8F) == JSONB_INT && size > 0;
  *value = WALL;
  if (is_short_integer ? !read_short_integer(word >> 8, size, value) : (word & 0xFF) != JSONB_NULL)
    return false;
  cells->at += 1 + size;
  return true;
}

static bool read_jsonb_row(Builder *builder, Span cells) {
  while (!span_is_empty(cells)) {
    i64 value;
    if (!builder->legend && take_usual_element(&cells, &value)) {
      if (!builder_add(builder, value)) return false;
    } else {
      Span rest = cells; /* a copy, so that `cells` can stay in registers */
      if (!add_any_element(builder, &rest)) return false;
      cells = rest;
    }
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
