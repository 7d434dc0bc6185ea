/* The related problems, in which health plays no part. NO_VALUE means that there is no route. */
#ifndef DUNGEON_RELATED_RELATED_H
#define DUNGEON_RELATED_RELATED_H

#include "game/game.h"

INTERNAL bool least_sum(Call *call, const Game *game, i64 *sum);
INTERNAL bool greatest_sum(Call *call, const Game *game, i64 *sum);
INTERNAL bool round_trip_sum(Call *call, const Game *game, i64 *sum);
INTERNAL bool duo_sum(Call *call, const Game *game, i64 *sum);

/* With the rule `as_text`, these write the count to the call's output instead. */
INTERNAL bool count_routes(Call *call, const Game *game, i64 *count);
INTERNAL bool count_tours(Call *call, const Game *game, i64 *count);

#endif
