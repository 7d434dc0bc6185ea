/* The numbers of a block of tiles, in each way that editors write them. */
#include "read/editor/tile_data.h"
#include "codec/base64.h"
#include "codec/inflate.h"
#include "codec/json.h"
#include "codec/utf.h"

typedef struct {
  Call *call;
  uint32_t *numbers;
  i64 count, wanted;
  i64 room; /* for no more than the data could hold, whatever size it claims */
} TileData;

static bool reserve_numbers(TileData *block, i64 most) {
  block->room = least(block->wanted, most);
  block->numbers = arena_alloc(block->call, block->room, sizeof(uint32_t));
  return block->numbers != NULL;
}

static bool refuse_tile_number(const TileData *block, Span text) {
  return call_fail(block->call,
                   "tile %lld of the data, at %s, is not a number from 0 to 4294967295",
                   block->count, quoted(text).text);
}

/* Those past the room are only counted. */
HOT bool take_tile_number(TileData *block, Span *text) {
  Span first = *text;
  i64 number = 0;
  for (; is_digit(span_peek(*text)) && number <= UINT32_MAX; take_byte(block->call, text))
    number = number * 10 + (*text->at - '0');
  if (text->at == first.at || number > UINT32_MAX || span_peek(*text) == '.' ||
      is_letter(span_peek(*text)))
    return refuse_tile_number(block, first);
  if (block->count < block->room) block->numbers[block->count] = (uint32_t)number;
  block->count++;
  return true;
}

static bool add_tile_number(TileData *block, Span text) {
  Span rest = text;
  if (!take_tile_number(block, &rest)) return false;
  if (!span_is_empty(rest)) return refuse_tile_number(block, text);
  return true;
}

/* XML's CSV, and the inside of a JSON array. */
static bool read_separated(TileData *block, Span text) {
  if (!reserve_numbers(block, span_size(text))) return false;
  for (skip_blanks(block->call, &text); !span_is_empty(text); skip_blanks(block->call, &text)) {
    if (!take_tile_number(block, &text)) return false;
    skip_blanks(block->call, &text);
    if (!span_take(&text, ",") && !span_is_empty(text))
      return call_fail(block->call, "the data lacks a comma before %s", quoted(text).text);
  }
  return true;
}

static bool read_jsonb_numbers(TileData *block, const TreeNode *data) {
  Json json;
  Item array;
  if (!reserve_numbers(block, span_size(data->text))) return false;
  open_words(block->call, data, &json, &array);
  for (Item item; json_next(&json, &array, &item);)
    if (!add_tile_number(block, item.text)) return false;
  return true;
}

static bool read_tile_elements(TileData *block, const TreeNode *data) {
  if (!reserve_numbers(block, data->size)) return false;
  for (const TreeNode *tile = NULL; next_child(block->call, data, &tile);) {
    const TreeNode *gid = find_member(block->call, tile, "gid");
    if (span_is(tile->key, "tile") && !add_tile_number(block, gid ? gid->text : span_of("0")))
      return false;
  }
  return true;
}

/* The bytes may lie where their numbers go. */
static bool read_little_endian(TileData *block, Span bytes) {
  if (span_size(bytes) % 4 != 0)
    return call_fail(block->call, "the data's %lld bytes are not four to a tile", span_size(bytes));
  block->count = span_size(bytes) / 4;
  for (i64 i = 0; i < least(block->count, block->room) && call_work(block->call, 1); i++)
    block->numbers[i] = load32(bytes.at + 4 * i);
  return true;
}

static bool read_base64_numbers(TileData *block, Span text, bool is_compressed) {
  Span bytes;
  if (!decode_base64(block->call, text, &bytes) ||
      !reserve_numbers(block, span_size(bytes) * (is_compressed ? MOST_INFLATION : 1) / 4))
    return false;
  u8 *out = (u8 *)block->numbers;
  i64 size = 0;
  bool is_read = is_compressed ? inflate_stream(block->call, bytes, out, 4 * block->room, &size) &&
                                     read_little_endian(block, (Span){out, out + size})
                               : read_little_endian(block, bytes);
  arena_free(block->call, (u8 *)bytes.at);
  return is_read;
}

static bool read_numbers(TileData *block, const TreeNode *data, TileFormat format) {
  if (data->kind == NODE_JSONB_WORDS) return read_jsonb_numbers(block, data);
  if (data->kind == NODE_WORDS)
    return read_separated(block, (Span){data->text.at + 1, data->text.end - 1});
  if (data->kind == NODE_ARRAY || data->kind == NODE_WORD)
    return (data->size == 1 && !is_scalar(data)) ||
           call_fail(block->call, "the data is not an array of numbers");
  Span text = data->kind == NODE_STRING ? data->text : element_text(block->call, data);
  if (span_is_empty(text)) return read_tile_elements(block, data);
  if (format == TILES_AS_LIST) return read_separated(block, text);
  return read_base64_numbers(block, text, format == TILES_AS_COMPRESSED);
}

/* Holds the blocks so far to the limit. */
static bool count_block(Call *call, EditorFile *file, CellRect rect) {
  file->block_cells += rect.rows * rect.cols;
  return !call->fault &&
         (file->block_cells <= MAX_CELLS ||
          call_fail(call,
                    "with these %lld x %lld cells, the layers are past the limit of %lld in all",
                    rect.rows, rect.cols, MAX_CELLS));
}

static bool read_tile_data(Call *call, EditorFile *file, const TreeNode *data, TileFormat format,
                           Placement *placement) {
  TileData block = {.call = call, .wanted = placement->cells.rows * placement->cells.cols};
  if (!data) return call_fail(call, "it has no data");
  if (!count_block(call, file, placement->cells) || !read_numbers(&block, data, format) ||
      call->fault)
    return false;
  placement->cell_types = block.numbers;
  return block.count == block.wanted ||
         call_fail(
             call,
             "the data has %lld tiles, but a width of %lld and a height of %lld call for %lld",
             block.count, placement->cells.cols, placement->cells.rows, block.wanted);
}

bool cached_type(Call *call, const EditorFile *file, TypeCache *cache, i64 number, i64 *type) {
  i64 key = pair_key(file->count.layers, number);
  *type = number_map_get(&cache->known, key);
  return *type != NOT_MAPPED || (cache->add_type(cache->reader, number, type) &&
                                 number_map_set(call, &cache->known, key, *type));
}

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
