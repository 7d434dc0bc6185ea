/* The one question that the searches answer: does this starting health win, within these limits? */
#ifndef DUNGEON_SEARCH_PROBE_H
#define DUNGEON_SEARCH_PROBE_H

#include "search/budget.h"
#include "search/graph.h"

typedef struct {
  const Graph *graph;
  Budget *budget;
  i64 hp;
  Limits limits;
  bool eases_end; /* an easier probe has less end_hp, not more hp */
} Probe;

typedef enum { GAVE_UP, WINS, LOSES } Verdict;

#define HOPELESS INT64_MAX

typedef struct {
  Verdict verdict;
  Order order;   /* if it wins; valid until the next probe */
  i64 shortfall; /* if it loses, so does every probe that is easier by less than this */
} Finding;

/* By how much the probe has to be eased to make up a margin of health, at the goal or before it. */
static inline i64 shortfall_of(const Probe *probe, i64 margin, bool is_at_goal) {
  return margin >= 0 ? 0 : probe->eases_end && !is_at_goal ? HOPELESS : -margin;
}

/* Records that plays were dropped which a probe that is easier by `shortfall` might keep. */
static inline void note_shortfall(Finding *finding, i64 shortfall) {
  ASSERT(shortfall > 0);
  finding->shortfall = least(finding->shortfall, shortfall);
}

/* The health with which to enter the goal. */
static inline i64 goal_need(const Probe *probe) {
  const Graph *graph = probe->graph;
  return greatest(probe->limits.alive_at, probe->limits.end_hp - graph->values[graph->goal]);
}

#endif
