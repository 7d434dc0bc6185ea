/*
** A charge for crossing a loop. passages.c charges each junction its cheapest way in, but two
** junctions may each count on the other:
**
**                 100       10       120
**         entry ------- a ------ b ------- entry          charges 10 + 10, and any play 110
**
** A *block* is a connected set of nodes with the same dominator, which is its entry. One junction
** of each block, its *exit*, is charged the shortest path from the entry instead, less the charges
** of the junctions on that path. Here b is charged 100 - 10 + 10. This is one step of dual ascent,
** as in Edmonds' algorithm for arborescences.
**
** A play first enters the exit at the end of such a path. It fights on that path with at most the
** stats of the exit's rank, so the path costs it no less than it does here. A side junction is
** charged at the final rank, which is no more than has been taken off for it. A junction on the
** spine may be charged at an earlier rank, where its charge can use up the whole cost of the
** passage to it. So that passage counts as free here. So does one that joins more than two
** junctions.
*/
#include "search/tower/bound.h"

static bool is_sibling(const Tower *tower, Node node, Node other) {
  return tower->dominators[node] == tower->dominators[other] && !has_trait(tower, node, TRAIT_GOAL);
}

/* Returns for each node how sure the hero is to enter it: that grows with the rewards that it
** dominates, most of all with goals and gems. NULL on a fault. */
static i64 *weigh_nodes(Call *call, const Tower *tower) {
  i64 *weights = arena_zeroed(call, tower->graph.count, sizeof *weights);
  for (Node node = tower->graph.count - 1; weights && node > START_NODE; node--) {
    Amounts gives = tower->tiles[node]->gives;
    weights[node] +=
        has_trait(tower, node, TRAIT_GOAL) ? 1LL << 36 : has_node(tower->rewards, node);
    for (i64 i = 0; i < gives.count; i++) weights[node] += gives.at[i].name < STAT_COUNT ? 64 : 0;
    weights[tower->dominators[node]] += weights[node];
    if (!call_work(call, 1 + gives.count)) return NULL;
  }
  return weights;
}

/* Numbers the block that holds a node. Returns its exit, or NO_NODE if it needs none. */
static Node flood_block(Passages *passages, Budget *budget, const i64 *weights, Node first,
                        Node *queue) {
  const Tower *tower = passages->tower;
  Node exit = first;
  i64 junctions = 0;
  i64 count = 1;
  queue[0] = passages->blocks[first] = first;
  for (i64 at = 0; at < count && budget_spend(budget, 1 + degree_of(&tower->graph, queue[at]));
       at++) {
    junctions += is_junction(passages, queue[at]);
    if (weights[queue[at]] >= weights[exit]) exit = queue[at];
    for (Neighbours next = neighbours_of(&tower->graph, queue[at]); next.at < next.end; next.at++) {
      if (passages->blocks[*next.at] != START_NODE || !is_sibling(tower, *next.at, first)) continue;
      passages->blocks[*next.at] = first;
      queue[count++] = *next.at;
    }
  }
  return SHORTCUT("exits of blocks", junctions > 1 && junctions < count) ? exit : NO_NODE;
}

bool blocks_find(Passages *passages, Budget *budget) {
  const Tower *tower = passages->tower;
  Node *queue = arena_alloc(budget->call, tower->graph.count, sizeof *queue);
  const i64 *weights = weigh_nodes(budget->call, tower);
  passages->blocks = arena_zeroed(budget->call, tower->graph.count, sizeof(Node));
  passages->exits = arena_zeroed(budget->call, tower->words, sizeof(u64));
  if (budget->call->fault) return false;
  for (Node node = 1; node < tower->graph.count && budget_spend(budget, 4); node++) {
    if (passages->blocks[node] != START_NODE || has_trait(tower, node, TRAIT_GOAL)) continue;
    Node exit = flood_block(passages, budget, weights, node, queue);
    if (exit != NO_NODE) put_node(passages->exits, exit);
  }
  return budget_spend(budget, 0);
}

/* Steps back from a node. `item.from` is the junction that its passage leads to. A passage between
** two junctions is first reached from the nearer, and its charge is taken off on stepping in. */
static void step_back(TowerBound *bound, Node exit, HeapItem item) {
  const Tower *tower = bound->tower;
  Passages *passages = &bound->passages;
  Node junction = is_junction(passages, item.node) ? item.node : item.from;
  bool is_free = junction != exit && has_node(bound->on_spine, junction);
  for (Neighbours next = neighbours_of(&tower->graph, item.node); next.at < next.end; next.at++) {
    Node node = *next.at;
    if (passages->stamps[node] == passages->stamp ||
        !(node == tower->dominators[exit] || is_sibling(tower, node, exit)))
      continue;
    passages->stamps[node] = passages->stamp;
    i64 cost = item.key;
    if (!is_junction(passages, node) && !is_free && passages->shares[passages->passages[node]] == 1)
      cost += bound->costs[node] -
              (item.node == junction && junction != exit ? bound->costs[junction] : 0);
    heap_push(&passages->heap, (HeapItem){cost, node, junction});
  }
}

i64 exit_charge(TowerBound *bound, Node exit) {
  Passages *passages = &bound->passages;
  passages->heap.count = 0;
  passages->stamps[exit] = ++passages->stamp;
  HeapItem item = {0, exit, exit};
  for (; item.node != bound->tower->dominators[exit]; item = heap_pop(&passages->heap)) {
    if (!budget_spend(bound->budget,
                      heap_work(&passages->heap) + degree_of(&bound->tower->graph, item.node)))
      return 0;
    step_back(bound, exit, item);
  }
  return item.key;
}
