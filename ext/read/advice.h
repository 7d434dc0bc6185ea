/* Error messages for input that was passed to the wrong function. */
#ifndef DUNGEON_READ_ADVICE_H
#define DUNGEON_READ_ADVICE_H

#include "base/call.h"

/* Returns true unless the text is a file of an unsupported editor: Ogmo, Godot or PuzzleScript. */
INTERNAL bool check_not_foreign_file(Call *call, Span text);
#define NOT_OUR_EDITORS                                                                            \
  "not a Tiled or LDtk file, and only those editors' files are read: pass its cells as a JSON "    \
  "grid or a character map"

/* Returns true unless the text is a Tiled or LDtk file. */
INTERNAL bool check_not_editor_file(Call *call, Span text);
/* Reports a JSON or JSONB object where a grid was expected. Always returns false. */
INTERNAL bool refuse_json_object(Call *call, Span object);
/* Reports that no list starts at `rest`, with a guess at what the text is instead. `is_declared`
** says that a declaration came before it. Always returns false. */
INTERNAL bool refuse_missing_grid(Call *call, Span text, Span rest, bool is_declared);

/* Rewords the pending error if the list at `rest` is a Go struct that contains a grid. Always
** returns false. */
INTERNAL bool refuse_go_struct(Call *call, Span rest);

#endif
