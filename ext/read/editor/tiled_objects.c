/* Where the objects of a Tiled map lie, and in which order. */
#include "read/editor/tiled_objects.h"
#include "base/radix_heap.h"
#include "read/editor/places.h"

static const char *object_flaw(TiledSpace space, const ObjectForm *form) {
  if (space.is_isometric) return "is an object on an isometric map: paint it as a tile";
  if (form->lacks_template) return "takes its shape from a template: give the bundle its text";
  if (form->shape_flaw) return form->shape_flaw;
  return form->is_rotated ? "is rotated: set its rotation to 0" : NULL;
}

/* Old maps leave the size of a tile object to its tile. */
static i64 object_extent(const ObjectForm *form, i64 extent, i64 of_tile) {
  return extent != 0 && !form->is_point ? extent : of_tile * MILLION;
}

/* A tileset's offset grows with the object, as its picture does. */
static i64 scaled_offset(i64 pixels, i64 extent, i64 of_tile) {
  return pixels == 0 ? 0 : nearest_distance((double)pixels * (double)extent / (double)of_tile);
}

static Rectangle object_rectangle(Call *call, const TreeNode *object, const ObjectForm *form) {
  const TileImage *tile = &form->image;
  Rectangle rectangle = {.width = object_extent(form, form->width, tile->width),
                         .height = object_extent(form, form->height, tile->height)};
  rectangle.left = member_millionths(call, object, "x", 0) - rectangle.width * tile->across / 2;
  rectangle.top = member_millionths(call, object, "y", 0) - rectangle.height * tile->down / 2;
  rectangle.left += scaled_offset(tile->offset_x, rectangle.width, tile->width);
  rectangle.top += scaled_offset(tile->offset_y, rectangle.height, tile->height);
  return rectangle;
}

static bool read_tiled_object(TiledSorts *sorts, TiledSpace space, const TreeNode *object) {
  Call *call = sorts->tilesets.call;
  EditorFile *file = sorts->file;
  Lattice lattice = last_layer(file)->lattice;
  ObjectForm form;
  i64 sort;
  if (lattice.cell_width == 0 || lattice.cell_height == 0)
    return call_fail(call, "the map has no \"tilewidth\" and \"tileheight\" to place it by");
  if (!sort_tiled_object(sorts, object, &sort, &form)) return false;
  if (is_tile(form.tile) && form.image.width == 0) form.image.width = lattice.cell_width;
  if (is_tile(form.tile) && form.image.height == 0) form.image.height = lattice.cell_height;
  Rectangle rectangle = object_rectangle(call, object, &form);
  rectangle.left -= pixels_in_millionths(space.origin.col * lattice.cell_width);
  rectangle.top -= pixels_in_millionths(space.origin.row * lattice.cell_height);
  return add_patch(
      call, file,
      (Patch){.sort = sort, .form_flaw = object_flaw(space, &form), .rectangle = rectangle});
}

/* Unless its layer says "index", an object is drawn over those with a smaller y. The queue keeps
** equals in the order of the file, as Tiled does. */
static bool order_objects(Call *call, const TreeNode *layer, StageLayer *ordered) {
  Span way = member_text(call, layer, "draworder");
  if (!span_is_empty(way) && !is_among(way, "topdown index"))
    return call_fail(call, "the draw order %s is not topdown or index", quoted(way).text);
  if (span_is(way, "index") || ordered->patches.count < 2) return !call->fault;
  int32_t *order = arena_alloc(call, ordered->patches.count, sizeof *order);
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

bool read_tiled_objects(TiledSorts *sorts, TiledSpace space, const TreeNode *layer) {
  Call *call = sorts->tilesets.call;
  i64 count = 0;
  for (Items objects = items_of(call, layer, "object", "objects"); next_item(call, &objects);
       count++)
    if (!read_tiled_object(sorts, space, objects.item))
      return call_fail_within(call, "its object number %lld", count + 1);
  return order_objects(call, layer, last_layer(sorts->file));
}
