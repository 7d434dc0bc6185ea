/* Reads a level that is a JSON array: of a grid's rows, of a map's rows, or of floors. */
#ifndef DUNGEON_READ_LEVEL_FLOOR_ARRAYS_H
#define DUNGEON_READ_LEVEL_FLOOR_ARRAYS_H

#include "read/level/floor_forms.h"

INTERNAL bool read_array_floors(LayoutReader *reader, Source source);

#endif
