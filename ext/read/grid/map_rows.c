/* Reads a map that is a JSON array: ["S.", "#G"], or the matrix [["S", "."], ["#", "G"]]. */
#include "codec/jsonb.h"
#include "codec/utf.h"
#include "read/grid/lookalikes.h"
#include "read/grid/map.h"

bool has_line_end(Call *call, Span text) {
  return find_byte(call, text, '\n') || find_byte(call, text, '\r');
}

/* It looks ahead, on copies of the cursor. */
static MapShape measure_rows(Json json, Item array) {
  MapShape shape = {.rows = 0};
  for (Item row; json_next(&json, &array, &row) && row.kind == ITEM_STRING; shape.rows++)
    shape.cols = greatest(shape.cols, count_characters(json.call, row.text));
  return shape;
}

static bool read_character_row(Builder *builder, Json *json, Item *row) {
  for (Item cell; json_next(json, row, &cell);) {
    if (cell.kind != ITEM_STRING || !is_one_character(cell.text))
      return call_fail(builder->call, "row %lld, col %lld: %s is not one character in quotes",
                       builder->rows, row->count - 1, quoted(cell.text).text);
    if (!take_map_cell(builder, &cell.text)) return false;
  }
  return !builder->call->fault && builder_end_row(builder);
}

static bool read_string_row(Builder *builder, const Legend *legend, Span row, i64 widest) {
  Call *call = builder->call;
  if (has_line_end(call, row)) return call_fail(call, "row %lld holds a line break", builder->rows);
  return refuse_lookalike_row(call, legend, row, builder->rows) &&
         read_map_line(builder, row, spacing_under(call, legend), widest);
}

bool read_map_rows(Builder *builder, const Legend *legend, Json *json, Item *array, Grid *grid) {
  Call *call = builder->call;
  bool fills = spacing_under(call, legend) == SPACE_IS_A_TILE;
  MapShape filled = fills ? measure_rows(*json, *array) : (MapShape){.cols = 0};
  if (filled.cols > 0 && !grid_check_shape(call, filled.rows, filled.cols)) return false;
  bool is_matrix = false;
  for (Item row; json_next(json, array, &row);) {
    if (builder->rows == 0) is_matrix = row.kind == ITEM_ARRAY;
    if (row.kind != (is_matrix ? ITEM_ARRAY : ITEM_STRING))
      return call_fail(call, "item %lld of the array, %s, is not %s like the first", builder->rows,
                       quoted(row.text).text, is_matrix ? "an array" : "a string");
    if (!(is_matrix ? read_character_row(builder, json, &row)
                    : read_string_row(builder, legend, row.text, filled.cols)))
      return false;
  }
  return builder_finish(builder, grid);
}

/* Short text can fit a JSONB header by chance, as the map "K@.+X" does. So what could be text has
** to hold whole strings or arrays to count as JSONB. */
bool is_jsonb_array(Call *call, Source source) {
  Span rows;
  if (!source.is_blob || jsonb_whole(source.bytes, &rows) != JSONB_ARRAY) return false;
  if (*source.bytes.at >= 0x80 && !is_utf8(call, source.bytes)) return true;
  for (Span bytes = source.bytes; !span_is_empty(bytes); take_byte(call, &bytes))
    if (*bytes.at < ' ' && !is_one_of(*bytes.at, "\t\n\r")) return true;
  Span payload;
  while (!span_is_empty(rows) && call_work(call, 1)) {
    JsonbType type = jsonb_take(&rows, &payload);
    if (!jsonb_is_text(type) && type != JSONB_ARRAY) return false;
  }
  return true;
}
