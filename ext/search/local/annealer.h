/*
** The state of the local search.
**
**     plans.c       plays a solution, and gives it a cost
**     changes.c     makes a trial from it
**     annealing.c   accepts or rejects trials, as the temperature falls
*/
#ifndef DUNGEON_SEARCH_LOCAL_ANNEALER_H
#define DUNGEON_SEARCH_LOCAL_ANNEALER_H

#include "base/hash.h"
#include "search/tower/state.h"

enum { ONE = 256 /* the unit of weights and temperatures */ };
#define NO_COST INT64_MAX /* of a solution that reaches no goal */

/* A hero who plays on after death, and buys what he cannot pay for. */
typedef struct {
  TowerState state;
  i64 debt;    /* the most health that he has lacked */
  i64 arrears; /* the most that he has owed a shop, in 4096ths of all there is of that item */
  i64 subsidy; /* what he has been paid for buying stats */
} Debtor;

/* What a solution is charged for its debt and arrears, and paid for what it ends with. */
typedef struct {
  i64 debt, arrears, left;
  i64 spare_key;         /* for enough of an item to pay for its dearest use once more */
  i64 stats[STAT_COUNT]; /* for the most of a stat that there is */
} Weights;

typedef struct {
  const Tower *tower;
  Incumbent *incumbent;
  Budget *budget;
  i64 work; /* all that the coolings share */
  u64 dice;

  Order plan;
  Node *parents; /* the tree; a goal is no node's parent */
  Debtor prefix; /* after the targets before the position that is being changed */

  Node *surveyed_from; /* the survey's tree, for the nodes in `prefix.state.reached` */
  Order nearby;        /* the targets that it has reached, nearest first */

  Order trial;   /* the changed plan, from that position on */
  Order grafted; /* the nodes that the trial has given new parents */
  Node *old_parents;
  Debtor suffix; /* after the trial */
  Order reached; /* the targets that the trial has entered */

  i64 unit;          /* the health that counts as 1 in a cost, so that costs cannot overflow */
  i64 harm;          /* the median harm of a step, in units */
  i64 base_left;     /* the health left that counts as 0 */
  i64 *dearest_uses; /* the most of each item that a node or a purchase takes */
  Weights weights;
  bool is_in_arrears; /* the plan was, when it was last played */
  i64 temperature;
  Heap heap;
  ShortestPaths paths;
} Annealer;

/* Returns a random number from 0 to `count` - 1. */
HOT i64 roll(Annealer *annealer, i64 count) {
  annealer->dice += GOLDEN_GAMMA;
  return (i64)((mix_bits(annealer->dice) >> 32) * (u64)count >> 32);
}

/* The same, but mostly a small one. */
HOT i64 roll_low(Annealer *annealer, i64 count) {
  return roll(annealer, 1 + roll(annealer, 1 + roll(annealer, count)));
}

HOT i64 in_units(const Annealer *annealer, i64 health) {
  const i64 limit = 1LL << 32;
  return greatest(-limit, least(health / annealer->unit, limit));
}

/* plans.c */

/* Enters an open node or makes a purchase. Returns false if that is not possible even in debt. */
INTERNAL_HOT bool enter_in_debt(Annealer *annealer, Debtor *hero, Node node);

/* With one-way steps, finds the nodes that a hero can get to. Returns false if the search must
** stop. */
static inline bool look_around(Annealer *annealer, const Debtor *hero) {
  return !annealer->tower->is_one_way ||
         shortest_paths_from(&annealer->paths, &hero->state, NO_NODE);
}

static inline bool can_get_to(const Annealer *annealer, Node node) {
  return !annealer->tower->is_one_way || annealer->paths.distances[node] != NO_DISTANCE;
}

/* The health with which a solution is played. */
static inline i64 starting_health(const Annealer *annealer) {
  const Incumbent *incumbent = annealer->incumbent;
  return incumbent->outcome.objective == LEAST_HEALTH ? highest_open_health(incumbent)
                                                      : incumbent->hp;
}

/* Plays the targets before a position, and drops those that do nothing. Returns the new
** position. */
INTERNAL i64 play_prefix(Annealer *annealer, i64 position);
/* Plays the trial after the prefix, and returns its cost. */
INTERNAL i64 play_trial(Annealer *annealer);

/* changes.c */

static inline void append_nodes(Order *order, const Order *source, i64 from, i64 to) {
  memcpy(order->nodes + order->count, source->nodes + from, (size_t)(to - from) * sizeof(Node));
  order->count += to - from;
}

/* Looks for targets and ways from the end of the prefix. */
INTERNAL void survey(Annealer *annealer);
/* Makes the trial by one random change. If that is rejected, the tree has to be restored. */
INTERNAL void make_trial(Annealer *annealer, i64 position);
INTERNAL void undo_graft(Annealer *annealer);

#endif
