/*
** Moves between the positions of a hero who cannot die. Each position is put in a normal form,
** which keeps all that can still happen and forgets the rest:
**
** 1. A node that no path leads to any more counts as cleared.
**
** 2. An item is *plentiful* once the hero has as much as all nodes ahead take, and then still as
** much as any of them needs. It stays so whatever he does, so its amount is forgotten. Once all
** items that nodes ask for are plentiful, no purchase matters any more, and the others count so
** too.
**
** 3. A node counts as cleared if it will always admit him, and trades only plentiful items. It is
** as good as ground.
**
** 4. Pickups with the same tile are *twins* if each has one neighbour, and
** two-way steps to it. Of the twins next to the zone, it matters only how many are taken, since the
** zone never splits. So those with the lowest numbers count as the taken ones.
**
** 5. A shop is *idle* if no purchase from its counter can change which nodes admit the hero. It
** counts as sold out.
**
** So a door with a key of its own, or a monster that he can hurt, never doubles the number of
** positions.
*/
#include "analysis/check/positions.h"

/* The amount of a plentiful item. No trade brings it down to a real amount, or makes it
** overflow. */
#define PLENTY (3 * MAX_WALK_SUM)

/* Demands. */

static void add_demands(const Tile *tile, Demand *demands) {
  for (i64 i = 0; i < tile->takes.count; i++) {
    Demand *demand = &demands[tile->takes.at[i].name];
    demand->taken = saturating_sum(demand->taken, tile->takes.at[i].amount);
    demand->is_for_entry = true;
  }
  for (i64 i = 0; i < tile->needs.count; i++) {
    Demand *demand = &demands[tile->needs.at[i].name];
    demand->needed = greatest(demand->needed, tile->needs.at[i].amount);
    demand->is_for_entry = true;
  }
  if (tile->monster.hp == 0) return;
  demands[ATTACK].needed = greatest(demands[ATTACK].needed, tile->monster.defence + 1);
  demands[ATTACK].is_for_entry = true;
}

static void add_shop_demands(const Shop *shop, i64 stock, Demand *demands) {
  for (i64 i = 0; i < shop->most.takes.count; i++) {
    Demand *demand = &demands[shop->most.takes.at[i].name];
    demand->taken =
        saturating_sum(demand->taken, saturating_product(shop->most.takes.at[i].amount, stock));
  }
}

void sum_demands(const Positions *positions, const u64 *nodes, Demand *demands) {
  const Tower *tower = &positions->tower;
  i64 work = tower->name_count;
  memset(demands, 0, (size_t)tower->name_count * sizeof *demands);
  for (i64 word = 0; word < tower->words; word++) {
    for (u64 bits = nodes[word] & ~positions->state.cleared[word]; bits;) {
      const Tile *tile = tower->tiles[take_node(&bits, word)];
      add_demands(tile, demands);
      work += 2 + 3 * tile_size(tile); /* for the passes that follow, too */
    }
  }
  for (i64 i = 0; i < tower->shops.count; i++) {
    const TowerShop *shop = &tower->shops.at[i];
    if (has_node(nodes, shop->node))
      add_shop_demands(shop->terms, stock_left(positions, shop), demands);
    work += 2 + shop->terms->most.takes.count;
  }
  budget_spend(positions->state.budget, work);
}

static void forget_plentiful_amounts(const Demand *demands, i64 count, i64 *inventory) {
  bool is_unlocked = true;
  for (i64 name = 0; name < count; name++) {
    if (inventory[name] >= demands[name].taken + demands[name].needed &&
        SHORTCUT("plentiful items", true))
      inventory[name] = PLENTY;
    is_unlocked &= inventory[name] == PLENTY || !demands[name].is_for_entry;
  }
  for (i64 name = 0; is_unlocked && name < count; name++)
    if (SHORTCUT("past all locks", true)) inventory[name] = PLENTY;
}

static bool are_plentiful(Amounts amounts, const i64 *inventory) {
  for (i64 i = 0; i < amounts.count; i++)
    if (inventory[amounts.at[i].name] != PLENTY) return false;
  return true;
}

bool takes_scarce_item(const Positions *positions, const Tile *tile) {
  return !are_plentiful(tile->takes, positions->state.inventory);
}

/* Whether a tile admits the hero however he spends his items. Attack is never spent. */
static bool always_admits(const Tile *tile, const i64 *inventory, const Demand *demands) {
  for (const Amount *need = tile->needs.at; need && need < tile->needs.at + tile->needs.count;
       need++)
    if (inventory[need->name] - demands[need->name].taken < need->amount) return false;
  return are_plentiful(tile->takes, inventory) && tile_admits(tile, inventory);
}

