/* What a Tiled map's tilesets say of a global id, and the names that tiles and objects share. */
#ifndef DUNGEON_TILESETS_H
#define DUNGEON_TILESETS_H

#include "editor/things.h"

/* The four bits above say how a tile is flipped. */
#define GID_MASK 0x0FFFFFFF

typedef struct {
  Slice names;
  i64 width, height;      /* in pixels; 0 if not known */
  int across, down;       /* an object's anchor, in halves of its size from the top left */
  i64 offset_x, offset_y; /* by which the tile is drawn aside, in pixels */
  bool is_external;
} TileFacts;

/* It starts zeroed, but for the first two. */
typedef struct {
  Call *call;
  EditorFile *file;
  struct TiledSet *sets;
  TileFacts *facts;
  i64 set_count, set_capacity, fact_count, fact_capacity;
  const TreeNode *root;
  NumberMap tiles, old_properties; /* from a set and an id, to a node counted from the root */
  NumberMap known;                 /* from a global id to its facts */
} Tilesets;

INTERNAL bool read_tilesets(Tilesets *tilesets, const TreeNode *map);
/* It may add names to the file, so it is asked before a sort's names begin. */
INTERNAL bool tile_facts(Tilesets *tilesets, i64 gid, TileFacts *facts);

/* Add names to the file: the scalar properties of a tile or object, and its class. */
INTERNAL bool name_by_properties(Call *call, EditorFile *file, const TreeNode *properties);
INTERNAL bool name_by_class(Call *call, EditorFile *file, const TreeNode *owner);

/* XML repeats an element where JSON has an array, whose name is the plural. */
typedef struct {
  const TreeNode *parent, *item;
  const char *element; /* NULL in JSON */
} Items;
INTERNAL Items items_of(Call *call, const TreeNode *owner, const char *element, const char *array);
INTERNAL bool next_item(Call *call, Items *items);

#endif
