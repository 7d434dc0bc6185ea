/* Matches the things in editors' files with the keys of the rule `tiles`. */
#ifndef DUNGEON_READ_LEVEL_MATCHING_H
#define DUNGEON_READ_LEVEL_MATCHING_H

#include "game/level.h"
#include "read/level/tiles.h"

/* Sets the `tile` of each ThingType on the floors that are editors' files. Fails if a key may have
** missed the thing that it was meant for. */
INTERNAL bool match_things(Call *call, const TileTable *tile_table, const Layout *layout);

#endif
