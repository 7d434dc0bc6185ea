/* The limits that keep the sums of a free walk from overflowing. */
#ifndef DUNGEON_GAME_TOTALS_H
#define DUNGEON_GAME_TOTALS_H

#include "game/game.h"

/* A free walk may enter every cell, and some of them again and again, so the grid's own limit is
** not enough. Afterwards no sum of steps and no amount passes MAX_WALK_SUM. */
INTERNAL bool check_totals(Call *call, const Game *game);

/* What he would hold if he gained everything and spent nothing. NULL on a fault. */
INTERNAL i64 *largest_inventory(Call *call, const Game *game);

/* What a best walk can lose or gain at most; just past MAX_WALK_SUM if that is more. */
INTERNAL bool walk_total(Call *call, const Game *game, i64 *total);

#endif
