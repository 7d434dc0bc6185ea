/* Pairs off the stairs and the portals of a level. */
#ifndef DUNGEON_LINKS_H
#define DUNGEON_LINKS_H

#include "base/level.h"

/* Gives a level its links, from its layout and its cells' tiles. */
INTERNAL bool link_level(Call *call, Level *level);

#endif
