/*
** The one hash table. It holds the numbers of items that its user keeps and compares:
**
**     if (!index_reserve(call, &index, 1)) return false;
**     Lookup lookup = index_look_up(&index, hash_bytes(call, index.seed, key));
**     while (index_next(&lookup))
**       if (span_equals(key, keys[lookup.item])) return true;
**     index_put(&index, &lookup, count++);
**
** Keys are hashed from a random seed, so that no input can be made to collide. No result may
** depend on it, so the slots cannot be listed, and lookups are not counted against any budget.
*/
#ifndef DUNGEON_INDEX_H
#define DUNGEON_INDEX_H

#include "base/hash.h"

typedef struct {
  uint32_t hash;
  int32_t item; /* counted from 1; 0 in an empty slot */
} Slot;

/* It starts zeroed, and has its seed and its slots once room has been reserved. */
typedef struct {
  Slot *slots;
  i64 slot_count; /* a power of two */
  i64 count;
  u64 seed;
} Index;

typedef struct {
  const Index *index;
  uint32_t hash;
  uint32_t at; /* the slot last looked at */
  int32_t item;
} Lookup;

/* Makes room for so many more items, which ends every Lookup. */
INTERNAL bool index_grow(Call *call, Index *index, i64 more);
HOT bool index_reserve(Call *call, Index *index, i64 more) {
  return 4 * (index->count + more) < 3 * index->slot_count || index_grow(call, index, more);
}

/* Empties it, and leaves room for `count` items. */
INTERNAL bool index_reset(Call *call, Index *index, i64 count);

HOT Lookup index_look_up(const Index *index, u64 hash) {
  return (Lookup){.index = index, .hash = (uint32_t)hash, .at = (uint32_t)hash - 1};
}

/* Test builds compare one bit, so that every user meets other keys with what seems its hash. */
#ifdef DUNGEON_LEAN
#define HASH_BITS_COMPARED 1U
#else
#define HASH_BITS_COMPARED UINT32_MAX
#endif

/* Moves on to the next item that has this hash. False if there is none. */
HOT bool index_next(Lookup *lookup) {
  for (;;) {
    lookup->at = (lookup->at + 1) & (uint32_t)(lookup->index->slot_count - 1);
    Slot slot = lookup->index->slots[lookup->at];
    lookup->item = slot.item - 1;
    if (slot.item == 0 || !((slot.hash ^ lookup->hash) & HASH_BITS_COMPARED)) return slot.item != 0;
  }
}

/* Puts an item in place of the one that the lookup stands on, or adds it if that found none. */
HOT void index_put(Index *index, const Lookup *lookup, i64 item) {
  index->count += lookup->item < 0;
  index->slots[lookup->at] = (Slot){lookup->hash, (int32_t)item + 1};
}

#endif
