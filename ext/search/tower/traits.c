/* Classifies the nodes of a tower by the traits that the pruning rules need. */
#include "game/game.h"
#include "search/tower/tower.h"

/* A point of defence adds at most 1 to the damage of `armour_break`. It saves at least 1 if the
** monster lands a blow that defence reduces. */
bool defence_hurts_in(const Monster *monster, const i64 *start, const i64 *largest) {
  if (!monster->armour_break || largest[DEFENCE] == start[DEFENCE] ||
      largest[ATTACK] <= monster->defence)
    return false;
  bool saves_nothing = monster->magic || monster->attack < largest[DEFENCE] ||
                       fight_rounds(monster, largest[ATTACK]) == 0;
  return !SHORTCUT("harmless defence", !saves_nothing);
}

i64 min_damage(const Tower *tower, const Monster *monster, const i64 *stats) {
  if (monster->hp == 0) return 0;
  i64 rounds = fight_rounds(monster, greatest(stats[ATTACK], monster->defence + 1));
  bool may_hurt = defence_hurts_in(monster, tower->start_inventory, tower->max_inventory) ||
                  tower->max_inventory[ATTACK] <= monster->defence;
  i64 broken =
      fight_broken(monster, (SHORTCUT("growing armour break", monster->armour_break && !may_hurt)
                                 ? stats
                                 : tower->start_inventory)[DEFENCE]);
  i64 blows = rounds * fight_blow(monster, stats[DEFENCE]) * monster->blows;
  return greatest(0, blows + broken - stats[SHIELD]);
}

i64 max_value(const Tower *tower, Node node, const i64 *stats) {
  if (tower->model == HEALTH_IGNORED) return 0;
  return tower->graph.values[node] - min_damage(tower, &tower->tiles[node]->monster, stats);
}

static void mark_names(Amounts amounts, bool *marks) {
  for (i64 i = 0; i < amounts.count; i++) marks[amounts.at[i].name] = true;
}

static bool has_marked_name(Amounts amounts, const bool *marks) {
  for (i64 i = 0; i < amounts.count; i++)
    if (marks[amounts.at[i].name]) return true;
  return false;
}

static bool find_main_ways(Call *call, const Tower *tower) {
  for (Node node = tower->graph.count - 1; node > START_NODE; node--) {
    Amounts gives = tower->tiles[node]->gives;
    bool is_main = has_node(tower->main_ways, node) || has_trait(tower, node, TRAIT_GOAL) ||
                   shop_at(tower, node);
    for (i64 i = 0; i < gives.count; i++) is_main |= gives.at[i].name < STAT_COUNT;
    if (!call_work(call, 1 + gives.count)) return false;
    if (!is_main) continue;
    put_node(tower->main_ways, node);
    put_node(tower->main_ways, tower->dominators[node]);
  }
  return true;
}

static void note_shop(Tower *tower, const TowerShop *shop) {
  tower->healing += shop->stock * shop->terms->most.hp;
  mark_names(shop->terms->most.takes, tower->is_spent);
  mark_names(shop->terms->most.takes, tower->is_useful);
}

static bool find_homes(Call *call, const Tower *tower) {
  const Shops *shops = &tower->shops;
  for (i64 i = 0; i < shops->count; i++) {
    Counter *counter = &shops->counters[shops->at[i].counter];
    const Node node = shops->at[i].node;
    counter->home =
        shops->at[i].next == NO_SHOP ? node : common_dominator(call, tower, counter->home, node);
  }
  return !call->fault;
}

