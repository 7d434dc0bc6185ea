/*
** Recognises the form in which a level of tiles is stored, and reads its floors into a Layout.
**
**     [[1,2],[0,3]]                          a grid of tile numbers, in any form that a grid has
**     @m#X                                   a character map; empty lines separate its floors
**     ["@m","#X"]   [["@","m"],["#","X"]]    a map as an array of rows, in JSON or pasted as code
**     <map ...>     {"levels": ...}          a Tiled or LDtk file, or a bundle
**     [["@>"],["<X"]]                        an array of floors, each in any of those forms
**
** The forms overlap, since any character may be a tile. So the keys of the rule `tiles` help to
** decide: for example, "[" starts JSON only if it is not a tile. docs/tiles.md has the rules under
** "Sources".
**
** A Layout holds the cells as they are stored: numbers, code points, or indexes of stacks of
** things. level.c then looks up their tiles.
*/
#include "codec/jsonb.h"
#include "codec/utf.h"
#include "read/editor/editor.h"
#include "read/grid/formats.h"
#include "read/grid/lookalikes.h"
#include "read/grid/map.h"
#include "read/level/editor_floors.h"
#include "read/pasted/pasted_map.h"

#define MAX_FLOORS 100000

typedef struct {
  Call *call;
  LevelPick pick;
  /* These two are NULL for dungeon_tiles(), which has no tiles. */
  const TileTable *tile_table;
  const Legend *legend;
  Layout *layout; /* collects the floors */
  Grid *grids;    /* the cells of each floor; NULL until there is one */
  i64 floor_capacity, grid_capacity;
  bool has_editor_floors;
  bool is_in_array; /* whose reader names the floor in every error */
} LayoutReader;

/* Collecting the floors. */

/* Prefixes the error with the number of the floor that is being read, and returns false. */
static bool add_floor_to_error(const LayoutReader *reader) {
  return call_fail_within(reader->call, "floor %lld", reader->layout->floor_count);
}

/* `floor` only has to say how the cells are named: join_floors() sets its position and size. */
static bool append_floor(LayoutReader *reader, Grid names, Floor floor) {
  Call *call = reader->call;
  Layout *layout = reader->layout;
  i64 count = layout->floor_count;
  if (count == MAX_FLOORS)
    return call_fail(call, "the level is past the limit of %d floors", MAX_FLOORS);
  layout->floors =
      arena_grow(call, layout->floors, &reader->floor_capacity, count + 1, sizeof(Floor));
  reader->grids = arena_grow(call, reader->grids, &reader->grid_capacity, count + 1, sizeof(Grid));
  if (!layout->floors || !reader->grids) return false;
  layout->floors[count] = floor;
  reader->grids[count] = names;
  layout->floor_count++;
  return true;
}

/* Writes `rows` rows as wide as the whole level, with walls wherever the floor has no cell. */
static bool copy_floor(Call *call, const Grid *floor, u8 *out, i64 rows, const Grid *whole) {
  for (i64 row = 0; row < rows; row++) {
    for (i64 col = 0; col < whole->cols; col++, out += whole->width) {
      bool is_inside = grid_holds(floor, (Coords){row, col});
      cell_store(out, whole->width, is_inside ? grid_at(floor, row, col) : WALL);
      if (!call_work(call, 1)) return false;
    }
  }
  return true;
}

/* Sets `layout->names` to the floors one below another, with a row of walls between each two. A
** single floor is used as it is, without a copy. */
static bool join_floors(Call *call, const Grid *grids, Layout *layout) {
  if (!grids) return call_fail(call, "the level has no rows");
  i64 rows = -1;
  i64 cols = 0;
  int width = 1;
  for (i64 i = 0; i < layout->floor_count; i++) {
    Floor *floor = &layout->floors[i];
    floor->top = rows + 1;
    floor->rows = grids[i].rows;
    floor->cols = grids[i].cols;
    rows = floor->top + floor->rows;
    cols = greatest(cols, floor->cols);
    width = (int)greatest(width, grids[i].width);
  }
  layout->names = grids[0];
  if (layout->floor_count == 1) return true;
  if (rows * cols > MAX_CELLS)
    return call_fail(call,
                     "the floors, one below another, take %lld x %lld cells, which is past "
                     "the limit of %lld",
                     rows, cols, MAX_CELLS);
  u8 *cells = arena_alloc(call, rows * cols, width);
  if (!cells) return false;
  layout->names = grid_over(cells, width, rows, cols);
  for (i64 i = 0; i < layout->floor_count; i++) {
    const Floor *floor = &layout->floors[i];
    bool is_last = i == layout->floor_count - 1;
    if (!copy_floor(call, &grids[i], cells + floor->top * cols * width, floor->rows + !is_last,
                    &layout->names))
      return false;
  }
  return true;
}

