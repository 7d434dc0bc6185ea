/*
** Search states in a tower, with two of the pruning rules. Like all of them, these say that some
** optimal play has a certain form. They use that stats never fall, and that more health is never
** worse.
**
** Rule 1: a safe node that costs nothing is entered at once. Moved to the front of a play, it
** leaves the hero with no less of anything at any later step. Defence is not safe if `armour_break`
** could make it hurt. Under a cap, a potion is safe only once all remaining potions would fit.
**
** Rule 4: a node without a reward that opens nothing with one counts as cleared. No play gains by
** entering it, and states that differ only in such nodes become equal.
**
** With tolls, neither rule holds, since walking to a node costs health and any node may be a short
** cut. one_way.c says what is left of them with one-way steps.
*/
#include "search/tower/state.h"

bool state_create(const Tower *tower, Budget *budget, TowerState *state) {
  Call *call = budget->call;
  const i64 slots = inventory_slots(tower);
  i64 *inventory = arena_alloc(call, slots + 1 + 4 * tower->words, sizeof *inventory);
  Node *nodes = arena_alloc(call, 2LL * tower->graph.count + tower->graph.purchases, sizeof *nodes);
  if (!inventory || !nodes) return false;
  u64 *sets = (u64 *)(inventory + slots + 1);
  *state = (TowerState){.tower = tower,
                        .budget = budget,
                        .inventory = inventory,
                        .position = inventory + slots,
                        .cleared = sets,
                        .open = sets + tower->words,
                        .reached = sets + 2 * tower->words,
                        .zone = sets + 3 * tower->words,
                        .entered = {.nodes = nodes + tower->graph.count},
                        .queue = nodes};
  return true;
}

void state_begin(TowerState *state, i64 hp, i64 max_hp) {
  const Tower *tower = state->tower;
  state->hp = hp;
  state->max_hp = max_hp;
  state->healing_left = tower->healing;
  state->entered.count = 0;
  memcpy(state->inventory, tower->start_inventory, (size_t)tower->name_count * sizeof(i64));
  memset(state->inventory + tower->name_count, 0, (size_t)tower->shops.counter_count * sizeof(i64));
  memset(state->cleared, 0, 2 * (size_t)tower->words * sizeof(u64));
  *state->position = START_NODE;
  put_node(state->open, START_NODE);
}

HOT void note_cleared(TowerState *state, Node node) {
  state->healing_left -= healing_of(state->tower, node);
  const Graph *graph = &state->tower->graph;
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++)
    if (!has_node(state->cleared, *next.at)) put_node(state->open, *next.at);
  budget_spend(state->budget, 1 + degree_of(graph, node));
}

void state_load(TowerState *state, i64 hp, const void *bytes) {
  const Tower *tower = state->tower;
  state->hp = hp;
  state->healing_left = tower->healing;
  memmove(state->inventory, bytes, (size_t)state_key_bytes(tower));
  memset(state->open, 0, (size_t)tower->words * sizeof(u64));
  for (i64 word = 0; word < tower->words; word++)
    for (u64 bits = state->cleared[word]; bits;) note_cleared(state, take_node(&bits, word));
}

void state_copy(TowerState *state, const TowerState *model) {
  i64 bytes = state_key_bytes(model->tower) + 8 * model->tower->words;
  state->hp = model->hp;
  state->max_hp = model->max_hp;
  state->healing_left = model->healing_left;
  state->entered.count = 0;
  memcpy(state->inventory, model->inventory, (size_t)bytes);
  budget_spend(state->budget, 4 + bytes / 32);
}

i64 state_buy(TowerState *state, Node purchase) {
  const Tower *tower = state->tower;
  ASSERT(count_at(tower, seller_of(tower, purchase), state->inventory) <
         seller_of(tower, purchase)->stock);
  const Tile *tile = trade_purchase(tower, purchase, state->inventory);
  state->hp = health_after(state->hp, purchase_value(tower, tile), state->max_hp);
  budget_spend(state->budget, 4 + tile_size(tile));
  if (has_position(tower)) *state->position = site_of(tower, purchase);
  state->entered.nodes[state->entered.count++] = purchase;
  return purchase_value(tower, tile);
}

