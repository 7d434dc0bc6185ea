/* The positions of a beam that have got equally far, waiting to be moved on. */
#ifndef DUNGEON_SEARCH_TOWER_LAYER_H
#define DUNGEON_SEARCH_TOWER_LAYER_H

#include "base/hash.h"
#include "search/tower/climber.h"

/* A climber's bytes follow each in memory. */
typedef struct {
  i64 hp;        /* NO_VALUE once a better one has come */
  i64 hope;      /* the most health that he can end with */
  int32_t from;  /* the beam's record of the position before */
  int32_t chain; /* the link at which the move from there ended */
  int32_t alike; /* an earlier one in this layer that has cleared the same nodes, or -1 */
} Standing;

/* It starts zeroed. */
typedef struct {
  u8 *bytes;
  i64 count, capacity;
  HashTable index;
  bool is_narrowed;
  i64 least_hope; /* then that of the last that was kept */
} Layer;

HOT i64 standing_bytes(const Tower *tower) { return (i64)sizeof(Standing) + climber_bytes(tower); }

HOT Standing *standing_at(const Layer *layer, const Tower *tower, i64 number) {
  return (Standing *)(layer->bytes + number * standing_bytes(tower));
}

/* The memory that it takes. */
HOT i64 layer_bytes(const Layer *layer, const Tower *tower) {
  return layer->capacity * standing_bytes(tower) + layer->index.slot_count * (i64)sizeof(Slot);
}

/* Adds a climber, unless rule 5 drops him. False only on a fault. */
INTERNAL bool layer_add(Layer *layer, const Climber *climber, Standing standing);

/* Keeps the `width` with the most hope, and raises `*dropped` to the hope of any other. */
INTERNAL bool layer_narrow(Layer *layer, const Tower *tower, Budget *budget, i64 width,
                           i64 *dropped);

INTERNAL void layer_release(Call *call, Layer *layer);

#endif
