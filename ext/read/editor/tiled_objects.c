/*
** The objects and tiles of a Tiled map, with all that they inherit:
**
**     <object template="orc.tx" name="Boss" x="32" y="16"/>
**
** An object has what it states itself, else what its template states, else what its tile has. Each
** property is inherited or overridden as a whole. A tile or a template is read once, however many
** objects use it.
**
** Reading a tile or a template appends its names to the file, and the names of a type must be
** consecutive. So find_template() and find_tile_info() are always called before a type's names
** begin.
*/
#include "base/radix_heap.h"
#include "codec/number.h"
#include "read/editor/geometry.h"
#include "read/editor/tiled.h"

/* What an object can inherit from a template, apart from its names. */
typedef struct {
  TileRef tile;
  TileImage image;    /* of that tile */
  i64 width, height;  /* in millionths of a pixel */
  StoredShape stored; /* its box and origin are not set */
  bool is_point, is_text, lacks_template;
} ObjectShape;

/* What a tileset says about one of its tiles. */
typedef struct TileInfo {
  IndexRange names;
  TileImage image;
  MissingFile missing;
} TileInfo;

typedef struct Template {
  IndexRange properties;
  Span name, class;
  ObjectShape shape;
  MissingFile missing;
} Template;

/* Templates. */

static Template no_template(void) {
  return (Template){.name = span_of(""), .class = span_of(""), .shape.tile.tileset = NO_TILESET};
}

static bool is_tile(TileRef tile) { return tile.tileset != NO_TILESET || tile.gid != 0; }

/* Returns the class of a tile or an object. Tiled 1.9 saves it as "class", and other versions as
** "type". */
static Span class_of(Call *call, const TreeNode *owner) {
  Span name = member_text(call, owner, "class");
  return span_is_empty(name) ? member_text(call, owner, "type") : name;
}

/* A shape is an element in XML, and in JSON a member that is not false. */
static bool has_shape(Call *call, const TreeNode *object, const char *shape) {
  const TreeNode *node = find_member(call, object, shape);
  return node && (node->kind != NODE_WORD || span_is(node->text, "true"));
}

/* Returns the gid without its flip bits, or 0 for an object that is not a tile. */
static i64 object_gid(Call *call, const TreeNode *object) {
  const TreeNode *node = find_member(call, object, "gid");
  i64 gid = 0;
  if (node &&
      (read_number(call, node->text, 0, &gid) != NUMBER_WHOLE || gid < 0 || gid > UINT32_MAX))
    call_describe(call, "\"gid\": %s is not a number from 0 to 4294967295",
                  quoted(node->text).text);
  return call->fault ? 0 : gid & GID_MASK;
}

static bool add_point(Call *call, PixelOffset point, PixelOffset **points, i64 *count,
                      i64 *capacity) {
  *points = arena_grow(call, *points, capacity, *count + 1, sizeof point);
  if (*points) (*points)[(*count)++] = point;
  return call_work(call, 8) && !call->fault;
}

/* Reads a number of "0,0 16,8", and the separator after it. */
static i64 take_coordinate(Call *call, Span *text, const char *separators) {
  Span number = {text->at, text->at};
  while (!span_is_empty(*text) && !is_one_of(*text->at, separators)) take_byte(call, text);
  number.end = text->at;
  while (is_one_of(span_peek(*text), separators)) take_byte(call, text);
  return text_in_millionths(call, "points", number);
}

/* XML has the points in one attribute, and JSON in a list. */
static void read_points(Call *call, const TreeNode *object, const char *key, StoredShape *shape) {
  const TreeNode *node = find_member(call, object, key);
  const TreeNode *list = node && node->kind == NODE_OBJECT ? NULL : member_list(call, object, key);
  PixelOffset *points = NULL;
  i64 capacity = 0;
  shape->point_count = 0;
  for (Span text = trimmed(call, list ? span_of("") : member_text(call, node, "points"));
       !span_is_empty(text) && !call->fault;) {
    const i64 x = take_coordinate(call, &text, ",");
    add_point(call, (PixelOffset){x, take_coordinate(call, &text, " \t\r\n")}, &points,
              &shape->point_count, &capacity);
  }
  for (const TreeNode *point = NULL; next_child(call, list, &point);) {
    const i64 x = member_millionths(call, point, "x", REQUIRED);
    add_point(call, (PixelOffset){x, member_millionths(call, point, "y", REQUIRED)}, &points,
              &shape->point_count, &capacity);
  }
  shape->points = points;
  if (shape->point_count == 0) call_describe(call, "its %s has no points", key);
}

