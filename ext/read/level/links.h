/* Pairs off the stairs and the portals of a level. */
#ifndef DUNGEON_READ_LEVEL_LINKS_H
#define DUNGEON_READ_LEVEL_LINKS_H

#include "game/level.h"

/* Gives a level its links, from its layout and its cells' tiles. */
INTERNAL bool link_level(Call *call, Level *level);

#endif
