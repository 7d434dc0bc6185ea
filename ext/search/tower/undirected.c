/*
** Makes the graph of a level with one-way steps undirected. A one-way step is treated as an
** infinite toll in the other direction: see `lengths` in tower.h.
*/
#include "base/hash.h"
#include "search/tower/tower.h"

#define MAX_PAIRED_EDGES 4000000

typedef struct {
  Node ends[2];
  i64 lengths[2]; /* from each end to the other, or NO_DISTANCE */
} EdgePair;

typedef struct {
  EdgePair *at;
  i64 count;
  NumberMap index; /* by the two ends, the lower first */
} EdgePairs;

static bool add_directed_edge(Call *call, EdgePairs *pairs, Node from, Node to, i64 length) {
  const EdgePair fresh = {{(Node)least(from, to), (Node)greatest(from, to)},
                          {NO_DISTANCE, NO_DISTANCE}};
  i64 key = pair_key(fresh.ends[0], fresh.ends[1]);
  i64 number = number_map_get(&pairs->index, key);
  if (number == NOT_MAPPED) {
    pairs->at[number = pairs->count++] = fresh;
    if (!number_map_set(call, &pairs->index, key, number)) return false;
  }
  pairs->at[number].lengths[from > to] = length;
  return call_work(call, 8);
}

/* No play goes on from a goal, so its own edges are left out. */
static bool pair_edges(Call *call, const Tower *tower, EdgePairs *pairs) {
  const Graph *graph = &tower->graph;
  *pairs = (EdgePairs){.at = arena_alloc(call, graph->first_edges[graph->count], sizeof(EdgePair))};
  for (Node node = 0; pairs->at && node < graph->count; node++)
    for (i64 edge = graph->first_edges[node];
         !has_trait(tower, node, TRAIT_GOAL) && edge < graph->first_edges[node + 1]; edge++)
      if (!add_directed_edge(call, pairs, node, graph->edges[edge],
                             tower->lengths ? tower->lengths[edge] : 0))
        return false;
  return pairs->at;
}

/* A counting sort of both ends of each pair. */
static bool store_edge_pairs(Call *call, const EdgePairs *pairs, Tower *tower) {
  Graph *graph = &tower->graph;
  int32_t *firsts = graph->first_edges = arena_zeroed(call, graph->count + 2, sizeof(int32_t));
  graph->edges = arena_alloc(call, 2 * pairs->count, sizeof(Node));
  tower->lengths = arena_alloc(call, 2 * pairs->count, sizeof(i64));
  tower->back_lengths = arena_alloc(call, 2 * pairs->count, sizeof(i64));
  if (call->fault) return false;
  for (i64 i = 0; i < 2 * pairs->count; i++) firsts[pairs->at[i / 2].ends[i % 2] + 2]++;
  for (Node node = 0; node < graph->count; node++) firsts[node + 2] += firsts[node + 1];
  for (i64 i = 0; i < 2 * pairs->count && call_work(call, 2); i++) {
    const EdgePair *pair = &pairs->at[i / 2];
    const int end = (int)(i % 2);
    int32_t edge = firsts[pair->ends[end] + 1]++;
    graph->edges[edge] = pair->ends[!end];
    tower->lengths[edge] = pair->lengths[end];
    tower->back_lengths[edge] = pair->lengths[!end];
    tower->is_one_way |= pair->lengths[0] != pair->lengths[1] &&
                         !has_trait(tower, pair->ends[0], TRAIT_GOAL) &&
                         !has_trait(tower, pair->ends[1], TRAIT_GOAL);
  }
  return !call->fault;
}

bool make_undirected(Budget *budget, Tower *tower) {
  Call *call = budget->call;
  EdgePairs pairs;
  if (!budget_allows_memory(budget, tower->graph.first_edges[tower->graph.count],
                            MAX_PAIRED_EDGES) ||
      !pair_edges(call, tower, &pairs) || !store_edge_pairs(call, &pairs, tower))
    return false;
  arena_free(call, pairs.at);
  return true;
}