/* Floors that stand alone: a grid, a map or an editor's file. */

static bool read_number_floor(LayoutReader *reader, Source source) {
  Grid grid;
  return read_grid(reader->call, source, &grid) &&
         append_floor(reader, grid, (Floor){.is_map = false});
}

/* Reads a character map, which may have several floors. An error in a later floor names that
** floor. */
static bool read_map_floors(LayoutReader *reader, Span text) {
  Call *call = reader->call;
  Span body = map_body(call, text, reader->legend);
  if (!check_map_text(call, reader->legend, body)) return false;
  while (!span_is_empty(body)) {
    Grid grid;
    if (!take_map_floor(call, &body, reader->legend, &grid)) {
      if (!reader->is_in_array && reader->layout->floor_count > 0) add_floor_to_error(reader);
      return false;
    }
    if (!append_floor(reader, grid, (Floor){.is_map = true})) return false;
  }
  return true;
}

/* Each floor of the file gets a placeholder of one wall. read_editor_floors() replaces it when all
** the floors have been read. */
static bool read_editor_floor(LayoutReader *reader, Source source) {
  static const u8 wall = 0x80; /* WALL in a grid of single bytes */
  Call *call = reader->call;
  EditorFile *file = arena_zeroed(call, 1, sizeof *file);
  Grid grid = grid_over(&wall, 1, 1, 1);
  reader->has_editor_floors = true;
  if (!file || !read_editor_file(call, source, reader->pick, file)) return false;
  for (i64 depth = 0; depth < file->floor_count; depth++)
    if (!append_floor(reader, grid,
                      (Floor){.file = file,
                              .depth = depth,
                              .is_in_world = file->is_world,
                              .is_infinite = file->is_infinite}))
      return false;
  return reader->tile_table || settle_file(call, file, false);
}

/* Returns true if text begins with a bracket or brace that is not a tile, or with one that is a
** tile but is followed by a quote that is not. */
static bool begins_as_json(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  text = without_leading_space(call, text);
  if (!is_one_of(span_peek(text), "[{")) return false;
  if (!lists_character(call, reader->legend, *text.at)) return true;
  while (is_one_of(span_peek(text), "[ \t\r\n")) take_byte(call, &text);
  return span_peek(text) == '"' && !lists_character(call, reader->legend, '"');
}

static bool begins_as_editor_file(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  return begins_as_xml(call, text) || (!lists_character(call, reader->legend, '{') &&
                                       begins_as_object(call, (Source){text, false}));
}

static bool has_closing_bracket(Call *call, Span text) {
  return find_byte(call, text, ']') || find_byte(call, text, '}') || find_byte(call, text, ')');
}

/* Reads text that is an editor's file, a grid or a map. Text with a closing bracket is tried as a
** pasted grid before it is taken for a map. */
static bool read_text_floors(LayoutReader *reader, Span text) {
  Call *call = reader->call;
  if (begins_as_editor_file(reader, text)) return read_editor_floor(reader, (Source){text, false});
  if (begins_as_json(reader, text) || has_unlisted(call, reader->legend, text, "[["))
    return read_number_floor(reader, (Source){text, false});
  if (has_closing_bracket(call, text) && read_number_floor(reader, (Source){text, false}))
    return true;
  return call_forgive(call) && read_map_floors(reader, text);
}

/* JSON arrays. */

static bool read_rows_as_floor(LayoutReader *reader, Json *json, Item *array) {
  Builder builder = builder_for(reader->call);
  Grid grid;
  return read_map_rows(&builder, reader->legend, json, array, &grid) &&
         append_floor(reader, grid, (Floor){.is_map = true});
}

/* Returns the kind of an array's first item, or ITEM_WORD if it is empty. Like the tests below, it
** takes the cursor by value, and so only looks ahead. */
static ItemKind peek_first_kind(Json json, Item array) {
  Item first;
  return json_next(&json, &array, &first) ? first.kind : ITEM_WORD;
}

