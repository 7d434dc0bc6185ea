/*
** Hash functions, and a hash table with open addressing. The table stores only the indexes of
** items, which its user keeps and compares:
**
**     if (!hash_reserve(call, &table, 1)) return false;
**     Lookup lookup = hash_look_up(&table, hash_bytes(call, table.seed, key));
**     while (hash_next(&lookup))
**       if (span_equals(key, keys[lookup.item])) return true;
**     hash_put(&table, &lookup, count++);
**
** Keys are hashed from a random seed, so that no input can be crafted to collide. No result may
** depend on the seed, so the slots cannot be listed, and lookups do not count against any budget.
*/
#ifndef DUNGEON_BASE_HASH_H
#define DUNGEON_BASE_HASH_H

#include "base/call.h"

#define GOLDEN_GAMMA 0x9E3779B97F4A7C15ULL

/* The output function of SplitMix64. dungeon_random() depends on it, so it never changes. */
HOT u64 mix_bits(u64 x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ x >> 27) * 0x94D049BB133111EBULL;
  return x ^ x >> 31;
}

/* If the call has to stop, the rest of the bytes are left out. */
static inline u64 hash_bytes(Call *call, u64 seed, Span bytes) {
  u64 hash = seed + GOLDEN_GAMMA * (u64)(span_size(bytes) + 1);
  for (; span_size(bytes) >= 8; bytes.at += 8) {
    hash = mix_bits(hash ^ load64(bytes.at));
    if (!call_work(call, 1)) return hash;
  }
  u64 tail = 0;
  while (!span_is_empty(bytes)) tail = tail << 8 | *bytes.at++;
  return mix_bits(hash ^ tail);
}

typedef struct {
  uint32_t hash;
  int32_t item; /* counted from 1; 0 in an empty slot */
} Slot;

/* A table starts zeroed, and gets its seed and its slots when room is first reserved. */
typedef struct {
  Slot *slots;
  i64 slot_count; /* a power of two */
  i64 count;
  u64 seed;
} HashTable;

typedef struct {
  const HashTable *index;
  uint32_t hash;
  uint32_t at; /* the slot last looked at */
  int32_t item;
} Lookup;

/* Makes room for `more` items, which invalidates every Lookup. */
INTERNAL bool hash_grow(Call *call, HashTable *index, i64 more);
HOT bool hash_reserve(Call *call, HashTable *index, i64 more) {
  return 4 * (index->count + more) < 3 * index->slot_count || hash_grow(call, index, more);
}

/* Empties the table, and leaves room for `count` items. */
INTERNAL bool hash_reset(Call *call, HashTable *index, i64 count);

HOT Lookup hash_look_up(const HashTable *index, u64 hash) {
  return (Lookup){.index = index, .hash = (uint32_t)hash, .at = (uint32_t)hash - 1};
}

/* Test builds compare only one bit of the hash, so that every user of a table meets collisions. */
#ifdef DUNGEON_STRESS
#define HASH_BITS_COMPARED 1U
#else
#define HASH_BITS_COMPARED UINT32_MAX
#endif

/* Advances to the next item with this hash. Returns false if there is none. */
HOT bool hash_next(Lookup *lookup) {
  for (;;) {
    lookup->at = (lookup->at + 1) & (uint32_t)(lookup->index->slot_count - 1);
    Slot slot = lookup->index->slots[lookup->at];
    lookup->item = slot.item - 1;
    if (slot.item == 0 || !((slot.hash ^ lookup->hash) & HASH_BITS_COMPARED)) return slot.item != 0;
  }
}

/* Replaces the item that the lookup has found, or adds one if it found none. */
HOT void hash_put(HashTable *index, const Lookup *lookup, i64 item) {
  index->count += lookup->item < 0;
  ASSERT(index->count < index->slot_count);
  index->slots[lookup->at] = (Slot){lookup->hash, (int32_t)item + 1};
}

enum { NOT_MAPPED = -1 };

/* A map from integer to integer, which starts zeroed. */
typedef struct {
  HashTable index;
  struct NumberPair *mappings;
  i64 capacity;
} NumberMap;

/* Returns the value of a key, or NOT_MAPPED. */
INTERNAL i64 number_map_get(const NumberMap *map, i64 key);
INTERNAL bool number_map_set(Call *call, NumberMap *map, i64 key, i64 value);

/* Combines two numbers that fit in 32 bits into one key. */
static inline i64 pair_key(i64 a, i64 b) { return (i64)((u64)a << 32 | (uint32_t)b); }

#endif
