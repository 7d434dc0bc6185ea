/*
** What a Tiled map's tilesets say of a global id. JSON from before Tiled 1.2 has properties as one
** object, and a tileset's "tiles" and "tileproperties" as objects whose keys are the ids.
*/
#include "editor/tilesets.h"
#include "base/utf8.h"
#include "text/number.h"

typedef struct TiledSet {
  i64 first_gid;
  TileFacts facts; /* that its tiles share */
} TiledSet;

Items items_of(Call *call, const TreeNode *owner, const char *element, const char *array) {
  const TreeNode *list = member_list(call, owner, array);
  return list ? (Items){list, NULL, NULL} : (Items){owner, NULL, element};
}

bool next_item(Call *call, Items *items) {
  while (next_child(call, items->parent, &items->item))
    if (!items->element || span_is(items->item->key, items->element)) return true;
  return false;
}

/* XML has a value of several lines as text, and the members of a class or a list as elements. */
static bool name_by_tiled_property(Call *call, EditorFile *file, const TreeNode *property) {
  if (is_scalar(property)) return name_by_property(call, file, property->key, property->text);
  Span type = member_text(call, property, "type");
  const TreeNode *value = find_member(call, property, "value");
  if (span_is(type, "class") || span_is(type, "list") || (value && !is_scalar(value))) return true;
  return name_by_property(call, file, member_text(call, property, "name"),
                          value ? value->text : element_text(call, property));
}

bool name_by_properties(Call *call, EditorFile *file, const TreeNode *properties) {
  i64 count = 0;
  for (const TreeNode *property = NULL; next_child(call, properties, &property);) {
    if (++count > MAX_PARTS)
      return call_fail(call, "a thing is past the limit of %d properties", MAX_PARTS);
    if (!name_by_tiled_property(call, file, property)) return false;
  }
  return !call->fault;
}

/* Only Tiled 1.9 calls it "class". */
bool name_by_class(Call *call, EditorFile *file, const TreeNode *owner) {
  Span name = member_text(call, owner, "class");
  return name_by_text(call, file, span_is_empty(name) ? member_text(call, owner, "type") : name);
}

