/* A decision query asks whether one starting health wins within given limits. The plain searches
** answer nothing else. */
#ifndef DUNGEON_SEARCH_PLAIN_QUERY_H
#define DUNGEON_SEARCH_PLAIN_QUERY_H

#include "game/solution.h"
#include "search/budget.h"
#include "search/graph.h"

typedef struct {
  const Graph *graph;
  Budget *budget;
  i64 hp;
  Limits limits;
  bool varies_end; /* an easier query has less end_hp, rather than more hp */
} Query;

#define INFINITE_GAP INT64_MAX

typedef struct {
  Verdict verdict;
  Order order; /* if it wins; valid until the next query */
  i64 gap;     /* if it loses, so does every query that is easier by less than this */
} QueryResult;

/* Returns how much easier the query must be to make up a margin of health, at the goal or before
** it. */
static inline i64 gap_for(const Query *query, i64 margin, bool is_at_goal) {
  return margin >= 0                                                   ? 0
         : SHORTCUT("infinite gaps", query->varies_end && !is_at_goal) ? INFINITE_GAP
                                                                       : -margin;
}

/* Records that plays were pruned which a query that is easier by `gap` might keep. */
static inline void note_gap(QueryResult *result, i64 gap) {
  ASSERT(gap > 0);
  result->gap = least(result->gap, gap);
}

/* Returns the health that is needed on entering the goal. */
static inline i64 goal_need(const Query *query) {
  const Graph *graph = query->graph;
  return greatest(query->limits.alive_at, query->limits.end_hp - graph->values[graph->goal]);
}

/* A heuristic that turns a plan which wins without the cap into a play that may win with it. `play`
** must have room for every node, and may end before the goal. Returns false only on a fault. */
INTERNAL bool drink_lazily(const Query *query, Order plan, Order *play);

#endif