static bool is_as_good_as_ground(const Tile *tile, const i64 *inventory, const Demand *demands) {
  return are_plentiful(tile->gives, inventory) && always_admits(tile, inventory, demands);
}

/* The graph. */

/* Cells that are as good as ground from the start are merged into rooms. */
static const u8 *find_ground_cells(Call *call, const Positions *positions) {
  const Game *game = positions->game;
  const i64 size = grid_cells(&game->grid);
  u8 *ground = arena_bitset(call, size);
  i64 *inventory = starting_inventory(call, game);
  Demand *demands = arena_zeroed(call, hero_of(game).count, sizeof *demands);
  if (call->fault) return NULL;
  for (Cell cell = 0; cell < size && call_work(call, 2 + tile_size(tile_at(game->level, cell)));
       cell++) {
    const Tile *tile = tile_at(game->level, cell);
    add_demands(tile, demands);
    if (tile->shop) add_shop_demands(tile->shop, tile->shop->stock, demands);
  }
  forget_plentiful_amounts(demands, hero_of(game).count, inventory);
  for (Cell cell = 0; cell < size && call_work(call, 2 + tile_size(tile_at(game->level, cell)));
       cell++)
    if (grid_nth(&game->grid, cell) != WALL && !is_goal(game, cell) &&
        !tile_at(game->level, cell)->shop &&
        is_as_good_as_ground(tile_at(game->level, cell), inventory, demands))
      bit_set(ground, cell);
  return call->fault ? NULL : ground;
}

static bool is_twin(const Tower *tower, Node node) {
  const i64 edge = tower->graph.first_edges[node];
  return degree_of(&tower->graph, node) == 1 && is_passable(tower, edge) &&
         is_passable_backwards(tower, edge) && tower->tiles[node]->gives.count > 0 &&
         !tile_checks_inventory(tower->tiles[node]) && !has_trait(tower, node, TRAIT_GOAL) &&
         !shop_at(tower, node);
}

/* Chains the twins of each tile, and lists the first of each chain that has several. */
static bool find_twins(Call *call, Positions *positions) {
  const Tower *tower = &positions->tower;
  const Level *level = positions->game->level;
  Node *firsts = arena_zeroed(call, level->tile_count, sizeof *firsts);
  positions->next_twins = arena_alloc(call, tower->graph.count, sizeof(Node));
  positions->first_twins = (Order){.nodes = firsts};
  if (!firsts || !positions->next_twins) return false;
  for (Node node = tower->graph.count - 1; node > START_NODE && call_work(call, 4); node--) {
    const Cell cell = positions->map.cells[node];
    if (bit_is_set(positions->map.ground, cell) || !is_twin(tower, node)) continue;
    Node *first = &firsts[grid_nth(&level->tile_indexes, cell)];
    positions->next_twins[node] = *first;
    *first = node;
  }
  for (i64 i = 0; i < level->tile_count && call_work(call, 1); i++)
    if (firsts[i] != START_NODE && positions->next_twins[firsts[i]] != START_NODE)
      firsts[positions->first_twins.count++] = firsts[i];
  return !call->fault;
}

static bool names_any(Amounts amounts, const bool *matters) {
  for (i64 i = 0; i < amounts.count; i++)
    if (matters[amounts.at[i].name]) return true;
  return false;
}

/* Returns whether any more shops have turned out to be live. */
static bool open_live_shops(const Shops *shops, bool *matters, bool *is_live) {
  bool has_opened = false;
  for (TowerShop *shop = shops->at; shop < shops->at + shops->count; shop++) {
    const Tile *most = &shop->terms->most;
    if (shop->stock > 0 || !(is_live[shop->counter] || names_any(most->gives, matters) ||
                             names_any(most->takes, matters)))
      continue;
    shop->stock = shop->terms->stock;
    has_opened = is_live[shop->counter] = true;
    for (i64 i = 0; i < most->takes.count; i++) matters[most->takes.at[i].name] = true;
  }
  return has_opened;
}

