/*
** Inheritance in Tiled. An object has what it says itself, else what its template says, else what
** its tile has. Each property is inherited or overridden as a whole. A tile or a template is read
** once, however many objects use it.
*/
#include "read/editor/tiled_sorts.h"
#include "codec/number.h"
#include "read/editor/tiled_properties.h"

typedef struct TileFacts {
  Slice names;
  TileImage image;
  Unseen unseen;
} TileFacts;

typedef struct Template {
  Slice properties;
  Span name, class;
  ObjectForm form;
  Unseen unseen;
} Template;

static Template no_template(void) {
  return (Template){.name = span_of(""), .class = span_of(""), .form.tile.set = NO_SET};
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
static void read_form(Call *call, const TreeNode *object, bool has_template, ObjectForm *form) {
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
    form->width = width;
    form->height = height;
  }
  for (int i = 0; i < COUNT_OF(shapes); i++) {
    if (!has_shape(call, object, shapes[i][0])) continue;
    form->is_point = i == 0;
    form->shape_flaw = shapes[i][1];
  }
  form->is_rotated =
      member_millionths(call, object, "rotation", form->is_rotated) % (360 * MILLION) != 0;
}

static bool add_template(TiledSorts *sorts, Document document) {
  Call *call = sorts->tilesets.call;
  const TreeNode *object = member_object(call, document.root, "object");
  if (!object) call_describe(call, "\"object\" is missing");
  Template template = no_template();
  template.name = member_text(call, object, "name");
  template.class = class_of(call, object);
  read_form(call, object, false, &template.form);
  i64 gid = object_gid(call, object);
  template.properties.first = sorts->file->count.names;
  if (!name_by_properties(call, sorts->file, member_collection(call, object, "properties")) ||
      (gid != 0 && !tile_of_template(&sorts->tilesets, document, gid, &template.form.tile)))
    return add_file_to_error(call, document.path);
  template.properties.count = sorts->file->count.names - template.properties.first;
  sorts->templates = arena_grow(call, sorts->templates, &sorts->template_capacity,
                                sorts->template_count + 1, sizeof template);
  if (!sorts->templates) return false;
  sorts->templates[sorts->template_count] = template;
  return number_map_set(call, &sorts->templates_by_file, document.number, sorts->template_count++);
}

/* The template of an object in the file `from`. It may add names to the file, so it is asked for
** before those of a sort begin. */
static bool find_template(TiledSorts *sorts, Span from, const TreeNode *object,
                          Template *template) {
  Span reference = member_text(sorts->tilesets.call, object, "template");
  Document document;
  *template = no_template();
  if (span_is_empty(reference)) return true;
  if (!open_reference(sorts->tilesets.bundle, from, reference, TILED_TEMPLATE, &document))
    return false;
  if (!document.root) {
    template->form.lacks_template = true;
    if (document.number == NOT_AT_HAND)
      template->unseen = (Unseen){UNSEEN_OBJECT, TILED_TEMPLATE, reference};
    return true;
  }
  if (number_map_get(&sorts->templates_by_file, document.number) == NOT_MAPPED &&
      !add_template(sorts, document))
    return false;
  *template = sorts->templates[number_map_get(&sorts->templates_by_file, document.number)];
  return true;
}

