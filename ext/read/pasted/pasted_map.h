/* A map that is pasted as code: lists of strings, with any name and brackets that a grid may have.
 */
#ifndef DUNGEON_READ_PASTED_PASTED_MAP_H
#define DUNGEON_READ_PASTED_PASTED_MAP_H

#include "read/legend.h"
#include "read/pasted/syntax.h"

/* Whether the text begins as such code, in characters that are not all tiles. The legend may be
** NULL. */
INTERNAL bool begins_as_pasted_map(Call *call, const Legend *legend, Span text);

/* Writes the same lists as JSON5, and gives the sizes that are stated before them. Text that
** starts with [ and is more than lists of strings is left as it is, for the reader of JSON. */
INTERNAL bool pasted_map_to_json(Call *call, const Legend *legend, Span text, Source *json,
                                 StatedSizes *sizes);

#endif
