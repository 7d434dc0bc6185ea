/* How a picture presents a tile: its category, a description in words, and a short label. */
#ifndef DUNGEON_PICTURE_TILE_LABELS_H
#define DUNGEON_PICTURE_TILE_LABELS_H

#include "game/game.h"
#include "picture/safe_text.h"

/* The category decides a tile's shape and colour, and its place in the key. */
typedef enum {
  CATEGORY_INERT,  /* plain ground, or a wall */
  CATEGORY_HEALTH, /* harm, healing or a toll */
  CATEGORY_PICKUP,
  CATEGORY_LOCK,
  CATEGORY_MONSTER,
  CATEGORY_SHOP,
  CATEGORY_ONE_WAY, /* `enter` or `leave`, and nothing else */
  CATEGORY_LINK,    /* stairs, a portal or a `to` */
  CATEGORY_COUNT
} TileCategory;

INTERNAL TileCategory category_at(const Game *game, Cell cell);

static inline bool cell_has_effect(const Game *game, Cell cell) {
  return category_at(game, cell) != CATEGORY_INERT;
}

/* Returns an arrow, or "T". */
INTERNAL const char *move_symbol(Direction direction);

/* Lists the effects of a cell that has some, as in `"door" takes 1 key, harms 5`. */
INTERNAL SafeText describe_effects(const Game *game, Cell cell, bool with_name);

/* Appends what a purchase does, as in `takes 20 gold, gives 2 attack`. */
INTERNAL void describe_purchase(SafeText *out, const Game *game, const Tile *purchase);

/* The limit is per category, so that many tiles of one category do not crowd out the others. */
enum { MAX_LABELS_PER_CATEGORY = 40 };

typedef struct {
  Cell cell; /* the first cell with this tile */
  CellText label;
  u64 description_hash;
  bool is_renamed; /* the label differs from the name */
} LabelledTile;

typedef struct {
  LabelledTile tiles[MAX_LABELS_PER_CATEGORY];
  int count;
  Cell first_unlisted; /* the first cell whose tile did not fit in the list, or NO_CELL */
} LabelList;

/* The tiles with an effect that occur in a level, in order of first occurrence. */
typedef struct {
  const Game *game;
  LabelList *lists;  /* indexed by TileCategory; NULL for a grid of numbers */
  NumberMap entries; /* a cell's name and tile -> its entry in the list of its category */
  int max_width;     /* of the listed labels */
} TileLabels;

INTERNAL bool label_tiles(Call *call, const Game *game, TileLabels *labels);

/* Returns the label of a cell, which in a grid of numbers is its value. The label is empty for a
** wall that is not a character of a map, and for an inert tile that is an override, or whose name
** is too long. */
INTERNAL CellText label_at(const TileLabels *labels, Cell cell);

#endif
