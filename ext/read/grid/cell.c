/* Converts the text of one cell, such as -7, "0x1F" or null, and reports values that are not cells
** or not rows. The text and JSONB parsers share this code, so that they agree on both. */
#include "codec/text.h"
#include "codec/utf.h"
#include "read/grid/formats.h"
#include "read/legend.h"

bool add_cell_from_text(Builder *builder, Element element, Span text) {
  i64 value;
  NumberKind kind = builder->legend ? NUMBER_WORD : read_number(builder->call, text, 0, &value);
  if (kind == NUMBER_WHOLE && element != ELEMENT_ARRAY) return builder_add(builder, value);
  Coords place = builder_coords(builder);
  if (element == ELEMENT_ARRAY)
    return call_fail(builder->call,
                     "row %lld, col %lld: an array is not a cell: a grid is nested two deep",
                     place.row, place.col);
  if (element == ELEMENT_WORD && is_wall_word(text)) return builder_add(builder, WALL);
  if (builder->legend)
    return legend_translate(builder->call, builder->legend, text, 0, place, &value) &&
           builder_add(builder, value);
  bool may_mean_wall = kind == NUMBER_WORD || kind == NUMBER_NOT_FINITE;
  return call_fail(builder->call, "row %lld, col %lld: %s %s%s", place.row, place.col,
                   quoted(text).text, number_problem(kind),
                   may_mean_wall ? " (a wall is null, without quotes)" : "");
}

static const char *bad_row_problem(Call *call, Element element, Span text, i64 row) {
  i64 ignored;
  NumberKind kind = read_number(call, text, 0, &ignored);
  if (kind == NUMBER_ELLIPSIS) return number_problem(kind);
  if (element == ELEMENT_STRING && span_peek(text) == '[')
    return "is a quoted string, not an array: wrap each row in json()";
  if (element == ELEMENT_STRING && kind == NUMBER_WORD)
    return "is a quoted string, not an array: for a character map, use the rule tiles or "
           "dungeon_from_map()";
  if (row > 0) return "is not an array of cells";
  return "is not an array of cells: a grid is not flat, so even one row is written [[1,2,3]]";
}

void describe_bad_row(Builder *builder, Element element, Span text) {
  call_describe(builder->call, "row %lld: %s %s", builder->rows, quoted(text).text,
                bad_row_problem(builder->call, element, text, builder->rows));
}
