/* The tilesets of a Tiled map and its templates, whether embedded or in files of their own. */
#ifndef DUNGEON_READ_EDITOR_TILESETS_H
#define DUNGEON_READ_EDITOR_TILESETS_H

#include "read/editor/things.h"

/* The four bits above say how a tile is flipped. */
#define GID_MASK 0x0FFFFFFF

/* How a tile is drawn as an object, in pixels. */
typedef struct {
  i64 width, height; /* 0 if not known */
  i64 offset_x, offset_y;
  int across, down; /* its anchor, in halves of its size from the top left */
} TileImage;

typedef struct {
  Document document; /* its root is the tileset's node, even if that is embedded */
  bool is_embedded;
  i64 first_gid;   /* in the map; 0 if only templates use it */
  TileImage image; /* that its tiles share */
} TiledSet;

enum { NO_SET = -1 };

typedef struct {
  i64 set, id;
  i64 gid; /* in the map, or 0 */
} TileRef;

static inline bool is_tile(TileRef tile) { return tile.set != NO_SET || tile.gid != 0; }

/* It starts zeroed, but for the first two. */
typedef struct {
  Call *call;
  Bundle *bundle;
  TiledSet *sets;
  struct GidRange *ranges; /* one for each tileset that the map lists */
  i64 set_count, set_capacity, range_count, range_capacity;
  NumberMap by_file;
  NumberMap tiles, old_properties; /* from a set and an id, to a node counted from the set's */
} Tilesets;

INTERNAL bool read_tilesets(Tilesets *tilesets, const TreeNode *map);

/* The tile of a global id in the map; and in a template, which has its own "tileset". */
INTERNAL TileRef tile_of_gid(const Tilesets *tilesets, i64 gid);
INTERNAL bool tile_of_template(Tilesets *tilesets, Document template, i64 gid, TileRef *tile);

/* The node of a tile and that of its properties, if its tileset has them; else NULL. */
INTERNAL const TreeNode *tile_node(const Tilesets *tilesets, TileRef tile);
INTERNAL const TreeNode *tile_properties(const Tilesets *tilesets, TileRef tile);
INTERNAL TileImage tile_image(const Tilesets *tilesets, TileRef tile);

#endif
