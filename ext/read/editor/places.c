/* From pixels to cells. A cell holds its top and left edges only, and so does a rectangle. */
#include "read/editor/places.h"

i64 nearest_distance(double distance) {
  const double most = 4e17;
  distance = distance > most ? most : distance < -most ? -most : distance;
  return (i64)(distance < 0 ? distance - 0.5 : distance + 0.5);
}

static i64 floor_divide(i64 a, i64 b) { return a / b - (a % b < 0); }

/* The first of `count` cells whose centre is at or past a point, or `count`. */
static i64 first_centre_from(i64 point, i64 cell_size, i64 count) {
  return greatest(0, least(count, -floor_divide(cell_size - 2 * point, 2 * cell_size)));
}

void place_object(Patch *patch, Lattice lattice, Offset offset, const Coords *own) {
  Rectangle rectangle = patch->rectangle;
  rectangle.left += offset.x;
  rectangle.top += offset.y;
  i64 width = lattice.cell_width * MILLION;
  i64 height = lattice.cell_height * MILLION;
  Box box = {floor_divide(2 * rectangle.top + rectangle.height, 2 * height),
             floor_divide(2 * rectangle.left + rectangle.width, 2 * width), 1, 1};
  if (own) box = (Box){own->row, own->col, 1, 1};
  Box cover = {.top = first_centre_from(rectangle.top, height, lattice.rows),
               .left = first_centre_from(rectangle.left, width, lattice.cols)};
  cover.rows =
      first_centre_from(rectangle.top + rectangle.height, height, lattice.rows) - cover.top;
  cover.cols =
      first_centre_from(rectangle.left + rectangle.width, width, lattice.cols) - cover.left;
  patch->box = box;
  patch->cover = cover;
  patch->flaw = patch->form_flaw                              ? patch->form_flaw
                : rectangle.width < 0 || rectangle.height < 0 ? "has a negative size: mend that"
                : box_is_inside(box, lattice)                 ? NULL
                                                              : "is outside the map: move it in";
}

/* Half a cell rounds away from 0. An LDtk IntGrid need not give the size of its cells. */
static i64 nearest_cells(i64 distance, i64 cell_pixels) {
  i64 size = greatest(1, cell_pixels) * MILLION;
  return (distance + (distance < 0 ? -size : size) / 2) / size;
}

bool align_layers(Call *call, EditorFile *file, i64 first) {
  Stage *stage = last_stage(file);
  i64 end = file->count.layers;
  while (first < end && file->layers[first].drawing != DRAWS_TILES && call_work(call, 1)) first++;
  Offset origin = first < end ? file->layers[first].offset : (Offset){0, 0};
  stage->base_layer = first;
  for (i64 i = stage->layers.first; i < end && call_work(call, 4); i++) {
    StageLayer *layer = &file->layers[i];
    Offset offset = {layer->offset.x - origin.x, layer->offset.y - origin.y};
    if (layer->drawing == DRAWS_TILES)
      layer->shift = (Coords){nearest_cells(offset.y, layer->lattice.cell_height),
                              nearest_cells(offset.x, layer->lattice.cell_width)};
    for (i64 j = 0;
         layer->drawing == DRAWS_OBJECTS && j < layer->patches.count && call_work(call, 8); j++)
      place_object(&file->patches[layer->patches.first + j], layer->lattice, offset, NULL);
  }
  return !call->fault;
}
