/* Classic grid problems that are related to the dungeon problem, but in which health plays no
** part. */
#ifndef DUNGEON_RELATED_RELATED_H
#define DUNGEON_RELATED_RELATED_H

#include "game/game.h"

/* These set `*sum` to NO_VALUE if there is no route. */
INTERNAL bool least_sum(Call *call, const Game *game, i64 *sum);
INTERNAL bool greatest_sum(Call *call, const Game *game, i64 *sum);
INTERNAL bool round_trip_sum(Call *call, const Game *game, i64 *sum);
INTERNAL bool duo_sum(Call *call, const Game *game, i64 *sum);

/* With the rule `as_text`, these write the count to the call's output, and `*count` is
** meaningless. */
INTERNAL bool count_routes(Call *call, const Game *game, i64 *count);
INTERNAL bool count_tours(Call *call, const Game *game, i64 *count);

#endif
