/* Reads a level that is a JSON array. */
#include "read/level/floor_arrays.h"
#include "codec/utf.h"
#include "read/grid/map.h"

static bool read_rows(LayoutReader *reader, Json *json, Item *array) {
  Builder builder = builder_for(reader->call);
  Grid grid;
  return read_map_rows(&builder, reader->legend, json, array, &grid) &&
         floors_add(reader->call, &reader->floors, grid, (Floor){.is_map = true});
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

static bool is_stairs(const LayoutReader *reader, Span character) {
  const Tileset *tileset = reader->tileset;
  const i64 *tile = tileset ? legend_by_text(reader->call, &tileset->legend, character) : NULL;
  Role role = tile ? tileset->tiles[*tile].role : IS_GROUND;
  return role == IS_NEXT_FLOOR || role == IS_PREVIOUS_FLOOR;
}

/* Arrays of single characters are the rows of one floor. At the top they could also be floors of
** one column: they are, if they have stairs, or differ in length and portals may join them. */
static bool is_character_matrix(const LayoutReader *reader, Json json, Item array, bool is_top) {
  bool may_be_ragged = !is_top || (reader->tileset && !(reader->tileset->roles >> IS_PORTAL & 1));
  i64 cols = 0;
  for (Item row; json_next(&json, &array, &row); cols = row.count) {
    if (row.kind != ITEM_ARRAY) return false;
    for (Item cell; json_next(&json, &row, &cell);)
      if (cell.kind != ITEM_STRING || !is_one_character(cell.text) ||
          (is_top && is_stairs(reader, cell.text)))
        return false;
    if (array.count > 1 && row.count != cols && !may_be_ragged) return false;
  }
  return cols > 0;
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
  if (first_kind(*json, *item, &first) == ITEM_STRING ||
      is_character_matrix(reader, *json, *item, false))
    return read_rows(reader, json, item);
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
  bool is_one_map = kind == ITEM_STRING ? !holds_whole_floors(reader, json, array)
                                        : is_character_matrix(reader, json, array, true);
  return (is_one_map ? read_rows : read_floor_items)(reader, &json, &array) && json_close(&json);
}
