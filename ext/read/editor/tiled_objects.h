/* The objects of a Tiled map. */
#ifndef DUNGEON_READ_EDITOR_TILED_OBJECTS_H
#define DUNGEON_READ_EDITOR_TILED_OBJECTS_H

#include "read/editor/tiled_sorts.h"

/* How the file's pixels lie on the map. */
typedef struct {
  Coords origin; /* the map's top left cell, as the file counts; an infinite map has it anywhere */
  bool is_isometric;
} TiledSpace;

/* Adds them to the file's last layer, for align_layers() to place. */
INTERNAL bool read_tiled_objects(TiledSorts *sorts, TiledSpace space, const TreeNode *layer);

#endif
