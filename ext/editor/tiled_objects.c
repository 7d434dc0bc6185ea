/* The objects of a Tiled map: their names, and their rectangles. */
#include "editor/tiled_objects.h"
#include "base/radix.h"
#include "base/utf8.h"
#include "text/number.h"

/* A shape is an element in XML, and in JSON a member that is not false. */
static bool has_shape(Call *call, const TreeNode *object, const char *shape) {
  const TreeNode *node = find_member(call, object, shape);
  return node && (node->kind != NODE_WORD || span_is(node->text, "true"));
}

static const char *object_flaw(Call *call, TiledSpace space, const TreeNode *object) {
  static const char *const shapes[][2] = {
      {"ellipse", "is an ellipse: make it a point or a rectangle"},
      {"capsule", "is a capsule: make it a point or a rectangle"},
      {"polygon", "is a polygon: make it a point or a rectangle"},
      {"polyline", "is a polyline: make it a point or a rectangle"},
      {"text", "is a text: make it a point or a rectangle"}};
  if (space.is_isometric) return "is an object on an isometric map: paint it as a tile";
  if (!span_is_empty(member_text(call, object, "template")))
    return "takes its size and names from a template in another file: export the map with \"Detach "
           "templates\"";
  for (int i = 0; i < COUNT_OF(shapes); i++)
    if (has_shape(call, object, shapes[i][0])) return shapes[i][1];
  bool is_rotated = member_millionths(call, object, "rotation", 0) % (360 * MILLION) != 0;
  return is_rotated ? "is rotated: set its rotation to 0" : NULL;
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

/* Old maps leave the size of a tile object to its tile. */
static i64 object_extent(Call *call, const TreeNode *object, const char *key, i64 of_tile) {
  i64 extent = has_shape(call, object, "point") ? 0 : member_millionths(call, object, key, 0);
  return extent != 0 ? extent : of_tile * MILLION;
}

/* A tileset's offset grows with the object, as its picture does. */
static i64 scaled_offset(i64 pixels, i64 extent, i64 of_tile) {
  return pixels == 0 ? 0 : nearest_distance((double)pixels * (double)extent / (double)of_tile);
}

static Rectangle object_rectangle(Call *call, const TreeNode *object, const TileFacts *tile) {
  Rectangle rectangle = {.width = object_extent(call, object, "width", tile->width)};
  rectangle.height = object_extent(call, object, "height", tile->height);
  rectangle.left = member_millionths(call, object, "x", 0) - rectangle.width * tile->across / 2;
  rectangle.top = member_millionths(call, object, "y", 0) - rectangle.height * tile->down / 2;
  rectangle.left += scaled_offset(tile->offset_x, rectangle.width, tile->width);
  rectangle.top += scaled_offset(tile->offset_y, rectangle.height, tile->height);
  return rectangle;
}

static bool sort_object(Call *call, EditorFile *file, const TreeNode *object, const TileFacts *tile,
                        i64 *number) {
  Sort sort = {.names.first = file->count.names,
               .id = member_whole(call, object, "id", 0, 0),
               .has_unseen_names = tile->is_external};
  return name_by_properties(call, file, find_member(call, object, "properties")) &&
         name_by_text(call, file, member_text(call, object, "name")) &&
         name_by_class(call, file, object) &&
         inherit_names(call, file, sort.names.first, tile->names) &&
         add_sort(call, file, sort, number);
}

static bool read_tiled_object(Tilesets *tilesets, TiledSpace space, const TreeNode *object) {
  Call *call = tilesets->call;
  EditorFile *file = tilesets->file;
  Lattice lattice = last_layer(file)->lattice;
  i64 gid = object_gid(call, object);
  TileFacts tile = {.width = 0};
  i64 sort;
  if (lattice.cell_width == 0 || lattice.cell_height == 0)
    return call_fail(call, "the map has no \"tilewidth\" and \"tileheight\" to place it by");
  if ((gid != 0 && !tile_facts(tilesets, gid, &tile)) ||
      !sort_object(call, file, object, &tile, &sort))
    return false;
  if (gid != 0 && tile.width == 0) tile.width = lattice.cell_width;
  if (gid != 0 && tile.height == 0) tile.height = lattice.cell_height;
  Rectangle rectangle = object_rectangle(call, object, &tile);
  rectangle.left += space.offset.x - pixels_in_millionths(space.origin.col * lattice.cell_width);
  rectangle.top += space.offset.y - pixels_in_millionths(space.origin.row * lattice.cell_height);
  Patch patch = object_patch(file, sort, rectangle, NULL);
  const char *flaw = object_flaw(call, space, object);
  if (flaw) patch.flaw = flaw;
  return add_patch(call, file, patch);
}

/* Unless its layer says "index", an object is drawn over those with a smaller y. The queue keeps
** equals in the order of the file, as Tiled does. */
static bool order_objects(Call *call, const TreeNode *layer, StageLayer *ordered) {
  Span way = member_text(call, layer, "draworder");
  if (!span_is_empty(way) && !is_among(way, "topdown index"))
    return call_fail(call, "the draw order %s is not topdown or index", quoted(way).text);
  if (span_is(way, "index") || ordered->patches.count < 2) return !call->fault;
  int32_t *order = call_alloc(call, ordered->patches.count, sizeof *order);
  Radix *queue = call_zeroed(call, 1, sizeof *queue);
  if (!order || !queue) return false;
  radix_empty(queue);
  Items objects = items_of(call, layer, "object", "objects");
  for (int32_t i = 0; next_item(call, &objects); i++)
    radix_push(call, queue, member_millionths(call, objects.item, "y", 0) + MAX_MEASURE * MILLION,
               i);
  ordered->draw_order = order;
  while (!call->fault && radix_pop(call, queue, order)) order++;
  call_free(call, queue->items);
  call_free(call, queue);
  return !call->fault;
}

bool read_tiled_objects(Tilesets *tilesets, TiledSpace space, const TreeNode *layer) {
  Call *call = tilesets->call;
  i64 count = 0;
  for (Items objects = items_of(call, layer, "object", "objects"); next_item(call, &objects);
       count++)
    if (!read_tiled_object(tilesets, space, objects.item))
      return call_fail_within(call, "its object number %lld", count + 1);
  return order_objects(call, layer, last_layer(tilesets->file));
}
