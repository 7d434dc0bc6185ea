/* The one question that the searches answer: does this starting health win, within these limits? */
#ifndef DUNGEON_SEARCH_PLAIN_QUERY_H
#define DUNGEON_SEARCH_PLAIN_QUERY_H

#include "search/budget.h"
#include "search/graph.h"

typedef struct {
  const Graph *graph;
  Budget *budget;
  i64 hp;
  Limits limits;
  bool varies_end; /* an easier probe has less end_hp, not more hp */
} Query;

typedef enum { GAVE_UP, WINS, LOSES } Verdict;

#define INFINITE_GAP INT64_MAX

typedef struct {
  Verdict verdict;
  Order order; /* if it wins; valid until the next probe */
  i64 gap;     /* if it loses, so does every probe that is easier by less than this */
} QueryResult;

/* By how much the probe has to be eased to make up a margin of health, at the goal or before it. */
static inline i64 gap_for(const Query *query, i64 margin, bool is_at_goal) {
  return margin >= 0 ? 0 : query->varies_end && !is_at_goal ? INFINITE_GAP : -margin;
}

/* Records that plays were dropped which a probe that is easier by `gap` might keep. */
static inline void note_gap(QueryResult *result, i64 gap) {
  ASSERT(gap > 0);
  result->gap = least(result->gap, gap);
}

/* The health with which to enter the goal. */
static inline i64 goal_need(const Query *query) {
  const Graph *graph = query->graph;
  return greatest(query->limits.alive_at, query->limits.end_hp - graph->values[graph->goal]);
}

#endif
