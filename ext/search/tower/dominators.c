/*
** The dominator tree. A node's dominators are those that every path from the start to it must pass.
** The graph is undirected, so they are the cut vertices between it and the start, which one
** depth-first search finds (Hopcroft and Tarjan). No path leads through a goal.
*/

#include "search/tower/tower.h"

typedef struct {
  Node parent;
  int32_t number; /* the preorder number, from 1 */
  int32_t lowest; /* the lowest number that an edge from this subtree leads to */
  int32_t edge;   /* the next edge to follow */
} Visit;

/* Lists the nodes in preorder, and returns how many there are. */
static Node search_depth_first(Call *call, const Tower *tower, Visit *visits, Node *order) {
  const Graph *graph = &tower->graph;
  Node count = 1;
  order[0] = START_NODE;
  visits[START_NODE] = (Visit){NO_NODE, 1, 1, 0};
  for (Node node = START_NODE; node != NO_NODE && call_work(call, 1);) {
    Visit *visit = &visits[node];
    bool is_done = visit->edge == graph->first_edges[node + 1];
    Node next = is_done ? visit->parent : graph->edges[visit->edge++];
    if (is_done) {
      if (next != NO_NODE) visits[next].lowest = (int32_t)least(visits[next].lowest, visit->lowest);
      node = next;
    } else if (visits[next].number > 0) {
      visit->lowest = (int32_t)least(visit->lowest, visits[next].number);
    } else if (!has_trait(tower, next, TRAIT_GOAL)) {
      order[count++] = next;
      visits[next] = (Visit){node, count, count, graph->first_edges[next]};
      node = next;
    }
  }
  return count;
}

Node common_dominator(Call *call, const Tower *tower, Node a, Node b) {
  while (a != b && call_work(call, 1)) {
    Node *later = a > b ? &a : &b;
    *later = tower->dominators[*later];
  }
  return a;
}

static Node goal_dominator(Call *call, const Tower *tower, Node goal) {
  Node common = NO_NODE;
  for (Neighbours next = neighbours_of(&tower->graph, goal); next.at < next.end; next.at++) {
    Node other = *next.at;
    if (has_trait(tower, other, TRAIT_GOAL)) continue;
    common = common == NO_NODE ? other : common_dominator(call, tower, common, other);
  }
  return common;
}

bool find_dominators(Call *call, Tower *tower) {
  Node count = tower->graph.count;
  Node *dominators = tower->dominators = arena_alloc(call, count, sizeof(Node));
  Visit *visits = arena_zeroed(call, count, sizeof *visits);
  Node *order = arena_alloc(call, count, sizeof *order);
  if (!dominators || !visits || !order) return false;
  Node visited = search_depth_first(call, tower, visits, order);
  dominators[START_NODE] = NO_NODE;
  for (Node i = 1; i < visited && call_work(call, 1); i++) {
    const Visit *visit = &visits[order[i]];
    bool is_cut_off = visit->lowest >= visits[visit->parent].number;
    dominators[order[i]] = is_cut_off ? visit->parent : dominators[visit->parent];
    ASSERT(dominators[order[i]] < order[i]);
  }
  for (Node node = 0; node < count && call_work(call, 1); node++)
    if (has_trait(tower, node, TRAIT_GOAL)) dominators[node] = goal_dominator(call, tower, node);
  arena_free(call, visits);
  arena_free(call, order);
  return !call->fault;
}
