/* Reads the rule `tiles`. */
#ifndef DUNGEON_READ_LEVEL_TILES_H
#define DUNGEON_READ_LEVEL_TILES_H

#include "read/level/amounts.h"

typedef struct Tileset {
  Legend legend; /* gives the number of a tile. Numbers that are kept have the default's. */
  Tile *tiles;
  i64 count, capacity;
  unsigned roles; /* a bit for each Role that a tile has */
} Tileset;

INTERNAL bool read_tileset(Json *json, Item *object, Names *names, Tileset *tileset);

/* The tile "", which is that of a cell with nothing, or NULL. */
INTERNAL const Tile *empty_cell_tile(Call *call, const Tileset *tileset);

#endif
