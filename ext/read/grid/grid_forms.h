/* The readers behind read_grid(), one for each form of a grid value. */
#ifndef DUNGEON_READ_GRID_GRID_FORMS_H
#define DUNGEON_READ_GRID_GRID_FORMS_H

#include "game/builder.h"
#include "read/read.h"

/* Whether there is a control character near the start. */
INTERNAL bool is_binary(Span text);

#define PACKED_MAGIC "\235DGN"
INTERNAL bool read_packed(Call *call, Span bytes, Grid *grid);

/* Reads text or JSONB that the usual readers refuse, with each number put through a legend. */
INTERNAL bool read_grid_with_legend(Call *call, Source source, const struct Legend *legend,
                                    Grid *grid);

/* `rows` is the payload of the outer array. The legend may be NULL, here and below. */
INTERNAL bool read_jsonb_rows(Call *call, Span rows, const struct Legend *legend, Grid *grid);

/* The careful reader, which knows every spelling and words the errors. */
INTERNAL bool read_pasted(Call *call, Span text, const struct Legend *legend, Grid *grid);

/* What stands where a row or a cell should. Text and JSONB share these, and so their errors. */
typedef enum { ELEMENT_WORD, ELEMENT_STRING, ELEMENT_ARRAY } Element;
static inline bool is_wall_word(Span text) {
  return span_is(text, "null") || span_is(text, "None");
}
INTERNAL bool add_cell_from_text(Builder *builder, Element element, Span text);
INTERNAL void describe_bad_row(Builder *builder, Element element, Span text);

#endif
