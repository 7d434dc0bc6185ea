/*
** Reads the tile numbers of a layer or a chunk, in each form in which Tiled and LDtk store them:
**
**     <data encoding="csv">1,0,2</data>
**     <data><tile gid="1"/><tile/><tile gid="2"/></data>
**     <data encoding="base64">AQAAAAAAAAACAAAA</data>     32-bit little-endian; also zlib or gzip
**     "data": [1,0,2]                                     also "intGridCsv"; as text or as JSONB
**     "data": "AQAAAAAAAAACAAAA"
**
** The numbers are then replaced, in place, by the indexes of their ThingTypes.
*/
#include "read/editor/tile_data.h"
#include "codec/base64.h"
#include "codec/inflate.h"
#include "codec/json.h"
#include "codec/utf.h"

typedef struct {
  Call *call;
  uint32_t *numbers;
  i64 count, expected;
  i64 capacity; /* never more than the data could hold, whatever size the file claims */
} TileData;

static bool reserve_numbers(TileData *tiles, i64 data_limit) {
  tiles->capacity = least(tiles->expected, data_limit);
  tiles->numbers = arena_alloc(tiles->call, tiles->capacity, sizeof(uint32_t));
  return tiles->numbers != NULL;
}

static bool refuse_tile_number(const TileData *tiles, Span text) {
  return call_fail(tiles->call,
                   "tile %lld of the data, at %s, is not a number from 0 to 4294967295",
                   tiles->count, quoted(text).text);
}

/* Consumes one number from the text. Numbers beyond the capacity are counted but not stored, so
** that the error can say how many there are. */
HOT bool take_tile_number(TileData *tiles, Span *text) {
  Span first = *text;
  i64 number = 0;
  for (; is_digit(span_peek(*text)) && number <= UINT32_MAX; take_byte(tiles->call, text))
    number = number * 10 + (*text->at - '0');
  if (text->at == first.at || number > UINT32_MAX || span_peek(*text) == '.' ||
      is_letter(span_peek(*text)))
    return refuse_tile_number(tiles, first);
  if (tiles->count < tiles->capacity) tiles->numbers[tiles->count] = (uint32_t)number;
  tiles->count++;
  return true;
}

/* Adds a number that must be the whole of `text`. */
static bool add_tile_number(TileData *tiles, Span text) {
  Span rest = text;
  if (!take_tile_number(tiles, &rest)) return false;
  if (!span_is_empty(rest)) return refuse_tile_number(tiles, text);
  return true;
}

/* Reads XML's CSV, or the inside of a JSON array. */
static bool read_comma_separated(TileData *tiles, Span text) {
  if (!reserve_numbers(tiles, span_size(text))) return false;
  for (skip_blanks(tiles->call, &text); !span_is_empty(text); skip_blanks(tiles->call, &text)) {
    if (!take_tile_number(tiles, &text)) return false;
    skip_blanks(tiles->call, &text);
    if (!span_take(&text, ",") && !span_is_empty(text))
      return call_fail(tiles->call, "the data lacks a comma before %s", quoted(text).text);
  }
  return true;
}

static bool read_jsonb_numbers(TileData *tiles, const TreeNode *data) {
  Json json;
  Item array;
  if (!reserve_numbers(tiles, span_size(data->text))) return false;
  open_unparsed_array(tiles->call, data, &json, &array);
  for (Item item; json_next(&json, &array, &item);)
    if (!add_tile_number(tiles, item.text)) return false;
  return true;
}

static bool read_tile_elements(TileData *tiles, const TreeNode *data) {
  if (!reserve_numbers(tiles, data->size)) return false;
  for (const TreeNode *tile = NULL; next_child(tiles->call, data, &tile);) {
    const TreeNode *gid = find_member(tiles->call, tile, "gid");
    if (span_is(tile->key, "tile") && !add_tile_number(tiles, gid ? gid->text : span_of("0")))
      return false;
  }
  return true;
}

/* `bytes` may be the memory of `tiles->numbers` itself. */
static bool read_little_endian(TileData *tiles, Span bytes) {
  if (span_size(bytes) % 4 != 0)
    return call_fail(tiles->call, "the data's %lld bytes are not four to a tile", span_size(bytes));
  tiles->count = span_size(bytes) / 4;
  for (i64 i = 0; i < least(tiles->count, tiles->capacity) && call_work(tiles->call, 1); i++)
    tiles->numbers[i] = load32(bytes.at + 4 * i);
  return true;
}

