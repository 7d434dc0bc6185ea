/*
** Reads the levels of an LDtk project (.ldtk) or level file (.ldtkl), as LDtk's JSON schema defines
** them:
**
**     {"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "wall"}]}]},
**      "levels": [{"identifier": "Yard", "layerInstances": [
**        {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1,
**         "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 2]}]}]}
**
** The names of IntGrid values and the tags of tiles are in the project's "defs", which are indexed
** first. Then each level is read into one EditorLevel. Auto-layer tiles are only
** decoration, and are left out.
**
** Before LDtk 0.8, an IntGrid lists its cells one by one, with values that count from 0, and an
** entity takes its size from its definition.
*/
#include "read/editor/ldtk.h"
#include "base/host.h"
#include "codec/number.h"
#include "read/editor/geometry.h"

/* The enum tags of a tile form a linked list. `last` is valid only in the first link. */
typedef struct TileTag {
  Span name;
  i64 next, last;
} TileTag;

/* Stands for a missing uid on one side of a lookup, where the other side has -1, so that two
** missing uids do not match. */
enum { NO_UID_TO_MATCH = -2 };

/* Definitions. */

static const TreeNode *ldtk_definition(const Ldtk *ldtk, const NumberMap *map, i64 key) {
  i64 offset = number_map_get(map, key);
  return offset == NOT_MAPPED ? NULL : ldtk->root + offset;
}

static bool tag_tile(Ldtk *ldtk, i64 key, Span name) {
  i64 first = number_map_get(&ldtk->first_tags, key);
  i64 tag = ldtk->tag_count++;
  ldtk->tags = arena_grow(ldtk->call, ldtk->tags, &ldtk->tag_capacity, tag + 1, sizeof(TileTag));
  if (!ldtk->tags) return false;
  ldtk->tags[tag] = (TileTag){name, NOT_MAPPED, tag};
  if (first == NOT_MAPPED) return number_map_set(ldtk->call, &ldtk->first_tags, key, tag);
  ldtk->tags[ldtk->tags[first].last].next = tag;
  ldtk->tags[first].last = tag;
  return true;
}

static bool index_enum_tags(Ldtk *ldtk, const TreeNode *tileset) {
  Call *call = ldtk->call;
  i64 uid = member_whole(call, tileset, "uid", 0, NO_UID_TO_MATCH);
  const TreeNode *tags = member_list(call, tileset, "enumTags");
  for (const TreeNode *tag = NULL; next_child(call, tags, &tag);) {
    Span name = member_text(call, tag, "enumValueId");
    Scalars ids = scalars_of(call, find_member(call, tag, "tileIds"));
    for (Item id; next_scalar(call, &ids, &id);) {
      i64 tile;
      if (item_number(call, &id, &tile) || tile < 0 || tile > MAX_TREE_NUMBER)
        return call_fail(call, "\"tileIds\": %s is not the number of a tile", quoted(id.text).text);
      if (!tag_tile(ldtk, pair_key(uid, tile), name)) return false;
    }
  }
  return !call->fault;
}

/* Old files have no "value": it is the position in the list, from 1. */
static bool index_int_grid_values(Ldtk *ldtk, const TreeNode *layer) {
  Call *call = ldtk->call;
  i64 uid = member_whole(call, layer, "uid", 0, -1);
  const TreeNode *values = member_list(call, layer, "intGridValues");
  i64 position = 1;
  for (const TreeNode *value = NULL; next_child(call, values, &value); position++) {
    const TreeNode *identifier = find_member(call, value, "identifier");
    i64 key = pair_key(uid, member_whole(call, value, "value", 0, position));
    if (is_scalar(identifier) &&
        !number_map_set(call, &ldtk->value_identifiers, key, identifier - ldtk->root))
      return false;
  }
  return !call->fault;
}

