/*
** Any text with lines of one length is a map, once `tiles` has a default. These refuse what was
** surely meant as something else. To list the character in question overrules them.
*/
#ifndef DUNGEON_LOOKALIKES_H
#define DUNGEON_LOOKALIKES_H

#include "format/tiles.h"

/* The tileset may be NULL, here and below. */
INTERNAL bool refuse_lookalike(Call *call, const Tileset *tileset, Span text);

/* Refuses a row that is one number of the tiles, such as -5. */
INTERNAL bool refuse_number_row(Call *call, const Tileset *tileset, Span row);

/* Whether the text has some characters in a row, the first of which is no tile. */
INTERNAL bool has_unlisted(Call *call, const Tileset *tileset, Span text, const char *run);

#endif
