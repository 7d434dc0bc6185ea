/* The positions that a search has reached, and the move from one to the next. */
#ifndef DUNGEON_SEARCH_PLAIN_STATES_H
#define DUNGEON_SEARCH_PLAIN_STATES_H

#include "base/hash.h"
#include "search/plain/query.h"

/* How a search treats max_hp. Each of the first two loses only where the next does too. */
typedef enum { IGNORE_CAP, BANK_POTIONS, OBEY_CAP } CapModel;

/* Three sets of nodes follow each position in memory, a bit a node. */
typedef struct {
  i64 hp;
  i64 forced_hp; /* while potions are banked, the least that he can have; else NO_VALUE */
  int32_t parent;
  Node move;          /* the node that was cleared to get here */
  bool takes_potions; /* rule 2 holds from here on */
  bool uses_chains;   /* rule 3 holds until the next potion */
} State;

/* A node is open if it is cleared or beside one that is, and allowed if it may be the next move. */
typedef enum { SET_CLEARED, SET_ALLOWED, SET_OPEN, SET_COUNT } NodeSet;

typedef struct {
  const Query *query;
  i64 cap;        /* of the model */
  i64 bank_until; /* the forced health at which banking ends */
  i64 set_bytes, state_bytes;
  u8 *bytes;
  i64 count, capacity;
  HashTable index;
  Order cleared; /* the nodes cleared since it was last emptied */
} StateSet;

HOT State *state_at(const StateSet *states, i64 number) {
  return (State *)(states->bytes + number * states->state_bytes);
}

HOT u8 *node_set(const StateSet *states, State *state, NodeSet which) {
  return (u8 *)(state + 1) + which * states->set_bytes;
}

HOT bool is_banking(const State *state) { return state->forced_hp != NO_VALUE; }

INTERNAL bool states_create(Call *call, const Graph *graph, StateSet *states);

/* Leaves only position 0: the hero outside the level, whose one move is to enter the start. */
INTERNAL bool states_begin(StateSet *states, const Query *query, CapModel model);

/* Makes the position after a move, in a spare place behind the last. NULL on a fault. */
INTERNAL State *state_after(StateSet *states, int32_t from, Node move);

/* The potions that he has in the bank, on top of `hp`. */
INTERNAL i64 banked_health(const StateSet *states, State *state);

/* Keeps the spare position, unless rule 4 or rule 5 drops it. */
INTERNAL bool states_keep(StateSet *states, State *state);

/* Leaves in `cleared` the nodes that lead to the last position, in their order. */
INTERNAL bool states_recall(StateSet *states);

/* Gives back the room of the positions. `cleared` stays. */
INTERNAL void states_release(StateSet *states);

#endif
