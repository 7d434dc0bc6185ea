/* The layers of an LDtk level. */
#ifndef DUNGEON_LDTK_LEVEL_H
#define DUNGEON_LDTK_LEVEL_H

#include "editor/blocks.h"

typedef struct {
  Call *call;
  EditorFile *file;
  const TreeNode *root;
  bool has_definitions; /* a level file has none */
  /* From a layer's definition and a value, and from an entity's, to a node counted from the root.
   */
  NumberMap values, entities;
  NumberMap last_placed; /* from a cell to the sort of the last tile that was placed there */
  i64 layer_uid;         /* the definition of the last layer */
  bool has_tile_layer;   /* in this level, so far */
  Offset lowest;         /* of the lowest of those */
  Sorter sorter;
} Ldtk;

/* Notes the project's definitions. The reader must not be moved afterwards. */
INTERNAL bool begin_ldtk(Call *call, const TreeNode *root, EditorFile *file, Ldtk *ldtk);
/* Adds the layers to the file's last stage. */
INTERNAL bool read_ldtk_level(Ldtk *ldtk, const TreeNode *level);

#endif
