/* Reads a Tiled or LDtk file into the model of things.h. */
#ifndef DUNGEON_READ_EDITOR_EDITOR_H
#define DUNGEON_READ_EDITOR_EDITOR_H

#include "read/editor/things.h"

/* Returns true if text begins as a Tiled file in XML does. */
INTERNAL bool begins_as_xml(Call *call, Span text);
/* Returns true if the source is a JSONB object, or text that begins with a brace, a key and a
** colon. */
INTERNAL bool begins_as_object(Call *call, Source source);

/* Reads a lone file or a bundle, which is JSONB or decoded text. `file` borrows from the source.
** Its objects have no cells until settle_file() has run. */
INTERNAL bool read_editor_file(Call *call, Source source, LevelPick pick, EditorFile *file);

/* The readers that it chooses between. The first adds a map as a level, and the others read the
** bundle's main file. */
INTERNAL bool read_tiled(Bundle *bundle, Document document, Span name, EditorFile *file);
INTERNAL bool read_tiled_world(Bundle *bundle, LevelPick pick, EditorFile *file);
INTERNAL bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file);

#endif
