/*
** Dual ascent, after R. T. Wong's bound for the Steiner tree problem, with the potions as prizes.
**
** A *cut* is a set of monsters that separates a potion from the cleared nodes. Each potion in turn
** pays for the cuts around it, from the inside out: a cut's price is deducted from the potion's
** worth, and from the unpaid harm of every monster in the cut. The potion stops when its worth is
** spent, or when a path to the cleared nodes is paid in full. Last, the goal pays for its cuts,
** without limit.
**
**     cleared - (-4) - (-3) - (+9)      The potion pays 3 and 4, and has 2 left: `gain` is 2.
**        |                              The goal pays 5: `path_cost` is 5.
**      (-5) - goal
**
** Why it is a bound. A monster's harm is its unpaid harm plus the prices of all cuts that it is in.
** A play that drinks a potion has by then fought a monster in each of that potion's cuts, and
** likewise for the goal. So its harm is at least the prices that its potions and the goal paid,
** plus the unpaid harm of its monsters, and its potions gain no more than they have left. A cap
** only takes health away. Without potions this is Dijkstra's algorithm, and exact.
*/
#include "search/plain/dual_ascent.h"

#define UNTOUCHED (-1)

bool dual_ascent_create(Call *call, const Graph *graph, DualAscent *bound) {
  *bound = (DualAscent){.graph = graph,
                        .unpaid = arena_alloc(call, graph->count, sizeof(i64)),
                        .next_on_path = arena_alloc(call, graph->count, sizeof(Node)),
                        .distances = arena_alloc(call, graph->count, sizeof(i64)),
                        .touched = arena_alloc(call, graph->count, sizeof(Node)),
                        .heap = {.items = arena_alloc(call, graph->count, sizeof(HeapItem))}};
  for (Node node = 0; node < graph->count && !call->fault; node++)
    bound->distances[node] = UNTOUCHED;
  return !call->fault;
}

/* Runs Dijkstra's algorithm from `source` to the nearest open node, the gate, but no further than
** `*payment`. Returns how many nodes it touched. Costs are on nodes, so the first path to touch a
** node is its cheapest. */
static i64 spread_from(DualAscent *bound, Budget *budget, const u8 *open, Node source,
                       i64 *payment) {
  const Graph *graph = bound->graph;
  i64 touched = 0;
  bound->distances[source] = 0;
  bound->touched[touched++] = source;
  bound->gate = NO_NODE;
  bound->heap.count = 0;
  heap_push(&bound->heap, (HeapItem){.key = 0, .node = source});
  while (bound->heap.count > 0 && bound->heap.items[0].key < *payment) {
    HeapItem nearest = heap_pop(&bound->heap);
    if (bit_is_set(open, nearest.node)) {
      bound->gate = nearest.node;
      *payment = nearest.key;
      break;
    }
    for (Neighbours next = neighbours_of(graph, nearest.node); next.at < next.end; next.at++) {
      Node node = *next.at;
      if (bound->distances[node] != UNTOUCHED ||
          SHORTCUT("cuts that end at the goal", node == graph->goal))
        continue;
      i64 distance = bound->distances[node] = nearest.key + bound->unpaid[node];
      bound->next_on_path[node] = nearest.node;
      bound->touched[touched++] = node;
      if (distance < *payment) heap_push(&bound->heap, (HeapItem){.key = distance, .node = node});
    }
    if (!budget_spend(budget, heap_work(&bound->heap) + degree_of(graph, nearest.node))) break;
  }
  return touched;
}

/* A monster's distance includes its own unpaid harm, so it is in the cuts from `distance - unpaid`
** to `distance`. The cuts up to `*payment` are paid, and the rest stays unpaid. */
static bool pay_cuts(DualAscent *bound, Budget *budget, const u8 *open, Node source, i64 *payment) {
  i64 touched = spread_from(bound, budget, open, source, payment);
  for (i64 i = 0; i < touched; i++) {
    Node node = bound->touched[i];
    i64 unpaid = greatest(0, bound->distances[node] - *payment);
    ASSERT(unpaid <= bound->unpaid[node]);
    bound->unpaid[node] = unpaid;
    bound->distances[node] = UNTOUCHED;
  }
  return budget_spend(budget, 0);
}

bool dual_ascent_run(DualAscent *bound, Budget *budget, const u8 *cleared, const u8 *open,
                     bool is_rough) {
  const Graph *graph = bound->graph;
  for (Node node = 0; node < graph->count; node++) bound->unpaid[node] = node_harm(graph, node);
  bound->gain = bound->largest_potion = 0;
  for (Node node = graph->count - 1; node >= 0; node--) {
    if (!is_potion(graph, node) || SHORTCUT("cleared potions", bit_is_set(cleared, node))) continue;
    i64 payment = is_rough ? 0 : graph->values[node];
    if (!is_rough && !pay_cuts(bound, budget, open, node, &payment)) return false;
    bound->gain += graph->values[node] - SHORTCUT_VALUE("paid cuts", payment, 0);
    bound->largest_potion = greatest(bound->largest_potion, graph->values[node]);
  }
  bound->path_cost = MAX_WALK_SUM + 1;
  if (!pay_cuts(bound, budget, open, graph->goal, &bound->path_cost)) return false;
  ASSERT(bound->gate != NO_NODE && !bit_is_set(cleared, bound->gate));
  return budget_spend(budget, graph->count);
}

void append_goal_path(const DualAscent *bound, Order *order) {
  for (Node node = bound->gate; node != bound->graph->goal; node = bound->next_on_path[node])
    order->nodes[order->count++] = node;
  order->nodes[order->count++] = bound->graph->goal;
}