/* Applies what an object states to `shape`, which starts as its template's. As in Tiled, a size
** overrides the template's only if both its width and its height are positive. */
static void read_object_shape(Call *call, const TreeNode *object, bool has_template,
                              ObjectShape *shape) {
  static const struct {
    const char *key;
    ShapeKind kind;
  } shapes[] = {{"point", SHAPE_RECTANGLE}, {"text", SHAPE_RECTANGLE},
                {"ellipse", SHAPE_ELLIPSE}, {"capsule", SHAPE_CAPSULE},
                {"polygon", SHAPE_POLYGON}, {"polyline", SHAPE_POLYLINE}};
  i64 width = member_millionths(call, object, "width", 0);
  i64 height = member_millionths(call, object, "height", 0);
  if (!has_template || (width > 0 && height > 0)) {
    shape->width = width;
    shape->height = height;
  }
  for (int i = 0; i < COUNT_OF(shapes); i++) {
    if (!has_shape(call, object, shapes[i].key)) continue;
    shape->is_point = i == 0;
    shape->is_text = i == 1;
    shape->stored.kind = shapes[i].kind;
    if (shapes[i].kind >= SHAPE_POLYGON) read_points(call, object, shapes[i].key, &shape->stored);
  }
  shape->stored.rotation = member_millionths(call, object, "rotation", shape->stored.rotation);
}

static bool add_template(Tiled *tiled, Document document) {
  Call *call = tiled->call;
  const TreeNode *object = member_object(call, document.root, "object");
  if (!object) call_describe(call, "\"object\" is missing");
  Template template = no_template();
  template.name = member_text(call, object, "name");
  template.class = class_of(call, object);
  read_object_shape(call, object, false, &template.shape);
  i64 gid = object_gid(call, object);
  template.properties.first = tiled->file->count.names;
  if (!add_tiled_property_names(call, tiled->file, member_collection(call, object, "properties")) ||
      (gid != 0 && !tile_of_template(tiled, document, gid, &template.shape.tile)))
    return add_file_to_error(call, document.path);
  template.properties.count = tiled->file->count.names - template.properties.first;
  tiled->templates = arena_grow(call, tiled->templates, &tiled->template_capacity,
                                tiled->template_count + 1, sizeof template);
  if (!tiled->templates) return false;
  tiled->templates[tiled->template_count] = template;
  return number_map_set(call, &tiled->template_by_file, document.index, tiled->template_count++);
}

/* Finds or reads the template of an object in the file `from`. An object without one gets an empty
** template. */
static bool find_template(Tiled *tiled, Span from, const TreeNode *object, Template *template) {
  Span reference = member_text(tiled->call, object, "template");
  Document document;
  *template = no_template();
  if (span_is_empty(reference)) return true;
  if (!open_reference(tiled->bundle, from, reference, TILED_TEMPLATE, &document)) return false;
  if (!document.root) {
    template->shape.lacks_template = true;
    if (document.index == NOT_IN_BUNDLE)
      template->missing = (MissingFile){HIDES_OBJECT, TILED_TEMPLATE, reference};
    return true;
  }
  if (number_map_get(&tiled->template_by_file, document.index) == NOT_MAPPED &&
      !add_template(tiled, document))
    return false;
  *template = tiled->templates[number_map_get(&tiled->template_by_file, document.index)];
  return true;
}

/* Appends the properties of an object and its template, merged by key. Tiled saves them in that
** order when it detaches an object from its template, so both forms give the same names. */
static bool add_merged_property_names(Call *call, EditorFile *file, const TreeNode *object,
                                      const Template *template) {
  i64 first = file->count.names;
  if (!add_tiled_property_names(call, file, member_collection(call, object, "properties")))
    return false;
  i64 inherited = file->count.names;
  return inherit_names(call, file, first, template->properties) &&
         merge_properties(call, file, first, inherited);
}

static Span own_or_inherited(Span own, Span inherited) {
  return span_is_empty(own) ? inherited : own;
}

/* Tiles. */

static Items collision_shapes_of(Call *call, const TreeNode *tile) {
  return items_of(call, member_object(call, tile, "objectgroup"), "object", "objects");
}

/* Reads the templates of a tile's collision shapes, before its names begin, and notes one that is
** missing. */
static bool open_collision_templates(Tiled *tiled, TileRef tile, MissingFile *missing) {
  Call *call = tiled->call;
  for (Items shapes = collision_shapes_of(call, tile_node(tiled, tile));
       next_item(call, &shapes);) {
    Template template;
    if (!find_template(tiled, tiled->tilesets[tile.tileset].document.path, shapes.item, &template))
      return false;
    if (template.missing.hides)
      *missing = (MissingFile){HIDES_NAMES, TILED_TEMPLATE, template.missing.path};
  }
  return !call->fault;
}