i64 state_enter(TowerState *state, Node node) {
  const Tower *tower = state->tower;
  ASSERT(state_allows(state, node));
  if (is_purchase(&tower->graph, node)) return state_buy(state, node);
  ASSERT(has_node(state->open, node));
  i64 value = node_value(tower, node, state->inventory);
  ASSERT(value <= tower->best_values[node]);
  state->hp = health_after(state->hp, value, state->max_hp);
  tile_trade(tower->tiles[node], state->inventory);
  budget_spend(state->budget, tile_size(tower->tiles[node]) / 2);
  if (has_position(tower)) *state->position = node;
  put_node(state->cleared, node);
  drop_node(state->open, node);
  state->entered.nodes[state->entered.count++] = node;
  note_cleared(state, node);
  return value;
}

HOT bool is_greedy_for(const TowerState *state, Node node) {
  const Tower *tower = state->tower;
  return tower->model == HEALTH_GREEDY && healing_of(tower, node) > 0 &&
         !tile_checks_inventory(tower->tiles[node]) &&
         state->hp + healing_of(tower, node) <= state->max_hp;
}

/* Only a bargain can be free: any other node takes an item, or harms even the strongest hero. Nodes
** are visited by rising number, which is mostly the order in which they open. */
static void take_free_once(TowerState *state) {
  const Tower *tower = state->tower;
  for (i64 word = 0; word < tower->words; word++) {
    u64 seen = 0;
    for (u64 bits; (bits = state->open[word] & tower->bargains[word] & ~seen) != 0;) {
      seen |= 1ULL << lowest_bit(bits);
      Node node = take_node(&bits, word);
      bool is_free = SHORTCUT("safe nodes", is_free_for(state, node, state->inventory)) ||
                     SHORTCUT("greedy potions", is_greedy_for(state, node));
      if (is_free && (!tower->is_one_way || is_round_trip(state, node))) {
        state_enter(state, node);
        put_node(state->zone, node);
      }
      budget_spend(state->budget, 2 + tile_size(tower->tiles[node]));
    }
  }
}

void state_take_free(TowerState *state) {
  if (counts_tolls(state->tower)) return;
  for (i64 before = -1;
       before < state->entered.count && budget_spend(state->budget, state->tower->words);) {
    before = state->entered.count;
    if (state->tower->is_one_way) state_find_zone(state);
    take_free_once(state);
  }
  if (state->tower->is_one_way && budget_spend(state->budget, 0)) state_settle_zone(state);
}

/* Whether a node is next to a junction that is neither cleared nor open. */
HOT bool opens_junction(const TowerState *state, Node node) {
  for (Neighbours next = neighbours_of(&state->tower->graph, node); next.at < next.end; next.at++)
    if (has_node(state->tower->junctions, *next.at) && !has_node(state->cleared, *next.at) &&
        !has_node(state->open, *next.at))
      return true;
  return false;
}

/* Floods backwards from all remaining rewards, as far as the open nodes. Nothing beneath a junction
** is open until the junction is cleared, so the flood would reach each uncleared one from its
** reward. It therefore begins from those, and visits only the other nodes. */
static void close_two_way_dead_ends(TowerState *state) {
  const Tower *tower = state->tower;
  const u64 last_word = (1ULL << (tower->graph.count & 63)) - 1;
  i64 count = 0;
  i64 work = 0;
  for (i64 word = 0; word < tower->words; word++) {
    u64 left = ~state->cleared[word] & (word == tower->words - 1 ? last_word : ~0ULL);
    state->reached[word] = left & tower->junctions[word];
    for (u64 bits = left & ~tower->junctions[word]; bits; work += 3) {
      Node node = take_node(&bits, word);
      if (!opens_junction(state, node)) continue;
      put_node(state->reached, node);
      if (!has_node(state->open, node)) state->queue[count++] = node;
    }
  }
  for (i64 at = 0; at < count; at++) {
    for (Neighbours next = neighbours_of(&tower->graph, state->queue[at]); next.at < next.end;
         next.at++) {
      if (has_node(state->reached, *next.at)) continue;
      put_node(state->reached, *next.at);
      if (!has_node(state->open, *next.at)) state->queue[count++] = *next.at;
    }
    work += 1 + degree_of(&tower->graph, state->queue[at]);
  }
  for (i64 word = 0; word < tower->words; word++) state->cleared[word] = ~state->reached[word];
  state->cleared[tower->words - 1] &= last_word;
  budget_spend(state->budget, work + tower->words);
}

void state_close_dead_ends(TowerState *state) {
  if (has_zones(state->tower)) close_dead_ends_of_zone(state);
  if (SHORTCUT("dead ends", !has_position(state->tower))) close_two_way_dead_ends(state);
}