bool tower_analyse(Call *call, Tower *tower) {
  tower->words = tower->graph.count / 64 + 1;
  tower->is_spent = arena_zeroed(call, tower->name_count, sizeof(bool));
  tower->is_useful = arena_zeroed(call, tower->name_count, sizeof(bool));
  tower->rewards = arena_alloc(call, tower->words, sizeof(u64));
  tower->junctions = arena_alloc(call, tower->words, sizeof(u64));
  tower->bargains = arena_alloc(call, tower->words, sizeof(u64));
  tower->milestones = arena_alloc(call, tower->words, sizeof(u64));
  tower->main_ways = arena_zeroed(call, tower->words, sizeof(u64));
  tower->best_values = arena_alloc(call, tower->graph.count, sizeof(i64));
  if (call->fault) return false;
  for (Node node = 0; node < tower->graph.count; node++) {
    const Tile *tile = tower->tiles[node];
    tower->healing += healing_of(tower, node);
    mark_names(tile->takes, tower->is_spent);
    mark_names(tile->takes, tower->is_useful);
    mark_names(tile->needs, tower->is_useful);
    if (shop_at(tower, node)) note_shop(tower, shop_at(tower, node));
    for (int stat = 0; tile->monster.hp > 0 && stat < STAT_COUNT; stat++)
      tower->is_useful[stat] = true;
    if (!call_work(call, 1 + tile_size(tile))) return false;
  }
  return find_dominators(call, tower) && find_homes(call, tower) &&
         (!tower->is_one_way || find_main_ways(call, tower));
}

static int traits_of(const Tower *tower, Node node) {
  const Tile *tile = tower->tiles[node];
  bool counts_health = tower->model != HEALTH_IGNORED;
  i64 hp = counts_health ? tower->graph.values[node] : 0;
  bool gives_nothing = tile->gives.count == 0 ||
                       SHORTCUT("useless pickups", !has_marked_name(tile->gives, tower->is_useful));
  bool has_no_reward = hp <= 0 && gives_nothing && !shop_at(tower, node);
  bool may_worsen = counts_tolls(tower) || has_marked_name(tile->needs, tower->is_spent) ||
                    (counts_health && defence_hurts_in(&tile->monster, tower->start_inventory,
                                                       tower->max_inventory));
  bool may_backfire =
      tile->takes.count > 0 || (counts_health && tower->defence_can_hurt && gives_defence(tile));
  return (has_no_reward ? TRAIT_NO_REWARD : 0) |
         (SHORTCUT("deferrable nodes", has_no_reward && !may_worsen) ? TRAIT_DEFERRABLE : 0) |
         (may_backfire ? 0 : TRAIT_SAFE);
}

bool tower_set_model(Call *call, Tower *tower, HealthModel model) {
  tower->model = model;
  for (i64 word = 0; word < tower->words; word++)
    tower->rewards[word] = tower->junctions[word] = tower->bargains[word] =
        tower->milestones[word] = 0;
  for (Node node = tower->graph.count - 1; node >= 0; node--) {
    if (!has_trait(tower, node, TRAIT_GOAL)) tower->traits[node] = (u8)traits_of(tower, node);
    if (!has_trait(tower, node, TRAIT_NO_REWARD)) put_node(tower->rewards, node);
    if (has_node(tower->rewards, node)) put_node(tower->junctions, node);
    if (has_node(tower->junctions, node) && node != START_NODE)
      put_node(tower->junctions, tower->dominators[node]);
    if (!has_trait(tower, node, TRAIT_DEFERRABLE) || model >= HEALTH_CAPPED || tower->is_one_way)
      put_node(tower->milestones, node);
    tower->best_values[node] = max_value(tower, node, tower->max_inventory);
    if (tower->best_values[node] >= 0 && tower->tiles[node]->takes.count == 0)
      put_node(tower->bargains, node);
    if (!call_work(call, 8 + tile_size(tower->tiles[node]))) return false;
  }
  return true;
}

static bool can_defence_hurt(Call *call, const Game *game, const Tower *tower) {
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (defence_hurts_in(&tile_at(game->level, cell)->monster, tower->start_inventory,
                         tower->max_inventory))
      return true;
  return false;
}

bool begin_tower(Call *call, const Game *game, Tower *tower) {
  static const i64 nothing[STAT_COUNT] = {0};
  *tower = (Tower){.name_count = STAT_COUNT, .start_inventory = nothing, .max_inventory = nothing};
  if (!game->level) return true;
  Hero hero = hero_of(game);
  *tower = (Tower){.name_count = hero.count,
                   .start_inventory = hero.inventory,
                   .max_inventory = largest_inventory(call, game)};
  tower->defence_can_hurt = tower->max_inventory && can_defence_hurt(call, game, tower);
  return !call->fault;
}
