/* What a kind of cell does to the hero, and to what he holds. */
#ifndef DUNGEON_GAME_TILE_H
#define DUNGEON_GAME_TILE_H

#include "game/grid.h"

/* What he holds is an array of amounts, by the number of their name. These three come first. */
enum { ATTACK, DEFENCE, SHIELD, STAT_COUNT, NO_NAME = -1 };

typedef struct {
  i64 name, amount;
} Amount;

/* No name is there twice. */
typedef struct {
  Amount *at;
  i64 count;
} Amounts;

typedef struct {
  i64 hp; /* 0 if there is no monster */
  i64 attack, defence, blows;
  bool first_strike, magic, solid, armour_break;
} Monster;

/* The ends of links come last. */
typedef enum { IS_GROUND, IS_START, IS_GOAL, IS_NEXT_FLOOR, IS_PREVIOUS_FLOOR, IS_PORTAL } Role;

typedef struct {
  i64 hp; /* or WALL */
  i64 toll;
  Role role;
  Monster monster;
  Amounts needs, takes, gives;
  i64 number; /* among the listed tiles; of a stack, that of the one with the role */
  bool is_ignored;
} Tile;

/* Whether what he holds decides if he can enter it, or at what cost. */
static inline bool tile_checks_inventory(const Tile *tile) {
  return tile->monster.hp > 0 || tile->needs.count > 0 || tile->takes.count > 0;
}

static inline bool gives_defence(const Tile *tile) {
  for (i64 i = 0; i < tile->gives.count; i++)
    if (tile->gives.at[i].name == DEFENCE) return true;
  return false;
}

/* The work of looking at its amounts. */
static inline i64 tile_size(const Tile *tile) {
  return tile->needs.count + tile->takes.count + tile->gives.count;
}

/* The first amount that he would have to hold, and does not; or NO_NAME if he may enter. */
HOT Amount tile_lack(const Tile *tile, const i64 *inventory) {
  for (i64 i = 0; i < tile->takes.count; i++)
    if (inventory[tile->takes.at[i].name] < tile->takes.at[i].amount) return tile->takes.at[i];
  for (i64 i = 0; i < tile->needs.count; i++)
    if (inventory[tile->needs.at[i].name] < tile->needs.at[i].amount) return tile->needs.at[i];
  bool is_pierced = tile->monster.hp == 0 || inventory[ATTACK] > tile->monster.defence;
  return (Amount){is_pierced ? NO_NAME : ATTACK, tile->monster.defence + 1};
}

HOT bool tile_admits(const Tile *tile, const i64 *inventory) {
  return tile_lack(tile, inventory).name == NO_NAME;
}

/* What a first entry takes and gives. */
HOT void tile_trade(const Tile *tile, i64 *inventory) {
  for (i64 i = 0; i < tile->takes.count; i++)
    inventory[tile->takes.at[i].name] -= tile->takes.at[i].amount;
  for (i64 i = 0; i < tile->gives.count; i++)
    inventory[tile->gives.at[i].name] += tile->gives.at[i].amount;
}

/* How often a monster strikes a hero who can pierce its defence. */
HOT i64 fight_rounds(const Monster *monster, i64 attack) {
  i64 hit = monster->solid ? 1 : attack - monster->defence;
  return (monster->hp - 1) / hit + monster->first_strike;
}

HOT i64 fight_blow(const Monster *monster, i64 defence) {
  return greatest(0, monster->attack - (monster->magic ? 0 : defence));
}

/* Nine tenths of his defence, rounded down, in steps that cannot overflow. */
HOT i64 fight_broken(const Monster *monster, i64 defence) {
  return monster->armour_break ? defence - (defence + 9) / 10 : 0;
}

HOT i64 fight_damage(const Monster *monster, const i64 *inventory) {
  if (monster->hp == 0) return 0;
  i64 blows = fight_rounds(monster, inventory[ATTACK]) * fight_blow(monster, inventory[DEFENCE]);
  return greatest(0, blows * monster->blows + fight_broken(monster, inventory[DEFENCE]) -
                         inventory[SHIELD]);
}

/* The names of what he can hold, and what he starts with. */
typedef struct {
  i64 count;   /* at least STAT_COUNT */
  Span *names; /* that of a stat has no bytes (NULL) if no rule gives it */
  i64 *inventory;
} Hero;

#endif
