/* Checks in advance that no sum of a play with free movement can overflow, so that the searches
** need not check as they go. */
#ifndef DUNGEON_GAME_OVERFLOW_H
#define DUNGEON_GAME_OVERFLOW_H

#include "game/game.h"

/* With free movement a play may enter every cell, and some many times, so the grid's own limit is
** not enough. After this check, no sum of steps and no amount in the inventory exceeds
** MAX_WALK_SUM. */
INTERNAL bool check_overflow(Call *call, const Game *game);

/* Returns the inventory of a hero who gains every item and spends none, or NULL on a fault. */
INTERNAL i64 *largest_inventory(Call *call, const Game *game);

/* Finds the most that an optimal play can lose or gain, or MAX_WALK_SUM + 1 if that is more. */
INTERNAL bool walk_total(Call *call, const Game *game, i64 *total);

#endif