/* Does the same, but also returns ITEM_WORD if the first item looks like a row of a grid. */
static ItemKind peek_content_kind(Json json, Item array) {
  Item first;
  if (!json_next(&json, &array, &first)) return ITEM_WORD;
  return first.kind == ITEM_ARRAY && peek_first_kind(json, first) == ITEM_WORD ? ITEM_WORD
                                                                               : first.kind;
}

/* Returns true if a string in an array is a whole floor, and not one row of a map. */
static bool is_whole_floor_text(const LayoutReader *reader, Span text) {
  Call *call = reader->call;
  span_take(&text, "\xEF\xBB\xBF"); /* a byte order mark */
  return has_line_end(call, text) || begins_as_editor_file(reader, text) ||
         (span_starts(without_leading_space(call, text), "[[") && begins_as_json(reader, text));
}

static bool holds_whole_floors(const LayoutReader *reader, Json json, Item array) {
  for (Item item; json_next(&json, &array, &item) && item.kind == ITEM_STRING;)
    if (is_whole_floor_text(reader, item.text)) return true;
  return false;
}

static bool is_stairs_character(const LayoutReader *reader, Span character) {
  const TileTable *tile_table = reader->tile_table;
  const i64 *tile =
      tile_table ? legend_by_text(reader->call, &tile_table->legend, character) : NULL;
  Role role = tile ? tile_table->tiles[*tile].role : IS_GROUND;
  return role == IS_NEXT_FLOOR || role == IS_PREVIOUS_FLOOR;
}

/* Returns true if an array of arrays of single characters is the rows of one floor. At the top
** level it could also be floors of one column each. It is read that way if it has stairs, or if the
** arrays differ in length and a portal or a `to` could join them. */
static bool is_character_matrix(const LayoutReader *reader, Json json, Item array, bool is_top) {
  const TileTable *tile_table = reader->tile_table;
  bool may_be_ragged = !is_top || (tile_table && !(tile_table->roles >> IS_PORTAL & 1) &&
                                   !tile_table->has_destinations);
  i64 cols = 0;
  for (Item row; json_next(&json, &array, &row); cols = row.count) {
    if (row.kind != ITEM_ARRAY) return false;
    for (Item cell; json_next(&json, &row, &cell);)
      if (cell.kind != ITEM_STRING || !is_one_character(cell.text) ||
          (is_top && is_stairs_character(reader, cell.text)))
        return false;
    if (array.count > 1 && row.count != cols && !may_be_ragged) return false;
  }
  return cols > 0;
}

/* [["12","34"]] is either a grid of two quoted numbers or a floor of four digits. Returns true for
** the floor, which is meant if `tiles` neither lists nor keeps any number but the digits. */
static bool is_floor_of_digits(const LayoutReader *reader, const Grid *grid) {
  const Legend *legend = reader->legend;
  i64 largest;
  return legend && legend->unlisted != UNLISTED_IS_KEPT && !legend->has_long_numbers &&
         grid_largest(reader->call, grid, &largest) && largest > 9;
}

/* Reads one item of an array of floors. */
static bool read_floor_item(LayoutReader *reader, Json *json, Item *item) {
  if (item->kind == ITEM_STRING) {
    i64 before = reader->layout->floor_count;
    Span text;
    return decode_text(reader->call, (Source){item->text, false}, &text) &&
           read_text_floors(reader, text) &&
           (reader->layout->floor_count > before || call_fail(reader->call, "the map has no rows"));
  }
  Source source;
  if (item->kind == ITEM_OBJECT)
    return json_skip(json, item, &source) && read_editor_floor(reader, source);
  if (item->kind != ITEM_ARRAY)
    return call_fail(reader->call, "%s is not a map, a grid, an array of rows or an editor's file",
                     quoted(item->text).text);
  if (peek_first_kind(*json, *item) == ITEM_STRING ||
      is_character_matrix(reader, *json, *item, false))
    return read_rows_as_floor(reader, json, item);
  return !reader->call->fault && json_skip(json, item, &source) &&
         read_number_floor(reader, source);
}

