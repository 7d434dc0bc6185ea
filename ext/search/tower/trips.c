/* Trips between the nodes of a tower with tolls, by Dijkstra's algorithm. */
#include "search/tower/trips.h"

bool trips_create(Call *call, const Tower *tower, Trips *trips) {
  const Graph *graph = &tower->graph;
  trips->fares = arena_alloc(call, graph->count, sizeof(i64));
  trips->heap.items =
      arena_alloc(call, graph->first_edges[graph->count] + graph->count, sizeof(HeapItem));
  return trips->fares && trips->heap.items;
}

static void clear_fares(Trips *trips, const Tower *tower) {
  for (Node node = 0; node < tower->graph.count; node++) trips->fares[node] = NO_FARE;
  trips->heap.count = 0;
}

HOT void offer_fare(Trips *trips, Node node, i64 fare, bool leads_on) {
  if (fare >= trips->fares[node]) return;
  trips->fares[node] = fare;
  if (leads_on) heap_push(&trips->heap, (HeapItem){fare, node, 0});
}

bool trips_from(Trips *trips, const Climber *climber) {
  const Tower *tower = climber->tower;
  const Graph *graph = &tower->graph;
  clear_fares(trips, tower);
  offer_fare(trips, (Node)*climber->place, 0, true);
  while (trips->heap.count > 0) {
    HeapItem item = heap_pop(&trips->heap);
    bool is_stale = item.key > trips->fares[item.node];
    if (!budget_spend(climber->budget,
                      heap_work(&trips->heap) + (is_stale ? 0 : degree_of(graph, item.node))))
      return false;
    for (i64 edge = graph->first_edges[item.node];
         !is_stale && edge < graph->first_edges[item.node + 1]; edge++) {
      Node next = graph->edges[edge];
      bool is_cleared = has_node(climber->cleared, next);
      offer_fare(trips, next,
                 item.key + tower->lengths[edge] + (is_cleared ? tower->tolls[next] : 0),
                 is_cleared);
    }
  }
  return budget_spend(climber->budget, graph->count / 4);
}

/* An edge is as long in either direction, so the search can run back from the goals. */
static bool measure_homeward(Call *call, const Tower *tower, Trips *trips) {
  const Graph *graph = &tower->graph;
  clear_fares(trips, tower);
  for (Node node = 0; node < graph->count; node++)
    if (has_trait(tower, node, TRAIT_GOAL)) offer_fare(trips, node, 0, true);
  while (trips->heap.count > 0) {
    HeapItem item = heap_pop(&trips->heap);
    if (!call_work(call, 1 + degree_of(graph, item.node))) return false;
    if (item.key > trips->fares[item.node]) continue;
    for (i64 edge = graph->first_edges[item.node]; edge < graph->first_edges[item.node + 1]; edge++)
      if (!has_trait(tower, graph->edges[edge], TRAIT_GOAL))
        offer_fare(trips, graph->edges[edge],
                   item.key + tower->lengths[edge] - tower->approaches[item.node], true);
  }
  return true;
}

bool measure_tolls(Call *call, Tower *tower) {
  const Graph *graph = &tower->graph;
  Trips trips;
  tower->approaches = arena_alloc(call, graph->count, sizeof(i64));
  if (!tower->approaches || !trips_create(call, tower, &trips)) return false;
  for (Node node = 0; node < graph->count && call_work(call, degree_of(graph, node)); node++) {
    tower->approaches[node] = node == START_NODE ? 0 : NO_FARE;
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++)
      if (!has_trait(tower, graph->edges[edge], TRAIT_GOAL))
        tower->approaches[node] = least(tower->approaches[node], tower->lengths[edge]);
  }
  if (call->fault || !measure_homeward(call, tower, &trips)) return false;
  tower->homeward = trips.fares;
  arena_free(call, trips.heap.items);
  return true;
}
