/* Recognises text that was given to the wrong function, to name the right one. */
#ifndef DUNGEON_READ_ADVICE_H
#define DUNGEON_READ_ADVICE_H

#include "base/call.h"

/* Fails if the text is the file of an editor that we do not read. */
INTERNAL bool refuse_foreign_file(Call *call, Span text);
#define NOT_OUR_EDITORS                                                                            \
  "not a Tiled or LDtk file, and only those editors' files are read: pass its cells as a JSON "    \
  "grid or a character map"

/* Fails if the text is a Tiled or LDtk file. */
INTERNAL bool check_not_editor_file(Call *call, Span text);
/* These always fail: for a JSON object in text or JSONB, and where no list starts at `rest`. */
INTERNAL bool refuse_json_object(Call *call, Span object);
INTERNAL bool refuse_missing_grid(Call *call, Span text, Span rest, bool is_declared);

/* Rewords the error for the list at `rest`, if that is a record of Go with a grid in it. Returns
** false. */
INTERNAL bool refuse_go_struct(Call *call, Span rest);

#endif