static bool read_floor_items(LayoutReader *reader, Json *json, Item *array) {
  reader->is_in_array = true;
  for (Item item; json_next(json, array, &item);)
    if (!read_floor_item(reader, json, &item)) return add_floor_to_error(reader);
  return true;
}

/* Reads an array of a grid's rows, of a map's rows, or of floors. A grid is tried first, since it
** is the usual case and has the fast readers. If the array does not begin as rows of a map or as
** floors either, it is read as a grid again, to report that error. */
static bool read_array_floors(LayoutReader *reader, Source source) {
  Call *call = reader->call;
  Json json;
  Item array = {.kind = ITEM_ARRAY};
  Grid grid;
  bool is_grid = read_grid(call, source, &grid);
  if (!call_forgive(call)) return false;
  ItemKind kind =
      json_open(call, "", source, &json, &array) ? peek_content_kind(json, array) : ITEM_WORD;
  if (!call_forgive(call)) return false;
  if (is_grid && (kind == ITEM_WORD || !is_floor_of_digits(reader, &grid)))
    return !call->fault && append_floor(reader, grid, (Floor){.is_map = false});
  if (kind == ITEM_WORD) return read_number_floor(reader, source);
  bool is_one_map = kind == ITEM_STRING ? !holds_whole_floors(reader, json, array)
                                        : is_character_matrix(reader, json, array, true);
  return (is_one_map ? read_rows_as_floor : read_floor_items)(reader, &json, &array) &&
         json_close(&json);
}

/* The whole source. */

/* Reads lists of strings that are pasted as code. Quoted numbers are a grid, except in square
** brackets, where read_array_floors() decides by the tiles. */
static bool read_pasted_floors(LayoutReader *reader, Span body) {
  Call *call = reader->call;
  if (span_peek(without_leading_space(call, body)) != '[' &&
      read_number_floor(reader, (Source){body, false}))
    return true;
  Source json;
  StatedSizes sizes;
  return call_forgive(call) && pasted_map_to_json(call, reader->legend, body, &json, &sizes) &&
         read_array_floors(reader, json) && check_stated_sizes(call, &sizes, reader->grids);
}

/* Chooses a reader by how the source begins. A BLOB may be JSONB, a packed grid or text. It is a
** JSONB object only if its first byte is not ASCII, since a short map can fit such a header by
** chance. */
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
  if (begins_as_editor_file(reader, body)) return read_editor_floor(reader, (Source){body, false});
  if (begins_as_pasted_map(call, reader->legend, body)) return read_pasted_floors(reader, body);
  if (begins_as_json(reader, body)) return read_array_floors(reader, (Source){body, false});
  return read_text_floors(reader, text);
}

/* Fails if the rule `level` or `world` picks among what no floor has. Any source counts as its own
** level 0 and world 0, so that one set of rules can serve a table of mixed sources. */
static bool check_pick(Call *call, LevelPick pick, const Layout *layout) {
  for (i64 i = 0; i < layout->floor_count && call_work(call, 1); i++) {
    const EditorFile *file = layout->floors[i].file;
    if (file && (pick.is_world ? file->is_ldtk : file->levels->name.at != NULL)) return true;
  }
  return (pick.way != PICK_BY_NAME && pick.number == 0) ||
         call_fail(call, "rules: %s, and this source is none: leave the rule out",
                   pick.is_world ? "a name or a number for world picks a world of an LDtk project"
                                 : "level picks a level of an LDtk project or a Tiled world");
}

bool read_layout(Call *call, Source source, Rules *rules, Layout *layout) {
  const RuleDetails *details = rules->details;
  LayoutReader reader = {
      .call = call, .layout = layout, .tile_table = details ? details->tile_table : NULL};
  if (details) reader.pick = details->level;
  if (!reader.tile_table && !reader.pick.is_world && !(rules->given & RULE_LEVEL))
    reader.pick.way = PICK_ALL;
  reader.legend = reader.tile_table ? &reader.tile_table->legend : NULL;
  *layout = (Layout){.floors = NULL};
  if (!read_floors(&reader, source)) return false;
  const bool is_placed = reader.tile_table && reader.has_editor_floors;
  return (!is_placed || read_editor_floors(call, rules, layout, reader.grids)) &&
         join_floors(call, reader.grids, layout) && (!is_placed || join_thin_walls(call, layout)) &&
         check_pick(call, reader.pick, layout);
}
