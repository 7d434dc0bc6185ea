/* The positions of a beam that have got equally far, waiting to be moved on. */
#ifndef DUNGEON_SEARCH_TOWER_BEAM_H
#define DUNGEON_SEARCH_TOWER_BEAM_H

#include "base/hash.h"
#include "search/plain/query.h"
#include "search/tower/bound.h"
#include "search/tower/chains.h"
#include "search/tower/state.h"

/* A climber's bytes follow each in memory. */
typedef struct {
  i64 hp;           /* NO_VALUE once a better one has come */
  i64 upper_bound;  /* the most health that he can end with */
  int32_t from;     /* the beam's record of the position before */
  int32_t chain;    /* the link at which the move from there ended */
  int32_t same_key; /* an earlier one in this layer that has cleared the same nodes, or -1 */
} BeamEntry;

/* It starts zeroed. */
typedef struct {
  u8 *bytes;
  i64 count, capacity;
  HashTable index;
  bool is_narrowed;
  i64 cutoff; /* then that of the last that was kept */
} Layer;

HOT i64 entry_bytes(const Tower *tower) { return (i64)sizeof(BeamEntry) + state_key_bytes(tower); }

HOT BeamEntry *entry_at(const Layer *layer, const Tower *tower, i64 number) {
  return (BeamEntry *)(layer->bytes + number * entry_bytes(tower));
}

/* The memory that it takes. */
HOT i64 layer_bytes(const Layer *layer, const Tower *tower) {
  return layer->capacity * entry_bytes(tower) + layer->index.slot_count * (i64)sizeof(Slot);
}

/* Adds a climber, unless rule 5 drops him. False only on a fault. */
INTERNAL bool layer_add(Layer *layer, const TowerState *state, BeamEntry entry);

/* Keeps the `width` with the most hope, and raises `*dropped` to the hope of any other. */
INTERNAL bool layer_narrow(Layer *layer, const Tower *tower, Budget *budget, i64 width,
                           i64 *dropped);

INTERNAL void layer_release(Call *call, Layer *layer);

/*
** One pass up a tower from a given health. It follows so many positions at a time, those with the
** most hope, and notes the best that it has to leave. If it leaves none, it has tried every play.
*/

typedef struct {
  /* The question. */
  i64 hp;
  Limits limits;
  i64 width;
  bool is_proof; /* it is over once it has to leave a position */
  /* The answer. */
  Order play; /* the best win, if it has any nodes; valid until the next pass */
  /* These hold unless the budget has cut it short. */
  i64 left;    /* by that win, or NO_VALUE */
  i64 dropped; /* no play that it left ends with more; NO_VALUE if it left none */
  i64 gap;     /* if it left none and lost, so does a hero who has less than this more */
} Pass;

typedef struct {
  const Tower *tower;
  Budget *budget;
  TowerBound bound;
  BoundLookup lookup;
  bool is_ready; /* its last sharpening was not cut short */
  Chains chains;
  TowerState parent, child;
  Layer *layers; /* by the number of milestones cleared */
  i64 layer_count;
  struct BeamRecord *records; /* of the positions that were moved on */
  i64 record_count, record_capacity;
  i64 bytes; /* in the layers */
  Pass *pass;
  i64 wanted;  /* the health that a play has to end with to be of interest */
  int32_t win; /* its record, or -1 */
} Beam;

/* All three say whether to go on: see budget_spend(). It has to be sharpened before a pass. */
INTERNAL bool beam_create(const Tower *tower, Budget *budget, Beam *beam);
INTERNAL bool beam_refine_bound(Beam *beam, i64 room, i64 work);
INTERNAL bool beam_pass(Beam *beam, Pass *pass);

#endif
