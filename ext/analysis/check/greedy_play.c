/*
** One greedy play of a hero who cannot die, which obeys the one-way cells and stops short of the
** goals. It takes all that is free, then any round trip, then a purchase of something that is
** short, and only then a step that it cannot take back. Of several moves it makes the one nearest
** to a goal.
*/
#include "analysis/check/positions.h"

/* Returns NO_NODE if there is no move that keeps a goal in reach. */
static Node greedy_move(const Positions *positions) {
  Node one_way = NO_NODE;
  for (i64 i = 0; i < positions->by_distance.count; i++) {
    const Node node = positions->by_distance.nodes[i];
    if (has_trait(&positions->tower, node, TRAIT_GOAL) || !can_move_to(positions, node)) continue;
    if (is_round_trip(&positions->state, node)) return node;
    if (one_way == NO_NODE) one_way = node;
  }
  const Tower *tower = &positions->tower;
  for (Node node = tower->graph.count; node < end_of_purchases(tower); node++)
    if (can_move_to(positions, node) &&
        gives_demanded_item(positions, affordable_purchase(tower, node, positions->state.inventory),
                            positions->demands))
      return node;
  return one_way;
}

/* Adds to `met` each node that the hero could enter on the way. Returns false if the search must
** stop before the end of the play. */
static bool play_to_the_end(Positions *positions, u64 *met) {
  for (bool goes_on = position_at_start(positions); goes_on && make_free_trips(positions, NULL);) {
    for (Node node = 0; node < positions->tower.graph.count; node++)
      if (has_node(positions->state.zone, node) || can_move_to(positions, node))
        put_node(met, node_of_same_cells(&positions->map, node));
    const Node node = greedy_move(positions);
    if (node == NO_NODE) return true;
    goes_on = position_move(positions, positions->state.inventory, node);
  }
  return false;
}

static void find_nearest_lock(const Positions *positions, GreedyResult *result) {
  for (i64 i = 0; i < positions->by_distance.count && result->locked == NO_CELL; i++) {
    const Node node = positions->by_distance.nodes[i];
    if (has_node(positions->state.zone, node) || !is_next_to_zone(&positions->state, node) ||
        can_move_to(positions, node))
      continue;
    result->lack = tile_lack(positions->tower.tiles[node], positions->state.inventory);
    const bool is_real_item = result->lack.name < hero_of(positions->game).count; /* no trigger's */
    if (is_real_item) result->locked = positions->map.cells[node];
  }
}

bool play_greedily(Call *call, const Game *game, i64 work, GreedyResult *result) {
  const void *mark = arena_mark(call);
  Game uncapped = *game;
  Positions positions;
  uncapped.rules.max_hp = NO_CAP;
  result->locked = NO_CELL;
  u64 *met = positions_create(call, &uncapped, work, &positions)
                 ? arena_zeroed(call, positions.tower.words, sizeof *met)
                 : NULL;
  if (met && play_to_the_end(&positions, met)) find_nearest_lock(&positions, result);
  const GameGraph *map = &positions.map;
  for (i64 i = 0; met && result->cells && i < map->member_count && call_work(call, 1); i++)
    if (has_node(met, map->nodes[map->members[i]])) bit_set(result->cells, map->members[i]);
  arena_release(call, mark);
  return !call->fault;
}
