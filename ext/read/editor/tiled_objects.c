/*
** Inheritance in Tiled. An object has what it says itself, else what its template says, else what
** its tile has. Each property is inherited or overridden as a whole. A tile or a template is read
** once, however many objects use it.
*/
#include "base/radix_heap.h"
#include "codec/number.h"
#include "read/editor/geometry.h"
#include "read/editor/tiled.h"

/* What an object can inherit from a template, apart from its names. */
typedef struct {
  TileRef tile;
  TileImage image;   /* of that tile */
  i64 width, height; /* in millionths of a pixel */
  bool is_point, is_rotated, lacks_template;
  const char *problem; /* NULL for a point or a rectangle, the shapes that can be placed */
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

static Template no_template(void) {
  return (Template){.name = span_of(""), .class = span_of(""), .shape.tile.tileset = NO_TILESET};
}

static bool is_tile(TileRef tile) { return tile.tileset != NO_TILESET || tile.gid != 0; }

/* Returns the class of a tile or an object. Tiled 1.9 saves it as "class", and all other versions
*as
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

/* 0 for an object that is no tile. */
static i64 object_gid(Call *call, const TreeNode *object) {
  const TreeNode *node = find_member(call, object, "gid");
  i64 gid = 0;
  if (node &&
      (read_number(call, node->text, 0, &gid) != NUMBER_WHOLE || gid < 0 || gid > UINT32_MAX))
    call_describe(call, "\"gid\": %s is not a number from 0 to 4294967295",
                  quoted(node->text).text);
  return call->fault ? 0 : gid & GID_MASK;
}

/* Overrides a template's form. Tiled takes only a size that has an area for an override. */
static void read_form(Call *call, const TreeNode *object, bool has_template, ObjectShape *shape) {
  static const char *const shapes[][2] = {
      {"point", NULL},
      {"ellipse", "is an ellipse: make it a point or a rectangle"},
      {"capsule", "is a capsule: make it a point or a rectangle"},
      {"polygon", "is a polygon: make it a point or a rectangle"},
      {"polyline", "is a polyline: make it a point or a rectangle"},
      {"text", "is a text: make it a point or a rectangle"}};
  i64 width = member_millionths(call, object, "width", 0);
  i64 height = member_millionths(call, object, "height", 0);
  if (!has_template || (width > 0 && height > 0)) {
    shape->width = width;
    shape->height = height;
  }
  for (int i = 0; i < COUNT_OF(shapes); i++) {
    if (!has_shape(call, object, shapes[i][0])) continue;
    shape->is_point = i == 0;
    shape->problem = shapes[i][1];
  }
  shape->is_rotated =
      member_millionths(call, object, "rotation", shape->is_rotated) % (360 * MILLION) != 0;
}

static bool add_template(Tiled *tiled, Document document) {
  Call *call = tiled->call;
  const TreeNode *object = member_object(call, document.root, "object");
  if (!object) call_describe(call, "\"object\" is missing");
  Template template = no_template();
  template.name = member_text(call, object, "name");
  template.class = class_of(call, object);
  read_form(call, object, false, &template.shape);
  i64 gid = object_gid(call, object);
  template.properties.first = tiled->file->count.names;
  if (!add_property_names(call, tiled->file, member_collection(call, object, "properties")) ||
      (gid != 0 && !tile_of_template(tiled, document, gid, &template.shape.tile)))
    return add_file_to_error(call, document.path);
  template.properties.count = tiled->file->count.names - template.properties.first;
  tiled->templates = arena_grow(call, tiled->templates, &tiled->template_capacity,
                                tiled->template_count + 1, sizeof template);
  if (!tiled->templates) return false;
  tiled->templates[tiled->template_count] = template;
  return number_map_set(call, &tiled->template_by_file, document.number, tiled->template_count++);
}

/* The template of an object in the file `from`. It may add names to the file, so it is asked for
** before those of a sort begin. */
static bool find_template(Tiled *tiled, Span from, const TreeNode *object, Template *template) {
  Span reference = member_text(tiled->call, object, "template");
  Document document;
  *template = no_template();
  if (span_is_empty(reference)) return true;
  if (!open_reference(tiled->bundle, from, reference, TILED_TEMPLATE, &document)) return false;
  if (!document.root) {
    template->shape.lacks_template = true;
    if (document.number == NOT_IN_BUNDLE)
      template->missing = (MissingFile){HIDES_OBJECT, TILED_TEMPLATE, reference};
    return true;
  }
  if (number_map_get(&tiled->template_by_file, document.number) == NOT_MAPPED &&
      !add_template(tiled, document))
    return false;
  *template = tiled->templates[number_map_get(&tiled->template_by_file, document.number)];
  return true;
}

/* Tiled saves properties in the order of their keys, and so it does once it has detached an object
** from its template. */
static bool name_by_all_properties(Call *call, EditorFile *file, const TreeNode *object,
                                   const Template *template) {
  i64 first = file->count.names;
  if (!add_property_names(call, file, member_collection(call, object, "properties"))) return false;
  i64 inherited = file->count.names;
  return inherit_names(call, file, first, template->properties) &&
         merge_properties(call, file, first, inherited);
}

static Span own_or_inherited(Span own, Span inherited) {
  return span_is_empty(own) ? inherited : own;
}

static Items shapes_of(Call *call, const TreeNode *tile) {
  return items_of(call, member_object(call, tile, "objectgroup"), "object", "objects");
}

static bool open_shapes_templates(Tiled *tiled, TileRef tile, MissingFile *missing) {
  Call *call = tiled->call;
  for (Items shapes = shapes_of(call, tile_node(tiled, tile)); next_item(call, &shapes);) {
    Template template;
    if (!find_template(tiled, tiled->tilesets[tile.tileset].document.path, shapes.item, &template))
      return false;
    if (template.missing.hides)
      *missing = (MissingFile){HIDES_NAMES, TILED_TEMPLATE, template.missing.path};
  }
  return !call->fault;
}

static bool name_by_collision(Tiled *tiled, TileRef tile) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  i64 first = file->count.names;
  bool has_shapes = false;
  for (Items shapes = shapes_of(call, tile_node(tiled, tile)); next_item(call, &shapes);
       has_shapes = true) {
    Template template;
    if (!find_template(tiled, tiled->tilesets[tile.tileset].document.path, shapes.item,
                       &template) ||
        !name_by_all_properties(call, file, shapes.item, &template) ||
        !add_text_name(call, file, NAME_CLASS,
                       own_or_inherited(class_of(call, shapes.item), template.class)))
      return false;
  }
  return (!has_shapes || add_text_name(call, file, NAME_FURTHER, span_of("collision"))) &&
         make_names_further(call, file, first);
}

