/* What ldtk_project.c, which chooses the levels of a project, needs of ldtk.c, which reads one. */
#ifndef DUNGEON_READ_EDITOR_LDTK_H
#define DUNGEON_READ_EDITOR_LDTK_H

#include "read/editor/tile_data.h"

typedef struct {
  Call *call;
  EditorFile *file;
  const TreeNode *root; /* of the project */
  MissingFile missing;  /* the project, if a level file comes without it */
  /* These two give a definition's node, as an offset from `root`. */
  NumberMap value_identifiers;  /* by (layer uid, IntGrid value) */
  NumberMap entity_definitions; /* by entity uid */
  NumberMap first_tags;         /* (tileset uid, tile id) -> index into `tags` */
  struct TileTag *tags;
  i64 tag_count, tag_capacity;
  i64 layer_uid, tileset_uid; /* of the layer that is being read; -1 for none */
  Span level_iid, world_iid;  /* of the level that is being read; either may be empty */
  TypeCache value_types, tile_types;
} Ldtk;

/* Initialises the reader. Its caches point back to it, so it must not be moved afterwards. */
INTERNAL bool index_ldtk_definitions(Call *call, Document project, EditorFile *file, Ldtk *ldtk);

/* Adds the layers of a level to the file's last EditorLevel. */
INTERNAL bool read_ldtk_level(Ldtk *ldtk, const TreeNode *level);

#endif
