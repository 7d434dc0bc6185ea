/* Answers a probe by searching the sets of cleared nodes, the most promising first. */
#ifndef DUNGEON_SEARCH_PLAIN_BEST_FIRST_H
#define DUNGEON_SEARCH_PLAIN_BEST_FIRST_H

#include "search/plain/bound.h"
#include "search/plain/positions.h"

/* The room of the search, which serves one probe after another. */
typedef struct {
  Positions positions;
  Bound bound;
  Heap moves; /* yet to try: a node to clear, from a position */
  i64 move_capacity;
  const Probe *probe;
  Finding *finding;
  bool is_rough; /* see best_first.c */
} BestFirst;

INTERNAL bool best_first_create(Call *call, const Graph *graph, BestFirst *search);

/* A win is one in the model, which need not be real. False only on a fault. */
INTERNAL bool best_first_probe(BestFirst *search, const Probe *probe, CapModel model,
                               Finding *finding);

#endif
