/* Character maps. */
#ifndef DUNGEON_MAP_H
#define DUNGEON_MAP_H

#include "format/legend.h"

/* Reads a map through a legend, or without one into a grid of Unicode code points. */
INTERNAL bool read_map_cells(Call *call, Source map, const Legend *legend, Grid *grid);

#endif
