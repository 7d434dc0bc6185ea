/* Character maps. */
#ifndef DUNGEON_MAP_H
#define DUNGEON_MAP_H

#include "base/builder.h"
#include "format/map_lines.h"

/* Reads one map in any form through a legend, or without one (NULL) as Unicode code points. `known`
** lists the characters that are surely tiles. */
INTERNAL bool read_map_cells(Call *call, Source map, const Legend *legend, const Legend *known,
                             Grid *grid);

/* The text without what stands around the map. The legend may be NULL, here and below. */
INTERNAL Span map_body(Call *call, Span text, const Legend *legend);
/* Reads a map of one floor through the builder's legend, or without one as Unicode code points. */
INTERNAL bool read_map_body(Builder *builder, Span body, Grid *grid);
/* Reads the code points of the next of several floors. The legend only tells what a space is. */
INTERNAL bool take_map_floor(Call *call, Span *body, const Legend *legend, Grid *grid);

/* Adds the first character of some text that is not empty. */
INTERNAL bool take_map_cell(Builder *builder, Span *text);
/* Adds a row, which the spacing may fill up to the widest: the caller has checked that size against
** the limit. The line holds no line end. */
INTERNAL bool read_map_line(Builder *builder, Span line, Spacing spacing, i64 widest);

#endif
