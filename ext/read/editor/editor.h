/* Reads a Tiled or LDtk file into the model of things.h. */
#ifndef DUNGEON_READ_EDITOR_EDITOR_H
#define DUNGEON_READ_EDITOR_EDITOR_H

#include "read/editor/things.h"

/* Returns true if text begins as a Tiled file in XML does. */
INTERNAL bool begins_as_xml(Call *call, Span text);
/* Returns true if the source is a JSONB object, or text that begins with a brace, a key and a
** colon. */
INTERNAL bool begins_as_object(Call *call, Source source);

/* Reads a lone file or a bundle, which is JSONB or decoded text. `file` borrows from the source. */
INTERNAL bool read_editor_file(Call *call, Source source, LevelPick pick, EditorFile *file);

/* The two readers that it chooses between. Each reads the bundle's main file. */
INTERNAL bool read_tiled(Bundle *bundle, EditorFile *file);
INTERNAL bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file);

#endif
