/* The positions that a search has reached, and the move from one to the next. */
#ifndef DUNGEON_SEARCH_PLAIN_POSITIONS_H
#define DUNGEON_SEARCH_PLAIN_POSITIONS_H

#include "base/hash.h"
#include "search/probe.h"

/* How a search treats max_hp. Each of the first two loses only where the next does too. */
typedef enum { IGNORE_CAP, BANK_POTIONS, OBEY_CAP } CapModel;

/* Three sets of nodes follow each position in memory, a bit a node. */
typedef struct {
  i64 hp;
  i64 forced_hp; /* while potions are banked, the least that he can have; else NO_VALUE */
  int32_t parent;
  Node move;           /* the node that was cleared to get here */
  bool drinks_at_once; /* rule 2 holds from here on */
  bool goes_in_chains; /* rule 3 holds until the next potion */
} Position;

/* A node is open if it is cleared or beside one that is, and allowed if it may be the next move. */
typedef enum { SET_CLEARED, SET_ALLOWED, SET_OPEN, SET_COUNT } NodeSet;

typedef struct {
  const Probe *probe;
  i64 cap;        /* of the model */
  i64 bank_until; /* the forced health at which banking ends */
  i64 set_bytes, position_bytes;
  u8 *bytes;
  i64 count, capacity;
  HashTable index;
  Order cleared; /* the nodes cleared since it was last emptied */
} Positions;

HOT Position *position_at(const Positions *positions, i64 number) {
  return (Position *)(positions->bytes + number * positions->position_bytes);
}

HOT u8 *node_set(const Positions *positions, Position *position, NodeSet which) {
  return (u8 *)(position + 1) + which * positions->set_bytes;
}

HOT bool is_banking(const Position *position) { return position->forced_hp != NO_VALUE; }

INTERNAL bool positions_create(Call *call, const Graph *graph, Positions *positions);

/* Leaves only position 0: the hero outside the level, whose one move is to enter the start. */
INTERNAL bool positions_begin(Positions *positions, const Probe *probe, CapModel model);

/* Makes the position after a move, in a spare place behind the last. NULL on a fault. */
INTERNAL Position *position_after(Positions *positions, int32_t from, Node move);

/* The potions that he has in the bank, on top of `hp`. */
INTERNAL i64 banked_health(const Positions *positions, Position *position);

/* Keeps the spare position, unless rule 4 or rule 5 drops it. */
INTERNAL bool positions_keep(Positions *positions, Position *position);

/* Leaves in `cleared` the nodes that lead to the last position, in their order. */
INTERNAL bool positions_recall(Positions *positions);

/* Gives back the room of the positions. `cleared` stays. */
INTERNAL void positions_release(Positions *positions);

#endif