/* Appends the properties and class of each collision shape, and then "collision", as further
** names. */
static bool add_collision_names(Tiled *tiled, TileRef tile) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  i64 first = file->count.names;
  bool has_shapes = false;
  for (Items shapes = collision_shapes_of(call, tile_node(tiled, tile)); next_item(call, &shapes);
       has_shapes = true) {
    Template template;
    if (!find_template(tiled, tiled->tilesets[tile.tileset].document.path, shapes.item,
                       &template) ||
        !add_merged_property_names(call, file, shapes.item, &template) ||
        !add_text_name(call, file, NAME_CLASS,
                       own_or_inherited(class_of(call, shapes.item), template.class)))
      return false;
  }
  return (!has_shapes || add_text_name(call, file, NAME_FURTHER, span_of("collision"))) &&
         make_names_further(call, file, first);
}

static bool read_tile_info(Tiled *tiled, TileRef tile, TileInfo *info) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  *info = (TileInfo){.image = tile_image(tiled, tile)};
  if (tile.tileset == NO_TILESET) return true;
  TiledTileset tileset = tiled->tilesets[tile.tileset];
  if (tileset.document.index == NOT_IN_BUNDLE)
    info->missing = (MissingFile){HIDES_NAMES, TILED_TILESET, tileset.document.path};
  bool is_read = open_collision_templates(tiled, tile, &info->missing);
  info->names.first = file->count.names;
  is_read = is_read && add_tiled_property_names(call, file, tile_properties(tiled, tile)) &&
            add_text_name(call, file, NAME_CLASS, class_of(call, tile_node(tiled, tile))) &&
            add_collision_names(tiled, tile);
  info->names.count = file->count.names - info->names.first;
  if (is_read) return true;
  call_locate(call, "tile %lld", tile.id);
  return !tileset.is_embedded && add_file_to_error(call, tileset.document.path);
}

/* Finds a tile in the cache, or reads it. */
static bool find_tile_info(Tiled *tiled, TileRef tile, TileInfo *info) {
  Call *call = tiled->call;
  i64 known = number_map_get(&tiled->info_by_tile, pair_key(tile.tileset, tile.id));
  if (known != NOT_MAPPED) {
    *info = tiled->tile_infos[known];
    return true;
  }
  tiled->tile_infos = arena_grow(call, tiled->tile_infos, &tiled->tile_info_capacity,
                                 tiled->tile_info_count + 1, sizeof *info);
  if (!tiled->tile_infos || !read_tile_info(tiled, tile, info)) return false;
  tiled->tile_infos[tiled->tile_info_count] = *info;
  return number_map_set(call, &tiled->info_by_tile, pair_key(tile.tileset, tile.id),
                        tiled->tile_info_count++);
}

/* Finishes a type: appends the names that it inherits from its tile, and its gid if it has one. */
static bool add_type_with_tile_names(Tiled *tiled, ThingType type, IndexRange names, i64 gid,
                                     i64 *index) {
  Call *call = tiled->call;
  return inherit_names(call, tiled->file, type.names.first, names) &&
         (gid == 0 || add_number_name(call, tiled->file, gid)) &&
         add_thing_type(call, tiled->file, type, index);
}

bool add_gid_type(void *reader, i64 gid, i64 *index) {
  Tiled *tiled = reader;
  TileInfo info;
  if (!find_tile_info(tiled, tile_of_gid(tiled, gid), &info)) return false;
  ThingType type = {.names.first = tiled->file->count.names, .missing = info.missing};
  return add_type_with_tile_names(tiled, type, info.names, gid, index);
}

/* Objects. */

/* Adds the type of an object, and gives its shape. */
static bool add_object_type(Tiled *tiled, const TreeNode *object, i64 *index, ObjectShape *shape) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  Template template;
  TileInfo info = {.names.count = 0};
  if (!find_template(tiled, tiled->map.path, object, &template)) return false;
  *shape = template.shape;
  read_object_shape(call, object, !span_is_empty(member_text(call, object, "template")), shape);
  i64 gid = object_gid(call, object);
  if (gid != 0) shape->tile = tile_of_gid(tiled, gid);
  if (is_tile(shape->tile) && !find_tile_info(tiled, shape->tile, &info)) return false;
  shape->image = info.image;
  if (info.missing.hides && info.missing.kind == TILED_TILESET)
    info.missing.hides = HIDES_ALIGNMENT;
  ThingType type = {.names.first = file->count.names,
                    .object_id = member_whole(call, object, "id", 0, 0),
                    .missing = info.missing.hides > template.missing.hides ? info.missing
                                                                           : template.missing};
  return add_merged_property_names(call, file, object, &template) &&
         add_text_name(call, file, NAME_PLAIN,
                       own_or_inherited(member_text(call, object, "name"), template.name)) &&
         add_text_name(call, file, NAME_CLASS,
                       own_or_inherited(class_of(call, object), template.class)) &&
         add_type_with_tile_names(tiled, type, info.names, shape->tile.gid, index);
}

