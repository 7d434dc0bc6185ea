/*
** The tilesets of a Tiled map. JSON from before Tiled 1.2 has a tileset's "tiles" and
** "tileproperties" as objects whose keys are the ids.
*/
#include "read/editor/tilesets.h"
#include "codec/number.h"

typedef struct GidRange {
  i64 first_gid, set;
} GidRange;

static bool read_anchor(Call *call, const TreeNode *set, TileImage *image) {
  static const char *const anchors[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
  Span anchor = member_text(call, set, "objectalignment");
  if (span_is_empty(anchor) || span_is(anchor, "unspecified")) anchor = span_of("bottomleft");
  for (int i = 0; i < COUNT_OF(anchors); i++) {
    image->across = i % 3;
    image->down = i / 3;
    if (span_is(anchor, anchors[i])) return true;
  }
  return call_fail(call, "the object alignment %s is not known", quoted(anchor).text);
}

static bool index_tiles(Tilesets *tilesets, const TreeNode *set, Items tiles, NumberMap *map) {
  Call *call = tilesets->call;
  for (i64 count = 1; next_item(call, &tiles); count++) {
    i64 id;
    if (read_number(call, tiles.item->key, 0, &id) != NUMBER_WHOLE)
      id = member_whole(call, tiles.item, "id", 0, REQUIRED);
    if (tiles.item->kind != NODE_OBJECT) call_describe(call, "it is not an object");
    if (call->fault) return call_fail_within(call, "its tile number %lld", count);
    if (id >= 0 && id <= GID_MASK &&
        !number_map_set(call, map, pair_key(tilesets->set_count, id), tiles.item - set))
      return false;
  }
  return !call->fault;
}

static bool add_tiled_set(Tilesets *tilesets, TiledSet set) {
  Call *call = tilesets->call;
  const TreeNode *node = set.document.root;
  const TreeNode *offset = member_object(call, node, "tileoffset");
  set.image.width = member_whole(call, node, "tilewidth", 0, 0);
  set.image.height = member_whole(call, node, "tileheight", 0, 0);
  set.image.offset_x = member_whole(call, offset, "x", -MAX_MEASURE, 0);
  set.image.offset_y = member_whole(call, offset, "y", -MAX_MEASURE, 0);
  const TreeNode *list = member_collection(call, node, "tiles");
  Items tiles = {.parent = list ? list : node, .element = list ? NULL : "tile"};
  Items old_properties = {.parent = member_collection(call, node, "tileproperties")};
  if (!read_anchor(call, node, &set.image) ||
      !index_tiles(tilesets, node, tiles, &tilesets->tiles) ||
      !index_tiles(tilesets, node, old_properties, &tilesets->old_properties))
    return !set.is_embedded && add_file_to_error(call, set.document.path);
  tilesets->sets = arena_grow(call, tilesets->sets, &tilesets->set_capacity,
                              tilesets->set_count + 1, sizeof set);
  if (!tilesets->sets) return false;
  tilesets->sets[tilesets->set_count++] = set;
  return true;
}

/* Reads a "tileset" of the file `from`. All references to one file give one set. */
static bool read_gid_range(Tilesets *tilesets, Span from, const TreeNode *node, GidRange *range) {
  Call *call = tilesets->call;
  TiledSet set = {.document = {from, 0, node}, .is_embedded = !find_member(call, node, "source")};
  *range = (GidRange){member_whole(call, node, "firstgid", 1, REQUIRED), tilesets->set_count};
  if (set.is_embedded) return add_tiled_set(tilesets, set);
  if (!open_reference(tilesets->bundle, from, member_text(call, node, "source"), TILED_TILESET,
                      &set.document))
    return false;
  i64 known = number_map_get(&tilesets->by_file, set.document.number);
  if (known != NOT_MAPPED) range->set = known;
  return known != NOT_MAPPED ||
         (add_tiled_set(tilesets, set) &&
          (set.document.number == NOT_AT_HAND ||
           number_map_set(call, &tilesets->by_file, set.document.number, range->set)));
}

bool read_tilesets(Tilesets *tilesets, const TreeNode *map) {
  Call *call = tilesets->call;
  for (Items sets = items_of(call, map, "tileset", "tilesets"); next_item(call, &sets);) {
    GidRange range;
    if (tilesets->range_count == MAX_PARTS)
      return call_fail(call, "the map is past the limit of %d tilesets", MAX_PARTS);
    if (!read_gid_range(tilesets, tilesets->bundle->own.path, sets.item, &range))
      return call_fail_within(call, "tileset %lld", tilesets->range_count);
    tilesets->ranges = arena_grow(call, tilesets->ranges, &tilesets->range_capacity,
                                  tilesets->range_count + 1, sizeof range);
    if (!tilesets->ranges) return false;
    tilesets->ranges[tilesets->range_count++] = range;
    tilesets->sets[range.set].first_gid = range.first_gid;
  }
  return !call->fault;
}

/* It is in the range that begins last, but not after it. */
TileRef tile_of_gid(const Tilesets *tilesets, i64 gid) {
  GidRange found = {0, NO_SET};
  for (i64 i = 0; i < tilesets->range_count && call_work(tilesets->call, 1); i++) {
    GidRange range = tilesets->ranges[i];
    if (range.first_gid <= gid && range.first_gid >= found.first_gid) found = range;
  }
  return (TileRef){found.set, gid - found.first_gid, gid};
}

bool tile_of_template(Tilesets *tilesets, Document template, i64 gid, TileRef *tile) {
  Call *call = tilesets->call;
  const TreeNode *node = member_object(call, template.root, "tileset");
  GidRange range = {gid + 1, NO_SET};
  if (node && !read_gid_range(tilesets, template.path, node, &range))
    return call_fail_within(call, "its tileset");
  if (gid < range.first_gid)
    return call_fail(call, "\"gid\": %lld is in no tileset of its own", gid);
  i64 in_map = tilesets->sets[range.set].first_gid;
  i64 id = gid - range.first_gid;
  *tile = (TileRef){range.set, id, in_map > 0 ? in_map + id : 0};
  return true;
}

static const TreeNode *indexed_node(const Tilesets *tilesets, const NumberMap *map, TileRef tile) {
  i64 offset = number_map_get(map, pair_key(tile.set, tile.id));
  return offset == NOT_MAPPED ? NULL : tilesets->sets[tile.set].document.root + offset;
}

const TreeNode *tile_node(const Tilesets *tilesets, TileRef tile) {
  return indexed_node(tilesets, &tilesets->tiles, tile);
}

const TreeNode *tile_properties(const Tilesets *tilesets, TileRef tile) {
  const TreeNode *old = indexed_node(tilesets, &tilesets->old_properties, tile);
  return old ? old : member_collection(tilesets->call, tile_node(tilesets, tile), "properties");
}

/* In a collection of images, each tile has a size of its own. */
static i64 tile_extent(Call *call, const TreeNode *tile, const char *key, const char *json_key,
                       i64 of_set) {
  i64 of_image = member_whole(call, find_member(call, tile, "image"), key, 0, of_set);
  return member_whole(call, tile, key, 0, member_whole(call, tile, json_key, 0, of_image));
}

TileImage tile_image(const Tilesets *tilesets, TileRef tile) {
  const TreeNode *node = tile_node(tilesets, tile);
  TileImage image = {.down = 2};
  if (tile.set != NO_SET) image = tilesets->sets[tile.set].image;
  image.width = tile_extent(tilesets->call, node, "width", "imagewidth", image.width);
  image.height = tile_extent(tilesets->call, node, "height", "imageheight", image.height);
  return image;
}
