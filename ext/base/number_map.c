/* Numbers by number, in an Index. */
#include "base/number_map.h"

typedef struct NumberPair {
  i64 key, value;
} NumberPair;

static Lookup look_up_mapping(const NumberMap *map, i64 key) {
  Lookup lookup = index_look_up(&map->index, mix_bits(map->index.seed ^ (u64)key));
  while (index_next(&lookup) && map->mappings[lookup.item].key != key) {}
  return lookup;
}

i64 number_map_get(const NumberMap *map, i64 key) {
  int32_t found = map->index.count > 0 ? look_up_mapping(map, key).item : -1;
  return found < 0 ? NOT_MAPPED : map->mappings[found].value;
}

bool number_map_set(Call *call, NumberMap *map, i64 key, i64 value) {
  i64 count = map->index.count;
  map->mappings = call_grow(call, map->mappings, &map->capacity, count + 1, sizeof(NumberPair));
  if (!map->mappings || !index_reserve(call, &map->index, 1)) return false;
  Lookup lookup = look_up_mapping(map, key);
  i64 item = lookup.item < 0 ? count : lookup.item;
  map->mappings[item] = (NumberPair){key, value};
  index_put(&map->index, &lookup, item);
  return call_work(call, 8);
}
