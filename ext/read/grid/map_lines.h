/* Finds the rows of a character map among its lines, and how wide they are. */
#ifndef DUNGEON_READ_GRID_MAP_LINES_H
#define DUNGEON_READ_GRID_MAP_LINES_H

#include "read/legend.h"

/* A space is a tile if the legend lists it, and then fills short lines. If the legend would refuse
** it, it can only be a margin. */
typedef enum { SPACE_IS_A_TILE, SPACE_TAKES_THE_DEFAULT, SPACE_IS_A_MARGIN } Spacing;

/* With no legend (NULL), it is a tile. */
INTERNAL Spacing spacing_under(Call *call, const Legend *legend);

typedef struct {
  Span lines;
  i64 rows, cols; /* the widest row's */
  bool is_ragged;
  bool is_plain;    /* each line is `cols` bytes of ASCII */
  bool has_margins; /* to be taken off each line */
} MapShape;

/* Takes a map's header and its lines: all of them, or for a floor, those up to an empty one. */
INTERNAL bool take_map_shape(Call *call, Span *text, const Legend *legend, bool is_floor,
                             MapShape *shape);

/* The text without the lines before and after it that hold no cell. */
INTERNAL Span without_blank_lines(Call *call, Span text, Spacing spacing);
INTERNAL Span without_margins(Call *call, Span line);

#endif
