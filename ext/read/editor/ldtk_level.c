/*
** The layers of an LDtk level, as its JSON schema defines them. Before LDtk 0.8, an IntGrid lists
** its cells one by one, with values that count from 0, and an entity has its definition's size.
*/
#include "read/editor/ldtk_level.h"
#include "codec/number.h"
#include "read/editor/places.h"

/* The enum tags of a tile are a list, whose first link knows the last. */
typedef struct TileTag {
  Span name;
  i64 next, last;
} TileTag;

static const TreeNode *ldtk_definition(const Ldtk *ldtk, const NumberMap *map, i64 key) {
  i64 offset = number_map_get(map, key);
  return offset == NOT_MAPPED ? NULL : ldtk->root + offset;
}

static bool sort_of_value(void *reader, i64 value, i64 *number) {
  Ldtk *ldtk = reader;
  Call *call = ldtk->call;
  const TreeNode *identifier =
      ldtk_definition(ldtk, &ldtk->values, pair_key(ldtk->layer_uid, value));
  Sort sort = {.names.first = ldtk->file->count.names, .unseen = ldtk->unseen};
  return (!identifier || name_by_text(call, ldtk->file, NAME_PLAIN, identifier->text)) &&
         name_by_number(call, ldtk->file, value) && add_sort(call, ldtk->file, sort, number);
}

static bool sort_of_placed_tile(void *reader, i64 tile, i64 *number) {
  Ldtk *ldtk = reader;
  Sort sort = {.names.first = ldtk->file->count.names};
  if (ldtk->tileset_uid >= 0) sort.unseen = ldtk->unseen;
  for (i64 tag = number_map_get(&ldtk->tagged, pair_key(ldtk->tileset_uid, tile));
       tag != NOT_MAPPED; tag = ldtk->tags[tag].next)
    if (!name_by_text(ldtk->call, ldtk->file, NAME_FURTHER, ldtk->tags[tag].name)) return false;
  return add_sort(ldtk->call, ldtk->file, sort, number);
}

static bool tag_tile(Ldtk *ldtk, i64 key, Span name) {
  i64 first = number_map_get(&ldtk->tagged, key);
  i64 tag = ldtk->tag_count++;
  ldtk->tags = arena_grow(ldtk->call, ldtk->tags, &ldtk->tag_capacity, tag + 1, sizeof(TileTag));
  if (!ldtk->tags) return false;
  ldtk->tags[tag] = (TileTag){name, NOT_MAPPED, tag};
  if (first == NOT_MAPPED) return number_map_set(ldtk->call, &ldtk->tagged, key, tag);
  ldtk->tags[ldtk->tags[first].last].next = tag;
  ldtk->tags[first].last = tag;
  return true;
}

static bool note_tags(Ldtk *ldtk, const TreeNode *tileset) {
  Call *call = ldtk->call;
  i64 uid = member_whole(call, tileset, "uid", 0, -2);
  const TreeNode *tags = member_list(call, tileset, "enumTags");
  for (const TreeNode *tag = NULL; next_child(call, tags, &tag);) {
    Span name = member_text(call, tag, "enumValueId");
    Scalars ids = scalars_of(call, find_member(call, tag, "tileIds"));
    for (Item id; next_scalar(call, &ids, &id);) {
      i64 tile;
      if (item_number(call, &id, &tile) || tile < 0 || tile > MAX_MEASURE)
        return call_fail(call, "\"tileIds\": %s is not the number of a tile", quoted(id.text).text);
      if (!tag_tile(ldtk, pair_key(uid, tile), name)) return false;
    }
  }
  return !call->fault;
}

static bool note_values(Ldtk *ldtk, const TreeNode *layer) {
  Call *call = ldtk->call;
  i64 uid = member_whole(call, layer, "uid", 0, -1);
  const TreeNode *values = member_list(call, layer, "intGridValues");
  i64 position = 1;
  for (const TreeNode *value = NULL; next_child(call, values, &value); position++) {
    const TreeNode *identifier = find_member(call, value, "identifier");
    i64 key = pair_key(uid, member_whole(call, value, "value", 0, position));
    if (is_scalar(identifier) && !number_map_set(call, &ldtk->values, key, identifier - ldtk->root))
      return false;
  }
  return !call->fault;
}

