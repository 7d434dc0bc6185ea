/* From the pixels at which an editor draws a thing to the cells that it occupies. */
#ifndef DUNGEON_READ_EDITOR_GEOMETRY_H
#define DUNGEON_READ_EDITOR_GEOMETRY_H

#include "read/editor/things.h"

/* geometry.c */

/* Converts whole pixels to millionths. No measure in a file exceeds MAX_TREE_NUMBER, so a distance
** far beyond that is off the map in any case, and is clamped to avoid overflow. */
static inline i64 pixels_in_millionths(i64 pixels) {
  return greatest(-1000 * MAX_TREE_NUMBER, least(pixels, 1000 * MAX_TREE_NUMBER)) * MILLION;
}
/* Rounds a distance that is already in millionths, and clamps it likewise. */
INTERNAL i64 round_distance(double distance);
/* Converts a distance to the nearest number of cells. */
INTERNAL i64 nearest_cells(i64 distance, i64 cell_pixels);

/* Returns the centre of a cell, as a rectangle of no size. */
static inline PixelRect centre_of_layer_cell(Coords cell, LayerGrid grid) {
  return (PixelRect){pixels_in_millionths((2 * cell.col + 1) * grid.cell_width) / 2,
                     pixels_in_millionths((2 * cell.row + 1) * grid.cell_height) / 2, 0, 0};
}
/* Returns the cell that holds the centre of a rectangle. It may be outside the grid. */
INTERNAL Coords centre_cell(PixelRect rect, LayerGrid grid);
/* Returns the cells of the grid whose centres lie inside a rectangle. */
INTERNAL CellRect covered_cells(PixelRect rect, LayerGrid grid);

/* Whether an object could be placed, wherever it lies. */
static inline bool has_sound_shape(const Placement *object) {
  return !object->shape_problem && object->pixels.width >= 0 && object->pixels.height >= 0;
}

/* Sets an object's `cells`, `cover` and `problem` from its `pixels`. The object stands in
** `stated_cell`, or if that is NULL, in the cell that holds its centre. */
INTERNAL void place_object(Placement *placement, LayerGrid grid, const Coords *stated_cell);

/* grids.c */

/* Gives each level its grid, each object its cell, and each level of a world its corner. It is done
** once: after the things have their tiles, if the file is to be played. */
INTERNAL bool settle_file(Call *call, EditorFile *file, bool is_to_be_played);

/* Returns the offset of a layer from the base layer of its level. */
INTERNAL PixelOffset offset_from_base(const EditorFile *file, const EditorLevel *level,
                                      const EditorLayer *layer);

/* world.c */

/* Numbers the floors of a file that has been read, and lists the levels of each. */
INTERNAL bool list_floors(Call *call, EditorFile *file);
/* Finds the corner of each level, once they have their grids. */
INTERNAL bool arrange_world(Call *call, EditorFile *file);

/* outlines.c */

/* An object as Tiled stores it. */
typedef struct {
  ShapeKind kind;
  PixelOffset origin; /* about which it is rotated, and from which the next two are measured */
  PixelRect box;
  const PixelOffset *points; /* of a polygon or a polyline */
  i64 point_count;
  i64 rotation; /* clockwise, in millionths of a degree */
} StoredShape;

/* Sets the `pixels` and the `outline` of an object. */
INTERNAL bool draw_shape(Call *call, EditorFile *file, StoredShape shape, Placement *placement);

/* coverage.c. These take an object that has been placed. */

typedef struct {
  Call *call;
  LayerGrid grid;
  i64 work; /* a running total, in cells */
} Coverage;

/* Fails if that total passes its limit. */
INTERNAL bool charge_coverage(Coverage *coverage, i64 cells);

/* Whether an object is thinner than a cell, or may be so in places; and whether it is smaller than
** a cell both ways, which a line of any length is not. */
INTERNAL bool is_thin_object(const Placement *object, LayerGrid grid);
INTERNAL bool is_small_object(const Placement *object, LayerGrid grid);

/* Gives a byte for each cell of an object's `cover`, which says whether it holds that cell's
** centre. It gives NULL if the object holds them all. */
INTERNAL bool find_held_cells(Coverage *coverage, const Placement *object, u8 **is_held);

/* Adds to each cell of the grid the moves from it that pass through an object. It may leave out
** those that lie wholly inside. */
INTERNAL bool find_stopped_steps(Coverage *coverage, const Placement *object, MoveSet *stopped);

#endif
