/*
** Reads a Tiled map, in TMX or in JSON. One reader serves both, since codec/tree.h gives them the
** same tree.
**
**     <map width="2" height="1" tilewidth="16" tileheight="16">
**       <tileset firstgid="1" source="rocks.tsx"/>
**       <layer name="Ground"><data encoding="csv">1,2</data></layer>
**       <objectgroup name="Things"><object name="Orc" x="20" y="4"/></objectgroup>
**     </map>
**
** The map becomes one EditorLevel, with its groups flattened into a list of layers. An infinite map
** stores its tiles in chunks, and its size is the rectangle around them, so its layers are visited
** twice.
*/
#include "read/editor/tiled.h"
#include "read/editor/editor.h"
#include "read/editor/geometry.h"

/* Walking the layers. */

typedef enum { TILE_LAYER, OBJECT_LAYER, GROUP_LAYER, IMAGE_LAYER, NO_LAYER } LayerKind;

/* XML gives the kind by the element, and has other elements among the layers. JSON gives it in the
** member "type". */
static LayerKind layer_kind(Call *call, const TreeNode *layer) {
  bool is_json = span_is_empty(layer->key);
  Span type = is_json ? member_text(call, layer, "type") : layer->key;
  if (span_is(type, is_json ? "tilelayer" : "layer")) return TILE_LAYER;
  if (span_is(type, "objectgroup")) return OBJECT_LAYER;
  if (span_is(type, "group")) return GROUP_LAYER;
  if (span_is(type, "imagelayer")) return IMAGE_LAYER;
  if (is_json)
    call_describe(
        call, "its type, %s, is not one of Tiled's: tilelayer, objectgroup, group or imagelayer",
        quoted(type).text);
  return NO_LAYER;
}

static Items layers_of(Call *call, const TreeNode *group) {
  return items_of(call, group, NULL, "layers");
}

typedef struct {
  const TreeNode *node;
  LayerKind kind;
  PixelOffset offset; /* in screen pixels, including the offsets of its groups */
} TiledLayer;

static TiledLayer layer_in_group(Call *call, const TreeNode *node, PixelOffset group_offset) {
  TiledLayer layer = {node, layer_kind(call, node), group_offset};
  layer.offset.x += member_millionths(call, node, "offsetx", 0);
  layer.offset.y += member_millionths(call, node, "offsety", 0);
  return layer;
}

/* Calls `visit` for each layer and group, from the bottom up. The tree's own limit on nesting
** bounds the stack. */
static bool visit_tiled_layers(Tiled *tiled, bool (*visit)(Tiled *, const TiledLayer *)) {
  Call *call = tiled->call;
  struct {
    Items layers;
    PixelOffset offset;
  } groups[MAX_NESTING] = {{.layers = layers_of(call, tiled->map.root)}};
  for (int depth = 0;;) {
    while (!next_item(call, &groups[depth].layers))
      if (depth-- == 0) return !call->fault;
    const TreeNode *node = groups[depth].layers.item;
    if (node->kind != NODE_OBJECT) continue;
    Span name = member_text(call, node, "name");
    TiledLayer layer = layer_in_group(call, node, groups[depth].offset);
    if (layer.kind == GROUP_LAYER) {
      ASSERT(depth + 1 < MAX_NESTING);
      groups[++depth].layers = layers_of(call, node);
      groups[depth].offset = layer.offset;
    }
    if (call->fault || (layer.kind != NO_LAYER && !visit(tiled, &layer)))
      return call_fail_within(call, "layer %s", quoted(name).text);
  }
}

/* The map's bounds. */

/* Returns the node that has the encoding and the chunks: the element "data" in XML, and the layer
** itself in JSON. */
static const TreeNode *data_holder(Call *call, const TreeNode *layer) {
  return span_is_empty(layer->key) ? layer : find_member(call, layer, "data");
}

static Items chunks_of(Call *call, const TreeNode *layer) {
  return items_of(call, data_holder(call, layer), "chunk", "chunks");
}

