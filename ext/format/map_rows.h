/* Reads a map that is a JSON array: of its rows, or of rows of single characters. */
#ifndef DUNGEON_MAP_ROWS_H
#define DUNGEON_MAP_ROWS_H

#include "base/builder.h"
#include "format/legend.h"
#include "text/cursor.h"

INTERNAL bool is_jsonb_array(Call *call, Source source);
INTERNAL bool has_line_end(Call *call, Span text);

/* The legend, which may be NULL, tells what a space is and what cannot be a row. Cells go through
** the builder's own. */
INTERNAL bool read_map_rows(Builder *builder, const Legend *legend, Json *json, Item *array,
                            Grid *grid);

#endif
