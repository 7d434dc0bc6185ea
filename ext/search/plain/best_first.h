/* Answers a decision query by a best-first search over sets of cleared nodes. */
#ifndef DUNGEON_SEARCH_PLAIN_BEST_FIRST_H
#define DUNGEON_SEARCH_PLAIN_BEST_FIRST_H

#include "search/plain/dual_ascent.h"
#include "search/plain/states.h"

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
