/* Reads a level that is a JSON array. */
#include "format/floor_arrays.h"
#include "base/utf8.h"
#include "format/lookalikes.h"
#include "format/map.h"
#include "text/jsonb.h"

static bool refuse_item(Call *call, const Item *item, i64 number, const char *wanted) {
  return call_fail(call, "item %lld of the array, %s, is not %s like the first", number,
                   quoted(item->text).text, wanted);
}

static bool has_line_end(Call *call, Span text) {
  return find_byte(call, text, '\n') || find_byte(call, text, '\r');
}

/* It looks ahead, on copies of the cursor. */
static MapShape measure_rows(Json json, Item array) {
  MapShape shape = {.rows = 0};
  for (Item row; json_next(&json, &array, &row) && row.kind == ITEM_STRING; shape.rows++)
    shape.cols = greatest(shape.cols, count_characters(json.call, row.text));
  return shape;
}

static bool read_rows(LayoutReader *reader, Json *json, Item *array) {
  Call *call = reader->call;
  Builder builder = builder_for(call);
  Spacing spacing = spacing_under(call, reader->legend);
  MapShape filled =
      spacing == SPACE_IS_A_TILE ? measure_rows(*json, *array) : (MapShape){.cols = 0};
  if (filled.cols > 0 && !grid_check_shape(call, filled.rows, filled.cols)) return false;
  for (Item row; json_next(json, array, &row);) {
    if (row.kind != ITEM_STRING) return refuse_item(call, &row, array->count - 1, "a string");
    if (has_line_end(call, row.text))
      return call_fail(call, "row %lld holds a line break", builder.rows);
    if (!(builder.rows == 0 ? refuse_lookalike : refuse_number_row)(call, reader->tileset,
                                                                    row.text) ||
        !read_map_line(&builder, row.text, spacing, filled.cols))
      return false;
  }
  Grid grid;
  return builder_finish(&builder, &grid) &&
         floors_add(call, &reader->floors, grid, (Floor){.is_map = true});
}

/* These look ahead, on copies of the cursor. */

static ItemKind first_kind(Json json, Item array, Item *first) {
  return json_next(&json, &array, first) ? first->kind : ITEM_WORD;
}

static bool is_whole_floor(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  span_take(&text, "\xEF\xBB\xBF");
  return has_line_end(call, text) || is_editor_text(reader, text) ||
         (span_starts(after_indent(call, text), "[[") && begins_as_json(reader, text));
}

static bool holds_whole_floors(const LayoutReader *reader, Json json, Item array) {
  for (Item item; json_next(&json, &array, &item) && item.kind == ITEM_STRING;)
    if (is_whole_floor(reader, item.text)) return true;
  return false;
}

/* [["12","34"]] is a grid of two quoted numbers, or a floor of four digits. It is the floor if the
** tiles know only digits. */
static bool has_row_of_digits(const LayoutReader *reader, const Grid *grid) {
  const Legend *legend = reader->legend;
  i64 largest;
  return legend && legend->unlisted != UNLISTED_IS_KEPT && !legend->has_long_numbers &&
         grid_largest(reader->call, grid, &largest) && largest > 9;
}

static bool read_floor_item(LayoutReader *reader, Json *json, Item *item) {
  if (item->kind == ITEM_STRING) {
    i64 before = reader->floors.count;
    Span text;
    return decode_text(reader->call, (Source){item->text, false}, &text) &&
           read_text_floors(reader, text) &&
           (reader->floors.count > before || call_fail(reader->call, "the map has no rows"));
  }
  Item first;
  Source source;
  if (item->kind == ITEM_OBJECT)
    return json_skip(json, item, &source) && read_editor_floor(reader, source);
  if (item->kind != ITEM_ARRAY)
    return call_fail(reader->call, "%s is not a map, a grid, an array of rows or an editor's file",
                     quoted(item->text).text);
  if (first_kind(*json, *item, &first) == ITEM_STRING) return read_rows(reader, json, item);
  return !reader->call->fault && json_skip(json, item, &source) &&
         read_number_floor(reader, source);
}

static bool read_floor_items(LayoutReader *reader, Json *json, Item *array) {
  for (Item item; json_next(json, array, &item);)
    if (!read_floor_item(reader, json, &item)) return add_floor_to_error(reader);
  return true;
}

/* A grid is tried first, since it is the usual case and has the fast readers. If the array is
** not of strings or floors either, the grid's error stands. */
bool read_array_floors(LayoutReader *reader, Source source) {
  Call *call = reader->call;
  Json json;
  Item array = {.kind = ITEM_ARRAY};
  Item first;
  Item inner;
  Grid grid;
  bool is_grid = read_grid(call, source, &grid);
  if (!call_forgive(call)) return false;
  ItemKind kind = ITEM_WORD;
  if (json_open(call, "", source, &json, &array)) {
    Json ahead = json;
    Item outer = array;
    kind = json_next(&ahead, &outer, &first) ? first.kind : ITEM_WORD;
    if (kind == ITEM_ARRAY) kind = first_kind(ahead, first, &inner) == ITEM_WORD ? ITEM_WORD : kind;
  }
  if (!call_forgive(call)) return false;
  if (is_grid && (kind == ITEM_WORD || !has_row_of_digits(reader, &grid)))
    return !call->fault && floors_add(call, &reader->floors, grid, (Floor){.is_map = false});
  if (kind == ITEM_WORD) return read_number_floor(reader, source);
  bool is_one_map = kind == ITEM_STRING && !holds_whole_floors(reader, json, array);
  return (is_one_map ? read_rows : read_floor_items)(reader, &json, &array) && json_close(&json);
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
