/*
** Plays the solutions of the local search.
**
** A solution has two parts. The *plan* lists targets, the last of which is a goal, and a spanning
** tree of the graph says how to get to each. The hero takes the targets in turn, each by the path
** down the tree from the last node that is open. A target that is locked is skipped. So doors and
** monsters are entered only when a target needs them, and a change of plan moves them along with
** it. A purchase is a target that lies on its shop.
**
** The hero plays on after death. A solution costs its *debt*, the most health that it lacks at any
** step, less the health that it leaves. For the least health he starts with one less than the
** incumbent, so a play without debt is better than that.
**
** He also buys what he cannot pay for, and is charged for the *arrears*. Otherwise each change that
** left him a coin short would lose a purchase, and all that depends on it.
*/
#include "search/local/annealer.h"

HOT void require_health(Debtor *hero, i64 hp) {
  hero->debt = greatest(hero->debt, hp - hero->state.hp);
}

static i64 subsidy_for_stat(const Annealer *annealer, int stat, i64 amount) {
  const i64 most = annealer->tower->max_inventory[stat];
  const i64 unit = most / 4096 + 1;
  return annealer->weights.stats[stat] * (amount / unit) / (most / unit + 1);
}

/* Books the arrears and the subsidy of a purchase. A stat is worth more the sooner it is bought.
** Returns false if the shop is sold out, or if the hero would owe more than there is. */
static bool book_purchase(const Annealer *annealer, Debtor *hero, Node purchase) {
  const Tower *tower = annealer->tower;
  const TowerShop *shop = seller_of(tower, purchase);
  const i64 *inventory = hero->state.inventory;
  const i64 count = count_at(tower, shop, inventory);
  if (count >= shop->stock) return false;
  const Tile *tile = purchase_of(shop->terms, offer_of(tower, purchase), count);
  i64 arrears = hero->arrears;
  for (const Amount *take = tile->takes.at; take < tile->takes.at + tile->takes.count; take++) {
    const i64 owed = take->amount - inventory[take->name];
    const i64 all = tower->max_inventory[take->name];
    if (owed > all) return false;
    if (owed > 0) arrears = greatest(arrears, 1 + owed / (all / 4096 + 1));
  }
  hero->arrears = arrears;
  for (const Amount *gift = tile->gives.at; gift < tile->gives.at + tile->gives.count; gift++)
    if (gift->name < STAT_COUNT)
      hero->subsidy += 4 * subsidy_for_stat(annealer, (int)gift->name, gift->amount) *
                       (shop->stock - count) / shop->stock;
  return true;
}

bool enter_in_debt(Annealer *annealer, Debtor *hero, Node node) {
  TowerState *state = &hero->state;
  i64 alive_at = annealer->incumbent->limits.alive_at;
  const Node site = site_of(annealer->tower, node);
  if (site == node ? !tile_admits(annealer->tower->tiles[node], state->inventory)
                   : !book_purchase(annealer, hero, node))
    return false;
  if (has_position(annealer->tower) && node != START_NODE) {
    if (!shortest_paths_from(&annealer->paths, state, site) ||
        annealer->paths.distances[site] == NO_DISTANCE)
      return false;
    state->hp -= annealer->paths.distances[site];
    require_health(hero, alive_at);
  }
  if (site == node)
    state_enter(state, node);
  else
    state_buy(state, node);
  require_health(hero, alive_at);
  return true;
}

/* Returns whether the hero gets to a node that is not yet cleared. */
static bool go_to_node(Annealer *annealer, Debtor *hero, Node target) {
  Node *path = hero->state.queue;
  i64 count = 0;
  if (!look_around(annealer, hero)) return false;
  for (path[count++] = target;
       !has_node(hero->state.open, path[count - 1]) || !can_get_to(annealer, path[count - 1]);
       count++) {
    if (has_node(hero->state.cleared, path[count - 1])) return false;
    ASSERT(count < annealer->tower->graph.count);
    path[count] = annealer->parents[path[count - 1]];
  }
  annealer->budget->work_left -= 4 * count;
  while (count > 0)
    if (!enter_in_debt(annealer, hero, path[--count])) return false;
  return true;
}