/* Old entities look into their definition one by one, which must not take long. */
static bool note_entity(Ldtk *ldtk, const TreeNode *entity) {
  Call *call = ldtk->call;
  i64 keys = 0;
  for (const TreeNode *key = NULL; next_child(call, entity, &key);)
    if (++keys > MAX_PARTS)
      return call_fail(call, "an entity is past the limit of %d keys", MAX_PARTS);
  return number_map_set(call, &ldtk->entities, member_whole(call, entity, "uid", 0, -1),
                        entity - ldtk->root);
}

bool begin_ldtk(Call *call, Document project, EditorFile *file, Ldtk *ldtk) {
  const TreeNode *definitions = find_member(call, project.root, "defs");
  *ldtk = (Ldtk){.call = call,
                 .file = file,
                 .root = project.root,
                 .value_sorter = {.sort_of = sort_of_value, .reader = ldtk, .mask = UINT32_MAX},
                 .tile_sorter = {.sort_of = sort_of_placed_tile, .reader = ldtk}};
  if (project.number == NOT_AT_HAND)
    ldtk->unseen = (Unseen){UNSEEN_NAMES, LDTK_PROJECT, span_of("")};
  const TreeNode *tilesets = member_list(call, definitions, "tilesets");
  const TreeNode *layers = member_list(call, definitions, "layers");
  const TreeNode *entities = member_list(call, definitions, "entities");
  for (const TreeNode *layer = NULL; next_child(call, layers, &layer);) note_values(ldtk, layer);
  for (const TreeNode *entity = NULL; next_child(call, entities, &entity);)
    note_entity(ldtk, entity);
  for (const TreeNode *tileset = NULL; next_child(call, tilesets, &tileset);)
    note_tags(ldtk, tileset);
  return !call->fault || call_fail_within(call, "defs");
}

static bool read_listed_cells(Ldtk *ldtk, const TreeNode *cells, Lattice lattice) {
  Call *call = ldtk->call;
  for (const TreeNode *cell = NULL; next_child(call, cells, &cell);) {
    i64 index = member_whole(call, cell, "coordId", 0, REQUIRED);
    i64 value = member_whole(call, cell, "v", -1, REQUIRED) + 1;
    Patch patch = {.box = {index / lattice.cols, index % lattice.cols, 1, 1}};
    if (!box_is_inside(patch.box, lattice)) patch.flaw = "is outside the map: erase it";
    if (value > 0 && !(sort_number(call, ldtk->file, &ldtk->value_sorter, value, &patch.sort) &&
                       add_patch(call, ldtk->file, patch)))
      return false;
  }
  return !call->fault;
}

static bool read_int_grid(Ldtk *ldtk, const TreeNode *layer, Lattice lattice) {
  Call *call = ldtk->call;
  const TreeNode *data = find_member(call, layer, "intGridCsv");
  const TreeNode *cells = data ? NULL : member_list(call, layer, "intGrid");
  Patch patch = {.box = {0, 0, lattice.rows, lattice.cols}};
  ldtk->layer_uid = member_whole(call, layer, "layerDefUid", 0, -1);
  if (cells) return read_listed_cells(ldtk, cells, lattice);
  return read_block(call, ldtk->file, data, PACKING_LISTED, &patch) &&
         add_block(call, ldtk->file, &ldtk->value_sorter, patch);
}

/* The list of a layer's things, which it has even if it is empty. */
static const TreeNode *things_of(Call *call, const TreeNode *layer, const char *key) {
  const TreeNode *list = member_list(call, layer, key);
  if (!list) call_describe(call, "\"%s\" is missing", key);
  return list;
}

static bool read_placed_tiles(Ldtk *ldtk, const TreeNode *layer, Lattice lattice) {
  Call *call = ldtk->call;
  const TreeNode *tiles = things_of(call, layer, "gridTiles");
  i64 size = lattice.cell_width * MILLION;
  i64 at[2];
  bool has_tileset = is_scalar(find_member(call, layer, "__tilesetDefUid"));
  ldtk->tileset_uid = has_tileset ? member_whole(call, layer, "__tilesetDefUid", 0, REQUIRED) : -1;
  for (const TreeNode *tile = NULL;
       next_child(call, tiles, &tile) && member_pair(call, tile, "px", at);) {
    Patch patch = {.rectangle = {at[0], at[1], size, size}};
    place_object(&patch, lattice, (Offset){0, 0}, NULL);
    patch.may_be_piled = !patch.flaw;
    if (!sort_number(call, ldtk->file, &ldtk->tile_sorter, member_whole(call, tile, "t", 0, -1),
                     &patch.sort) ||
        !add_patch(call, ldtk->file, patch))
      return false;
  }
  return !call->fault;
}

