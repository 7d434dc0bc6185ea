/*
** One layer of the beam, with the dominance test.
**
** Rule 5: of two states that have cleared the same nodes, and with shops have the same counts of
** purchases and the same stats, one is pruned if the other has no less health and no less of each
** item that is of use. The count of an endless counter changes nothing that can be bought, so it is
** not compared.
*/
#include "base/heap.h"
#include "search/tower/beam.h"

/* The hero's position, and the cleared nodes. */
static Span cleared_bytes(const Tower *tower, const BeamEntry *entry) {
  const u8 *end = (const u8 *)entry + entry_bytes(tower);
  return (Span){end - 8 * (1 + tower->words), end};
}

/* Without shops, the stats follow from the cleared nodes. With shops, states that differ in them
** are many and rarely comparable, so they are kept apart. */
static Span stat_bytes(const Tower *tower, const BeamEntry *entry) {
  const u8 *stats = (const u8 *)(entry + 1);
  return (Span){stats, stats + (tower->shops.count > 0 ? STAT_COUNT * sizeof(i64) : 0)};
}

/* A menu tells the counts apart even if the terms do not. */
static i64 compared_count(const Tower *tower, const BeamEntry *entry, i64 number) {
  const Counter *counter = &tower->shops.counters[number];
  const i64 count = ((const i64 *)(entry + 1))[tower->name_count + number];
  return counter->is_endless ? least(count, counter->menu_length) : count;
}

static u64 hash_key(Call *call, const Tower *tower, u64 seed, const BeamEntry *entry) {
  for (i64 i = 0; i < tower->shops.counter_count; i++)
    seed = mix_bits(seed + (u64)compared_count(tower, entry, i));
  return hash_bytes(call, hash_bytes(call, seed, stat_bytes(tower, entry)),
                    cleared_bytes(tower, entry));
}

static bool have_same_key(const Tower *tower, const BeamEntry *a, const BeamEntry *b) {
  for (i64 i = 0; i < tower->shops.counter_count; i++)
    if (compared_count(tower, a, i) != compared_count(tower, b, i)) return false;
  return span_equals(cleared_bytes(tower, a), cleared_bytes(tower, b)) &&
         span_equals(stat_bytes(tower, a), stat_bytes(tower, b));
}

static bool dominates_entry(const Tower *tower, const BeamEntry *a, const BeamEntry *b) {
  const i64 *a_items = (const i64 *)(a + 1);
  const i64 *b_items = (const i64 *)(b + 1);
  for (i64 name = STAT_COUNT; name < tower->name_count; name++)
    if (a_items[name] < b_items[name] && !SHORTCUT("useless items", !tower->is_useful[name]))
      return false;
  return a->hp >= b->hp;
}

/* Keeps the entry behind the last one, unless it is dominated. The hash table must have room for
** it. */
static void keep_spare(Layer *layer, const Tower *tower, Budget *budget) {
  BeamEntry *spare = entry_at(layer, tower, layer->count);
  Lookup lookup =
      hash_look_up(&layer->index, hash_key(budget->call, tower, layer->index.seed, spare));
  while (hash_next(&lookup) && !have_same_key(tower, spare, entry_at(layer, tower, lookup.item))) {}
  spare->same_key = lookup.item;
  budget_spend(budget, 30 + 2 * (tower->words + tower->shops.counter_count));
  for (int32_t *link = &spare->same_key; *link >= 0;) {
    BeamEntry *other = entry_at(layer, tower, *link);
    budget_spend(budget, 4 + tower->name_count);
    if (SHORTCUT("dominated entries", dominates_entry(tower, other, spare))) return;
    if (SHORTCUT("dominated earlier entries", dominates_entry(tower, spare, other))) {
      other->hp = NO_VALUE;
      *link = other->same_key;
    } else {
      link = &other->same_key;
    }
  }
  hash_put(&layer->index, &lookup, layer->count++);
}

bool layer_add(Layer *layer, const TowerState *state, BeamEntry entry) {
  const Tower *tower = state->tower;
  u8 *bytes = arena_grow(state->budget->call, layer->bytes, &layer->capacity, layer->count + 1,
                         entry_bytes(tower));
  if (!bytes) return false;
  layer->bytes = bytes;
  BeamEntry *spare = entry_at(layer, tower, layer->count);
  *spare = entry;
  memcpy(spare + 1, state->inventory, (size_t)state_key_bytes(tower));
  if (!hash_reserve(state->budget->call, &layer->index, 1)) return false;
  keep_spare(layer, tower, state->budget);
  return true;
}

/* Keeps the `width` entries with the highest upper bounds, and marks the others as dropped. */
static bool drop_all_but_best(Layer *layer, const Tower *tower, Budget *budget, i64 width,
                              i64 *dropped) {
  Heap heap = {.items = arena_alloc(budget->call, width + 1, sizeof(HeapItem))};
  for (int32_t number = 0; heap.items && number < layer->count && call_work(budget->call, 1);
       number++) {
    const BeamEntry *entry = entry_at(layer, tower, number);
    if (entry->hp != NO_VALUE) heap_push(&heap, (HeapItem){entry->upper_bound, number, 0});
    if (heap.count <= width) continue;
    budget_spend(budget, heap_work(&heap));
    BeamEntry *worst = entry_at(layer, tower, heap_pop(&heap).node);
    worst->hp = NO_VALUE;
    *dropped = greatest(*dropped, worst->upper_bound);
    layer->is_narrowed = true;
    layer->cutoff = heap.items[0].key;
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
    const BeamEntry *entry = entry_at(layer, tower, number);
    if (entry->hp == NO_VALUE) continue;
    memmove(entry_at(layer, tower, layer->count), entry, (size_t)entry_bytes(tower));
    keep_spare(layer, tower, budget);
  }
  return true;
}

void layer_release(Call *call, Layer *layer) {
  arena_free(call, layer->bytes);
  arena_free(call, layer->index.slots);
  *layer = (Layer){.count = 0};
}
