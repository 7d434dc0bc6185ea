/*
** Minimum Steiner trees by the algorithm of Dreyfus and Wagner, in the form of Erickson, Monma and
** Veinott. Seen from a node, the minimum tree to a set of terminals either forks there, into the
** minimum trees to two parts of the set, or goes on to a neighbour. So each set takes the best fork
** at every node, and then one run of Dijkstra's algorithm. No tree passes through the goal.
*/
#include "base/heap.h"
#include "search/plain/steiner.h"

#define MAX_TABLE_BYTES 192000000LL
#define NO_TREE (MAX_WALK_SUM + 1)

i64 steiner_plan(const Graph *graph, i64 effort, Steiner *steiner) {
  *steiner = (Steiner){.graph = graph};
  i64 sets = 4;
  i64 forks = 4; /* about 3^terminals / 2 */
  for (Node node = START_NODE + 1; node < graph->count; node++) {
    if (!is_potion(graph, node)) continue;
    if (steiner->potions + 2 == MAX_TERMINALS) return INT64_MAX;
    steiner->terminals[steiner->potions++] = node;
    sets *= 2;
    forks *= 3;
  }
  steiner->terminals[steiner->potions] = graph->goal;
  steiner->terminals[steiner->potions + 1] = START_NODE;
  if (sets * graph->count * (i64)sizeof(i64) > fixed_limit(effort, MAX_TABLE_BYTES))
    return INT64_MAX;
  return sets * (16LL * graph->count + 2LL * graph->first_edges[graph->count]) +
         forks * graph->count / 2;
}

static bool take_best_forks(const Steiner *steiner, Budget *budget, Terminals set, i64 *harms) {
  Node count = steiner->graph->count;
  Terminals others = set & (set - 1); /* all but the first, which stays in one part */
  for (Node node = 0; node < count; node++) harms[node] = NO_TREE;
  if (others == 0) harms[steiner->terminals[lowest_bit(set)]] = 0;
  for (Terminals part = others; part != 0; part = (part - 1) & others) {
    for (Node node = 0; node < count; node++)
      harms[node] = least(harms[node], steiner_harm(steiner, part, node) +
                                           steiner_harm(steiner, set ^ part, node));
    if (!budget_spend(budget, count / 2)) return false;
  }
  return true;
}

/* No play goes on from the goal. */
HOT bool is_leaf(const Graph *graph, Node node) {
  return SHORTCUT("trees that end at the goal", node == graph->goal);
}

/* A node that a neighbour improves on will be queued by that neighbour. That is true of most nodes,
** so leaving them out keeps the heap small. */
static bool starts_spreading(const Graph *graph, const i64 *harms, Node node) {
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++)
    if (!is_leaf(graph, node) &&
        SHORTCUT("improved seeds", harms[*next.at] + tree_harm(graph, *next.at) < harms[node]))
      return false;
  return harms[node] < NO_TREE;
}

/* A node is queued at most twice: at first, and by the first neighbour to improve on it. */
static bool spread_trees(const Graph *graph, Budget *budget, Heap *heap, i64 *harms) {
  for (Node node = 0; node < graph->count; node++) {
    if (starts_spreading(graph, harms, node))
      heap_push(heap, (HeapItem){.key = harms[node] + tree_harm(graph, node), .node = node});
    if (!budget_spend(budget, degree_of(graph, node))) return false;
  }
  while (heap->count > 0) {
    HeapItem nearest = heap_pop(heap);
    for (Neighbours next = neighbours_of(graph, nearest.node); next.at < next.end; next.at++) {
      if (nearest.key >= harms[*next.at] || is_leaf(graph, *next.at)) continue;
      harms[*next.at] = nearest.key;
      ASSERT(heap->count < 2LL * graph->count);
      heap_push(heap,
                (HeapItem){.key = nearest.key + tree_harm(graph, *next.at), .node = *next.at});
    }
    if (!budget_spend(budget, 12 + degree_of(graph, nearest.node))) return false;
  }
  return true;
}

bool steiner_open(Call *call, Steiner *steiner) {
  i64 sets = 2LL * start_terminal(steiner);
  steiner->tabulated = arena_bitset(call, sets);
  steiner->harms = arena_alloc(call, sets * steiner->graph->count, sizeof(i64));
  return !call->fault;
}

/* The subsets are visited in rising order, so each comes after its own subsets. */
bool steiner_tabulate(Steiner *steiner, Budget *budget, Terminals terminals) {
  const Graph *graph = steiner->graph;
  Heap heap = {.items = arena_alloc(budget->call, 2LL * graph->count, sizeof(HeapItem))};
  bool goes_on = heap.items;
  for (Terminals set = 0; goes_on && set != terminals;) {
    set = (set - terminals) & terminals;
    i64 *harms = steiner->harms + (i64)set * graph->count;
    goes_on = bit_is_set(steiner->tabulated, set) ? budget_spend(budget, 1)
                                                  : take_best_forks(steiner, budget, set, harms) &&
                                                        spread_trees(graph, budget, &heap, harms);
    if (goes_on) bit_set(steiner->tabulated, set);
  }
  arena_free(budget->call, heap.items);
  return goes_on;
}
