/*
** One-way steps in a tower.
**
** The graph is made undirected, and the dominator tree and the bound ignore the directions, which
** is a relaxation. A state has the hero's position, as it does with tolls, and a move needs a path
** from there.
**
** Without tolls, all that matters about the position is its *zone*: the strongly connected set of
** cleared nodes that holds it. Clearing more nodes never splits a zone. So a node that the hero can
** enter from the zone and leave into it is a *round trip*, after which any play can go on as it
** would have, and rules 1 and 3 hold for such nodes.
*/
#include "search/tower/state.h"

void flood_from_hero(const TowerState *state, const i64 *lengths, const u64 *within, u64 *set) {
  const Tower *tower = state->tower;
  Order queue = {state->queue, 1};
  queue.nodes[0] = (Node)*state->position;
  memset(set, 0, (size_t)tower->words * sizeof(u64));
  budget_spend(state->budget,
               tower->words + flood_nodes(&tower->graph, lengths, within, &queue, set));
}

void state_find_zone(const TowerState *state) {
  flood_from_hero(state, state->tower->lengths, state->cleared, state->reached);
  flood_from_hero(state, state->tower->back_lengths, state->reached, state->zone);
}

HOT bool has_edge_to_zone(const TowerState *state, const i64 *lengths, Node node) {
  const Graph *graph = &state->tower->graph;
  state->budget->work_left -= degree_of(graph, node);
  for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++)
    if (has_node(state->zone, graph->edges[edge]) && lengths[edge] != NO_DISTANCE) return true;
  return false;
}

bool is_next_to_zone(const TowerState *state, Node node) {
  return has_edge_to_zone(state, state->tower->back_lengths, node);
}

bool is_round_trip(const TowerState *state, Node node) {
  return is_next_to_zone(state, node) && has_edge_to_zone(state, state->tower->lengths, node);
}

/*
** A node that no path leads to any more counts as cleared. The bound then leaves out what the hero
** has left behind, and states that differ only in how they went through it become comparable.
**
** The bound holds for such a state, since it needs only that the dominator of a cleared node is
** cleared. But it would take a cleared gem for one that the hero has, and a cleared goal for one
** more on the way. So those stay as they are, with their dominators.
*/
void state_settle_zone(TowerState *state) {
  const Tower *tower = state->tower;
  *state->position =
      SHORTCUT_VALUE("one position for a zone", first_node(state->zone), *state->position);
  flood_from_hero(state, tower->lengths, NULL, state->reached);
  for (Node node = 1; node < tower->graph.count; node++)
    if (!has_node(state->reached, node) && !has_node(state->cleared, node) &&
        SHORTCUT("nodes left behind", !has_node(tower->main_ways, node) &&
                                          has_node(state->cleared, tower->dominators[node])))
      put_node(state->cleared, node);
}

static bool touches_another_zone(const TowerState *state, Node node) {
  for (Neighbours next = neighbours_of(&state->tower->graph, node); next.at < next.end; next.at++)
    if (has_node(state->cleared, *next.at) && !has_node(state->zone, *next.at)) return true;
  return false;
}

/* Rule 4 with one-way steps, where a node without a reward may be the way back to another zone. A
** connected set of nodes counts as cleared only if it has no reward, and touches no zone but the
** hero's. Any path through it can then be replaced by one within that zone. */
void close_dead_ends_of_zone(TowerState *state) {
  const Tower *tower = state->tower;
  state_find_zone(state);
  memset(state->reached, 0, (size_t)tower->words * sizeof(u64));
  i64 count = 0;
  for (Node node = 0; node < tower->graph.count; node++) {
    if (has_node(state->cleared, node) ||
        !(has_node(tower->rewards, node) || touches_another_zone(state, node)))
      continue;
    put_node(state->reached, node);
    state->queue[count++] = node;
  }
  for (i64 at = 0; at < count; at++) {
    for (Neighbours next = neighbours_of(&tower->graph, state->queue[at]); next.at < next.end;
         next.at++) {
      if (has_node(state->reached, *next.at) || has_node(state->cleared, *next.at)) continue;
      put_node(state->reached, *next.at);
      state->queue[count++] = *next.at;
    }
  }
  for (Node node = 0; node < tower->graph.count; node++)
    if (!has_node(state->reached, node) && !has_node(state->cleared, node) &&
        SHORTCUT("dead ends of a zone", true))
      put_node(state->cleared, node);
  budget_spend(state->budget, tower->graph.count + tower->graph.first_edges[tower->graph.count]);
}
