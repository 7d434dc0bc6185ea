/* From the pixels at which an editor draws a thing, to its cells. */
#ifndef DUNGEON_READ_EDITOR_PLACES_H
#define DUNGEON_READ_EDITOR_PLACES_H

#include "read/editor/things.h"

/* A file has no measure past MAX_MEASURE, so what is much farther away may as well be nearer. */
static inline i64 pixels_in_millionths(i64 pixels) {
  return greatest(-1000 * MAX_MEASURE, least(pixels, 1000 * MAX_MEASURE)) * MILLION;
}
/* The same for a distance in millionths, which it rounds. */
INTERNAL i64 nearest_distance(double distance);

/* Gives an object the cells of its rectangle, moved by `offset`. It stands in the cell `own`, or
** without one in that of its centre. */
INTERNAL void place_object(Patch *patch, Lattice lattice, Offset offset, const Coords *own);

/* Measures the offsets of the last stage's layers from that of its lowest tile layer from `first`
** on. That places Tiled's objects, and gives each tile layer its shift. */
INTERNAL bool align_layers(Call *call, EditorFile *file, i64 first);

#endif
