/* Steps through the things of an editor's file: by level, by layer from the bottom, and as the file
** has them. */
#ifndef DUNGEON_READ_EDITOR_LISTING_H
#define DUNGEON_READ_EDITOR_LISTING_H

#include "read/editor/things.h"

/* It starts zeroed, but for the file. */
typedef struct {
  const EditorFile *file;
  i64 stage, layer, patch;
  i64 cells_passed; /* of the patch */
  const Sort *sort;
  Coords place;
  bool has_place;
} ThingCursor;

/* False at the end, or if the call has to stop. */
INTERNAL bool next_thing(Call *call, ThingCursor *cursor);

#endif
