/*
** The tilesets of a Tiled map and of its templates, embedded or in files of their own:
**
**     <tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="2" type="Lava"/></tileset>
**     <tileset firstgid="65" source="rocks.tsx"/>
**
** A global id (gid) is a tileset's "firstgid" plus the id of a tile in it, so the lava above is 3.
** Tiles are only indexed here, and are read when something uses them. JSON from before Tiled 1.2
** has "tiles" and "tileproperties" as objects whose keys are the ids.
*/
#include "codec/number.h"
#include "read/editor/tiled.h"

/* The gids from `first_gid` up to the next range belong to this tileset. */
typedef struct GidRange {
  i64 first_gid, tileset;
} GidRange;

static bool read_object_alignment(Call *call, const TreeNode *tileset, TileImage *image) {
  static const char *const anchors[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
  Span anchor = member_text(call, tileset, "objectalignment");
  if (span_is_empty(anchor) || span_is(anchor, "unspecified")) anchor = span_of("bottomleft");
  for (int i = 0; i < COUNT_OF(anchors); i++) {
    image->anchor_x = i % 3;
    image->anchor_y = i / 3;
    if (span_is(anchor, anchors[i])) return true;
  }
  return call_fail(call, "the object alignment %s is not known", quoted(anchor).text);
}

/* Enters the tiles of the tileset that is about to be added in `map`. Ids that no gid can reach are
** skipped. */
static bool index_tiles(Tiled *tiled, const TreeNode *tileset, Items tiles, NumberMap *map) {
  Call *call = tiled->call;
  for (i64 count = 1; next_item(call, &tiles); count++) {
    i64 id;
    if (read_number(call, tiles.item->key, 0, &id) != NUMBER_WHOLE)
      id = member_whole(call, tiles.item, "id", 0, REQUIRED);
    if (tiles.item->kind != NODE_OBJECT) call_describe(call, "it is not an object");
    if (call->fault) return call_fail_within(call, "its tile number %lld", count);
    if (id >= 0 && id <= GID_MASK &&
        !number_map_set(call, map, pair_key(tiled->tileset_count, id), tiles.item - tileset))
      return false;
  }
  return !call->fault;
}

static bool add_tiled_tileset(Tiled *tiled, TiledTileset tileset) {
  Call *call = tiled->call;
  const TreeNode *node = tileset.document.root;
  const TreeNode *offset = member_object(call, node, "tileoffset");
  tileset.image.width = member_whole(call, node, "tilewidth", 0, 0);
  tileset.image.height = member_whole(call, node, "tileheight", 0, 0);
  tileset.image.offset_x = member_whole(call, offset, "x", -MAX_TREE_NUMBER, 0);
  tileset.image.offset_y = member_whole(call, offset, "y", -MAX_TREE_NUMBER, 0);
  const TreeNode *list = member_collection(call, node, "tiles");
  Items tiles = {.parent = list ? list : node, .element = list ? NULL : "tile"};
  Items old_properties = {.parent = member_collection(call, node, "tileproperties")};
  if (!read_object_alignment(call, node, &tileset.image) ||
      !index_tiles(tiled, node, tiles, &tiled->tile_nodes) ||
      !index_tiles(tiled, node, old_properties, &tiled->old_property_nodes))
    return !tileset.is_embedded && add_file_to_error(call, tileset.document.path);
  tiled->tilesets = arena_grow(call, tiled->tilesets, &tiled->tileset_capacity,
                               tiled->tileset_count + 1, sizeof tileset);
  if (!tiled->tilesets) return false;
  tiled->tilesets[tiled->tileset_count++] = tileset;
  return true;
}

/* Reads a "tileset" node of the file `from`. All references to one file share one TiledTileset. */
static bool read_gid_range(Tiled *tiled, Span from, const TreeNode *node, GidRange *range) {
  Call *call = tiled->call;
  TiledTileset tileset = {.document = {from, 0, node},
                          .is_embedded = !find_member(call, node, "source")};
  *range = (GidRange){member_whole(call, node, "firstgid", 1, REQUIRED), tiled->tileset_count};
  if (tileset.is_embedded) return add_tiled_tileset(tiled, tileset);
  if (!open_reference(tiled->bundle, from, member_text(call, node, "source"), TILED_TILESET,
                      &tileset.document))
    return false;
  i64 known = number_map_get(&tiled->tileset_by_file, tileset.document.index);
  if (known != NOT_MAPPED) range->tileset = known;
  return known != NOT_MAPPED ||
         (add_tiled_tileset(tiled, tileset) &&
          (tileset.document.index == NOT_IN_BUNDLE ||
           number_map_set(call, &tiled->tileset_by_file, tileset.document.index, range->tileset)));
}

bool read_tilesets(Tiled *tiled) {
  Call *call = tiled->call;
  const TreeNode *map = tiled->map.root;
  for (Items tilesets = items_of(call, map, "tileset", "tilesets"); next_item(call, &tilesets);) {
    GidRange range;
    if (tiled->range_count == MAX_EDITOR_ITEMS)
      return call_fail(call, "the map is past the limit of %d tilesets", MAX_EDITOR_ITEMS);
    if (!read_gid_range(tiled, tiled->map.path, tilesets.item, &range))
      return call_fail_within(call, "tileset %lld", tiled->range_count);
    tiled->ranges = arena_grow(call, tiled->ranges, &tiled->range_capacity, tiled->range_count + 1,
                               sizeof range);
    if (!tiled->ranges) return false;
    tiled->ranges[tiled->range_count++] = range;
    tiled->tilesets[range.tileset].first_gid = range.first_gid;
  }
  return !call->fault;
}

/* A gid belongs to the range with the greatest `first_gid` that is not above it. */
TileRef tile_of_gid(const Tiled *tiled, i64 gid) {
  GidRange found = {0, NO_TILESET};
  for (i64 i = 0; i < tiled->range_count && call_work(tiled->call, 1); i++) {
    GidRange range = tiled->ranges[i];
    if (range.first_gid <= gid && range.first_gid >= found.first_gid) found = range;
  }
  return (TileRef){found.tileset, gid - found.first_gid, gid};
}

bool tile_of_template(Tiled *tiled, Document template, i64 gid, TileRef *tile) {
  Call *call = tiled->call;
  const TreeNode *node = member_object(call, template.root, "tileset");
  GidRange range = {gid + 1, NO_TILESET};
  if (node && !read_gid_range(tiled, template.path, node, &range))
    return call_fail_within(call, "its tileset");
  if (gid < range.first_gid)
    return call_fail(call, "\"gid\": %lld is in no tileset of its own", gid);
  i64 first_gid_in_map = tiled->tilesets[range.tileset].first_gid;
  i64 id = gid - range.first_gid;
  *tile = (TileRef){range.tileset, id, first_gid_in_map > 0 ? first_gid_in_map + id : 0};
  return true;
}

static const TreeNode *indexed_node(const Tiled *tiled, const NumberMap *map, TileRef tile) {
  i64 offset = number_map_get(map, pair_key(tile.tileset, tile.id));
  return offset == NOT_MAPPED ? NULL : tiled->tilesets[tile.tileset].document.root + offset;
}

const TreeNode *tile_node(const Tiled *tiled, TileRef tile) {
  return indexed_node(tiled, &tiled->tile_nodes, tile);
}

const TreeNode *tile_properties(const Tiled *tiled, TileRef tile) {
  const TreeNode *old = indexed_node(tiled, &tiled->old_property_nodes, tile);
  return old ? old : member_collection(tiled->call, tile_node(tiled, tile), "properties");
}

/* Returns a tile's width or height. In a collection of images, each tile has a size of its own. */
static i64 tile_extent(Call *call, const TreeNode *tile, const char *key, const char *json_key,
                       i64 of_tileset) {
  i64 of_image = member_whole(call, find_member(call, tile, "image"), key, 0, of_tileset);
  return member_whole(call, tile, key, 0, member_whole(call, tile, json_key, 0, of_image));
}

TileImage tile_image(const Tiled *tiled, TileRef tile) {
  const TreeNode *node = tile_node(tiled, tile);
  TileImage image = {.anchor_y = 2}; /* bottom left */
  if (tile.tileset != NO_TILESET) image = tiled->tilesets[tile.tileset].image;
  image.width = tile_extent(tiled->call, node, "width", "imagewidth", image.width);
  image.height = tile_extent(tiled->call, node, "height", "imageheight", image.height);
  return image;
}
