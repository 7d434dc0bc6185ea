/* Combines the things that share a cell of an editor's file into one Stack. */
#ifndef DUNGEON_READ_LEVEL_STACKS_H
#define DUNGEON_READ_LEVEL_STACKS_H

#include "game/game.h"
#include "read/level/tiles.h"

typedef struct {
  i64 below;
  const Tile *tile;
  bool is_own_cell;
} Push;

/* The distinct stacks, which all floors share. The caller sets the first three fields. */
typedef struct {
  Call *call;
  const TileTable *tile_table;
  bool is_terrain;
  Stack *at;
  i64 count, capacity;
  i64 empty; /* the stack of a cell with nothing, on the present floor */
  i64 large_thing_count;
  i64 amounts;           /* a running total, for the limit */
  NumberMap tile_ids;    /* the address of a tile -> a small number */
  NumberMap transitions; /* a Push -> the stack that results */
  Push last_push;        /* and its result, since neighbours are mostly alike */
  i64 last_stack;
} Stacks;

/* Adds the stack that has the tile "", and makes it the empty one. The first thing in a cell
** replaces that tile. */
INTERNAL bool add_empty_stack(Stacks *stacks, const FloorTiles *tiles);
/* Adds a stack that only gives its cell a name. */
INTERNAL bool add_named_stack(Stacks *stacks, Span name);

/* Gives the stack that results from a push. The cell is a thing's own, or another that it
** covers. */
INTERNAL bool push_tile(Stacks *stacks, Push push, i64 *stack);

/* Returns the tile for an object that covers several cells, or NULL on a fault. */
INTERNAL const Tile *tile_of_large_object(Stacks *stacks, const Tile *tile);

/* Whether a thing makes a way through the walls below it in a cell, thin ones too. */
static inline bool opens_walls(const Tile *tile, bool is_own_cell) {
  return tile->hp != WALL && (is_own_cell || tile->is_door);
}

INTERNAL bool does_nothing(const Tile *tile);

#endif
