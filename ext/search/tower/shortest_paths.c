/* Shortest paths between the nodes of a tower with tolls or one-way steps, by Dijkstra's
** algorithm. */
#include "search/tower/state.h"

bool shortest_paths_create(Call *call, const Tower *tower, ShortestPaths *paths) {
  const Graph *graph = &tower->graph;
  paths->distances = arena_alloc(call, graph->count, sizeof(i64));
  paths->heap.items =
      arena_alloc(call, graph->first_edges[graph->count] + graph->count, sizeof(HeapItem));
  return paths->distances && paths->heap.items;
}

static void clear_distances(ShortestPaths *paths, const Tower *tower) {
  for (Node node = 0; node < tower->graph.count; node++) paths->distances[node] = NO_DISTANCE;
  paths->heap.count = 0;
}

HOT void relax_distance(ShortestPaths *paths, Node node, i64 toll, bool leads_on) {
  if (toll >= paths->distances[node]) return;
  paths->distances[node] = toll;
  if (leads_on) heap_push(&paths->heap, (HeapItem){toll, node, 0});
}

bool shortest_paths_from(ShortestPaths *paths, const TowerState *state, Node target) {
  const Tower *tower = state->tower;
  const Graph *graph = &tower->graph;
  clear_distances(paths, tower);
  relax_distance(paths, (Node)*state->position, 0, true);
  while (paths->heap.count > 0 &&
         (target == NO_NODE || paths->heap.items[0].key < paths->distances[target])) {
    HeapItem item = heap_pop(&paths->heap);
    bool is_stale = item.key > paths->distances[item.node];
    if (!budget_spend(state->budget,
                      heap_work(&paths->heap) + (is_stale ? 0 : degree_of(graph, item.node))))
      return false;
    for (i64 edge = graph->first_edges[item.node];
         !is_stale && edge < graph->first_edges[item.node + 1]; edge++) {
      Node next = graph->edges[edge];
      bool is_cleared = has_node(state->cleared, next);
      if (tower->lengths[edge] == NO_DISTANCE) continue;
      i64 toll =
          counts_tolls(tower) ? tower->lengths[edge] + (is_cleared ? tower->tolls[next] : 0) : 0;
      relax_distance(paths, next, item.key + toll, is_cleared);
    }
  }
  return budget_spend(state->budget, graph->count / 4);
}

/* The search runs back from the goals. */
static bool measure_goal_distances(Call *call, const Tower *tower, ShortestPaths *paths) {
  const Graph *graph = &tower->graph;
  clear_distances(paths, tower);
  for (Node node = 0; node < graph->count; node++)
    if (has_trait(tower, node, TRAIT_GOAL)) relax_distance(paths, node, 0, true);
  while (paths->heap.count > 0) {
    HeapItem item = heap_pop(&paths->heap);
    if (!call_work(call, 1 + degree_of(graph, item.node))) return false;
    if (item.key > paths->distances[item.node]) continue;
    for (i64 edge = graph->first_edges[item.node]; edge < graph->first_edges[item.node + 1]; edge++)
      if (!has_trait(tower, graph->edges[edge], TRAIT_GOAL) &&
          tower->back_lengths[edge] != NO_DISTANCE)
        relax_distance(paths, graph->edges[edge],
                       item.key + tower->back_lengths[edge] - tower->entry_costs[item.node], true);
  }
  return true;
}

bool measure_tolls(Call *call, Tower *tower) {
  const Graph *graph = &tower->graph;
  ShortestPaths paths;
  tower->entry_costs = arena_alloc(call, graph->count, sizeof(i64));
  if (!tower->entry_costs || !shortest_paths_create(call, tower, &paths)) return false;
  for (Node node = 0; node < graph->count && call_work(call, degree_of(graph, node)); node++) {
    tower->entry_costs[node] = node == START_NODE ? 0 : NO_DISTANCE;
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++)
      if (!has_trait(tower, graph->edges[edge], TRAIT_GOAL))
        tower->entry_costs[node] = least(tower->entry_costs[node], tower->back_lengths[edge]);
    if (tower->entry_costs[node] == NO_DISTANCE) tower->entry_costs[node] = 0; /* a trap */
  }
  if (call->fault || !measure_goal_distances(call, tower, &paths)) return false;
  tower->goal_distances = paths.distances;
  arena_free(call, paths.heap.items);
  return true;
}
