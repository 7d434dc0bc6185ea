/* Reads character maps. Every legend here may be NULL. */
#ifndef DUNGEON_READ_GRID_MAP_H
#define DUNGEON_READ_GRID_MAP_H

#include "codec/json.h"
#include "game/builder.h"
#include "read/legend.h"

/* Reads a map of one floor, in any form. Cells are translated by `legend`, or are Unicode code
** points if that is NULL. `known` lists the characters that are certainly tiles, and not syntax. */
INTERNAL bool read_map_cells(Call *call, Source map, const Legend *legend, const Legend *known,
                             Grid *grid);

/* Strips a Markdown fence and blank lines from around a map. */
INTERNAL Span map_body(Call *call, Span text, const Legend *legend);
/* Takes the next floor of a map, up to a blank line, as Unicode code points. The legend guides the
** layout, such as what a space means, but does not translate the cells. */
INTERNAL bool take_map_floor(Call *call, Span *body, const Legend *legend, Grid *grid);

/* Returns true if the source is a JSONB array, and not text that resembles one. */
INTERNAL bool is_jsonb_array(Call *call, Source source);
INTERNAL bool has_line_end(Call *call, Span text);

/* Reads a map from an open JSON array of strings, or of arrays of single characters. `legend`
** decides what a space means and which rows are suspicious. The builder's legend translates the
** cells. */
INTERNAL bool read_map_rows(Builder *builder, const Legend *legend, Json *json, Item *array,
                            Grid *grid);

#endif