/* Applies 5 above. An item matters if a node asks for it, unless it is a stat that he has enough
** of. A counter is live if a shop of it trades such an item, and all that they take then matters
** too. */
static bool close_idle_shops(Call *call, Positions *positions) {
  const Tower *tower = &positions->tower;
  const Shops *shops = &tower->shops;
  bool *matters = arena_alloc(call, tower->name_count, sizeof *matters);
  bool *is_live = arena_zeroed(call, shops->counter_count, sizeof *is_live);
  if (!matters || !is_live) return false;
  for (Node node = 0; node < tower->graph.count; node++)
    add_demands(tower->tiles[node], positions->demands);
  for (i64 name = 0; name < tower->name_count; name++)
    matters[name] =
        positions->demands[name].is_for_entry &&
        (name >= STAT_COUNT || tower->start_inventory[name] < positions->demands[name].needed);
  for (i64 i = 0; i < shops->count; i++)
    shops->at[i].stock = SHORTCUT_VALUE("idle shops", 0, shops->at[i].stock);
  while (budget_spend(&positions->budget, 4 * shops->count) &&
         open_live_shops(shops, matters, is_live)) {}
  return budget_spend(&positions->budget, 0);
}

bool positions_create(Call *call, const Game *game, i64 work, Positions *positions) {
  *positions = (Positions){
      .game = game, .budget = {.call = call, .effort = game->rules.effort, .work_left = work}};
  Tower *tower = &positions->tower;
  if (grid_cells(&game->grid) > MAX_GRAPH_CELLS) return false;
  positions->map = (GameGraph){.ground = find_ground_cells(call, positions),
                               .is_one_way = has_one_way_cells(game)};
  if (!positions->map.ground || !begin_tower(call, game, tower) ||
      !contract_rooms(game, &positions->map, &positions->budget, tower) ||
      !add_triggers(call, game, &positions->map, tower) ||
      !make_undirected(&positions->budget, tower) ||
      !list_shops(call, game, positions->map.cells, tower))
    return false;
  tower->words = tower->graph.count / 64 + 1;
  positions->ahead = arena_alloc(call, tower->words, sizeof(u64));
  positions->demands = arena_zeroed(call, tower->name_count, sizeof(Demand));
  positions->leads_to_goal = find_ways_to_goals(call, tower, &positions->by_distance);
  return !call->fault && find_twins(call, positions) &&
         (!has_shops(game) || close_idle_shops(call, positions)) &&
         state_create(tower, &positions->budget, &positions->state);
}

/* Moves. */

static void log_event(const Positions *positions, Node node, EventKind kind) {
  Events *log = positions->log;
  Event *events = log ? arena_grow(positions->budget.call, log->at, &log->capacity, log->count + 1,
                                   sizeof *events)
                      : NULL;
  if (!events) return;
  log->at = events;
  log->at[log->count++] =
      (Event){is_purchase(&positions->tower.graph, node) ? node : log->real_nodes[node], kind};
}

/* Applies 2 and 3 above. Such a node asked for nothing that is scarce, so the demands that matter
** are still right afterwards. */
static void clear_ground_nodes(Positions *positions) {
  const Tower *tower = &positions->tower;
  TowerState *state = &positions->state;

  sum_demands(positions, positions->ahead, positions->demands);
  forget_plentiful_amounts(positions->demands, tower->name_count, state->inventory);
  for (i64 word = 0; word < tower->words; word++) {
    for (u64 bits = positions->ahead[word] & ~state->cleared[word]; bits;) {
      Node node = take_node(&bits, word);
      if (has_trait(tower, node, TRAIT_GOAL) ||
          !is_as_good_as_ground(tower->tiles[node], state->inventory, positions->demands))
        continue;
      put_node(state->cleared, node);
      log_event(positions, node, BECOMES_GROUND);
    }
  }
}

static void swap_twins(Positions *positions, Node taken, Node left) {
  TowerState *state = &positions->state;
  drop_node(state->cleared, taken);
  drop_node(state->zone, taken);
  put_node(state->cleared, left);
  put_node(state->zone, left);
  if (!positions->log) return;
  Node *real_nodes = positions->log->real_nodes;
  const Node real = real_nodes[taken];
  real_nodes[taken] = real_nodes[left];
  real_nodes[left] = real;
}

static bool is_twin_of_zone(const Positions *positions, Node twin) {
  return has_node(positions->state.zone, *neighbours_of(&positions->tower.graph, twin).at);
}

/* Applies 4 above to one chain. Each twin that is taken changes places with the first one before it
** that is left. */
static void sort_twins(Positions *positions, Node first) {
  const u64 *cleared = positions->state.cleared;
  for (Node twin = first, left = first; twin != START_NODE; twin = positions->next_twins[twin]) {
    positions->budget.work_left -= 2;
    if (!has_node(cleared, twin) || !is_twin_of_zone(positions, twin)) continue;
    while (left != twin && (has_node(cleared, left) || !is_twin_of_zone(positions, left)))
      left = positions->next_twins[left];
    if (SHORTCUT("sorted twins", left != twin)) swap_twins(positions, twin, left);
  }
}

