/* What a Tiled tile or object is, with all that it inherits from tilesets and templates. */
#ifndef DUNGEON_READ_EDITOR_TILED_SORTS_H
#define DUNGEON_READ_EDITOR_TILED_SORTS_H

#include "read/editor/tilesets.h"

/* It starts zeroed, but for the file and its tilesets. */
typedef struct {
  EditorFile *file;
  Tilesets tilesets;
  struct TileFacts *facts;
  struct Template *templates;
  i64 fact_count, fact_capacity, template_count, template_capacity;
  NumberMap facts_by_tile, templates_by_file;
} TiledSorts;

/* All of an object but its names and its position. */
typedef struct {
  TileRef tile;
  TileImage image;   /* of that tile */
  i64 width, height; /* in millionths of a pixel */
  bool is_point, is_rotated, lacks_template;
  const char *shape_flaw; /* NULL for a point or a rectangle */
} ObjectForm;

/* These add a sort to the file's last layer, and give its number. */
INTERNAL bool sort_tiled_tile(TiledSorts *sorts, i64 gid, i64 *number);
INTERNAL bool sort_tiled_object(TiledSorts *sorts, const TreeNode *object, i64 *number,
                                ObjectForm *form);

#endif