/* Reads the position and size of a chunk or a layer. `rows` and `cols` are the defaults, or
** REQUIRED. */
static CellRect read_cell_rect(Call *call, const TreeNode *node, i64 rows, i64 cols) {
  CellRect rect = {.top = member_whole(call, node, "y", -MAX_TREE_NUMBER, 0)};
  rect.left = member_whole(call, node, "x", -MAX_TREE_NUMBER, 0);
  rect.cols = member_whole(call, node, "width", 1, cols);
  rect.rows = member_whole(call, node, "height", 1, rows);
  return rect;
}

static CellRect bounding_rect(CellRect a, CellRect b) {
  if (a.rows == 0) return b;
  CellRect both = {.top = least(a.top, b.top), .left = least(a.left, b.left)};
  both.rows = greatest(a.top + a.rows, b.top + b.rows) - both.top;
  both.cols = greatest(a.left + a.cols, b.left + b.cols) - both.left;
  return both;
}

static bool extend_bounds_by_chunks(Tiled *tiled, const TiledLayer *layer) {
  Call *call = tiled->call;
  for (Items chunks = chunks_of(call, layer->node);
       layer->kind == TILE_LAYER && next_item(call, &chunks);)
    tiled->bounds =
        bounding_rect(tiled->bounds, read_cell_rect(call, chunks.item, REQUIRED, REQUIRED));
  return !call->fault;
}

static bool read_bounds(Tiled *tiled) {
  Call *call = tiled->call;
  Span infinite = member_text(call, tiled->map.root, "infinite");
  tiled->is_infinite = span_is(infinite, "1") || span_is(infinite, "true");
  if (tiled->is_infinite && !visit_tiled_layers(tiled, extend_bounds_by_chunks)) return false;
  if (tiled->bounds.rows > 0)
    return grid_check_shape(call, tiled->bounds.rows, tiled->bounds.cols) ||
           call_fail_within(
               call,
               "the map is the rectangle around its chunks, so erase the tiles that lie far out");
  if (tiled->is_infinite)
    return call_fail(call,
                     "the map is infinite and has no tiles, so it has no size: paint its floor");
  tiled->bounds.cols = member_whole(call, tiled->map.root, "width", 1, REQUIRED);
  tiled->bounds.rows = member_whole(call, tiled->map.root, "height", 1, REQUIRED);
  return !call->fault && grid_check_shape(call, tiled->bounds.rows, tiled->bounds.cols);
}

/* Tile layers. */

#define FORMAT_ADVICE "is not read: in Map Properties, set the Tile Layer Format to CSV or zlib"

static bool read_tile_format(Call *call, const TreeNode *holder, TileFormat *format) {
  Span encoding = member_text(call, holder, "encoding");
  Span compression = member_text(call, holder, "compression");
  *format = !span_is(encoding, "base64") ? TILES_AS_LIST
            : span_is_empty(compression) ? TILES_AS_BASE64
                                         : TILES_AS_COMPRESSED;
  if (*format == TILES_AS_LIST && !span_is_empty(encoding) && !span_is(encoding, "csv"))
    return call_fail(call, "the encoding %s " FORMAT_ADVICE, quoted(encoding).text);
  if (*format == TILES_AS_COMPRESSED && !span_is(compression, "zlib") &&
      !span_is(compression, "gzip"))
    return call_fail(call, "the compression %s " FORMAT_ADVICE, quoted(compression).text);
  return !call->fault;
}

/* Reads the tiles of a layer or a chunk. `rect` is in the file's coordinates. */
static bool read_tiled_block(Tiled *tiled, const TreeNode *data, TileFormat format, CellRect rect) {
  CellRect cells = {rect.top - tiled->bounds.top, rect.left - tiled->bounds.left, rect.rows,
                    rect.cols};
  return read_tile_block(tiled->call, tiled->file, &tiled->gid_types, data, format, cells);
}

