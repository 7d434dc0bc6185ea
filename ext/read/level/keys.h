/* Matches the things of editors' files with the keys of `tiles`. */
#ifndef DUNGEON_READ_LEVEL_KEYS_H
#define DUNGEON_READ_LEVEL_KEYS_H

#include "read/editor/things.h"
#include "read/level/floors.h"
#include "read/level/tiles.h"

enum { NO_KEY = -1 };

/* For each sort of an editor's file, the first of its names that is listed: the number of that key
** and its tile, or NO_KEY. */
typedef struct {
  const i64 *keys;
} Matches;

/* Gives those of each floor. It fails where a thing may have missed the key that was meant. */
INTERNAL const Matches *match_keys(Call *call, const Tileset *tileset, const Floors *floors);

#endif
