/* A Tiled map, from XML or JSON. */
#ifndef DUNGEON_READ_EDITOR_TILED_H
#define DUNGEON_READ_EDITOR_TILED_H

#include "read/editor/things.h"

INTERNAL bool read_tiled(Bundle *bundle, EditorFile *file);

#endif
