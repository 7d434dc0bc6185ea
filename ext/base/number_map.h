/* Numbers by number, in an Index. */
#ifndef DUNGEON_NUMBER_MAP_H
#define DUNGEON_NUMBER_MAP_H

#include "base/index.h"

enum { NOT_MAPPED = -1 };

/* It starts zeroed. */
typedef struct {
  Index index;
  struct NumberPair *mappings;
  i64 capacity;
} NumberMap;

/* The value of a key, or NOT_MAPPED. */
INTERNAL i64 number_map_get(const NumberMap *map, i64 key);
INTERNAL bool number_map_set(Call *call, NumberMap *map, i64 key, i64 value);

/* One key for two numbers that fit in 32 bits. */
static inline i64 pair_key(i64 a, i64 b) { return (i64)((u64)a << 32 | (uint32_t)b); }

#endif
