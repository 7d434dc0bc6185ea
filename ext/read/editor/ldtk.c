/*
** Reads an LDtk project (.ldtk) or level file (.ldtkl), as LDtk's JSON schema defines them:
**
**     {"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "wall"}]}]},
**      "levels": [{"identifier": "Yard", "layerInstances": [
**        {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1,
**         "__cWid": 2, "__cHei": 1, "intGridCsv": [0, 2]}]}]}
**
** The names of IntGrid values and the tags of tiles are in the project's "defs", which are indexed
** first. Then the chosen levels are read, each into one EditorLevel. Auto-layer tiles are only
** decoration, and are left out.
**
** Before LDtk 0.8, an IntGrid lists its cells one by one, with values that count from 0, and an
** entity takes its size from its definition.
*/
#include "base/host.h"
#include "codec/number.h"
#include "read/editor/editor.h"
#include "read/editor/geometry.h"
#include "read/editor/tile_data.h"

/* The enum tags of a tile form a linked list. `last` is valid only in the first link. */
typedef struct {
  Span name;
  i64 next, last;
} TileTag;

/* Stands for a missing uid on one side of a lookup, where the other side has -1, so that two
** missing uids do not match. */
enum { NO_UID_TO_MATCH = -2 };

typedef struct {
  Call *call;
  EditorFile *file;
  const TreeNode *root; /* of the project */
  MissingFile missing;  /* the project, if a level file comes without it */
  /* These two give a definition's node, as an offset from `root`. */
  NumberMap value_identifiers;  /* by (layer uid, IntGrid value) */
  NumberMap entity_definitions; /* by entity uid */
  NumberMap first_tags;         /* (tileset uid, tile id) -> index into `tags` */
  TileTag *tags;
  i64 tag_count, tag_capacity;
  i64 layer_uid, tileset_uid; /* of the layer that is being read; -1 for none */
  TypeCache value_types, tile_types;
} Ldtk;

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
  ThingType type = {.names.first = ldtk->file->count.names, .missing = ldtk->missing};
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

/* Initialises the reader. Its caches point back to it, so it must not be moved afterwards. */
static bool index_ldtk_definitions(Call *call, Document project, EditorFile *file, Ldtk *ldtk) {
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
    place_object(&placement, grid, (PixelOffset){0, 0}, NULL);
    placement.may_be_piled = !placement.problem;
    if (!cached_type(call, ldtk->file, &ldtk->tile_types, member_whole(call, tile, "t", 0, -1),
                     &placement.type) ||
        !add_placement(call, ldtk->file, placement))
      return false;
  }
  return !call->fault;
}

/* Entities. */

/* Appends a name key=value for each scalar field, and a further name for each item of an array. */
static bool add_field_names(Call *call, EditorFile *file, const TreeNode *fields) {
  i64 count = 0;
  for (const TreeNode *field = NULL; next_child(call, fields, &field);) {
    const TreeNode *value = find_member(call, field, "__value");
    Span key = member_text(call, field, "__identifier");
    PropertyPath path = {&key, 1};
    if (++count > MAX_EDITOR_ITEMS)
      return call_fail(call, "it is past the limit of %d fields", MAX_EDITOR_ITEMS);
    if (is_scalar(value))
      add_property_name(call, file, NAME_PROPERTY, path, value->text, value->kind == NODE_WORD);
    Scalars elements = scalars_of(call, value);
    for (Item element; next_scalar(call, &elements, &element);)
      add_property_name(call, file, NAME_FURTHER, path, element.text, element.kind == ITEM_WORD);
  }
  return !call->fault;
}

