/* The hero part of the way through a tower. */
#include "search/tower/climber.h"

bool climber_create(const Tower *tower, Budget *budget, Climber *climber) {
  Call *call = budget->call;
  i64 *inventory = arena_alloc(call, tower->name_count + 1 + 3 * tower->words, sizeof *inventory);
  Node *nodes = arena_alloc(call, 2LL * tower->graph.count, sizeof *nodes);
  if (!inventory || !nodes) return false;
  u64 *sets = (u64 *)(inventory + tower->name_count + 1);
  *climber = (Climber){.tower = tower,
                       .budget = budget,
                       .inventory = inventory,
                       .place = inventory + tower->name_count,
                       .cleared = sets,
                       .open = sets + tower->words,
                       .reached = sets + 2 * tower->words,
                       .entered = {.nodes = nodes},
                       .queue = nodes + tower->graph.count};
  return true;
}

void climber_begin(Climber *climber, i64 hp, i64 max_hp) {
  const Tower *tower = climber->tower;
  climber->hp = hp;
  climber->max_hp = max_hp;
  climber->healing_left = tower->healing;
  climber->entered.count = 0;
  memcpy(climber->inventory, tower->first, (size_t)tower->name_count * sizeof(i64));
  memset(climber->cleared, 0, 2 * (size_t)tower->words * sizeof(u64));
  *climber->place = START_NODE;
  put_node(climber->open, START_NODE);
}

HOT void note_cleared(Climber *climber, Node node) {
  climber->healing_left -= healing_of(climber->tower, node);
  const Graph *graph = &climber->tower->graph;
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++)
    if (!has_node(climber->cleared, *next.at)) put_node(climber->open, *next.at);
  budget_spend(climber->budget, 1 + degree_of(graph, node));
}

void climber_load(Climber *climber, i64 hp, const void *bytes) {
  const Tower *tower = climber->tower;
  climber->hp = hp;
  climber->healing_left = tower->healing;
  memmove(climber->inventory, bytes, (size_t)climber_bytes(tower));
  memset(climber->open, 0, (size_t)tower->words * sizeof(u64));
  for (i64 word = 0; word < tower->words; word++)
    for (u64 bits = climber->cleared[word]; bits;) note_cleared(climber, take_node(&bits, word));
}

void climber_copy(Climber *climber, const Climber *model) {
  i64 bytes = climber_bytes(model->tower) + 8 * model->tower->words;
  climber->hp = model->hp;
  climber->max_hp = model->max_hp;
  climber->healing_left = model->healing_left;
  climber->entered.count = 0;
  memcpy(climber->inventory, model->inventory, (size_t)bytes);
  budget_spend(climber->budget, 4 + bytes / 32);
}

void climber_enter(Climber *climber, Node node) {
  const Tower *tower = climber->tower;
  ASSERT(has_node(climber->open, node) && tile_admits(tower->tiles[node], climber->inventory));
  climber->hp =
      health_after(climber->hp, node_value(tower, node, climber->inventory), climber->max_hp);
  tile_trade(tower->tiles[node], climber->inventory);
  budget_spend(climber->budget, tile_size(tower->tiles[node]) / 2);
  if (counts_tolls(tower)) *climber->place = node;
  put_node(climber->cleared, node);
  drop_node(climber->open, node);
  climber->entered.nodes[climber->entered.count++] = node;
  note_cleared(climber, node);
}

HOT bool is_thirsty_for(const Climber *climber, Node node) {
  const Tower *tower = climber->tower;
  return tower->model == HEALTH_THIRSTY && healing_of(tower, node) > 0 &&
         !tile_checks_inventory(tower->tiles[node]) &&
         climber->hp + healing_of(tower, node) <= climber->max_hp;
}

/* A pass goes by rising number, which is mostly the order in which nodes open. */
static void take_free_once(Climber *climber) {
  const Tower *tower = climber->tower;
  for (i64 word = 0; word < tower->words; word++) {
    u64 seen = 0;
    for (u64 bits; (bits = climber->open[word] & ~seen) != 0;) {
      seen |= 1ULL << lowest_bit(bits);
      Node node = take_node(&bits, word);
      if (is_free_for(climber, node, climber->inventory) || is_thirsty_for(climber, node))
        climber_enter(climber, node);
      budget_spend(climber->budget, 2 + tile_size(tower->tiles[node]));
    }
  }
}

void climber_take_free(Climber *climber) {
  if (counts_tolls(climber->tower)) return;
  for (i64 before = -1;
       before < climber->entered.count && budget_spend(climber->budget, climber->tower->words);) {
    before = climber->entered.count;
    take_free_once(climber);
  }
}

/* Floods back from all that is worth having, as far as the open nodes. */
void climber_write_off(Climber *climber) {
  const Tower *tower = climber->tower;
  if (counts_tolls(tower)) return; /* any node may be a short cut */
  i64 count = 0;
  i64 work = 0;
  for (i64 word = 0; word < tower->words; word++) {
    climber->reached[word] = tower->fruitful[word] & ~climber->cleared[word];
    for (u64 bits = climber->reached[word] & ~climber->open[word]; bits;)
      climber->queue[count++] = take_node(&bits, word);
  }
  for (i64 at = 0; at < count; at++) {
    for (Neighbours next = neighbours_of(&tower->graph, climber->queue[at]); next.at < next.end;
         next.at++) {
      if (has_node(climber->reached, *next.at)) continue;
      put_node(climber->reached, *next.at);
      if (!has_node(climber->open, *next.at)) climber->queue[count++] = *next.at;
    }
    work += 1 + degree_of(&tower->graph, climber->queue[at]);
  }
  for (i64 word = 0; word < tower->words; word++) climber->cleared[word] = ~climber->reached[word];
  climber->cleared[tower->words - 1] &= (1ULL << (tower->graph.count & 63)) - 1;
  budget_spend(climber->budget, work + tower->words);
}
