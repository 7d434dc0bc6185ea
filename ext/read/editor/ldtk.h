/* An LDtk project, or one of its level files. */
#ifndef DUNGEON_READ_EDITOR_LDTK_H
#define DUNGEON_READ_EDITOR_LDTK_H

#include "read/editor/things.h"

INTERNAL bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file);

#endif
