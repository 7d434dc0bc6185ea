/* The search for a level of tolls on which nothing else acts but potions, such as chargers. */
#ifndef DUNGEON_SEARCH_TOWER_CHARGERS_H
#define DUNGEON_SEARCH_TOWER_CHARGERS_H

#include "search/tower/ascent.h"

INTERNAL bool has_only_chargers(const Tower *tower);

/* See chargers.c for `is_strict`. False only on a fault. */
INTERNAL bool search_chargers(const Tower *tower, bool is_strict, Budget *budget, Ascent *ascent);

#endif
