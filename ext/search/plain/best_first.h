/* Answers a probe by searching the sets of cleared nodes, the most promising first. */
#ifndef DUNGEON_SEARCH_PLAIN_BEST_FIRST_H
#define DUNGEON_SEARCH_PLAIN_BEST_FIRST_H

#include "search/plain/dual_ascent.h"
#include "search/plain/states.h"

/* The room of the search, which serves one probe after another. */
typedef struct {
  StateSet states;
  DualAscent bound;
  Heap moves; /* yet to try: a node to clear, from a position */
  i64 move_capacity;
  const Query *query;
  QueryResult *result;
  bool is_rough; /* see best_first.c */
} BestFirst;

INTERNAL bool best_first_create(Call *call, const Graph *graph, BestFirst *search);

/* A win is one in the model, which need not be real. False only on a fault. */
INTERNAL bool best_first_query(BestFirst *search, const Query *query, CapModel model,
                               QueryResult *result);

#endif