/* Returns why an object of this shape cannot be placed, or NULL. */
static const char *object_shape_problem(const Tiled *tiled, const ObjectShape *shape) {
  if (tiled->is_isometric) return "is an object on an isometric map: paint it as a tile";
  if (shape->lacks_template) return "takes its shape from a template: give the bundle its text";
  return shape->is_text ? "is a text: make it a point or a rectangle" : NULL;
}

/* Returns an object's width or height. Old maps leave the size of a tile object to its tile. */
static i64 object_extent(const ObjectShape *shape, i64 extent, i64 tile_pixels) {
  return extent != 0 && !shape->is_point ? extent : tile_pixels * MILLION;
}

/* A tileset's Drawing Offset is scaled with the object, as its image is. */
static i64 scaled_offset(i64 pixels, i64 extent, i64 tile_pixels) {
  return pixels == 0 ? 0 : round_distance((double)pixels * (double)extent / (double)tile_pixels);
}

/* Returns the rectangle of an object, from its x and y. Those are its top left corner, or for a
** tile object, the anchor that the tileset's alignment names. */
static PixelRect object_rectangle(const ObjectShape *shape) {
  const TileImage *tile = &shape->image;
  PixelRect rect = {.width = object_extent(shape, shape->width, tile->width),
                    .height = object_extent(shape, shape->height, tile->height)};
  rect.left = -rect.width * tile->anchor_x / 2;
  rect.top = -rect.height * tile->anchor_y / 2;
  rect.left += scaled_offset(tile->offset_x, rect.width, tile->width);
  rect.top += scaled_offset(tile->offset_y, rect.height, tile->height);
  return rect;
}

static bool read_tiled_object(Tiled *tiled, const TreeNode *object) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  LayerGrid grid = last_layer(file)->grid;
  ObjectShape shape;
  i64 type;
  if (grid.cell_width == 0 || grid.cell_height == 0)
    return call_fail(call, "the map has no \"tilewidth\" and \"tileheight\" to place it by");
  if (!add_object_type(tiled, object, &type, &shape)) return false;
  if (is_tile(shape.tile) && shape.image.width == 0) shape.image.width = grid.cell_width;
  if (is_tile(shape.tile) && shape.image.height == 0) shape.image.height = grid.cell_height;
  Placement placement = {.type = type, .shape_problem = object_shape_problem(tiled, &shape)};
  shape.stored.box = object_rectangle(&shape);
  shape.stored.origin.x = member_millionths(call, object, "x", 0) -
                          pixels_in_millionths(tiled->bounds.left * grid.cell_width);
  shape.stored.origin.y = member_millionths(call, object, "y", 0) -
                          pixels_in_millionths(tiled->bounds.top * grid.cell_height);
  return draw_shape(call, file, shape.stored, &placement) && add_placement(call, file, placement);
}

/* Unless the layer's draw order is "index", an object is drawn over those with a smaller y. The
** heap is stable, so objects with the same y keep the order of the file, as in Tiled. */
static bool sort_by_draw_order(Call *call, const TreeNode *layer, EditorLayer *sorted) {
  Span draw_order = member_text(call, layer, "draworder");
  if (!span_is_empty(draw_order) && !is_in_word_list(draw_order, "topdown index"))
    return call_fail(call, "the draw order %s is not topdown or index", quoted(draw_order).text);
  if (span_is(draw_order, "index") || sorted->placements.count < 2) return !call->fault;
  int32_t *order = arena_alloc(call, sorted->placements.count, sizeof *order);
  RadixHeap *heap = arena_zeroed(call, 1, sizeof *heap);
  if (!order || !heap) return false;
  radix_clear(heap);
  Items objects = items_of(call, layer, "object", "objects");
  for (int32_t i = 0; next_item(call, &objects); i++)
    radix_push(call, heap,
               member_millionths(call, objects.item, "y", 0) + MAX_TREE_NUMBER * MILLION, i);
  sorted->draw_order = order;
  while (!call->fault && radix_pop(call, heap, order)) order++;
  arena_free(call, heap->items);
  arena_free(call, heap);
  return !call->fault;
}

bool read_tiled_objects(Tiled *tiled, const TreeNode *layer) {
  Call *call = tiled->call;
  i64 count = 0;
  for (Items objects = items_of(call, layer, "object", "objects"); next_item(call, &objects);
       count++)
    if (!read_tiled_object(tiled, objects.item))
      return call_fail_within(call, "its object number %lld", count + 1);
  return sort_by_draw_order(call, layer, last_layer(tiled->file));
}