/* Before LDtk 1.0, an entity's tags are only in its definition. */
static bool add_entity_type(Ldtk *ldtk, const TreeNode *entity, const TreeNode *definition,
                            i64 *index) {
  Call *call = ldtk->call;
  EditorFile *file = ldtk->file;
  ThingType type = {.names.first = file->count.names};
  const TreeNode *own_tags = find_member(call, entity, "__tags");
  Scalars tags = scalars_of(call, own_tags ? own_tags : find_member(call, definition, "tags"));
  for (Item tag; next_scalar(call, &tags, &tag);) add_text_name(call, file, NAME_FURTHER, tag.text);
  return add_field_names(call, file, member_list(call, entity, "fieldInstances")) &&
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

/* "px" is the position of the pivot, which is given as a fraction of the size. */
static bool entity_rectangle(Call *call, const TreeNode *entity, const TreeNode *definition,
                             PixelRect *rect) {
  const TreeNode *sized = find_member(call, entity, "width") ? entity : definition;
  i64 at[2];
  i64 pivot[2];
  *rect = (PixelRect){.width = 0};
  if (!sized && find_member(call, entity, "__grid"))
    return true; /* an old level file has no size */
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
      !entity_rectangle(call, entity, definition, &placement.pixels) ||
      (has_cell && !member_pair(call, entity, "__grid", cell)))
    return false;
  Coords stated = {cell[1] / MILLION, cell[0] / MILLION};
  place_object(&placement, last_layer(ldtk->file)->grid, (PixelOffset){0, 0},
               has_cell ? &stated : NULL);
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
  target->content = HOLDS_TILES;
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
  if (is_in_word_list(type, "IntGrid Tiles"))
    read_layer_offset(call, layer, last_layer(ldtk->file));
  if (span_is(type, "IntGrid")) return read_int_grid(ldtk, layer, grid);
  if (span_is(type, "Entities")) return read_entities(ldtk, layer);
  if (span_is(type, "Tiles")) return read_placed_tiles(ldtk, layer, grid);
  return span_is(type, "AutoLayer") ||
         call_fail(call,
                   "its type, %s, is not one of LDtk's: IntGrid, Entities, Tiles or AutoLayer",
                   quoted(type).text);
}