static bool read_anchor(Call *call, const TreeNode *set, TileFacts *facts) {
  static const char *const anchors[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
  Span anchor = member_text(call, set, "objectalignment");
  if (span_is_empty(anchor) || span_is(anchor, "unspecified")) anchor = span_of("bottomleft");
  for (int i = 0; i < COUNT_OF(anchors); i++) {
    facts->across = i % 3;
    facts->down = i / 3;
    if (span_is(anchor, anchors[i])) return true;
  }
  return call_fail(call, "the object alignment %s is not known", quoted(anchor).text);
}

static bool index_tiles(Tilesets *tilesets, Items tiles, NumberMap *map) {
  Call *call = tilesets->call;
  while (next_item(call, &tiles)) {
    i64 id;
    if (read_number(call, tiles.item->key, 0, &id) != NUMBER_WHOLE)
      id = member_whole(call, tiles.item, "id", 0, REQUIRED);
    if (id >= 0 && id <= GID_MASK &&
        !number_map_set(call, map, pair_key(tilesets->set_count, id), tiles.item - tilesets->root))
      return false;
  }
  return !call->fault;
}

static bool read_tiled_set(Tilesets *tilesets, const TreeNode *node) {
  Call *call = tilesets->call;
  TiledSet set = {.first_gid = member_whole(call, node, "firstgid", 1, REQUIRED)};
  set.facts.width = member_whole(call, node, "tilewidth", 0, 0);
  set.facts.height = member_whole(call, node, "tileheight", 0, 0);
  const TreeNode *offset = find_member(call, node, "tileoffset");
  set.facts.offset_x = member_whole(call, offset, "x", -MAX_MEASURE, 0);
  set.facts.offset_y = member_whole(call, offset, "y", -MAX_MEASURE, 0);
  set.facts.is_external = find_member(call, node, "source") != NULL;
  const TreeNode *list = find_member(call, node, "tiles");
  Items tiles = {.parent = list ? list : node, .element = list ? NULL : "tile"};
  Items old_properties = {.parent = find_member(call, node, "tileproperties")};
  if (!read_anchor(call, node, &set.facts) || !index_tiles(tilesets, tiles, &tilesets->tiles) ||
      !index_tiles(tilesets, old_properties, &tilesets->old_properties))
    return false;
  tilesets->sets =
      call_grow(call, tilesets->sets, &tilesets->set_capacity, tilesets->set_count + 1, sizeof set);
  if (!tilesets->sets) return false;
  tilesets->sets[tilesets->set_count++] = set;
  return true;
}

bool read_tilesets(Tilesets *tilesets, const TreeNode *map) {
  Call *call = tilesets->call;
  tilesets->root = map;
  for (Items sets = items_of(call, map, "tileset", "tilesets"); next_item(call, &sets);) {
    if (tilesets->set_count == MAX_PARTS)
      return call_fail(call, "the map is past the limit of %d tilesets", MAX_PARTS);
    if (!read_tiled_set(tilesets, sets.item))
      return call_fail_within(call, "tileset %lld", tilesets->set_count);
  }
  return !call->fault;
}

/* The one that begins last, but not after the id; or NULL. */
static const TiledSet *set_of_gid(const Tilesets *tilesets, i64 gid) {
  const TiledSet *found = NULL;
  for (i64 i = 0; i < tilesets->set_count && call_work(tilesets->call, 1); i++) {
    const TiledSet *set = &tilesets->sets[i];
    if (set->first_gid <= gid && (!found || set->first_gid >= found->first_gid)) found = set;
  }
  return found;
}

static const TreeNode *tile_node(const Tilesets *tilesets, const NumberMap *map,
                                 const TiledSet *set, i64 gid) {
  i64 offset =
      set ? number_map_get(map, pair_key(set - tilesets->sets, gid - set->first_gid)) : NOT_MAPPED;
  return offset == NOT_MAPPED ? NULL : tilesets->root + offset;
}

/* In a collection of images, each tile has a size of its own. */
static i64 tile_extent(Call *call, const TreeNode *tile, const char *key, const char *json_key,
                       i64 of_set) {
  i64 of_image = member_whole(call, find_member(call, tile, "image"), key, 0, of_set);
  return member_whole(call, tile, key, 0, member_whole(call, tile, json_key, 0, of_image));
}

static bool find_tile_facts(const Tilesets *tilesets, i64 gid, TileFacts *facts) {
  Call *call = tilesets->call;
  EditorFile *file = tilesets->file;
  const TiledSet *set = set_of_gid(tilesets, gid);
  const TreeNode *tile = tile_node(tilesets, &tilesets->tiles, set, gid);
  const TreeNode *old_properties = tile_node(tilesets, &tilesets->old_properties, set, gid);
  *facts = set ? set->facts : (TileFacts){.down = 2};
  facts->width = tile_extent(call, tile, "width", "imagewidth", facts->width);
  facts->height = tile_extent(call, tile, "height", "imageheight", facts->height);
  facts->names.first = file->count.names;
  if (!name_by_properties(
          call, file, old_properties ? old_properties : find_member(call, tile, "properties")) ||
      !name_by_class(call, file, tile) || !name_by_number(call, file, gid))
    return false;
  facts->names.count = file->count.names - facts->names.first;
  return true;
}

bool tile_facts(Tilesets *tilesets, i64 gid, TileFacts *facts) {
  Call *call = tilesets->call;
  i64 known = number_map_get(&tilesets->known, gid);
  if (known == NOT_MAPPED) {
    known = tilesets->fact_count++;
    tilesets->facts =
        call_grow(call, tilesets->facts, &tilesets->fact_capacity, known + 1, sizeof *facts);
    if (!tilesets->facts || !find_tile_facts(tilesets, gid, &tilesets->facts[known]) ||
        !number_map_set(call, &tilesets->known, gid, known))
      return false;
  }
  *facts = tilesets->facts[known];
  return true;
}