/* Each old entity searches the keys of its definition, so their number is limited. */
static bool index_entity_definition(Ldtk *ldtk, const TreeNode *entity) {
  Call *call = ldtk->call;
  i64 keys = 0;
  for (const TreeNode *key = NULL; next_child(call, entity, &key);)
    if (++keys > MAX_EDITOR_ITEMS)
      return call_fail(call, "an entity is past the limit of %d keys", MAX_EDITOR_ITEMS);
  return number_map_set(call, &ldtk->entity_definitions, member_whole(call, entity, "uid", 0, -1),
                        entity - ldtk->root);
}

/* An IntGrid cell is named by its value's identifier, and by the value itself. */
static bool add_int_grid_type(void *reader, i64 value, i64 *index) {
  Ldtk *ldtk = reader;
  Call *call = ldtk->call;
  const TreeNode *identifier =
      ldtk_definition(ldtk, &ldtk->value_identifiers, pair_key(ldtk->layer_uid, value));
  ThingType type = {.names.first = ldtk->file->count.names};
  if (ldtk->layer_uid >= 0) type.missing = ldtk->missing; /* or no project could name it */
  return (!identifier || add_text_name(call, ldtk->file, NAME_PLAIN, identifier->text)) &&
         add_number_name(call, ldtk->file, value) && add_thing_type(call, ldtk->file, type, index);
}

/* A tile has no names of its own, only its enum tags. */
static bool add_placed_tile_type(void *reader, i64 tile, i64 *index) {
  Ldtk *ldtk = reader;
  ThingType type = {.names.first = ldtk->file->count.names};
  if (ldtk->tileset_uid >= 0) type.missing = ldtk->missing;
  for (i64 tag = number_map_get(&ldtk->first_tags, pair_key(ldtk->tileset_uid, tile));
       tag != NOT_MAPPED; tag = ldtk->tags[tag].next)
    if (!add_text_name(ldtk->call, ldtk->file, NAME_FURTHER, ldtk->tags[tag].name)) return false;
  return add_thing_type(ldtk->call, ldtk->file, type, index);
}

bool index_ldtk_definitions(Call *call, Document project, EditorFile *file, Ldtk *ldtk) {
  const TreeNode *definitions = find_member(call, project.root, "defs");
  *ldtk = (Ldtk){.call = call,
                 .file = file,
                 .root = project.root,
                 .value_types = {.add_type = add_int_grid_type, .reader = ldtk, .mask = UINT32_MAX},
                 .tile_types = {.add_type = add_placed_tile_type, .reader = ldtk}};
  if (project.index == NOT_IN_BUNDLE)
    ldtk->missing = (MissingFile){HIDES_NAMES, LDTK_PROJECT, span_of("")};
  const TreeNode *tilesets = member_list(call, definitions, "tilesets");
  const TreeNode *layers = member_list(call, definitions, "layers");
  const TreeNode *entities = member_list(call, definitions, "entities");
  for (const TreeNode *layer = NULL; next_child(call, layers, &layer);)
    index_int_grid_values(ldtk, layer);
  for (const TreeNode *entity = NULL; next_child(call, entities, &entity);)
    index_entity_definition(ldtk, entity);
  for (const TreeNode *tileset = NULL; next_child(call, tilesets, &tileset);)
    index_enum_tags(ldtk, tileset);
  return !call->fault || call_fail_within(call, "defs");
}

/* IntGrid and Tiles layers. */

/* Reads the "intGrid" of a file from before LDtk 0.8. */
static bool read_old_int_grid(Ldtk *ldtk, const TreeNode *cells, LayerGrid grid) {
  Call *call = ldtk->call;
  for (const TreeNode *cell = NULL; next_child(call, cells, &cell);) {
    i64 index = member_whole(call, cell, "coordId", 0, REQUIRED);
    i64 value = member_whole(call, cell, "v", -1, REQUIRED) + 1;
    Placement placement = {.cells = {index / grid.cols, index % grid.cols, 1, 1}};
    if (!rect_is_inside(placement.cells, grid)) placement.problem = "is outside the map: erase it";
    if (value > 0 && !(cached_type(call, ldtk->file, &ldtk->value_types, value, &placement.type) &&
                       add_placement(call, ldtk->file, placement)))
      return false;
  }
  return !call->fault;
}