/* Toggles the bit of each cell in the last layer's chunks, and fails if one differs from `are_set`.
** A first pass finds overlaps, and a second clears the bits for the next layer. */
static bool toggle_chunk_bits(Tiled *tiled, bool are_set) {
  IndexRange chunks = last_layer(tiled->file)->placements;
  for (const Placement *chunk = tiled->file->placements + chunks.first; chunks.count-- > 0;
       chunk++) {
    CellRect rect = chunk->cells;
    for (i64 i = 0; !chunk->problem && i < rect.rows * rect.cols && call_work(tiled->call, 2);
         i++) {
      Coords coords = {rect.top + i / rect.cols, rect.left + i % rect.cols};
      i64 cell = coords.row * tiled->bounds.cols + coords.col;
      if (bit_is_set(tiled->is_in_chunk, cell) != are_set)
        return call_fail(
            tiled->call,
            "two of its chunks overlap at row %lld, col %lld: save the map again in Tiled",
            coords.row, coords.col);
      tiled->is_in_chunk[cell / 8] ^= (u8)(1 << cell % 8);
    }
  }
  return !tiled->call->fault;
}

static bool check_chunks_disjoint(Tiled *tiled) {
  if (last_layer(tiled->file)->placements.count < 2) return true;
  if (!tiled->is_in_chunk)
    tiled->is_in_chunk = arena_bitset(tiled->call, tiled->bounds.rows * tiled->bounds.cols);
  return tiled->is_in_chunk && toggle_chunk_bits(tiled, false) && toggle_chunk_bits(tiled, true);
}

/* Returns true if the data holds tiles outside chunks. An empty layer of an infinite map has no
** chunks, and no such tiles either. */
static bool has_tiles(Call *call, const TreeNode *data) {
  Items tiles = {.parent = data, .element = "tile"};
  return data && (data->kind >= NODE_UNPARSED_ARRAY ||
                  !span_is_empty(is_scalar(data) ? data->text : element_text(call, data)) ||
                  next_item(call, &tiles));
}

static bool read_tile_layer(Tiled *tiled, const TreeNode *layer) {
  Call *call = tiled->call;
  TileFormat format;
  bool has_chunks = false;
  if (!read_tile_format(call, data_holder(call, layer), &format)) return false;
  for (Items chunks = chunks_of(call, layer); next_item(call, &chunks); has_chunks = true) {
    CellRect rect = read_cell_rect(call, chunks.item, REQUIRED, REQUIRED);
    if (!read_tiled_block(tiled,
                          chunks.element ? chunks.item : find_member(call, chunks.item, "data"),
                          format, rect))
      return call_fail_within(call, "the chunk at x %lld, y %lld", rect.left, rect.top);
  }
  const TreeNode *data = find_member(call, layer, "data");
  if ((has_chunks || tiled->is_infinite) && !has_tiles(call, data)) return !call->fault;
  return read_tiled_block(tiled, data, format,
                          read_cell_rect(call, layer, tiled->bounds.rows, tiled->bounds.cols));
}

/* The map. */

/* Converts a layer's offset from screen pixels to the map's axes, which may be skewed. If the axes
** are parallel, the offset is kept as it is, as in Tiled. */
static PixelOffset screen_to_map_offset(const Tiled *tiled, PixelOffset offset) {
  const double *x = tiled->axes[0];
  const double *y = tiled->axes[1];
  double determinant = x[0] * y[1] - x[1] * y[0];
  double across = (double)offset.x;
  double down = (double)offset.y;
  return determinant == 0
             ? offset
             : (PixelOffset){round_distance((across * y[1] - down * y[0]) / determinant),
                             round_distance((down * x[0] - across * x[1]) / determinant)};
}

/* Adds an empty layer. Its properties and class become further names of all its things. */
static bool add_tiled_layer(Call *call, EditorFile *file, const TreeNode *layer) {
  i64 first = file->count.names;
  if (!add_editor_layer(call, file, member_text(call, layer, "name"), last_level(file)->grid) ||
      !add_tiled_property_names(call, file, member_collection(call, layer, "properties")) ||
      !add_text_name(call, file, NAME_CLASS, member_text(call, layer, "class")))
    return false;
  last_layer(file)->names = (IndexRange){first, file->count.names - first};
  return make_names_further(call, file, first);
}

