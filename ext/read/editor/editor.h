/* Tiled's and LDtk's files, to things in cells. */
#ifndef DUNGEON_READ_EDITOR_EDITOR_H
#define DUNGEON_READ_EDITOR_EDITOR_H

#include "read/editor/things.h"

INTERNAL bool begins_as_xml(Call *call, Span text);
/* Whether JSONB is an object, or text begins with a brace, a key and a colon. */
INTERNAL bool begins_as_object(Call *call, Source source);

/* The source, a file or a bundle, is JSONB or text that has been decoded. The file borrows from it.
 */
INTERNAL bool read_editor_file(Call *call, Source source, LevelPick pick, EditorFile *file);

#endif
