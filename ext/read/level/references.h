/* What fields.c shares with references.c, which follows the fields that point at other things. */
#ifndef DUNGEON_READ_LEVEL_REFERENCES_H
#define DUNGEON_READ_LEVEL_REFERENCES_H

#include "read/level/editor_floors.h"
#include "read/level/tile_reader.h"

/* A thing, with where it is. */
typedef struct {
  LevelCursor at;
  const EditorLayer *layer;
  const Placement *object; /* NULL for a tile, which has many places */
  ThingType *type;
} Thing;

typedef struct {
  Call *call;
  const Layout *layout;
  const TileTable *tile_table;
  InventoryNames names;
  struct TileUse **uses; /* for each tile of the rules, or NULL */
  const Tile **variants;
  struct Target *targets;
  i64 variant_count, variant_capacity, target_count, target_capacity;
  HashTable target_index;
} FieldApplier;

/* Visits the things of all levels that are played. */
INTERNAL bool visit_things(FieldApplier *applier, bool (*visit)(FieldApplier *, const Thing *));
INTERNAL KeyPath path_of_key(const TileSource *source, OptionalKey key);

/* These complete the tile of a thing from the field that its key `to` or `opens` names. */
INTERNAL bool follow_to(FieldApplier *applier, const Thing *thing, const TileSource *source,
                        Span field, Tile *tile);
INTERNAL bool follow_opens(FieldApplier *applier, const Thing *thing, const TileSource *source,
                           Span field, Tile *tile);
/* Once all openers are known, this turns what they open into doors. */
INTERNAL bool shut_doors(FieldApplier *applier, Hero *hero);

#endif