static bool name_by_fields(Call *call, EditorFile *file, const TreeNode *fields) {
  i64 count = 0;
  for (const TreeNode *field = NULL; next_child(call, fields, &field);) {
    const TreeNode *value = find_member(call, field, "__value");
    Span key = member_text(call, field, "__identifier");
    KeyChain chain = {&key, 1};
    if (++count > MAX_PARTS) return call_fail(call, "it is past the limit of %d fields", MAX_PARTS);
    if (is_scalar(value))
      name_by_value(call, file, NAME_PROPERTY, chain, value->text, value->kind == NODE_WORD);
    Scalars elements = scalars_of(call, value);
    for (Item element; next_scalar(call, &elements, &element);)
      name_by_value(call, file, NAME_FURTHER, chain, element.text, element.kind == ITEM_WORD);
  }
  return !call->fault;
}

/* Before LDtk 1.0, only its definition has an entity's tags. */
static bool sort_entity(Ldtk *ldtk, const TreeNode *entity, const TreeNode *definition,
                        i64 *number) {
  Call *call = ldtk->call;
  EditorFile *file = ldtk->file;
  Sort sort = {.names.first = file->count.names};
  const TreeNode *own_tags = find_member(call, entity, "__tags");
  Scalars tags = scalars_of(call, own_tags ? own_tags : find_member(call, definition, "tags"));
  for (Item tag; next_scalar(call, &tags, &tag);) name_by_text(call, file, NAME_FURTHER, tag.text);
  return name_by_fields(call, file, member_list(call, entity, "fieldInstances")) &&
         name_by_text(call, file, NAME_PLAIN, member_text(call, entity, "__identifier")) &&
         add_sort(call, file, sort, number);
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

static bool entity_rectangle(Call *call, const TreeNode *entity, const TreeNode *definition,
                             Rectangle *rectangle) {
  const TreeNode *sized = find_member(call, entity, "width") ? entity : definition;
  i64 at[2];
  i64 pivot[2];
  *rectangle = (Rectangle){.width = 0};
  if (!sized && find_member(call, entity, "__grid")) return true; /* in an old level file */
  i64 width = member_whole(call, sized, "width", 0, REQUIRED);
  i64 height = member_whole(call, sized, "height", 0, REQUIRED);
  if (!member_pair(call, entity, "px", at) || !read_pivot(call, entity, definition, pivot))
    return false;
  *rectangle = (Rectangle){at[0] - width * pivot[0], at[1] - height * pivot[1], width * MILLION,
                           height * MILLION};
  return true;
}

static bool read_entity(Ldtk *ldtk, const TreeNode *entity) {
  Call *call = ldtk->call;
  const TreeNode *definition =
      ldtk_definition(ldtk, &ldtk->entities, member_whole(call, entity, "defUid", 0, -2));
  bool has_cell = find_member(call, entity, "__grid") != NULL;
  Patch patch = {.flaw = NULL};
  i64 cell[2] = {0, 0};
  if (!sort_entity(ldtk, entity, definition, &patch.sort) ||
      !entity_rectangle(call, entity, definition, &patch.rectangle) ||
      (has_cell && !member_pair(call, entity, "__grid", cell)))
    return false;
  Coords own = {cell[1] / MILLION, cell[0] / MILLION};
  place_object(&patch, last_layer(ldtk->file)->lattice, (Offset){0, 0}, has_cell ? &own : NULL);
  return add_patch(call, ldtk->file, patch);
}

static bool read_entities(Ldtk *ldtk, const TreeNode *layer) {
  Call *call = ldtk->call;
  const TreeNode *entities = things_of(call, layer, "entityInstances");
  i64 count = 0;
  for (const TreeNode *entity = NULL; next_child(call, entities, &entity); count++)
    if (!read_entity(ldtk, entity))
      return call_fail_within(call, "its entity number %lld", count + 1);
  return !call->fault;
}

/* The total adds the offset of the layer's definition. Early files have only the layer's own. */
static i64 total_offset(Call *call, const TreeNode *layer, const char *total, const char *own) {
  return member_millionths(call, layer, total, member_millionths(call, layer, own, 0));
}

static void note_offset_of_tiles(Call *call, const TreeNode *layer, StageLayer *noted) {
  noted->drawing = DRAWS_TILES;
  noted->offset.x = total_offset(call, layer, "__pxTotalOffsetX", "pxOffsetX");
  noted->offset.y = total_offset(call, layer, "__pxTotalOffsetY", "pxOffsetY");
}

static bool read_ldtk_layer(Ldtk *ldtk, const TreeNode *layer, Span name) {
  Call *call = ldtk->call;
  Span type = member_text(call, layer, "__type");
  bool needs_pixels = span_is(type, "Entities") || span_is(type, "Tiles");
  Lattice lattice = {.cols = member_whole(call, layer, "__cWid", 1, REQUIRED)};
  lattice.rows = member_whole(call, layer, "__cHei", 1, REQUIRED);
  lattice.cell_width = lattice.cell_height =
      member_whole(call, layer, "__gridSize", 1, needs_pixels ? REQUIRED : 0);
  if (call->fault || !grid_check_shape(call, lattice.rows, lattice.cols) ||
      !add_layer(call, ldtk->file, name, lattice))
    return false;
  if (is_among(type, "IntGrid Tiles")) note_offset_of_tiles(call, layer, last_layer(ldtk->file));
  if (span_is(type, "IntGrid")) return read_int_grid(ldtk, layer, lattice);
  if (span_is(type, "Entities")) return read_entities(ldtk, layer);
  if (span_is(type, "Tiles")) return read_placed_tiles(ldtk, layer, lattice);
  return span_is(type, "AutoLayer") ||
         call_fail(call,
                   "its type, %s, is not one of LDtk's: IntGrid, Entities, Tiles or AutoLayer",
                   quoted(type).text);
}

/* That of most layers that hold something, and of equals the one with the fewest cells. */
static Lattice usual_lattice(Call *call, const StageLayer *layers, i64 count) {
  Lattice usual = {0};
  for (i64 i = 0, most = -1; i < count && call_work(call, count); i++) {
    i64 votes = 0;
    for (i64 j = 0; j < count; j++)
      votes += layers[j].sorts.count > 0 && same_lattice(layers[i].lattice, layers[j].lattice);
    if (votes < most || (votes == most && layers[i].lattice.cell_width <= usual.cell_width))
      continue;
    most = votes;
    usual = layers[i].lattice;
  }
  return usual;
}

/* LDtk lists them from the top down. */
static bool read_ldtk_layers(Ldtk *ldtk, const TreeNode *list) {
  Call *call = ldtk->call;
  int32_t offsets[MAX_PARTS];
  int count = 0;
  for (const TreeNode *layer = NULL; next_child(call, list, &layer);
       offsets[count++] = (int32_t)(layer - list))
    if (count == MAX_PARTS) return call_fail(call, "it is past the limit of %d layers", MAX_PARTS);
  while (count > 0) {
    const TreeNode *layer = list + offsets[--count];
    Span name = member_text(call, layer, "__identifier");
    if (!read_ldtk_layer(ldtk, layer, name))
      return call_fail_within(call, "layer %s", quoted(name).text);
  }
  return !call->fault;
}

bool read_ldtk_level(Ldtk *ldtk, const TreeNode *level) {
  Call *call = ldtk->call;
  const TreeNode *list = member_list(call, level, "layerInstances");
  if (!list) return call_fail(call, "\"layerInstances\" is missing");
  if (!read_ldtk_layers(ldtk, list)) return false;
  Stage *stage = last_stage(ldtk->file);
  if (stage->layers.count > 0)
    stage->lattice =
        usual_lattice(call, ldtk->file->layers + stage->layers.first, stage->layers.count);
  return align_layers(call, ldtk->file, stage->layers.first);
}