static bool read_int_grid(Ldtk *ldtk, const TreeNode *layer, LayerGrid grid) {
  Call *call = ldtk->call;
  const TreeNode *data = find_member(call, layer, "intGridCsv");
  const TreeNode *cells = data ? NULL : member_list(call, layer, "intGrid");
  ldtk->layer_uid = member_whole(call, layer, "layerDefUid", 0, -1);
  if (cells) return read_old_int_grid(ldtk, cells, grid);
  return read_tile_block(call, ldtk->file, &ldtk->value_types, data, TILES_AS_LIST,
                         (CellRect){0, 0, grid.rows, grid.cols});
}

/* Returns a list that a layer always has, even if it is empty. */
static const TreeNode *required_list(Call *call, const TreeNode *layer, const char *key) {
  const TreeNode *list = member_list(call, layer, key);
  if (!list) call_describe(call, "\"%s\" is missing", key);
  return list;
}

static bool read_placed_tiles(Ldtk *ldtk, const TreeNode *layer, LayerGrid grid) {
  Call *call = ldtk->call;
  const TreeNode *tiles = required_list(call, layer, "gridTiles");
  i64 size = grid.cell_width * MILLION;
  i64 at[2];
  bool has_tileset = is_scalar(find_member(call, layer, "__tilesetDefUid"));
  ldtk->tileset_uid = has_tileset ? member_whole(call, layer, "__tilesetDefUid", 0, REQUIRED) : -1;
  for (const TreeNode *tile = NULL;
       next_child(call, tiles, &tile) && member_pair(call, tile, "px", at);) {
    Placement placement = {.pixels = {at[0], at[1], size, size}};
    place_object(&placement, grid, NULL);
    placement.may_be_piled = !placement.problem;
    if (!cached_type(call, ldtk->file, &ldtk->tile_types, member_whole(call, tile, "t", 0, -1),
                     &placement.type) ||
        !add_placement(call, ldtk->file, placement))
      return false;
  }
  return !call->fault;
}

/* Entities. */

/* Notes a value that is an object: a reference to an entity, a point, or something else. */
static bool add_field_object(Ldtk *ldtk, PropertyPath path, const TreeNode *value) {
  Call *call = ldtk->call;
  const Span iid = member_text(call, value, "entityIid");
  const Span world = member_text(call, value, "worldIid");
  const bool is_distant = !span_equals(member_text(call, value, "levelIid"), ldtk->level_iid) &&
                          (span_is_empty(ldtk->world_iid) || span_equals(world, ldtk->world_iid));
  if (!span_is_empty(iid))
    return add_property_name(call, ldtk->file, is_distant ? NAME_DISTANT_ENTITY : NAME_ENTITY, path,
                             iid, VALUE_TEXT);
  char point[48] = "";
  if (find_member(call, value, "cx") && find_member(call, value, "cy")) {
    const i64 col = member_whole(call, value, "cx", -MAX_TREE_NUMBER, REQUIRED);
    format_text(point, sizeof point, "%lld,%lld", col,
                member_whole(call, value, "cy", -MAX_TREE_NUMBER, REQUIRED));
  }
  return add_property_name(call, ldtk->file, *point ? NAME_POINT : NAME_OTHER_VALUE, path,
                           span_of(point), VALUE_TEXT);
}

/* Appends a name key=value for a scalar field, and a further name for each item of an array. */
static bool add_entity_field(Ldtk *ldtk, Span key, const TreeNode *value) {
  Call *call = ldtk->call;
  const PropertyPath path = {&key, 1};
  if (is_scalar(value))
    return add_property_name(call, ldtk->file, NAME_PROPERTY, path, value->text,
                             value->kind == NODE_WORD ? VALUE_MAY_BE_NUMBER : VALUE_TEXT);
  if (value && value->kind == NODE_OBJECT) return add_field_object(ldtk, path, value);
  Scalars elements = scalars_of(call, value);
  for (Item element; next_scalar(call, &elements, &element);)
    add_property_name(call, ldtk->file, NAME_FURTHER, path, element.text,
                      element.kind == ITEM_WORD ? VALUE_MAY_BE_NUMBER : VALUE_TEXT);
  for (const TreeNode *item = NULL; next_child(call, value, &item);)
    if (item->kind == NODE_OBJECT) add_field_object(ldtk, path, item);
  return add_property_name(call, ldtk->file, NAME_OVERRIDE, path, span_of(""), VALUE_TEXT);
}

