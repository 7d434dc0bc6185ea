/*
** How much can at best still be gained, by dual ascent for the prize-collecting Steiner tree.
**
** Each potion in turn pays for the monsters around it, ring by ring, until it has paid a way to
** the cleared part or spent its worth. A walk that drinks it must fight a monster of each ring, so
** it gains no more than the potion has left. No monster is paid beyond its damage, so the savings
** of different potions add up. Last, the goal pays whatever its way still costs: the toll.
** With no potions this is Dijkstra's algorithm, and exact.
*/
#include "solve/free.h"

#define UNTOUCHED (-1)

bool bound_create(Floor *floor, Bound *bound) {
  Call *call = floor->call;
  *bound = (Bound){.unpaid = call_alloc(call, floor->count, sizeof(i64)),
                   .onwards = call_alloc(call, floor->count, sizeof(Node)),
                   .distances = call_alloc(call, floor->count, sizeof(i64)),
                   .touched = call_alloc(call, floor->count, sizeof(Node)),
                   .heap = {.items = call_alloc(call, floor->count, sizeof(HeapItem))}};
  for (Node node = 0; node < floor->count && !call->fault; node++)
    bound->distances[node] = UNTOUCHED;
  return !call->fault;
}

/* Spreads from `source` to the nearest open node, the gate, but pays no more than `*payment`.
** Returns how many nodes it touched, or -1. Costs lie on nodes, so a first touch is the best. */
static i64 spread_from(Floor *floor, const u8 *open, Bound *bound, Node source, i64 *payment) {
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
    const int32_t *range = floor->first_edges + nearest.node;
    for (int32_t edge = range[0]; edge < range[1]; edge++) {
      Node next = floor->edges[edge];
      if (bound->distances[next] != UNTOUCHED || next == floor->goal) continue;
      i64 distance = bound->distances[next] = nearest.key + bound->unpaid[next];
      bound->onwards[next] = nearest.node;
      bound->touched[touched++] = next;
      if (distance < *payment) heap_push(&bound->heap, (HeapItem){.key = distance, .node = next});
    }
    i64 heap_work = 4 + least(bound->heap.count / 32, 28); /* a large heap is slow */
    if (!floor_work(floor, heap_work + range[1] - range[0])) return -1;
  }
  return touched;
}

static bool pay_rings(Floor *floor, const u8 *open, Bound *bound, Node source, i64 *payment) {
  i64 touched = spread_from(floor, open, bound, source, payment);
  for (i64 i = 0; i < touched; i++) {
    Node node = bound->touched[i];
    bound->unpaid[node] = greatest(0, bound->distances[node] - *payment);
    bound->distances[node] = UNTOUCHED;
  }
  return touched >= 0;
}

bool bound_compute(Floor *floor, const u8 *cleared, const u8 *open, bool is_hasty, Bound *bound) {
  for (Node node = 0; node < floor->count; node++)
    bound->unpaid[node] = greatest(0, -floor->values[node]);
  bound->gain = bound->largest_potion = 0;
  for (Node node = floor->count - 1; node >= 0; node--) {
    i64 payment = floor->values[node];
    if (payment <= 0 || node == floor->goal || bit_is_set(cleared, node)) continue;
    if (!is_hasty && !pay_rings(floor, open, bound, node, &payment)) return false;
    bound->gain += floor->values[node] - (is_hasty ? 0 : payment);
    bound->largest_potion = greatest(bound->largest_potion, floor->values[node]);
  }
  bound->toll = MAX_WALK_SUM + 1;
  return pay_rings(floor, open, bound, floor->goal, &bound->toll) &&
         floor_work(floor, floor->count);
}
