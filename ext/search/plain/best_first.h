/* The best-first search over sets of cleared nodes: its states, and the search itself. */
#ifndef DUNGEON_SEARCH_PLAIN_BEST_FIRST_H
#define DUNGEON_SEARCH_PLAIN_BEST_FIRST_H

#include "base/hash.h"
#include "search/plain/dual_ascent.h"
#include "search/plain/query.h"

/* How a search treats max_hp. Each of the first two is a relaxation of the next. */
typedef enum { IGNORE_CAP, BANK_POTIONS, OBEY_CAP } CapModel;

/* A search state. Its three NodeSets follow it in memory, with one bit for each node. */
typedef struct {
  i64 hp;
  i64 forced_hp; /* while potions are banked, the least that the hero can have; else NO_VALUE */
  int32_t parent;
  Node move;          /* the node that was cleared to get here */
  bool takes_potions; /* rule 2 holds from here on */
  bool uses_chains;   /* rule 3 holds until the next potion */
} State;

/* Here a node is open if it is cleared or next to a cleared one. It is allowed if it may be the
** next move. */
typedef enum { SET_CLEARED, SET_ALLOWED, SET_OPEN, SET_COUNT } NodeSet;

typedef struct {
  const Query *query;
  i64 cap;        /* the cap of the model */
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

/* Leaves only state 0, in which the hero is outside the level and can only enter the start. */
INTERNAL bool states_begin(StateSet *states, const Query *query, CapModel model);

/* Builds the state after a move, in a spare slot behind the last state. NULL on a fault. */
INTERNAL State *state_after(StateSet *states, int32_t from, Node move);

/* Returns the total of the banked potions, which is not part of `hp`. */
INTERNAL i64 banked_health(const StateSet *states, State *state);

/* Keeps the spare state, unless rule 4 or rule 5 prunes it. */
INTERNAL bool states_keep(StateSet *states, State *state);

/* Leaves in `cleared` the order that leads to the last state. */
INTERNAL bool states_recall(StateSet *states);

/* Frees the states, but not `cleared`. */
INTERNAL void states_release(StateSet *states);

/* The memory of the search, which is reused from one query to the next. */
typedef struct {
  StateSet states;
  DualAscent bound;
  Heap moves; /* still to try: a node to clear, from a state */
  i64 move_capacity;
  const Query *query;
  QueryResult *result;
  bool is_rough; /* it is using the rough bound */
} BestFirst;

INTERNAL bool best_first_create(Call *call, const Graph *graph, BestFirst *search);

/* A win in a relaxed model need not be a real one. Returns false only on a fault. */
INTERNAL bool best_first_query(BestFirst *search, const Query *query, CapModel model,
                               QueryResult *result);

#endif
