/* The parsers behind read_grid(), one for each format, and what they share. */
#ifndef DUNGEON_READ_GRID_FORMATS_H
#define DUNGEON_READ_GRID_FORMATS_H

#include "game/builder.h"
#include "read/read.h"

/* Returns true if the first 16 bytes include a control character other than white space. */
INTERNAL bool is_binary(Span text);

#define PACKED_MAGIC "\235DGN"
INTERNAL bool read_packed(Call *call, Span bytes, Grid *grid);

/* Like read_grid(), but puts each cell of text or JSONB through a legend as it is parsed, so that
** fractions can be scaled. */
INTERNAL bool read_grid_with_legend(Call *call, Source source, const struct Legend *legend,
                                    Grid *grid);

/* Parses JSONB. `rows` is the payload of the outer array. The legend may be NULL. */
INTERNAL bool read_jsonb_rows(Call *call, Span rows, const struct Legend *legend, Grid *grid);

/* The general text parser, which accepts every syntax and reports the errors. The legend may be
** NULL. */
INTERNAL bool read_pasted(Call *call, Span text, const struct Legend *legend, Grid *grid);

/* The kind of value found in place of a row or a cell. The text and JSONB parsers both use it, so
** they accept the same cells and give the same errors. */
typedef enum { ELEMENT_WORD, ELEMENT_STRING, ELEMENT_ARRAY } Element;
static inline bool is_wall_word(Span text) {
  return span_is(text, "null") || span_is(text, "None");
}
/* Parses a cell, through the builder's legend if it has one, and appends it. */
INTERNAL bool add_cell_from_text(Builder *builder, Element element, Span text);
/* Records the error for a scalar that is where a row should be. */
INTERNAL void describe_bad_row(Builder *builder, Element element, Span text);

#endif