static bool read_tile_facts(Tiled *tiled, TileRef tile, TileInfo *info) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  *info = (TileInfo){.image = tile_image(tiled, tile)};
  if (tile.tileset == NO_TILESET) return true;
  TiledTileset tileset = tiled->tilesets[tile.tileset];
  if (tileset.document.number == NOT_IN_BUNDLE)
    info->missing = (MissingFile){HIDES_NAMES, TILED_TILESET, tileset.document.path};
  bool is_read = open_shapes_templates(tiled, tile, &info->missing);
  info->names.first = file->count.names;
  is_read = is_read && add_property_names(call, file, tile_properties(tiled, tile)) &&
            add_text_name(call, file, NAME_CLASS, class_of(call, tile_node(tiled, tile))) &&
            name_by_collision(tiled, tile);
  info->names.count = file->count.names - info->names.first;
  if (is_read) return true;
  call_locate(call, "tile %lld", tile.id);
  return !tileset.is_embedded && add_file_to_error(call, tileset.document.path);
}

/* It may add names to the file, so it is asked for before those of a sort begin. */
static bool find_tile_facts(Tiled *tiled, TileRef tile, TileInfo *info) {
  Call *call = tiled->call;
  i64 known = number_map_get(&tiled->info_by_tile, pair_key(tile.tileset, tile.id));
  if (known != NOT_MAPPED) {
    *info = tiled->tile_infos[known];
    return true;
  }
  tiled->tile_infos = arena_grow(call, tiled->tile_infos, &tiled->tile_info_capacity,
                                 tiled->tile_info_count + 1, sizeof *info);
  if (!tiled->tile_infos || !read_tile_facts(tiled, tile, info)) return false;
  tiled->tile_infos[tiled->tile_info_count] = *info;
  return number_map_set(call, &tiled->info_by_tile, pair_key(tile.tileset, tile.id),
                        tiled->tile_info_count++);
}

static bool add_sort_of_tile(Tiled *tiled, ThingType type, IndexRange names, i64 gid, i64 *number) {
  Call *call = tiled->call;
  return inherit_names(call, tiled->file, type.names.first, names) &&
         (gid == 0 || add_number_name(call, tiled->file, gid)) &&
         add_thing_type(call, tiled->file, type, number);
}

bool add_gid_type(void *reader, i64 gid, i64 *number) {
  Tiled *tiled = reader;
  TileInfo info;
  if (!find_tile_facts(tiled, tile_of_gid(tiled, gid), &info)) return false;
  ThingType type = {.names.first = tiled->file->count.names, .missing = info.missing};
  return add_sort_of_tile(tiled, type, info.names, gid, number);
}

