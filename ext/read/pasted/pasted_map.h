/* Character maps pasted from source code, as lists of strings. */
#ifndef DUNGEON_READ_PASTED_PASTED_MAP_H
#define DUNGEON_READ_PASTED_PASTED_MAP_H

#include "read/legend.h"
#include "read/pasted/syntax.h"

/* Returns true if the text begins like such code, and its syntax characters are not all listed as
** tiles. The legend may be NULL. */
INTERNAL bool begins_as_pasted_map(Call *call, const Legend *legend, Span text);

/* Translates the lists to JSON5, and returns any sizes stated before them. Text that starts with [
** but is not just lists of strings is returned unchanged, for the JSON parser. */
INTERNAL bool pasted_map_to_json(Call *call, const Legend *legend, Span text, Source *json,
                                 StatedSizes *sizes);

#endif
