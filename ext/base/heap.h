/* A binary min-heap. The caller provides the storage. */
#ifndef DUNGEON_BASE_HEAP_H
#define DUNGEON_BASE_HEAP_H

#include "base/basics.h"

typedef struct {
  i64 key;
  int32_t node, from;
} HeapItem;

typedef struct {
  HeapItem *items;
  i64 count;
} Heap;

/* The work that a pop is charged in a budget. A large heap misses the cache. */
HOT i64 heap_work(const Heap *heap) { return 4 + least(heap->count / 32, 28); }

/* Sifts an item up from the hole at `at`. */
HOT void heap_raise(Heap *heap, i64 at, HeapItem item) {
  for (; at > 0 && heap->items[(at - 1) / 2].key > item.key; at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = item;
}

HOT void heap_push(Heap *heap, HeapItem item) { heap_raise(heap, heap->count++, item); }

/* Floyd's method: the hole sinks to the bottom before the last item fills it, which saves most
** comparisons. */
HOT HeapItem heap_pop(Heap *heap) {
  ASSERT(heap->count > 0);
  HeapItem top = heap->items[0];
  i64 at = 0;
  heap->count--;
  for (i64 child = 1; child < heap->count; at = child, child = 2 * at + 1) {
    child += heap->items[child + 1].key < heap->items[child].key;
    heap->items[at] = heap->items[child];
  }
  heap_raise(heap, at, heap->items[heap->count]);
  return top;
}

#endif
