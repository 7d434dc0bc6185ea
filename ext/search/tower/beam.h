/* Beam search in a tower: its layers of states, one pass, and the widening of the passes. */
#ifndef DUNGEON_SEARCH_TOWER_BEAM_H
#define DUNGEON_SEARCH_TOWER_BEAM_H

#include "base/hash.h"
#include "search/plain/query.h"
#include "search/tower/bound.h"
#include "search/tower/chains.h"
#include "search/tower/state.h"

/* A state that waits in a layer. The bytes of the TowerState follow it in memory. */
typedef struct {
  i64 hp;           /* NO_VALUE once it is dominated or dropped */
  i64 upper_bound;  /* the most health that a play through it can end with */
  int32_t from;     /* the beam's record of its parent */
  int32_t chain;    /* the link at which the move from there ended */
  int32_t same_key; /* an earlier entry of this layer with the same cleared nodes, or -1 */
} BeamEntry;

/* The states with equally many purchases and cleared milestones together. A layer starts zeroed. */
typedef struct {
  u8 *bytes;
  i64 count, capacity;
  HashTable index;
  bool is_narrowed;
  i64 cutoff; /* if so, the lowest upper bound that was kept */
} Layer;

HOT i64 entry_bytes(const Tower *tower) { return (i64)sizeof(BeamEntry) + state_key_bytes(tower); }

HOT BeamEntry *entry_at(const Layer *layer, const Tower *tower, i64 number) {
  return (BeamEntry *)(layer->bytes + number * entry_bytes(tower));
}

/* The memory that a layer takes. */
HOT i64 layer_bytes(const Layer *layer, const Tower *tower) {
  return layer->capacity * entry_bytes(tower) + layer->index.slot_count * (i64)sizeof(Slot);
}

/* Adds a state, unless it is dominated. Returns false only on a fault. */
INTERNAL bool layer_add(Layer *layer, const TowerState *state, BeamEntry entry);

/* Keeps the `width` entries with the highest upper bounds, and raises `*dropped` to that of any
** other. */
INTERNAL bool layer_narrow(Layer *layer, const Tower *tower, Budget *budget, i64 width,
                           i64 *dropped);

INTERNAL void layer_release(Call *call, Layer *layer);

typedef struct {
  /* The question. */
  i64 hp;
  Limits limits;
  i64 width;
  bool is_proof; /* stop as soon as a state has to be dropped */
  /* The answer. */
  Order play; /* the best win, if it has any nodes; valid until the next pass */
  /* These hold unless the budget has cut the pass short. */
  i64 left;    /* the health left by that win, or NO_VALUE */
  i64 dropped; /* no dropped play ends with more; NO_VALUE if none was dropped */
  i64 gap;     /* if it lost and dropped nothing, every start below `hp + gap` loses too */
} Pass;

typedef struct {
  const Tower *tower;
  Budget *budget;
  TowerBound bound;
  BoundLookup lookup;
  bool is_ready; /* the last refinement of its bound was completed */
  Chains chains;
  TowerState parent, child;
  Layer *layers; /* by that number */
  i64 layer_count;
  struct BeamRecord *records; /* of the states that were expanded */
  i64 record_count, record_capacity;
  i64 bytes; /* in the layers */
  Pass *pass;
  i64 wanted;  /* the final health that a play needs to be of interest */
  int32_t win; /* the record of the best win, or -1 */
} Beam;

/* These three return false if the search must stop. The bound has to be refined before the first
** pass. */
INTERNAL bool beam_create(const Tower *tower, Budget *budget, Beam *beam);
INTERNAL bool beam_refine_bound(Beam *beam, i64 max_entries, i64 work);
INTERNAL bool beam_pass(Beam *beam, Pass *pass);

/* Runs passes of growing width until the incumbent is settled. It fails only on a fault. */
INTERNAL bool run_beam(const Tower *tower, Budget *budget, Incumbent *incumbent);
/* The same, but it branches on the first purchases where that helps. */
INTERNAL bool run_beam_by_menus(Tower *tower, Budget *budget, Incumbent *incumbent);

#endif
