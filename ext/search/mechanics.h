/* The mechanics of a level, as found in its cells, and the relaxations that remove some of them. */
#ifndef DUNGEON_SEARCH_MECHANICS_H
#define DUNGEON_SEARCH_MECHANICS_H

#include "game/step.h"

typedef enum {
  MECHANIC_POTIONS = 1 << 0,   /* a cell between start and goal that heals once */
  MECHANIC_HARM = 1 << 1,      /* one that harms once */
  MECHANIC_CAP = 1 << 2,       /* the rule max_hp */
  MECHANIC_GOALS = 1 << 3,     /* more than one goal */
  MECHANIC_LOCKS = 1 << 4,     /* a cell that checks the inventory: a door, a monster or a shop */
  MECHANIC_FIGHTS = 1 << 5,    /* a monster, whose damage depends on the inventory */
  MECHANIC_TOLLS = 1 << 6,     /* a cell that harms at every entry */
  MECHANIC_ONE_WAY = 1 << 7,   /* a step that the opposite move does not take back */
  MECHANIC_TELEPORTS = 1 << 8, /* such a step along a tile's `to` */
  MECHANIC_SHOPS = 1 << 9,
  MECHANIC_LARGE_THINGS = 1 << 10 /* cells that act only once between them */
} Mechanic;

typedef struct {
  unsigned mechanics;
  i64 cells, open_cells, harm_cells, toll_cells, potions, fights;
  i64 healing; /* the sum of all positive cells, and of all healing that is for sale */
} Census;

INTERNAL bool take_census(Call *call, const Game *game, Census *census);

/* Removes the items that no cell mentions, and numbers the others in the order of the cells, so
** that a search does the same whatever else the rules list. What it changes is copied first. */
INTERNAL bool drop_unused_items(Call *call, Game *game);

/* No play does better in the real game than in a relaxed one. So a bound for the relaxed game holds
** for the real one, and its best play is worth a try there. relaxation.c has the arguments. */
typedef enum {
  RELAX_TOLLS = 1 << 0, /* each toll is paid only once */
  RELAX_DOORS = 1 << 1, /* every door is open, and each fight is as cheap as it can be */
  /* As RELAX_DOORS, but a key heals by a huge amount, a door harms by as much, and there is no
  ** cap. */
  RELAX_KEYS = 1 << 2,
  RELAX_ONE_WAY = 1 << 3,     /* `enter` and `leave` bar nothing; a `to` stays as it is */
  RELAX_LARGE_THINGS = 1 << 4 /* each is as one cell, next to all that it touches */
} Relaxation;

/* Returns those of the relaxations that make a difference to a level with these mechanics. */
INTERNAL unsigned effective_relaxations(unsigned relaxations, unsigned mechanics);
/* Returns the mechanics that such a level may have once it is relaxed. */
INTERNAL unsigned relaxed_mechanics(unsigned relaxations, unsigned mechanics);
/* Relaxes a game in place. What it changes is copied first. */
INTERNAL bool relax_game(Call *call, unsigned relaxations, Game *game);

/* Makes a game in which the hero starts with 1 health, and nothing changes that. */
INTERNAL bool ignore_health(Call *call, Game *game);

#endif
