/*
** Tells apart the forms in which a level of tiles is stored: a grid of numbers, a character map,
** an editor's file, or a JSON array of rows or of floors.
*/
#include "base/utf8.h"
#include "editor/editor.h"
#include "format/floors.h"
#include "format/grid_forms.h"
#include "format/lookalikes.h"
#include "format/map.h"
#include "format/stacks.h"
#include "text/jsonb.h"

typedef struct {
  Call *call;
  const Rules *rules; /* these three are NULL for a listing */
  const Tileset *tileset;
  const Legend *legend;
  Floors floors;
  Stacks stacks;
} LayoutReader;

static bool add_floor_to_error(const LayoutReader *reader) {
  return call_fail_within(reader->call, "floor %lld", reader->floors.count);
}

static bool read_number_floor(LayoutReader *reader, Source source) {
  Grid grid;
  return read_grid(reader->call, source, &grid) &&
         floors_add(reader->call, &reader->floors, grid, (Floor){.is_map = false});
}

static bool read_map_floors(LayoutReader *reader, Span text) {
  Call *call = reader->call;
  Span body = map_body(call, text, reader->legend);
  if (!refuse_lookalike(call, reader->tileset, body)) return false;
  for (i64 first = reader->floors.count; !span_is_empty(body);) {
    Grid grid;
    if (!take_map_floor(call, &body, reader->legend, &grid))
      return first == 0 && reader->floors.count > 0 && add_floor_to_error(reader);
    if (!floors_add(call, &reader->floors, grid, (Floor){.is_map = true})) return false;
  }
  return true;
}

static bool read_editor_floor(LayoutReader *reader, Source source) {
  static const u8 wall = 0x80;
  Call *call = reader->call;
  const Rules *rules = reader->rules;
  EditorFile *file = call_zeroed(call, 1, sizeof *file);
  Grid grid = grid_over(&wall, 1, 1, 1);
  return file &&
         read_editor_file(call, source,
                          rules ? rules->setting->level : (LevelPick){.way = PICK_ALL}, file) &&
         (!rules || stack_things(call, rules, file, &reader->stacks, &grid)) &&
         floors_add(call, &reader->floors, grid, (Floor){.file = file});
}

static Span after_indent(Call *call, Span text) {
  while (is_one_of(span_peek(text), " \t\r\n")) take_byte(call, &text);
  return text;
}

/* A bracket that is a tile may begin a map, but not before a quote that is none. */
static bool begins_as_json(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  text = after_indent(call, text);
  if (!is_one_of(span_peek(text), "[{")) return false;
  if (!lists_character(call, reader->tileset, *text.at)) return true;
  while (is_one_of(span_peek(text), "[ \t\r\n")) take_byte(call, &text);
  return span_peek(text) == '"' && !lists_character(call, reader->tileset, '"');
}

static bool is_editor_text(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  return begins_as_xml(call, text) || (!lists_character(call, reader->tileset, '{') &&
                                       begins_as_object(call, (Source){text, false}));
}

static bool has_closing_bracket(Call *call, Span text) {
  return find_byte(call, text, ']') || find_byte(call, text, '}') || find_byte(call, text, ')');
}

static bool read_text_floors(LayoutReader *reader, Span text) {
  Call *call = reader->call;
  if (is_editor_text(reader, text)) return read_editor_floor(reader, (Source){text, false});
  if (begins_as_json(reader, text) || has_unlisted(call, reader->tileset, text, "[["))
    return read_number_floor(reader, (Source){text, false});
  if (has_closing_bracket(call, text) && read_number_floor(reader, (Source){text, false}))
    return true;
  return call_forgive(call) && read_map_floors(reader, text);
}

static bool refuse_item(Call *call, const Item *item, i64 number, const char *wanted) {
  return call_fail(call, "item %lld of the array, %s, is not %s like the first", number,
                   quoted(item->text).text, wanted);
}

static bool has_line_end(Call *call, Span text) {
  return find_byte(call, text, '\n') || find_byte(call, text, '\r');
}

/* It looks ahead, on copies of the cursor. */
static i64 widest_row(Json json, Item array) {
  i64 widest = 0;
  for (Item row; json_next(&json, &array, &row) && row.kind == ITEM_STRING;)
    widest = greatest(widest, count_characters(json.call, row.text));
  return widest;
}

static bool read_rows(LayoutReader *reader, Json *json, Item *array) {
  Call *call = reader->call;
  Builder builder = builder_for(call);
  Spacing spacing = spacing_under(call, reader->legend);
  i64 widest = spacing == SPACE_IS_A_TILE ? widest_row(*json, *array) : 0;
  for (Item row; json_next(json, array, &row);) {
    if (row.kind != ITEM_STRING) return refuse_item(call, &row, array->count - 1, "a string");
    if (has_line_end(call, row.text))
      return call_fail(call, "row %lld holds a line break", builder.rows);
    if (!(builder.rows == 0 ? refuse_lookalike : refuse_number_row)(call, reader->tileset,
                                                                    row.text) ||
        !read_map_line(&builder, row.text, spacing, widest))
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
static bool read_array_floors(LayoutReader *reader, Source source) {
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
static bool is_jsonb_array(Call *call, Source source) {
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

static bool read_floors(LayoutReader *reader, Source source) {
  Call *call = reader->call;
  if (is_jsonb_array(call, source)) return read_array_floors(reader, source);
  Span text;
  if (source.is_blob && jsonb_whole(source.bytes, &text) == JSONB_OBJECT &&
      *source.bytes.at >= 0x80 && begins_as_object(call, source))
    return read_editor_floor(reader, source);
  if (source.is_blob && span_starts(source.bytes, PACKED_MAGIC))
    return read_number_floor(reader, source);
  if (call->fault || !decode_text(call, source, &text)) return false;
  if (source.is_blob && is_binary(text)) return read_number_floor(reader, source);
  Span body = map_body(call, text, reader->legend);
  if (is_editor_text(reader, body)) return read_editor_floor(reader, (Source){body, false});
  if (begins_as_json(reader, body)) return read_array_floors(reader, (Source){body, false});
  return read_text_floors(reader, text);
}

/* Any source is its own level 0, so one set of rules can serve a mixed table. */
static bool check_level_rule(Call *call, LevelPick pick, const Layout *layout) {
  for (i64 i = 0; i < layout->floor_count && call_work(call, 1); i++)
    if (layout->floors[i].file && layout->floors[i].file->stages->name.at) return true;
  return (pick.way != PICK_BY_NAME && pick.number == 0) ||
         call_fail(call, "rules: level picks a level of an LDtk project, and this source is none: "
                         "leave the rule out");
}

bool read_layout(Call *call, Source source, const Rules *rules, Layout *layout) {
  LayoutReader reader = {
      .call = call, .rules = rules, .tileset = rules ? rules->setting->tileset : NULL};
  reader.legend = rules ? &reader.tileset->legend : NULL;
  if (!read_floors(&reader, source) || !floors_finish(call, &reader.floors, layout)) return false;
  layout->stacks = reader.stacks.at;
  layout->stack_count = reader.stacks.count;
  return !rules || check_level_rule(call, rules->setting->level, layout);
}