/* Tiled saves properties in the order of their keys, and so it does once it has detached an object
** from its template. */
static bool name_by_all_properties(Call *call, EditorFile *file, const TreeNode *object,
                                   const Template *template) {
  i64 first = file->count.names;
  if (!name_by_properties(call, file, member_collection(call, object, "properties"))) return false;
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

static bool open_shapes_templates(TiledSorts *sorts, TileRef tile, Unseen *unseen) {
  Call *call = sorts->tilesets.call;
  for (Items shapes = shapes_of(call, tile_node(&sorts->tilesets, tile));
       next_item(call, &shapes);) {
    Template template;
    if (!find_template(sorts, sorts->tilesets.sets[tile.set].document.path, shapes.item, &template))
      return false;
    if (template.unseen.what)
      *unseen = (Unseen){UNSEEN_NAMES, TILED_TEMPLATE, template.unseen.path};
  }
  return !call->fault;
}

static bool name_by_collision(TiledSorts *sorts, TileRef tile) {
  Call *call = sorts->tilesets.call;
  EditorFile *file = sorts->file;
  i64 first = file->count.names;
  bool has_shapes = false;
  for (Items shapes = shapes_of(call, tile_node(&sorts->tilesets, tile)); next_item(call, &shapes);
       has_shapes = true) {
    Template template;
    if (!find_template(sorts, sorts->tilesets.sets[tile.set].document.path, shapes.item,
                       &template) ||
        !name_by_all_properties(call, file, shapes.item, &template) ||
        !name_by_text(call, file, NAME_CLASS,
                      own_or_inherited(class_of(call, shapes.item), template.class)))
      return false;
  }
  return (!has_shapes || name_by_text(call, file, NAME_FURTHER, span_of("collision"))) &&
         make_names_further(call, file, first);
}

static bool read_tile_facts(TiledSorts *sorts, TileRef tile, TileFacts *facts) {
  const Tilesets *tilesets = &sorts->tilesets;
  Call *call = tilesets->call;
  EditorFile *file = sorts->file;
  *facts = (TileFacts){.image = tile_image(tilesets, tile)};
  if (tile.set == NO_SET) return true;
  TiledSet set = tilesets->sets[tile.set];
  if (set.document.number == NOT_AT_HAND)
    facts->unseen = (Unseen){UNSEEN_NAMES, TILED_TILESET, set.document.path};
  bool is_read = open_shapes_templates(sorts, tile, &facts->unseen);
  facts->names.first = file->count.names;
  is_read = is_read && name_by_properties(call, file, tile_properties(tilesets, tile)) &&
            name_by_text(call, file, NAME_CLASS, class_of(call, tile_node(tilesets, tile))) &&
            name_by_collision(sorts, tile);
  facts->names.count = file->count.names - facts->names.first;
  if (is_read) return true;
  call_locate(call, "tile %lld", tile.id);
  return !set.is_embedded && add_file_to_error(call, set.document.path);
}

/* It may add names to the file, so it is asked for before those of a sort begin. */
static bool find_tile_facts(TiledSorts *sorts, TileRef tile, TileFacts *facts) {
  Call *call = sorts->tilesets.call;
  i64 known = number_map_get(&sorts->facts_by_tile, pair_key(tile.set, tile.id));
  if (known != NOT_MAPPED) {
    *facts = sorts->facts[known];
    return true;
  }
  sorts->facts =
      arena_grow(call, sorts->facts, &sorts->fact_capacity, sorts->fact_count + 1, sizeof *facts);
  if (!sorts->facts || !read_tile_facts(sorts, tile, facts)) return false;
  sorts->facts[sorts->fact_count] = *facts;
  return number_map_set(call, &sorts->facts_by_tile, pair_key(tile.set, tile.id),
                        sorts->fact_count++);
}

static bool add_sort_of_tile(TiledSorts *sorts, Sort sort, Slice names, i64 gid, i64 *number) {
  Call *call = sorts->tilesets.call;
  return inherit_names(call, sorts->file, sort.names.first, names) &&
         (gid == 0 || name_by_number(call, sorts->file, gid)) &&
         add_sort(call, sorts->file, sort, number);
}

bool sort_tiled_tile(TiledSorts *sorts, i64 gid, i64 *number) {
  TileFacts facts;
  if (!find_tile_facts(sorts, tile_of_gid(&sorts->tilesets, gid), &facts)) return false;
  Sort sort = {.names.first = sorts->file->count.names, .unseen = facts.unseen};
  return add_sort_of_tile(sorts, sort, facts.names, gid, number);
}

bool sort_tiled_object(TiledSorts *sorts, const TreeNode *object, i64 *number, ObjectForm *form) {
  Call *call = sorts->tilesets.call;
  EditorFile *file = sorts->file;
  Template template;
  TileFacts facts = {.names.count = 0};
  if (!find_template(sorts, sorts->tilesets.bundle->own.path, object, &template)) return false;
  *form = template.form;
  read_form(call, object, !span_is_empty(member_text(call, object, "template")), form);
  i64 gid = object_gid(call, object);
  if (gid != 0) form->tile = tile_of_gid(&sorts->tilesets, gid);
  if (is_tile(form->tile) && !find_tile_facts(sorts, form->tile, &facts)) return false;
  form->image = facts.image;
  if (facts.unseen.what && facts.unseen.kind == TILED_TILESET) facts.unseen.what = UNSEEN_ALIGNMENT;
  Sort sort = {.names.first = file->count.names,
               .id = member_whole(call, object, "id", 0, 0),
               .unseen = facts.unseen.what > template.unseen.what ? facts.unseen : template.unseen};
  return name_by_all_properties(call, file, object, &template) &&
         name_by_text(call, file, NAME_PLAIN,
                      own_or_inherited(member_text(call, object, "name"), template.name)) &&
         name_by_text(call, file, NAME_CLASS,
                      own_or_inherited(class_of(call, object), template.class)) &&
         add_sort_of_tile(sorts, sort, facts.names, form->tile.gid, number);
}