/* Returns the grid that most of the layers with things in them have. A tie goes to the larger
** cells. */
static LayerGrid commonest_grid(Call *call, const EditorLayer *layers, i64 count) {
  LayerGrid commonest = {0};
  for (i64 i = 0, most = -1; i < count && call_work(call, count); i++) {
    i64 votes = 0;
    for (i64 j = 0; j < count; j++)
      votes += layers[j].types.count > 0 && same_layer_grid(layers[i].grid, layers[j].grid);
    if (votes < most || (votes == most && layers[i].grid.cell_width <= commonest.cell_width))
      continue;
    most = votes;
    commonest = layers[i].grid;
  }
  return commonest;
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

/* Adds the layers of a level to the file's last EditorLevel. */
static bool read_ldtk_level(Ldtk *ldtk, const TreeNode *level) {
  Call *call = ldtk->call;
  const TreeNode *list = member_list(call, level, "layerInstances");
  if (!list) return call_fail(call, "\"layerInstances\" is missing");
  if (!read_ldtk_layers(ldtk, list)) return false;
  IndexRange layers = last_level(ldtk->file)->layers;
  if (layers.count > 0)
    last_level(ldtk->file)->grid =
        commonest_grid(call, ldtk->file->layers + layers.first, layers.count);
  return align_layers(call, ldtk->file, layers.first);
}

/* Choosing levels. */

typedef struct {
  Span name;
  const TreeNode *node;
} LdtkLevel;

typedef struct {
  LdtkLevel *at;
  i64 count, capacity;
} LdtkLevels;

static bool list_level(Call *call, const TreeNode *level, LdtkLevels *levels) {
  levels->at =
      arena_grow(call, levels->at, &levels->capacity, levels->count + 1, sizeof(LdtkLevel));
  if (!levels->at) return false;
  levels->at[levels->count++] = (LdtkLevel){member_text(call, level, "identifier"), level};
  return !call->fault;
}

static bool list_world(Call *call, const TreeNode *world, LdtkLevels *levels) {
  const TreeNode *list = member_list(call, world, "levels");
  for (const TreeNode *level = NULL; next_child(call, list, &level);)
    if (!list_level(call, level, levels)) return false;
  return !call->fault;
}

/* A project has its levels at the root or in its worlds. A level file is itself the only level. */
static bool list_levels(Call *call, const TreeNode *root, LdtkLevels *levels) {
  if (find_member(call, root, "layerInstances")) return list_level(call, root, levels);
  const TreeNode *worlds = member_list(call, root, "worlds");
  if (!list_world(call, root, levels)) return false;
  for (const TreeNode *world = NULL; next_child(call, worlds, &world);)
    if (!list_world(call, world, levels)) return false;
  return levels->count > 0 || call_fail(call, "the project has no levels");
}

/* Fails with `problem`, followed by the first few levels that the rule `level` could name. */
static bool refuse_pick(Call *call, const LdtkLevels *levels, const char *problem) {
  enum { SHOWN = 4 };
  char names[SHOWN * (sizeof(Quoted) + 2)] = "";
  for (i64 i = 0; i < least(levels->count, SHOWN); i++) {
    size_t used = strlen(names);
    format_text(names + used, (int)(sizeof names - used), "%s%s", i > 0 ? ", " : "",
                quoted(levels->at[i].name).text);
  }
  return call_fail(call, "%s: give the rule level a number from 0 to %lld, or a name: %s%s",
                   problem, levels->count - 1, names,
                   levels->count > SHOWN ? ", and more that dungeon_tiles() lists" : "");
}

static bool pick_by_name(Call *call, const LdtkLevels *levels, Span name, i64 *number) {
  i64 matches = 0;
  for (i64 i = 0; i < levels->count && call_work(call, 4); i++) {
    if (!span_equals(levels->at[i].name, name)) continue;
    matches++;
    *number = i;
  }
  char problem[sizeof(Quoted) + 40];
  format_text(problem, sizeof problem, "%s level is named %s",
              matches == 0 ? "no" : "more than one", quoted(name).text);
  if (matches > 1)
    return call_fail(call,
                     "%s, in different worlds: give the rule level its number, counted from 0 "
                     "through all worlds",
                     problem);
  if (matches == 1) return true;
  return refuse_pick(call, levels, problem);
}

static bool pick_levels(Call *call, const LdtkLevels *levels, LevelPick pick, IndexRange *picked) {
  *picked = (IndexRange){pick.number, pick.way == PICK_ALL ? levels->count : 1};
  if (pick.way == PICK_BY_NAME) return pick_by_name(call, levels, pick.name, &picked->first);
  if (pick.way == PICK_THE_ONLY && levels->count > 1)
    return refuse_pick(call, levels, "the project has several levels");
  if (pick.number < levels->count) return true;
  return refuse_pick(call, levels, "the file has no level of that number");
}

/* Finds the project that has the definitions for a level file. It has to list the level, by its
** unique id as well as its name, since most projects have a Level_0. */
static bool find_project(Bundle *bundle, LdtkLevel level, Document *project) {
  Call *call = bundle->call;
  LdtkLevels levels = {NULL, 0, 0};
  Span id = member_text(call, level.node, "iid");
  if (!open_enclosing_project(bundle, project)) return false;
  if (project->root && !list_levels(call, project->root, &levels))
    return add_file_to_error(call, project->path);
  for (i64 i = 0; i < levels.count && call_work(call, 4); i++)
    if (span_equals(levels.at[i].name, level.name) &&
        (span_is_empty(id) || span_equals(member_text(call, levels.at[i].node, "iid"), id)))
      return true;
  if (project->root) *project = (Document){.index = NOT_IN_BUNDLE};
  return !call->fault;
}

static bool read_embedded_or_external_level(Bundle *bundle, Ldtk *ldtk, const TreeNode *level) {
  Call *call = bundle->call;
  Span path = member_text(call, level, "externalRelPath");
  Document document;
  if (member_list(call, level, "layerInstances") || span_is_empty(path))
    return read_ldtk_level(ldtk, level);
  if (!open_reference(bundle, bundle->main.path, path, LDTK_LEVEL, &document)) return false;
  if (!document.root)
    return call_fail(call, "it is kept in the file %s, which is not at hand: %s",
                     quoted_path(path).text, missing_file_advice(bundle->has_files));
  return read_ldtk_level(ldtk, document.root) || add_file_to_error(call, document.path);
}

bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file) {
  Call *call = bundle->call;
  Document project = bundle->main;
  bool is_level_file = kind_of_document(call, project.root) == LDTK_LEVEL;
  LdtkLevels levels = {NULL, 0, 0};
  Ldtk ldtk;
  IndexRange picked;
  if (!list_levels(call, project.root, &levels) || !pick_levels(call, &levels, pick, &picked) ||
      (is_level_file && !find_project(bundle, *levels.at, &project)))
    return false;
  if (!index_ldtk_definitions(call, project, file, &ldtk))
    return is_level_file && add_file_to_error(call, project.path);
  for (const LdtkLevel *level = levels.at + picked.first; picked.count-- > 0; level++)
    if (!add_editor_level(call, file, level->name) ||
        !read_embedded_or_external_level(bundle, &ldtk, level->node))
      return call_fail_within(call, "level %s", quoted(level->name).text);
  return true;
}
