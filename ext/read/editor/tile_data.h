/* Reads the tile numbers of a layer or a chunk, and turns them into types of things. */
#ifndef DUNGEON_READ_EDITOR_TILE_DATA_H
#define DUNGEON_READ_EDITOR_TILE_DATA_H

#include "read/editor/things.h"

/* How the data is stored. A list is CSV, a JSON array or <tile> elements. */
typedef enum { TILES_AS_LIST, TILES_AS_BASE64, TILES_AS_COMPRESSED } TileFormat;

/* Gives the equal tile numbers of a layer one ThingType. To begin, zero it and set the first three
** fields. */
typedef struct {
  bool (*add_type)(void *reader, i64 number, i64 *type); /* called once per number and layer */
  void *reader;
  uint32_t mask;   /* the bits of a number in a block that identify the tile */
  NumberMap known; /* (layer, number) -> type */
} TypeCache;

/* Finds or adds the type of a tile number in the file's last layer. */
INTERNAL bool cached_type(Call *call, const EditorFile *file, TypeCache *cache, i64 number,
                          i64 *type);

/* Adds a block of tiles at `cells` to the file's last layer. `data` is a JSON array or string, or
** an XML element, with a number for each cell; 0 is an empty cell. */
INTERNAL bool read_tile_block(Call *call, EditorFile *file, TypeCache *cache, const TreeNode *data,
                              TileFormat format, CellRect cells);

#endif
