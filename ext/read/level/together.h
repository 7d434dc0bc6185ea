/* What several tiles do when they stand in one cell. */
#ifndef DUNGEON_READ_LEVEL_TOGETHER_H
#define DUNGEON_READ_LEVEL_TOGETHER_H

#include "game/level.h"

/* Adds a tile that is no wall to a stack that is none. If they cannot act together, the stack gets
** a problem. `*amounts` grows by those that had to be allocated. */
INTERNAL bool act_together(Call *call, bool is_terrain, const Tile *tile, Stack *stack,
                           i64 *amounts);

#endif
