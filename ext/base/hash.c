/* Grows hash tables, and implements the map from integer to integer. */
#include "base/hash.h"
#include "base/host.h"

static i64 slots_for(i64 count) {
  i64 slots = 8;
  while (4 * count >= 3 * slots) slots *= 2;
  return slots;
}

bool hash_grow(Call *call, HashTable *index, i64 more) {
  HashTable old = *index;
  i64 slot_count = slots_for(old.count + more);
  Slot *slots = arena_zeroed(call, slot_count, sizeof *slots);
  if (!slots) return false;
  *index = (HashTable){
      .slots = slots, .slot_count = slot_count, .seed = old.slots ? old.seed : host_random()};
  for (i64 at = 0; old.slots && at < old.slot_count; at++) {
    if (old.slots[at].item == 0) continue;
    Lookup lookup = hash_look_up(index, old.slots[at].hash);
    while (hash_next(&lookup)) {}
    hash_put(index, &lookup, old.slots[at].item - 1);
    if (!call_work(call, 1)) return false;
  }
  arena_free(call, old.slots);
  return true;
}

bool hash_reset(Call *call, HashTable *index, i64 count) {
  index->count = 0;
  if (index->slot_count == slots_for(count))
    return zero_bytes(call, index->slots, index->slot_count * (i64)sizeof(Slot));
  index->slot_count = 0;
  return hash_grow(call, index, count);
}

typedef struct NumberPair {
  i64 key, value;
} NumberPair;

static Lookup look_up_mapping(const NumberMap *map, i64 key) {
  Lookup lookup = hash_look_up(&map->index, mix_bits(map->index.seed ^ (u64)key));
  while (hash_next(&lookup) && map->mappings[lookup.item].key != key) {}
  return lookup;
}

i64 number_map_get(const NumberMap *map, i64 key) {
  int32_t found = map->index.count > 0 ? look_up_mapping(map, key).item : -1;
  return found < 0 ? NOT_MAPPED : map->mappings[found].value;
}

bool number_map_set(Call *call, NumberMap *map, i64 key, i64 value) {
  i64 count = map->index.count;
  map->mappings = arena_grow(call, map->mappings, &map->capacity, count + 1, sizeof(NumberPair));
  if (!map->mappings || !hash_reserve(call, &map->index, 1)) return false;
  Lookup lookup = look_up_mapping(map, key);
  i64 item = lookup.item < 0 ? count : lookup.item;
  map->mappings[item] = (NumberPair){key, value};
  hash_put(&map->index, &lookup, item);
  return call_work(call, 8);
}