static bool add_field_names(Ldtk *ldtk, const TreeNode *fields) {
  Call *call = ldtk->call;
  i64 count = 0;
  for (const TreeNode *field = NULL; next_child(call, fields, &field);) {
    if (++count > MAX_EDITOR_ITEMS)
      return call_fail(call, "it is past the limit of %d fields", MAX_EDITOR_ITEMS);
    const Span key = member_text(call, field, "__identifier");
    add_entity_field(ldtk, key, find_member(call, field, "__value"));
  }
  return !call->fault;
}

/* Before LDtk 1.0, an entity's tags are only in its definition. */
static bool add_entity_type(Ldtk *ldtk, const TreeNode *entity, const TreeNode *definition,
                            i64 *index) {
  Call *call = ldtk->call;
  EditorFile *file = ldtk->file;
  ThingType type = {.names.first = file->count.names, .iid = member_text(call, entity, "iid")};
  const TreeNode *own_tags = find_member(call, entity, "__tags");
  Scalars tags = scalars_of(call, own_tags ? own_tags : find_member(call, definition, "tags"));
  for (Item tag; next_scalar(call, &tags, &tag);) add_text_name(call, file, NAME_FURTHER, tag.text);
  return add_field_names(ldtk, member_list(call, entity, "fieldInstances")) &&
         add_text_name(call, file, NAME_PLAIN, member_text(call, entity, "__identifier")) &&
         add_thing_type(call, file, type, index);
}

static bool read_pivot(Call *call, const TreeNode *entity, const TreeNode *definition,
                       i64 pivot[2]) {
  if (!definition || find_member(call, entity, "__pivot")) {
    if (!member_pair(call, entity, "__pivot", pivot)) return false;
  } else {
    pivot[0] = member_millionths(call, definition, "pivotX", REQUIRED);
    pivot[1] = member_millionths(call, definition, "pivotY", REQUIRED);
  }
  return greatest(magnitude(pivot[0]), magnitude(pivot[1])) <= 100 * MILLION ||
         call_fail(call, "its pivot is more than 100 times its size away");
}

/* "px" is the position of the pivot, which is given as a fraction of the size. An old level file
** has no size, and leaves `rect` as it is. */
static bool entity_rectangle(Call *call, const TreeNode *entity, const TreeNode *definition,
                             PixelRect *rect) {
  const TreeNode *sized = find_member(call, entity, "width") ? entity : definition;
  i64 at[2];
  i64 pivot[2];
  if (!sized && find_member(call, entity, "__grid")) return true;
  i64 width = member_whole(call, sized, "width", 0, REQUIRED);
  i64 height = member_whole(call, sized, "height", 0, REQUIRED);
  if (!member_pair(call, entity, "px", at) || !read_pivot(call, entity, definition, pivot))
    return false;
  *rect = (PixelRect){at[0] - width * pivot[0], at[1] - height * pivot[1], width * MILLION,
                      height * MILLION};
  return true;
}

static bool read_entity(Ldtk *ldtk, const TreeNode *entity) {
  Call *call = ldtk->call;
  const TreeNode *definition = ldtk_definition(
      ldtk, &ldtk->entity_definitions, member_whole(call, entity, "defUid", 0, NO_UID_TO_MATCH));
  bool has_cell = find_member(call, entity, "__grid") != NULL;
  Placement placement = {.problem = NULL};
  i64 cell[2] = {0, 0};
  if (!add_entity_type(ldtk, entity, definition, &placement.type) ||
      (has_cell && !member_pair(call, entity, "__grid", cell)))
    return false;
  const LayerGrid grid = last_layer(ldtk->file)->grid;
  const Coords stated = {cell[1] / MILLION, cell[0] / MILLION};
  placement.pixels = centre_of_layer_cell(stated, grid);
  if (!entity_rectangle(call, entity, definition, &placement.pixels)) return false;
  place_object(&placement, grid, has_cell ? &stated : NULL);
  return add_placement(call, ldtk->file, placement);
}

