/*
** Any text with lines of one length is a map, once its legend has a default. These refuse what was
** surely meant as something else. To list the character in question overrules them.
*/
#ifndef DUNGEON_READ_GRID_LOOKALIKES_H
#define DUNGEON_READ_GRID_LOOKALIKES_H

#include "read/legend.h"

/* For all the text of a map. The legend may be NULL, here and below. */
INTERNAL bool refuse_lookalike(Call *call, const Legend *legend, Span text);
/* For a string that is one row of a map. */
INTERNAL bool check_map_row(Call *call, const Legend *legend, Span text, i64 row);

/* Refuses lines that hold one of the legend's long keys, as a script does. They begin at `row`. */
INTERNAL bool check_no_long_keys(Call *call, const Legend *legend, Span lines, i64 row);
/* Refuses several lines that all begin with `margin`, which is spaces or a tab. */
INTERNAL bool check_no_margin(Call *call, Span lines, const char *margin, const char *remedy);

/* Whether the text has some characters in a row, the first of which is no tile. */
INTERNAL bool has_unlisted(Call *call, const Legend *legend, Span text, const char *run);

#endif
