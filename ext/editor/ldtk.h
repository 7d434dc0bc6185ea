/* An LDtk project, or one of its level files. */
#ifndef DUNGEON_LDTK_H
#define DUNGEON_LDTK_H

#include "editor/things.h"

INTERNAL bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file);

#endif
