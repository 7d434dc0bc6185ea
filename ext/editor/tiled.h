/* A Tiled map, from XML or JSON. */
#ifndef DUNGEON_TILED_H
#define DUNGEON_TILED_H

#include "editor/things.h"

INTERNAL bool read_tiled(Bundle *bundle, EditorFile *file);

#endif
