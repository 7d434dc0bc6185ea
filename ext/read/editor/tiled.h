/*
** What the parts of the Tiled reader share.
**
**   tiled.c             the map, its layers and their chunks
**   tiled_world.c       a .world, which lists maps
**   tiled_objects.c     objects and tiles, with what they inherit from templates and tilesets
**   tiled_tilesets.c    tilesets, and the tile that a global id (gid) refers to
**   tiled_properties.c  custom properties
*/
#ifndef DUNGEON_READ_EDITOR_TILED_H
#define DUNGEON_READ_EDITOR_TILED_H

#include "read/editor/tile_data.h"

/* The top four bits of a gid say how the tile is flipped. */
#define GID_MASK 0x0FFFFFFF

typedef struct {
  Call *call;
  Bundle *bundle;
  Document map;
  EditorFile *file;

  /* The map. */
  CellRect bounds; /* in the file's coordinates: an infinite map may begin anywhere */
  bool is_isometric, is_infinite;
  double axes[2][2]; /* the screen vectors of one pixel along the map's x axis, and its y axis */
  TypeCache gid_types;
  u8 *is_in_chunk; /* a bit for each cell, to find chunks that overlap; all clear between layers */

  /* The tilesets of the map and of its templates. */
  struct TiledTileset *tilesets;
  struct GidRange *ranges; /* one for each tileset that the map lists */
  i64 tileset_count, tileset_capacity, range_count, range_capacity;
  NumberMap tileset_by_file;
  NumberMap tile_nodes, old_property_nodes; /* (tileset, id) -> offset from the tileset's node */

  /* The tiles and templates that have been read. */
  struct TileInfo *tile_infos;
  struct Template *templates;
  i64 tile_info_count, tile_info_capacity, template_count, template_capacity;
  NumberMap info_by_tile, template_by_file;
} Tiled;

/* tiled_tilesets.c */

/* How a tile is drawn when it is an object. The measures are whole pixels. */
typedef struct {
  i64 width, height;      /* 0 if unknown */
  i64 offset_x, offset_y; /* the tileset's Drawing Offset */
  int anchor_x, anchor_y; /* its Object Alignment: 0, 1 or 2 half sizes from the top left */
} TileImage;

typedef struct TiledTileset {
  Document document; /* `root` is the tileset's node, even if that is embedded in another file */
  bool is_embedded;
  i64 first_gid;   /* in the map; 0 if only templates use this tileset */
  TileImage image; /* the default for its tiles */
} TiledTileset;

enum { NO_TILESET = -1 };

typedef struct {
  i64 tileset; /* an index into Tiled.tilesets, or NO_TILESET */
  i64 id;      /* within the tileset */
  i64 gid;     /* in the map, or 0 if the map does not list the tileset */
} TileRef;

INTERNAL bool read_tilesets(Tiled *tiled);

/* These resolve a gid of the map, and one of a template, which has a "tileset" of its own. */
INTERNAL TileRef tile_of_gid(const Tiled *tiled, i64 gid);
INTERNAL bool tile_of_template(Tiled *tiled, Document template, i64 gid, TileRef *tile);

/* These return a tile's node and the node of its properties, or NULL if its tileset has none. */
INTERNAL const TreeNode *tile_node(const Tiled *tiled, TileRef tile);
INTERNAL const TreeNode *tile_properties(const Tiled *tiled, TileRef tile);
INTERNAL TileImage tile_image(const Tiled *tiled, TileRef tile);

/* tiled_objects.c */

/* Adds the type of a tile to the last layer. It is the `add_type` of a TypeCache for a Tiled. */
INTERNAL bool add_gid_type(void *reader, i64 gid, i64 *index);
/* Adds the objects of an object layer to the last layer. settle_file() finds their cells later. */
INTERNAL bool read_tiled_objects(Tiled *tiled, const TreeNode *layer);

/* tiled_properties.c */

/* Appends a name for each scalar among the properties, also inside classes and lists. */
INTERNAL bool add_tiled_property_names(Call *call, EditorFile *file, const TreeNode *properties);

#endif