static bool read_entities(Ldtk *ldtk, const TreeNode *layer) {
  Call *call = ldtk->call;
  const TreeNode *entities = required_list(call, layer, "entityInstances");
  i64 count = 0;
  for (const TreeNode *entity = NULL; next_child(call, entities, &entity); count++)
    if (!read_entity(ldtk, entity))
      return call_fail_within(call, "its entity number %lld", count + 1);
  return !call->fault;
}

/* Levels. */

/* The total adds the offset of the layer's definition. Early files have only the layer's own. */
static i64 total_offset(Call *call, const TreeNode *layer, const char *total, const char *own) {
  return member_millionths(call, layer, total, member_millionths(call, layer, own, 0));
}

static void read_layer_offset(Call *call, const TreeNode *layer, EditorLayer *target) {
  target->offset.x = total_offset(call, layer, "__pxTotalOffsetX", "pxOffsetX");
  target->offset.y = total_offset(call, layer, "__pxTotalOffsetY", "pxOffsetY");
}

static bool read_ldtk_layer(Ldtk *ldtk, const TreeNode *layer, Span name) {
  Call *call = ldtk->call;
  Span type = member_text(call, layer, "__type");
  bool needs_pixels = span_is(type, "Entities") || span_is(type, "Tiles");
  LayerGrid grid = {.cols = member_whole(call, layer, "__cWid", 1, REQUIRED)};
  grid.rows = member_whole(call, layer, "__cHei", 1, REQUIRED);
  grid.cell_width = grid.cell_height =
      member_whole(call, layer, "__gridSize", 1, needs_pixels ? REQUIRED : 0);
  if (call->fault || !grid_check_shape(call, grid.rows, grid.cols) ||
      !add_editor_layer(call, ldtk->file, name, grid))
    return false;
  if (is_in_word_list(type, "IntGrid Tiles Entities")) {
    last_layer(ldtk->file)->content = span_is(type, "Entities") ? HOLDS_ENTITIES : HOLDS_TILES;
    read_layer_offset(call, layer, last_layer(ldtk->file));
  }
  if (span_is(type, "IntGrid")) return read_int_grid(ldtk, layer, grid);
  if (span_is(type, "Entities")) return read_entities(ldtk, layer);
  if (span_is(type, "Tiles")) return read_placed_tiles(ldtk, layer, grid);
  return span_is(type, "AutoLayer") ||
         call_fail(call,
                   "its type, %s, is not one of LDtk's: IntGrid, Entities, Tiles or AutoLayer",
                   quoted(type).text);
}

/* LDtk lists layers from the top down, so they are read in reverse. */
static bool read_ldtk_layers(Ldtk *ldtk, const TreeNode *list) {
  Call *call = ldtk->call;
  int32_t offsets[MAX_EDITOR_ITEMS];
  int count = 0;
  for (const TreeNode *layer = NULL; next_child(call, list, &layer);
       offsets[count++] = (int32_t)(layer - list))
    if (count == MAX_EDITOR_ITEMS)
      return call_fail(call, "it is past the limit of %d layers", MAX_EDITOR_ITEMS);
  while (count > 0) {
    const TreeNode *layer = list + offsets[--count];
    Span name = member_text(call, layer, "__identifier");
    if (!read_ldtk_layer(ldtk, layer, name))
      return call_fail_within(call, "layer %s", quoted(name).text);
  }
  return !call->fault;
}

bool read_ldtk_level(Ldtk *ldtk, const TreeNode *level) {
  const TreeNode *list = member_list(ldtk->call, level, "layerInstances");
  return list ? read_ldtk_layers(ldtk, list)
              : call_fail(ldtk->call, "\"layerInstances\" is missing");
}
