/* From the pixels at which an editor draws a thing to the cells that it occupies. */
#ifndef DUNGEON_READ_EDITOR_GEOMETRY_H
#define DUNGEON_READ_EDITOR_GEOMETRY_H

#include "read/editor/things.h"

/* Converts whole pixels to millionths. No measure in a file exceeds MAX_TREE_NUMBER, so a distance
** far beyond that is off the map in any case, and is clamped to avoid overflow. */
static inline i64 pixels_in_millionths(i64 pixels) {
  return greatest(-1000 * MAX_TREE_NUMBER, least(pixels, 1000 * MAX_TREE_NUMBER)) * MILLION;
}
/* Rounds a distance that is already in millionths, and clamps it likewise. */
INTERNAL i64 round_distance(double distance);

/* Sets an object's `cells`, `cover` and `problem` from its `pixels`, moved by `offset`. The object
** stands in `stated_cell`, or if that is NULL, in the cell that holds its centre. */
INTERNAL void place_object(Placement *placement, LayerGrid grid, PixelOffset offset,
                           const Coords *stated_cell);

/* Takes the lowest tile layer from `first` on as the base layer of the last level, and measures all
** offsets from it. This places Tiled's objects, and sets the `shift` of each tile layer. */
INTERNAL bool align_layers(Call *call, EditorFile *file, i64 first);

#endif
