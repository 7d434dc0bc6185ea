/* The room of a hash table. */
#include "base/hash.h"
#include "base/host.h"

static i64 slots_for(i64 count) {
  i64 slots = 8;
  while (4 * count >= 3 * slots) slots *= 2;
  return slots;
}

bool index_grow(Call *call, Index *index, i64 more) {
  Index old = *index;
  i64 slot_count = slots_for(old.count + more);
  Slot *slots = call_zeroed(call, slot_count, sizeof *slots);
  if (!slots) return false;
  *index = (Index){
      .slots = slots, .slot_count = slot_count, .seed = old.slots ? old.seed : host_random()};
  for (i64 at = 0; old.slots && at < old.slot_count; at++) {
    if (old.slots[at].item == 0) continue;
    Lookup lookup = index_look_up(index, old.slots[at].hash);
    while (index_next(&lookup)) {}
    index_put(index, &lookup, old.slots[at].item - 1);
    if (!call_work(call, 1)) return false;
  }
  call_free(call, old.slots);
  return true;
}

bool index_reset(Call *call, Index *index, i64 count) {
  index->count = 0;
  if (index->slot_count == slots_for(count))
    return call_zero(call, index->slots, index->slot_count * (i64)sizeof(Slot));
  index->slot_count = 0;
  return index_grow(call, index, count);
}

/* Numbers by number, in an Index. */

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