static bool normalise_position(Positions *positions) {
  const Tower *tower = &positions->tower;
  TowerState *state = &positions->state;
  flood_from_hero(state, tower->lengths, NULL, positions->ahead);
  clear_ground_nodes(positions);
  for (i64 word = 0; word < tower->words; word++) state->cleared[word] |= ~positions->ahead[word];
  state_find_zone(state);
  for (i64 i = 0; i < positions->first_twins.count; i++)
    sort_twins(positions, positions->first_twins.nodes[i]);
  *state->position = first_node(state->zone);
  return budget_spend(state->budget, 20);
}

static void enter_node(Positions *positions, Node node, EventKind kind) {
  TowerState *state = &positions->state;
  const Node site = site_of(&positions->tower, node);
  if (site != node) trade_purchase(&positions->tower, node, state->inventory);
  if (!has_node(state->cleared, site)) tile_trade(positions->tower.tiles[site], state->inventory);
  put_node(state->cleared, site);
  *state->position = site;
  log_event(positions, node, kind);
}

bool position_move(Positions *positions, const void *bytes, Node node) {
  memmove(positions->state.inventory, bytes, (size_t)state_key_bytes(&positions->tower));
  enter_node(positions, node, IS_ENTERED);
  return normalise_position(positions);
}

bool position_at_start(Positions *positions) {
  state_begin(&positions->state, 0, NO_CAP);
  return position_move(positions, positions->state.inventory, START_NODE);
}

bool position_load(Positions *positions, const void *bytes) {
  memcpy(positions->state.inventory, bytes, (size_t)state_key_bytes(&positions->tower));
  return normalise_position(positions);
}

static bool can_buy(const Positions *positions, Node purchase) {
  const Tower *tower = &positions->tower;
  const TowerShop *shop = seller_of(tower, purchase);
  return offer_of(tower, purchase) < shop->terms->offer_count && stock_left(positions, shop) > 0 &&
         has_node(positions->state.zone, shop->node) &&
         affordable_purchase(tower, purchase, positions->state.inventory);
}

bool can_move_to(const Positions *positions, Node node) {
  const TowerState *state = &positions->state;
  if (is_purchase(&positions->tower.graph, node)) return can_buy(positions, node);
  return !has_node(state->zone, node) && is_next_to_zone(state, node) &&
         (has_node(state->cleared, node) ||
          tile_admits(positions->tower.tiles[node], state->inventory));
}

bool is_free_trip(const Positions *positions, Node node) {
  const TowerState *state = &positions->state;
  return !has_node(state->cleared, node) && !has_trait(&positions->tower, node, TRAIT_GOAL) &&
         always_admits(positions->tower.tiles[node], state->inventory, positions->demands) &&
         is_round_trip(state, node);
}

bool is_past_all_locks(const Positions *positions) {
  for (i64 name = 0; name < positions->tower.name_count; name++)
    if (positions->state.inventory[name] != PLENTY) return false;
  return true;
}

bool gives_demanded_item(const Positions *positions, const Tile *tile, const Demand *demands) {
  Amounts gives = tile->gives;
  for (i64 i = 0; demands && i < gives.count; i++) {
    i64 name = gives.at[i].name;
    if (gives.at[i].amount > 0 && demands[name].taken + demands[name].needed > 0 &&
        positions->state.inventory[name] != PLENTY)
      return true;
  }
  return false;
}

bool make_free_trips(Positions *positions, const Demand *later_demands) {
  TowerState *state = &positions->state;
  for (;;) {
    bool has_moved = false;
    for (i64 word = 0; word < positions->tower.words; word++) {
      for (u64 bits = positions->ahead[word] & ~state->cleared[word]; bits;) {
        Node node = take_node(&bits, word);
        if (!is_free_trip(positions, node) ||
            gives_demanded_item(positions, positions->tower.tiles[node], later_demands))
          continue;
        enter_node(positions, node,
                   tile_checks_inventory(positions->tower.tiles[node]) ? IS_ENTERED : IS_PICKED_UP);
        put_node(state->zone, node);
        has_moved = true;
      }
    }
    if (!has_moved) return budget_spend(state->budget, 0);
    if (!normalise_position(positions)) return false;
  }
}
