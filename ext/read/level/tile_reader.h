/* What the readers of tiles, shops and overrides share. */
#ifndef DUNGEON_READ_LEVEL_TILE_READER_H
#define DUNGEON_READ_LEVEL_TILE_READER_H

#include "read/level/tiles.h"

/* tile_reader.c */

/* The keys that lead to the value being read, as the start of a message. */
typedef struct {
  char text[192];
} KeyPath;

/* One key of an object. `read` stores its value in the field at `offset`. A table of keys ends with
** a row without a name. */
typedef struct {
  const char *name, *other_spelling;
  bool (*read)(const TileReader *reader, const KeyPath *path, Item *item, void *field);
  size_t offset;
} TileKey;

/* Reads the members of an object into `target`, as a table of keys directs. */
INTERNAL bool read_tile_keys(const TileReader *reader, const KeyPath *path, Item *object,
                             const TileKey *keys, void *target);

/* Fails with `problem`, unless that is NULL. */
INTERNAL bool check_tile_value(Call *call, const KeyPath *path, const Item *item,
                               const char *problem);
/* Fails unless an item is an array or an object, as `kind` says. The message shows the example. */
INTERNAL bool check_item_kind(Call *call, const KeyPath *path, const Item *item, ItemKind kind,
                              const char *example);
INTERNAL bool read_at_least(i64 low, const TileReader *reader, const KeyPath *path,
                            const Item *item, i64 *number);

/* shops.c. The field is a pointer to a Shop. */
INTERNAL bool read_shop(const TileReader *reader, const KeyPath *path, Item *item, void *field);

/* tiles.c. A tile is an object, or a short form: null for a wall, "ignore", a role, or a number for
** `hp`. */
INTERNAL bool read_tile(const TileReader *reader, const KeyPath *path, Item *item, Tile *tile);

#endif
