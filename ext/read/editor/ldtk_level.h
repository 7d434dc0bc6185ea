/* The layers of an LDtk level. */
#ifndef DUNGEON_READ_EDITOR_LDTK_LEVEL_H
#define DUNGEON_READ_EDITOR_LDTK_LEVEL_H

#include "read/editor/blocks.h"

typedef struct {
  Call *call;
  EditorFile *file;
  const TreeNode *root; /* of the project */
  Unseen unseen;        /* that project, if a level file comes without it */
  /* From a layer's definition and a value, and from an entity's, to a node counted from the root.
   */
  NumberMap values, entities;
  NumberMap tagged; /* from a tileset and a tile, to its first tag */
  struct TileTag *tags;
  i64 tag_count, tag_capacity;
  i64 layer_uid, tileset_uid; /* the definitions of the last layer; -1 for none */
  Sorter value_sorter, tile_sorter;
} Ldtk;

/* Notes the project's definitions. The reader must not be moved afterwards. */
INTERNAL bool begin_ldtk(Call *call, Document project, EditorFile *file, Ldtk *ldtk);
/* Adds the layers to the file's last stage. */
INTERNAL bool read_ldtk_level(Ldtk *ldtk, const TreeNode *level);

#endif