static bool sort_tiled_object(Tiled *tiled, const TreeNode *object, i64 *number,
                              ObjectShape *shape) {
  Call *call = tiled->call;
  EditorFile *file = tiled->file;
  Template template;
  TileInfo info = {.names.count = 0};
  if (!find_template(tiled, tiled->bundle->main.path, object, &template)) return false;
  *shape = template.shape;
  read_form(call, object, !span_is_empty(member_text(call, object, "template")), shape);
  i64 gid = object_gid(call, object);
  if (gid != 0) shape->tile = tile_of_gid(tiled, gid);
  if (is_tile(shape->tile) && !find_tile_facts(tiled, shape->tile, &info)) return false;
  shape->image = info.image;
  if (info.missing.hides && info.missing.kind == TILED_TILESET)
    info.missing.hides = HIDES_ALIGNMENT;
  ThingType type = {.names.first = file->count.names,
                    .object_id = member_whole(call, object, "id", 0, 0),
                    .missing = info.missing.hides > template.missing.hides ? info.missing
                                                                           : template.missing};
  return name_by_all_properties(call, file, object, &template) &&
         add_text_name(call, file, NAME_PLAIN,
                       own_or_inherited(member_text(call, object, "name"), template.name)) &&
         add_text_name(call, file, NAME_CLASS,
                       own_or_inherited(class_of(call, object), template.class)) &&
         add_sort_of_tile(tiled, type, info.names, shape->tile.gid, number);
}

static const char *object_flaw(const Tiled *tiled, const ObjectShape *shape) {
  if (tiled->is_isometric) return "is an object on an isometric map: paint it as a tile";
  if (shape->lacks_template) return "takes its shape from a template: give the bundle its text";
  if (shape->problem) return shape->problem;
  return shape->is_rotated ? "is rotated: set its rotation to 0" : NULL;
}

/* Old maps leave the size of a tile object to its tile. */
static i64 object_extent(const ObjectShape *shape, i64 extent, i64 of_tile) {
  return extent != 0 && !shape->is_point ? extent : of_tile * MILLION;
}

/* A tileset's offset grows with the object, as its picture does. */
static i64 scaled_offset(i64 pixels, i64 extent, i64 of_tile) {
  return pixels == 0 ? 0 : round_distance((double)pixels * (double)extent / (double)of_tile);
}

static PixelRect object_rectangle(Call *call, const TreeNode *object, const ObjectShape *shape) {
  const TileImage *tile = &shape->image;
  PixelRect rect = {.width = object_extent(shape, shape->width, tile->width),
                    .height = object_extent(shape, shape->height, tile->height)};
  rect.left = member_millionths(call, object, "x", 0) - rect.width * tile->anchor_x / 2;
  rect.top = member_millionths(call, object, "y", 0) - rect.height * tile->anchor_y / 2;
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
  if (!sort_tiled_object(tiled, object, &type, &shape)) return false;
  if (is_tile(shape.tile) && shape.image.width == 0) shape.image.width = grid.cell_width;
  if (is_tile(shape.tile) && shape.image.height == 0) shape.image.height = grid.cell_height;
  PixelRect rect = object_rectangle(call, object, &shape);
  rect.left -= pixels_in_millionths(tiled->bounds.left * grid.cell_width);
  rect.top -= pixels_in_millionths(tiled->bounds.top * grid.cell_height);
  return add_placement(
      call, file,
      (Placement){.type = type, .shape_problem = object_flaw(tiled, &shape), .pixels = rect});
}

/* Unless its layer says "index", an object is drawn over those with a smaller y. The queue keeps
** equals in the order of the file, as Tiled does. */
static bool order_objects(Call *call, const TreeNode *layer, EditorLayer *ordered) {
  Span way = member_text(call, layer, "draworder");
  if (!span_is_empty(way) && !is_among(way, "topdown index"))
    return call_fail(call, "the draw order %s is not topdown or index", quoted(way).text);
  if (span_is(way, "index") || ordered->placements.count < 2) return !call->fault;
  int32_t *order = arena_alloc(call, ordered->placements.count, sizeof *order);
  RadixHeap *queue = arena_zeroed(call, 1, sizeof *queue);
  if (!order || !queue) return false;
  radix_clear(queue);
  Items objects = items_of(call, layer, "object", "objects");
  for (int32_t i = 0; next_item(call, &objects); i++)
    radix_push(call, queue, member_millionths(call, objects.item, "y", 0) + MAX_MEASURE * MILLION,
               i);
  ordered->draw_order = order;
  while (!call->fault && radix_pop(call, queue, order)) order++;
  arena_free(call, queue->items);
  arena_free(call, queue);
  return !call->fault;
}

bool read_tiled_objects(Tiled *tiled, const TreeNode *layer) {
  Call *call = tiled->call;
  i64 count = 0;
  for (Items objects = items_of(call, layer, "object", "objects"); next_item(call, &objects);
       count++)
    if (!read_tiled_object(tiled, objects.item))
      return call_fail_within(call, "its object number %lld", count + 1);
  return order_objects(call, layer, last_layer(tiled->file));
}
