/* Reads what the hero holds, and what tiles ask of him and give him: amounts by name. */
#ifndef DUNGEON_READ_LEVEL_AMOUNTS_H
#define DUNGEON_READ_LEVEL_AMOUNTS_H

#include "codec/json.h"
#include "game/tile.h"
#include "read/legend.h"

#define MAX_NAMES 1000

/* The ways in which a name can appear. */
enum { IN_HERO = 1, IN_GIVES = 2, IN_NEEDS = 4, IN_TAKES = 8, IN_FIGHT = 16 };

/* The names so far. It starts zeroed. */
typedef struct {
  Legend numbers;
  struct NameUse *uses;
  i64 count, capacity;
  i64 objects; /* read so far */
} Names;

/* Reads an object of amounts, in one of those ways. `where` starts each message. Amounts of 0 are
** left out, but count as an appearance. */
INTERNAL bool read_amounts(Json *json, Item *object, const char *where, int way, Names *names,
                           Amounts *amounts);

/* Notes that a monster is among the tiles. */
INTERNAL bool note_fight(Call *call, Names *names);

/* Refuses names that look like slips of the pen, and makes the hero who starts with `first`. */
INTERNAL bool make_hero(Call *call, Names *names, Amounts first, Hero *hero);

/* Reads a whole number from `low` up to the limit of the rules, or says what is wrong. */
INTERNAL const char *item_in_range(Call *call, const Item *item, i64 low, i64 *number);

#endif
