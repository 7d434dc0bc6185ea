/* Character maps. */
#ifndef DUNGEON_MAP_H
#define DUNGEON_MAP_H

#include "base/builder.h"
#include "format/map_lines.h"

/* Reads a map through a legend, or without one into a grid of Unicode code points. */
INTERNAL bool read_map_cells(Call *call, Source map, const Legend *legend, Grid *grid);

/* For a map of several floors: the text without what stands around it, and the code points of
** that body's next floor. The legend, which may be NULL, only tells what a space is. */
INTERNAL Span map_body(Call *call, Span text, const Legend *legend);
INTERNAL bool take_map_floor(Call *call, Span *body, const Legend *legend, Grid *grid);

/* Adds a row, which the spacing may fill up to the widest: the caller has checked that size against
** the limit. The line holds no line end. */
INTERNAL bool read_map_line(Builder *builder, Span line, Spacing spacing, i64 widest);

#endif
