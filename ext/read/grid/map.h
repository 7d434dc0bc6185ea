/* Character maps. */
#ifndef DUNGEON_READ_GRID_MAP_H
#define DUNGEON_READ_GRID_MAP_H

#include "codec/json.h"
#include "game/builder.h"
#include "read/legend.h"

/* Reads one map in any form through a legend, or without one (NULL) as Unicode code points. `known`
** lists the characters that are surely tiles. */
INTERNAL bool read_map_cells(Call *call, Source map, const Legend *legend, const Legend *known,
                             Grid *grid);

/* The text without what stands around the map. The legend may be NULL, here and below. */
INTERNAL Span map_body(Call *call, Span text, const Legend *legend);
/* Reads the code points of the next of several floors. The legend only tells what a space is. */
INTERNAL bool take_map_floor(Call *call, Span *body, const Legend *legend, Grid *grid);

INTERNAL bool is_jsonb_array(Call *call, Source source);
INTERNAL bool has_line_end(Call *call, Span text);

/* The legend, which may be NULL, tells what a space is and what cannot be a row. Cells go through
** the builder's own. */
INTERNAL bool read_map_rows(Builder *builder, const Legend *legend, Json *json, Item *array,
                            Grid *grid);

#endif
