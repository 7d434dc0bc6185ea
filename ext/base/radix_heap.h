/*
** A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan): a priority queue for keys that never fall below
** the last key popped. An item waits in the bucket for the highest byte in which its key differs
** from that key, and is redistributed as the keys catch up. Equal keys are popped in the order in
** which they were pushed.
*/
#ifndef DUNGEON_BASE_RADIX_HEAP_H
#define DUNGEON_BASE_RADIX_HEAP_H

#include "base/call.h"

enum { RADIX_LISTS = 8 * 256 };

typedef struct {
  i64 key;
  int32_t value, next;
} RadixItem;

/* Before its first use, a heap needs `items` and `capacity` zeroed, and then radix_clear(). */
typedef struct {
  RadixItem *items;
  i64 count, capacity;
  int32_t spare; /* a list of items that are not in use */
  i64 last;
  u64 filled[RADIX_LISTS / 64];
  struct {
    int32_t first, last;
  } lists[RADIX_LISTS];
} RadixHeap;

static inline void radix_clear(RadixHeap *radix) {
  radix->count = radix->last = 0;
  radix->spare = -1;
  memset(radix->filled, 0, sizeof radix->filled);
}

HOT void radix_insert(RadixHeap *radix, int32_t item) {
  u64 key = (u64)radix->items[item].key;
  int list = 0;
  for (u64 differs = (key ^ (u64)radix->last) >> 8; differs; differs >>= 8, key >>= 8) list += 256;
  list += (int)(key & 255);
  if (radix->filled[list / 64] >> list % 64 & 1)
    radix->items[radix->lists[list].last].next = item;
  else
    radix->lists[list].first = item;
  radix->filled[list / 64] |= 1ULL << list % 64;
  radix->lists[list].last = item;
  radix->items[item].next = -1;
}

HOT bool radix_push(Call *call, RadixHeap *radix, i64 key, int32_t value) {
  ASSERT(key >= radix->last);
  int32_t item = radix->spare;
  if (item >= 0) {
    radix->spare = radix->items[item].next;
  } else {
    RadixItem *items =
        arena_grow(call, radix->items, &radix->capacity, radix->count + 1, sizeof *items);
    if (!items) return false;
    radix->items = items;
    item = (int32_t)radix->count++;
  }
  radix->items[item] = (RadixItem){.key = key, .value = value};
  radix_insert(radix, item);
  return true;
}

/* Redistributes a bucket of a higher byte over the lower ones. */
static inline void radix_advance(Call *call, RadixHeap *radix, int list) {
  int shift = 8 * (list / 256);
  int32_t item = radix->lists[list].first;
  radix->last = radix->items[item].key >> shift << shift;
  radix->filled[list / 64] &= ~(1ULL << list % 64);
  for (int32_t next; item >= 0 && call_work(call, 1); item = next) {
    next = radix->items[item].next;
    radix_insert(radix, item);
  }
}

/* Pops the item with the least key, and leaves that key in `last`. Returns false if the heap is
** empty. */
HOT bool radix_pop(Call *call, RadixHeap *radix, int32_t *value) {
  int list;
  for (int word = (int)(radix->last & 255) / 64;; word = 0) {
    while (!radix->filled[word])
      if (++word == RADIX_LISTS / 64) return false;
    list = 64 * word + lowest_bit(radix->filled[word]);
    if (list < 256) break;
    radix_advance(call, radix, list);
  }
  int32_t first = radix->lists[list].first;
  RadixItem *item = &radix->items[first];
  radix->lists[list].first = item->next;
  if (item->next < 0) radix->filled[list / 64] &= ~(1ULL << list % 64);
  item->next = radix->spare;
  radix->spare = first;
  radix->last = item->key;
  *value = item->value;
  return true;
}

#endif
