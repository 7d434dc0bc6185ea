/*
** A *trap* is a node from which no path leads to a goal, even with every door open. One backward
** flood from the goals finds them all.
**
** A win goes on to a goal from each node that it enters, so it enters no trap. Barring the edges
** into traps therefore removes no win, and spares the search every play that ends in one.
*/
#include "search/tower/tower.h"

i64 flood_nodes(const Graph *graph, const i64 *lengths, const u64 *within, Order *queue, u64 *set) {
  i64 work = 0;
  for (i64 at = 0; at < queue->count; at++) put_node(set, queue->nodes[at]);
  for (i64 at = 0; at < queue->count; at++) {
    const Node node = queue->nodes[at];
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++) {
      Node next = graph->edges[edge];
      if (lengths[edge] == NO_DISTANCE || has_node(set, next) ||
          (within && !has_node(within, next)))
        continue;
      put_node(set, next);
      queue->nodes[queue->count++] = next;
    }
    work += 1 + degree_of(graph, node);
  }
  return work;
}

u64 *find_ways_to_goals(Call *call, const Tower *tower, Order *by_distance) {
  const Graph *graph = &tower->graph;
  u64 *set = arena_zeroed(call, graph->count / 64 + 1, sizeof *set);
  *by_distance = alloc_order(call, graph);
  if (!set || !by_distance->nodes) return NULL;
  for (Node node = 0; node < graph->count; node++)
    if (has_trait(tower, node, TRAIT_GOAL)) by_distance->nodes[by_distance->count++] = node;
  return call_work(call, flood_nodes(graph, tower->back_lengths, NULL, by_distance, set)) ? set
                                                                                          : NULL;
}

bool bar_traps(Call *call, const Tower *tower) {
  const Graph *graph = &tower->graph;
  Order nodes;
  const u64 *leads_to_goal = find_ways_to_goals(call, tower, &nodes);
  for (Node node = 0;
       leads_to_goal && node < graph->count && call_work(call, degree_of(graph, node)); node++) {
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++) {
      if (SHORTCUT("barred traps", !has_node(leads_to_goal, graph->edges[edge])))
        tower->lengths[edge] = NO_DISTANCE;
      if (SHORTCUT("barred traps", !has_node(leads_to_goal, node)))
        tower->back_lengths[edge] = NO_DISTANCE;
    }
  }
  return !call->fault;
}
