/* Rejects text that would parse as a character map but was meant as something else. Every function
** accepts a NULL legend, and those that check return true if the text passes. */
#ifndef DUNGEON_READ_GRID_LOOKALIKES_H
#define DUNGEON_READ_GRID_LOOKALIKES_H

#include "read/legend.h"

/* Checks the whole text of a map. */
INTERNAL bool check_map_text(Call *call, const Legend *legend, Span text);
/* Checks one row of a map that is an array of strings. */
INTERNAL bool check_map_row(Call *call, const Legend *legend, Span text, i64 row);

/* Fails if the lines contain one of the legend's multi-character keys, as source code might. `row`
** is the number of the first line. */
INTERNAL bool check_no_long_keys(Call *call, const Legend *legend, Span lines, i64 row);
/* Fails if there are two or more non-empty lines and all begin with `margin`: spaces or a tab. */
INTERNAL bool check_no_margin(Call *call, Span lines, const char *margin, const char *remedy);

/* Returns true if the text contains `run` and the legend does not list its first character. */
INTERNAL bool has_unlisted(Call *call, const Legend *legend, Span text, const char *run);

#endif
