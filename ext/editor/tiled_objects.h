/* The objects of a Tiled map. */
#ifndef DUNGEON_TILED_OBJECTS_H
#define DUNGEON_TILED_OBJECTS_H

#include "editor/tiled_sorts.h"

/* How the file's pixels lie on the map. */
typedef struct {
  Place origin;  /* the map's top left cell, as the file counts; an infinite map has it anywhere */
  Offset offset; /* by which the layer is drawn off the lowest tile layer, along the map's axes */
  bool is_isometric;
} TiledSpace;

/* The nearest whole distance. One far beyond any map may as well be nearer. */
static inline i64 nearest_distance(double distance) {
  const double far = 4e17;
  distance = distance > far ? far : distance < -far ? -far : distance;
  return (i64)(distance < 0 ? distance - 0.5 : distance + 0.5);
}

/* Adds them to the file's last layer. */
INTERNAL bool read_tiled_objects(TiledSorts *sorts, TiledSpace space, const TreeNode *layer);

#endif