/* Returns whether the hero clears a node now, or gets to a shop and makes a purchase. */
static bool go_to_target(Annealer *annealer, Debtor *hero, Node target) {
  const Node site = site_of(annealer->tower, target);
  if (has_node(hero->state.cleared, site) ? site == target : !go_to_node(annealer, hero, site))
    return false;
  return site == target || enter_in_debt(annealer, hero, target);
}

/* A node that was opened from aside gets that neighbour as its parent. All ancestors of a cleared
** node are then cleared, so no graft can make a cycle. It also marks them for the survey. */
static void mend_tree(Annealer *annealer) {
  TowerState *state = &annealer->prefix.state;
  memset(state->reached, 0, (size_t)annealer->tower->words * sizeof(u64));
  put_node(state->reached, START_NODE);
  for (i64 i = 1; i < state->entered.count; i++) {
    Node node = state->entered.nodes[i];
    if (is_purchase(&annealer->tower->graph, node)) continue;
    for (const Node *next = neighbours_of(&annealer->tower->graph, node).at;
         !has_node(state->reached, annealer->parents[node]); next++)
      annealer->parents[node] = *next;
    put_node(state->reached, node);
  }
}

i64 play_prefix(Annealer *annealer, i64 position) {
  state_begin(&annealer->prefix.state, starting_health(annealer),
              annealer->incumbent->limits.max_hp);
  annealer->prefix.debt = annealer->prefix.arrears = annealer->prefix.subsidy = 0;
  go_to_target(annealer, &annealer->prefix, START_NODE);
  Node *targets = annealer->plan.nodes;
  i64 kept = 0;
  for (i64 i = 0; i < position; i++)
    if (go_to_target(annealer, &annealer->prefix, targets[i])) targets[kept++] = targets[i];
  memmove(targets + kept, targets + position,
          (size_t)(annealer->plan.count - position) * sizeof(Node));
  annealer->plan.count -= position - kept;
  mend_tree(annealer);
  return kept;
}

/* A pickup on the way to a target becomes a target too, so that it can be moved by itself. */
static void note_reached(Annealer *annealer, Node node, Node target) {
  const Tower *tower = annealer->tower;
  if (node == target ||
      !(has_trait(tower, node, TRAIT_NO_REWARD) || tile_checks_inventory(tower->tiles[node])))
    annealer->reached.nodes[annealer->reached.count++] = node;
}

/* Returns what the hero is paid for his stats and his spare keys. */
static i64 subsidy_for(const Annealer *annealer, const i64 *inventory) {
  const Tower *tower = annealer->tower;
  const Weights *weights = &annealer->weights;
  i64 subsidy = 0;
  for (int stat = 0; stat < STAT_COUNT; stat++)
    subsidy += subsidy_for_stat(annealer, stat, inventory[stat]);
  for (i64 name = STAT_COUNT; name < tower->name_count; name++)
    if (annealer->dearest_uses[name] > 0)
      subsidy += weights->spare_key * least(inventory[name] / annealer->dearest_uses[name], 4096);
  annealer->budget->work_left -= 2 * tower->name_count;
  return subsidy;
}

static i64 cost_of(const Annealer *annealer, const Debtor *hero) {
  const Weights *weights = &annealer->weights;
  return weights->debt * in_units(annealer, hero->debt) + weights->arrears * hero->arrears -
         weights->left * in_units(annealer, hero->state.hp - annealer->base_left) -
         (weights->spare_key > 0 ? hero->subsidy + subsidy_for(annealer, hero->state.inventory)
                                 : 0);
}

i64 play_trial(Annealer *annealer) {
  Debtor *hero = &annealer->suffix;
  const Order *entered = &hero->state.entered;
  state_copy(&hero->state, &annealer->prefix.state);
  hero->debt = annealer->prefix.debt;
  hero->arrears = annealer->prefix.arrears;
  hero->subsidy = annealer->prefix.subsidy;
  annealer->reached.count = 0;
  for (i64 i = 0; i < annealer->trial.count; i++) {
    Node target = annealer->trial.nodes[i];
    i64 before = entered->count;
    bool arrives = go_to_target(annealer, hero, target);
    while (before < entered->count) note_reached(annealer, entered->nodes[before++], target);
    if (!arrives || !is_goal_node(annealer->tower, target)) continue;
    require_health(hero, annealer->incumbent->limits.end_hp);
    return cost_of(annealer, hero);
  }
  return NO_COST;
}
