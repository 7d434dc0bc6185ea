/* The one question that the searches answer: does this starting health win, within these limits? */
#ifndef DUNGEON_PROBE_H
#define DUNGEON_PROBE_H

#include "search/budget.h"
#include "search/graph.h"

typedef struct {
  const Graph *graph;
  Budget *budget;
  i64 hp;
  Limits limits;
} Probe;

typedef enum { GAVE_UP, WINS, LOSES } Verdict;

#define HOPELESS INT64_MAX

typedef struct {
  Verdict verdict;
  Order order;   /* if it wins; valid until the next probe */
  i64 shortfall; /* if it loses, so does every probe that is easier by less than this */
} Finding;

/* The health with which to enter the goal. */
static inline i64 goal_need(const Probe *probe) {
  const Graph *graph = probe->graph;
  return greatest(probe->limits.alive_at, probe->limits.end_hp - graph->values[graph->goal]);
}

#endif
