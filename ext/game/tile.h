/* A Tile says what a kind of cell does to the hero. step.c gives it effect. */
#ifndef DUNGEON_GAME_TILE_H
#define DUNGEON_GAME_TILE_H

#include "game/moves.h"

/* The hero's inventory is an array of amounts, indexed by the number of each item's name. The three
** stats come first. */
enum { ATTACK, DEFENCE, SHIELD, STAT_COUNT, NO_NAME = -1 };

typedef struct {
  i64 name, amount;
} Amount;

/* A list in which no name occurs twice. */
typedef struct {
  Amount *at;
  i64 count;
} Amounts;

typedef struct {
  i64 hp; /* 0 if there is no monster */
  i64 attack, defence, blows;
  bool first_strike, magic, solid, armour_break;
} Monster;

/* The roles of stairs and portals come last. */
typedef enum { IS_GROUND, IS_START, IS_GOAL, IS_NEXT_FLOOR, IS_PREVIOUS_FLOOR, IS_PORTAL } Role;

/* Coordinates as users see them: a floor, and the row and column within it. */
typedef struct {
  i64 floor, row, col;
} Location;
enum { NO_FLOOR = -1 }; /* in a rule that names none */

/* Where a tile's `to` leads: to the one cell that has a tile, or else to a place. */
typedef struct {
  const char *subject; /* the keys that lead to it in the rules, for messages */
  Span key;            /* of that tile; NULL for a place */
  i64 tile;            /* the number of that key */
  Location place;
} Destination;

typedef struct {
  i64 hp; /* or WALL */
  i64 toll;
  Role role;
  Monster monster;
  Amounts needs, takes, gives;
  /* The moves that `enter` and `leave` do not list. The spare bits are set too, so each is 0 only
  ** if its key is not given. */
  MoveSet barred_in, barred_out;
  Destination *to;         /* or NULL */
  const struct Shop *shop; /* or NULL */
  i64 number;              /* of its key in `tiles`; for a stack, that of the tile with the role */
  /* The number, from 1, of the *large thing* that this tile is part of, or 0. That is an editor's
  ** object that covers several cells, and acts once or is a goal. */
  int32_t large_thing;
  const struct TileSource *source; /* if not NULL, each thing's fields complete the tile */
  bool is_door;        /* it has `needs` or `takes`, even if a field leaves them empty */
  bool is_opened_wall; /* it was a wall, and is a door because something opens it */
  bool is_shared;      /* its large thing acts only in the first cell that the hero enters */
  bool is_ignored;
  bool keeps_number; /* it is the default "keep" */
  bool is_unlisted;  /* it holds the place of a key that only some floors have */
  bool is_override;  /* it was given for one cell, so that cell's name says nothing about it */
} Tile;

enum { MAX_OFFERS = 3, MAX_STOCK = 1000, NO_GROUP = -1 };

/* A *purchase* is stored as a Tile with only `hp`, `takes` and `gives`. Which one applies depends
** on the offer, and on the *count* of earlier purchases from the shop or its group. */
typedef struct Shop {
  i64 offer_count, stock;
  i64 group;
  /* A row of all offers for each count, or only one row if the shop has no lists. The rows name the
  ** same items in the same order, so an amount may be 0. */
  Tile *purchases;
  i64 row_count;
  Tile most; /* the most that one purchase heals, and takes and gives of each item */
  i64 most_harm;
  bool has_fixed_offers; /* only the price may depend on the count */
} Shop;

/* Returns NULL if the shop is sold out. */
static inline const Tile *purchase_of(const Shop *shop, i64 offer, i64 count) {
  if (count >= shop->stock) return NULL;
  return &shop->purchases[least(count, shop->row_count - 1) * shop->offer_count + offer];
}

static inline i64 amount_of(Amounts amounts, i64 name) {
  for (i64 i = 0; i < amounts.count; i++)
    if (amounts.at[i].name == name) return amounts.at[i].amount;
  return 0;
}

/* Whether the inventory decides if the hero can enter the tile, or at what cost. */
static inline bool tile_checks_inventory(const Tile *tile) {
  return tile->monster.hp > 0 || tile->needs.count > 0 || tile->takes.count > 0;
}

static inline bool tile_bars_moves(const Tile *tile) { return tile->barred_in | tile->barred_out; }

/* Whether the move T may lead somewhere from the tile. */
static inline bool tile_has_link(const Tile *tile) {
  return tile->role >= IS_NEXT_FLOOR || tile->to;
}

static inline bool tile_is_one_way(const Tile *tile) { return tile_bars_moves(tile) || tile->to; }

static inline bool gives_defence(const Tile *tile) { return amount_of(tile->gives, DEFENCE) > 0; }

/* The number of amounts in a tile, which is the work of entering it. */
static inline i64 tile_size(const Tile *tile) {
  return tile->needs.count + tile->takes.count + tile->gives.count;
}

/* The names of the items that the hero can hold, and the starting inventory. */
typedef struct {
  i64 count;   /* at least STAT_COUNT */
  Span *names; /* a stat that no rule mentions has a NULL name */
  i64 *inventory;
  /* Each door that is the target of an `opens` needs an unnamed item, of which each opener gives
  ** one. For those items, this has the place of the door. */
  const Location *doors;
} Hero;

static inline bool is_item_of_door(const Hero *hero, i64 name) {
  return name >= STAT_COUNT && !hero->names[name].at;
}

#endif