static bool read_tiled_layer(Tiled *tiled, const TiledLayer *layer) {
  Call *call = tiled->call;
  if (!add_tiled_layer(call, tiled->file, layer->node)) return false;
  if (layer->kind > OBJECT_LAYER) return true; /* a group or an image has no things */
  last_layer(tiled->file)->offset = screen_to_map_offset(tiled, layer->offset);
  last_layer(tiled->file)->content = layer->kind == TILE_LAYER ? HOLDS_TILES : HOLDS_OBJECTS;
  return layer->kind == TILE_LAYER
             ? read_tile_layer(tiled, layer->node) && check_chunks_disjoint(tiled)
             : read_tiled_objects(tiled, layer->node);
}

/* Sets `tiled->axes`. An isometric cell is a diamond as wide and high as a tile. An oblique map is
** sheared by "skewx" pixels for each row and "skewy" for each column. */
static void read_axes(Tiled *tiled, LayerGrid grid) {
  Call *call = tiled->call;
  bool is_oblique = span_is(member_text(call, tiled->map.root, "orientation"), "oblique");
  const TreeNode *skewed = is_oblique ? tiled->map.root : NULL;
  double width = (double)greatest(1, grid.cell_width);
  double height = (double)greatest(1, grid.cell_height);
  double skew_x = (double)member_whole(call, skewed, "skewx", -MAX_TREE_NUMBER, 0);
  double skew_y = (double)member_whole(call, skewed, "skewy", -MAX_TREE_NUMBER, 0);
  const double square[2][2] = {{1, skew_y / width}, {skew_x / height, 1}};
  const double diamond[2][2] = {{0.5, height / width / 2}, {-width / height / 2, 0.5}};
  memcpy(tiled->axes, tiled->is_isometric ? diamond : square, sizeof tiled->axes);
}

/* An oblique map is an orthogonal one that is drawn with a shear. */
static bool read_orientation(Tiled *tiled) {
  Span orientation = member_text(tiled->call, tiled->map.root, "orientation");
  tiled->is_isometric = span_is(orientation, "isometric");
  return tiled->is_isometric || span_is_empty(orientation) ||
         is_in_word_list(orientation, "orthogonal oblique") ||
         call_fail(
             tiled->call,
             "the orientation %s is not read, since its cells do not meet as squares do: only "
             "orthogonal, oblique and isometric maps are",
             quoted(orientation).text);
}

bool read_tiled(Bundle *bundle, Document document, Span name, EditorFile *file) {
  Call *call = bundle->call;
  const TreeNode *map = document.root;
  Tiled tiled = {.call = call, .bundle = bundle, .map = document, .file = file};
  tiled.gid_types = (TypeCache){.add_type = add_gid_type, .reader = &tiled, .mask = GID_MASK};
  if (!read_orientation(&tiled) || !read_bounds(&tiled) || !read_tilesets(&tiled) ||
      !add_editor_level(call, file, name))
    return false;
  LayerGrid *grid = &last_level(file)->grid;
  *grid = (LayerGrid){.rows = tiled.bounds.rows, .cols = tiled.bounds.cols};
  grid->cell_width = member_whole(call, map, "tilewidth", 1, 0);
  grid->cell_height = member_whole(call, map, "tileheight", 1, 0);
  read_axes(&tiled, *grid);
  last_level(file)->first = (Coords){tiled.bounds.top, tiled.bounds.left};
  file->is_infinite |= tiled.is_infinite;
  if (file->is_world && (tiled.axes[0][1] != 0 || tiled.axes[1][0] != 0))
    return call_fail(call, "the map is isometric or skewed, so its cells do not lie along the axes "
                           "of the world: play one map at a time with the rule level");
  return visit_tiled_layers(&tiled, read_tiled_layer);
}