static bool read_base64_numbers(TileData *tiles, Span text, bool is_compressed) {
  Span bytes;
  if (!decode_base64(tiles->call, text, &bytes) ||
      !reserve_numbers(tiles, span_size(bytes) * (is_compressed ? MAX_DEFLATE_RATIO : 1) / 4))
    return false;
  u8 *out = (u8 *)tiles->numbers;
  i64 size = 0;
  bool is_read = is_compressed
                     ? inflate_stream(tiles->call, bytes, out, 4 * tiles->capacity, &size) &&
                           read_little_endian(tiles, (Span){out, out + size})
                     : read_little_endian(tiles, bytes);
  arena_free(tiles->call, (u8 *)bytes.at);
  return is_read;
}

/* Chooses a reader by the kind of node. An array that the tree has not kept as text can only be
** valid if it is empty. */
static bool read_tile_numbers(TileData *tiles, const TreeNode *data, TileFormat format) {
  if (data->kind == NODE_UNPARSED_JSONB_ARRAY) return read_jsonb_numbers(tiles, data);
  if (data->kind == NODE_UNPARSED_ARRAY)
    return read_comma_separated(tiles, (Span){data->text.at + 1, data->text.end - 1});
  if (data->kind == NODE_ARRAY || data->kind == NODE_WORD)
    return (data->size == 1 && !is_scalar(data)) ||
           call_fail(tiles->call, "the data is not an array of numbers");
  Span text = data->kind == NODE_STRING ? data->text : element_text(tiles->call, data);
  if (span_is_empty(text)) return read_tile_elements(tiles, data);
  if (format == TILES_AS_LIST) return read_comma_separated(tiles, text);
  return read_base64_numbers(tiles, text, format == TILES_AS_COMPRESSED);
}

/* Fails once all the blocks of the file together have more than MAX_CELLS cells. */
static bool charge_block_cells(Call *call, EditorFile *file, CellRect rect) {
  file->block_cells += rect.rows * rect.cols;
  return !call->fault &&
         (file->block_cells <= MAX_CELLS ||
          call_fail(call,
                    "with these %lld x %lld cells, the layers are past the limit of %lld in all",
                    rect.rows, rect.cols, MAX_CELLS));
}

/* Fills `placement->cell_types` with the tile numbers as they are stored. */
static bool read_tile_data(Call *call, EditorFile *file, const TreeNode *data, TileFormat format,
                           Placement *placement) {
  TileData tiles = {.call = call, .expected = placement->cells.rows * placement->cells.cols};
  if (!data) return call_fail(call, "it has no data");
  if (!charge_block_cells(call, file, placement->cells) ||
      !read_tile_numbers(&tiles, data, format) || call->fault)
    return false;
  placement->cell_types = tiles.numbers;
  return tiles.count == tiles.expected ||
         call_fail(
             call,
             "the data has %lld tiles, but a width of %lld and a height of %lld call for %lld",
             tiles.count, placement->cells.cols, placement->cells.rows, tiles.expected);
}

bool cached_type(Call *call, const EditorFile *file, TypeCache *cache, i64 number, i64 *type) {
  i64 key = pair_key(file->count.layers, number);
  *type = number_map_get(&cache->known, key);
  return *type != NOT_MAPPED || (cache->add_type(cache->reader, number, type) &&
                                 number_map_set(call, &cache->known, key, *type));
}

/* Replaces each tile number by its type plus 1. Neighbours are often equal, so the last lookup is
** kept. */
static bool convert_to_types(Call *call, EditorFile *file, TypeCache *cache, Placement placement) {
  i64 last_number = 0;
  i64 type = 0;
  for (i64 i = 0; i < placement.cells.rows * placement.cells.cols; i++) {
    i64 number = placement.cell_types[i] & cache->mask;
    if (number != 0 && number != last_number &&
        !cached_type(call, file, cache, last_number = number, &type))
      return false;
    placement.cell_types[i] = number == 0 ? 0 : (uint32_t)type + 1;
    if (!call_work(call, 2)) return false;
  }
  return true;
}

bool read_tile_block(Call *call, EditorFile *file, TypeCache *cache, const TreeNode *data,
                     TileFormat format, CellRect cells) {
  Placement placement = {.cells = cells};
  if (!read_tile_data(call, file, data, format, &placement) ||
      !convert_to_types(call, file, cache, placement))
    return false;
  if (!rect_is_inside(cells, last_layer(file)->grid))
    placement.problem = "is in a layer that reaches outside the map: crop that";
  return add_placement(call, file, placement);
}
