/* ESRI's ASCII rasters. */
#ifndef DUNGEON_READ_CSV_RASTER_H
#define DUNGEON_READ_CSV_RASTER_H

#include "read/legend.h"

/* Whether the text starts with a header that has ncols and nrows. */
INTERNAL bool is_raster(Call *call, Span text);
/* `all` is the text with what stands around it, to count lines in. */
INTERNAL bool read_raster(Call *call, Span all, Span text, const Legend *legend, Grid *grid);

#endif
