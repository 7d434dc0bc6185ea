/*
** The dominator tree hangs a node with several ways in from the point where those ways split, and
** so leaves out their cost. This file charges part of it back.
**
** A play enters an indirect junction from another junction, through one passage. Of the k junctions
** on a passage, the first that the hero enters is not entered through it, so the passage serves at
** most k - 1. If each is charged that share of its cheapest way in, the charges add up to no more
** than the play pays.
*/
#include "search/tower/bound.h"

/* Numbers the passage that holds a node, and counts its junctions. */
static void flood_passage(Passages *passages, Budget *budget, Node first, Node *queue) {
  const Graph *graph = &passages->tower->graph;
  int32_t junctions = 0;
  passages->stamp++;
  queue[0] = first;
  passages->stamps[first] = passages->stamp;
  for (i64 at = 0, count = 1; at < count && budget_spend(budget, 1 + degree_of(graph, queue[at]));
       at++) {
    passages->passages[queue[at]] = passages->count;
    for (Neighbours next = neighbours_of(graph, queue[at]); next.at < next.end; next.at++) {
      if (passages->stamps[*next.at] == passages->stamp) continue;
      passages->stamps[*next.at] = passages->stamp;
      if (is_junction(passages, *next.at))
        junctions++;
      else
        queue[count++] = *next.at;
    }
  }
  passages->shares[passages->count++] = (int32_t)greatest(1, junctions - 1);
}

static bool is_indirect(const Passages *passages, Node node) {
  for (Neighbours next = neighbours_of(&passages->tower->graph, node); next.at < next.end;
       next.at++)
    if (is_junction(passages, *next.at) && leads_into(passages->tower, *next.at, node))
      return false;
  return node != START_NODE;
}

bool passages_find(const Tower *tower, Budget *budget, Passages *passages) {
  enum { UNNUMBERED = -2 };
  Call *call = budget->call;
  Node count = tower->graph.count;
  *passages = (Passages){.tower = tower,
                         .passages = arena_alloc(call, count, sizeof(int32_t)),
                         .shares = arena_alloc(call, count, sizeof(int32_t)),
                         .indirect = {.nodes = arena_alloc(call, count, sizeof(Node))},
                         .stamps = arena_zeroed(call, count, sizeof(i64)),
                         .heap = {.items = arena_alloc(call, count, sizeof(HeapItem))}};
  if (call->fault) return false;
  for (Node node = 0; node < count; node++)
    passages->passages[node] = has_node(tower->junctions, node) ? NO_PASSAGE : UNNUMBERED;
  for (Node node = 0; node < count && budget_spend(budget, 4); node++)
    if (passages->passages[node] == UNNUMBERED)
      flood_passage(passages, budget, node, passages->indirect.nodes);
  if (!blocks_find(passages, budget)) return false;
  for (Node node = 0; node < count && budget_spend(budget, 4); node++)
    if (has_node(passages->exits, node) ||
        (is_junction(passages, node) && is_indirect(passages, node)))
      passages->indirect.nodes[passages->indirect.count++] = node;
  return budget_spend(budget, 0);
}

/* Costs are on nodes, so the first way that reaches a node is its cheapest. */
i64 passage_charge(Passages *passages, Budget *budget, const i64 *costs, Node junction) {
  const Graph *graph = &passages->tower->graph;
  Heap *heap = &passages->heap;
  heap->count = 0;
  passages->stamps[junction] = ++passages->stamp;
  for (HeapItem item = {0, junction, 0};; item = heap_pop(heap)) {
    if (!budget_spend(budget, heap_work(heap) + degree_of(graph, item.node))) return 0;
    for (Neighbours next = neighbours_of(graph, item.node); next.at < next.end; next.at++) {
      Node node = *next.at;
      if (passages->stamps[node] == passages->stamp || !leads_into(passages->tower, node, junction))
        continue;
      if (is_junction(passages, node)) return item.key;
      passages->stamps[node] = passages->stamp;
      ASSERT(costs[node] >= 0);
      i64 share = costs[node] / passages->shares[passages->passages[node]];
      heap_push(heap, (HeapItem){item.key + share, node, 0});
    }
    ASSERT(heap->count > 0);
  }
}
