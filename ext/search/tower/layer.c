/* The positions of a beam that have got equally far. */
#include "search/tower/layer.h"
#include "base/heap.h"

/* His place, and the nodes that he has cleared. */
static Span cleared_bytes(const Tower *tower, const Standing *standing) {
  const u8 *end = (const u8 *)standing + standing_bytes(tower);
  return (Span){end - 8 * (1 + tower->words), end};
}

/* Rule 5. They have cleared the same nodes, so they differ only in what they have spent. */
static bool is_no_worse(const Tower *tower, const Standing *a, const Standing *b) {
  const i64 *a_held = (const i64 *)(a + 1);
  const i64 *b_held = (const i64 *)(b + 1);
  for (i64 name = STAT_COUNT; name < tower->name_count; name++)
    if (a_held[name] < b_held[name] && tower->is_spent[name]) return false;
  return a->hp >= b->hp;
}

/* Keeps the standing that lies behind the last, unless one that is alike is no worse. The index
** has room for it. */
static void keep_spare(Layer *layer, const Tower *tower, Budget *budget) {
  Standing *spare = standing_at(layer, tower, layer->count);
  Span key = cleared_bytes(tower, spare);
  Lookup lookup = hash_look_up(&layer->index, hash_bytes(budget->call, layer->index.seed, key));
  while (hash_next(&lookup) &&
         !span_equals(key, cleared_bytes(tower, standing_at(layer, tower, lookup.item)))) {}
  spare->alike = lookup.item;
  budget_spend(budget, 30 + 2 * tower->words);
  for (int32_t *link = &spare->alike; *link >= 0;) {
    Standing *other = standing_at(layer, tower, *link);
    budget_spend(budget, 4 + tower->name_count);
    if (is_no_worse(tower, other, spare)) return;
    if (is_no_worse(tower, spare, other)) {
      other->hp = NO_VALUE;
      *link = other->alike;
    } else {
      link = &other->alike;
    }
  }
  hash_put(&layer->index, &lookup, layer->count++);
}

bool layer_add(Layer *layer, const Climber *climber, Standing standing) {
  const Tower *tower = climber->tower;
  u8 *bytes = arena_grow(climber->budget->call, layer->bytes, &layer->capacity, layer->count + 1,
                         standing_bytes(tower));
  if (!bytes) return false;
  layer->bytes = bytes;
  Standing *spare = standing_at(layer, tower, layer->count);
  *spare = standing;
  memcpy(spare + 1, climber->inventory, (size_t)climber_bytes(tower));
  if (!hash_reserve(climber->budget->call, &layer->index, 1)) return false;
  keep_spare(layer, tower, climber->budget);
  return true;
}

/* Keeps the `width` positions with the most hope, and marks the others as if they were beaten. */
static bool drop_all_but_best(Layer *layer, const Tower *tower, Budget *budget, i64 width,
                              i64 *dropped) {
  Heap heap = {.items = arena_alloc(budget->call, width + 1, sizeof(HeapItem))};
  for (int32_t number = 0; heap.items && number < layer->count && call_work(budget->call, 1);
       number++) {
    const Standing *standing = standing_at(layer, tower, number);
    if (standing->hp != NO_VALUE) heap_push(&heap, (HeapItem){standing->hope, number, 0});
    if (heap.count <= width) continue;
    budget_spend(budget, heap_work(&heap));
    Standing *worst = standing_at(layer, tower, heap_pop(&heap).node);
    worst->hp = NO_VALUE;
    *dropped = greatest(*dropped, worst->hope);
    layer->is_narrowed = true;
    layer->least_hope = heap.items[0].key;
  }
  arena_free(budget->call, heap.items);
  return !budget->call->fault;
}

bool layer_narrow(Layer *layer, const Tower *tower, Budget *budget, i64 width, i64 *dropped) {
  i64 count = layer->count;
  if (count <= width) return true;
  if (!drop_all_but_best(layer, tower, budget, width, dropped) ||
      !hash_reset(budget->call, &layer->index, count))
    return false;
  layer->count = 0;
  for (i64 number = 0; number < count; number++) {
    const Standing *standing = standing_at(layer, tower, number);
    if (standing->hp == NO_VALUE) continue;
    memmove(standing_at(layer, tower, layer->count), standing, (size_t)standing_bytes(tower));
    keep_spare(layer, tower, budget);
  }
  return true;
}

void layer_release(Call *call, Layer *layer) {
  arena_free(call, layer->bytes);
  arena_free(call, layer->index.slots);
  *layer = (Layer){.count = 0};
}
