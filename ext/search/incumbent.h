/*
** The incumbent of a search on a graph: the best play found so far, with the best bound. An order
** is played before it is kept, so a heuristic that offers one needs no proof. Only bounds do.
*/
#ifndef DUNGEON_SEARCH_INCUMBENT_H
#define DUNGEON_SEARCH_INCUMBENT_H

#include "game/solution.h"
#include "search/budget.h"
#include "search/graph.h"

typedef struct {
  const Graph *graph;
  i64 hp; /* the starting health, unless the objective is the least health */
  Limits limits;
  Outcome outcome;
  Order order; /* achieves outcome.best, or is empty if that was found elsewhere */

  /* Plays an order into a tally, adds up the work, and returns whether the hero reaches a goal
  ** alive. It is NULL if all that a node does is to add its value to health. */
  bool (*play)(void *player, Order order, Tally *tally, i64 *work);
  void *player;
  i64 work; /* spent in play() */
} Incumbent;

/* The most health that the hero can start with. Without a cap, it is enough for any play. */
static inline i64 strongest_start(const Limits *limits) {
  return least(limits->max_hp, limits->end_hp + MAX_WALK_SUM);
}

/* The highest starting health that is not yet known to win. */
static inline i64 highest_open_health(const Incumbent *incumbent) {
  i64 best = incumbent->outcome.best;
  return best == NO_VALUE ? strongest_start(&incumbent->limits) : best - 1;
}

/* Plays an order, and keeps it if it beats the incumbent, or equals it and is no longer than its
** order, if it has one. Returns its result, or NO_VALUE if it loses. */
INTERNAL i64 offer_order(Incumbent *incumbent, Order order);
/* Records a bound. One that asks for more starting health than the cap allows proves a loss. */
INTERNAL void offer_bound(Incumbent *incumbent, i64 bound);
/* Records that nothing better than the incumbent can be had from `hp`. If the objective is the
** least health, the same holds for every health below `hp + gap`. */
INTERNAL void offer_loss(Incumbent *incumbent, i64 hp, i64 gap);
/* Returns a fresh tally that only a play as good as the incumbent wins. */
INTERNAL Tally tally_to_match(const Incumbent *incumbent);

/* Removes from the order the nodes that the hero can do without. See trim.c. */
INTERNAL bool trim_order(Call *call, i64 effort, Incumbent *incumbent);

#endif
