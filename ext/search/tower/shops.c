/*
** The shops of a tower. A shop is a node like any other, with a reward. Once it is cleared, each of
** its offers is one more move, which can be repeated. A state has the count of each counter after
** its items, and that says what the next purchase is.
**
** The stock is often far more than the hero can pay for, and the bound assumes that he buys all of
** it. So this file lowers it to a *limit*, in two steps that each only overestimate:
**
** 1. His *funds* are all that he starts with, that the shops have, and that the nodes give which he
**    could reach if he never spent anything.
**
** 2. Each purchase takes at least the least that any offer takes at that count. The limit is the
**    count at which what is left of the funds pays for no offer.
*/
#include "search/tower/tower.h"

#define MAX_TOWER_PURCHASES 200000

bool list_shops(Call *call, const Game *game, const Cell *cells, Tower *tower) {
  Shops *shops = &tower->shops;
  *shops = (Shops){.count = 0};
  if (!has_shops(game)) return true;
  shops->counter_count = game->level->counter_count;
  /* A cell may have a trigger as well as its own node. */
  shops->at = arena_alloc(call, 2 * game->level->counters.index.count, sizeof(TowerShop));
  shops->counters = arena_alloc(call, shops->counter_count, sizeof(Counter));
  shops->of_nodes = arena_alloc(call, tower->graph.count, sizeof(int32_t));
  if (call->fault) return false;
  for (i64 i = 0; i < shops->counter_count; i++)
    shops->counters[i] = (Counter){.first_shop = NO_SHOP};
  NumberMap originals = {.capacity = 0};
  for (Node node = 0; node < tower->graph.count && call_work(call, 2); node++) {
    const Shop *terms = tower->tiles[node]->shop;
    shops->of_nodes[node] = NO_SHOP;
    if (!terms || has_trait(tower, node, TRAIT_GOAL)) continue;
    const i64 counter = number_map_get(&game->level->counters, cells[node]);
    const i64 key = (i64)(uintptr_t)terms;
    if (number_map_get(&originals, key) == NOT_MAPPED &&
        !number_map_set(call, &originals, key, shops->count))
      return false;
    shops->at[shops->count] = (TowerShop){.node = node,
                                          .terms = terms,
                                          .counter = counter,
                                          .stock = terms->stock,
                                          .next = shops->counters[counter].first_shop,
                                          .original = (int32_t)number_map_get(&originals, key)};
    shops->counters[counter].first_shop = shops->of_nodes[node] = (int32_t)shops->count++;
  }
  return !call->fault;
}

static void add_amounts(Amounts amounts, i64 times, i64 *inventory) {
  for (i64 i = 0; i < amounts.count; i++)
    inventory[amounts.at[i].name] += times * amounts.at[i].amount;
}

/* Applies step 1. `open` starts empty, and ends with the nodes that he gets next to or enters.
** Nodes are numbered outwards, so few passes are needed. */
static bool gather_funds(Budget *budget, const Tower *tower, u64 *open, u64 *entered, i64 *funds) {
  const Graph *graph = &tower->graph;
  memcpy(funds, tower->start_inventory, (size_t)tower->name_count * sizeof *funds);
  for (const TowerShop *shop = tower->shops.at; shop < tower->shops.at + tower->shops.count; shop++)
    add_amounts(shop->terms->most.gives, shop->stock, funds);
  put_node(open, START_NODE);
  for (bool has_grown = true; has_grown && budget_spend(budget, graph->count);) {
    has_grown = false;
    for (Node node = 0; node < graph->count; node++) {
      const Tile *tile = tower->tiles[node];
      if (!has_node(open, node) || has_node(entered, node) || has_trait(tower, node, TRAIT_GOAL) ||
          !budget_spend(budget, 1 + tile_size(tile)) || !tile_admits(tile, funds))
        continue;
      has_grown = true;
      put_node(entered, node);
      add_amounts(tile->gives, 1, funds);
      for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++)
        put_node(open, *next.at);
    }
  }
  return budget_spend(budget, 0);
}

/* Applies step 2 to one count. `cheapest` is working memory. Returns false if no offer is paid
** for. */
static bool pay_least(Budget *budget, const Tower *tower, const Counter *counter, i64 *funds,
                      Amounts cheapest) {
  const Shops *shops = &tower->shops;
  bool is_paid = false;
  for (int32_t i = counter->first_shop; i != NO_SHOP; i = shops->at[i].next) {
    const TowerShop *shop = &shops->at[i];
    for (i64 offer = 0; counter->limit < shop->stock && offer < shop->terms->offer_count; offer++) {
      const Tile *purchase = purchase_of(shop->terms, offer, counter->limit);
      budget_spend(budget, 2 + purchase->takes.count * (1 + cheapest.count));
      if (!tile_admits(purchase, funds)) continue;
      for (; !is_paid && cheapest.count < purchase->takes.count; cheapest.count++)
        cheapest.at[cheapest.count] = purchase->takes.at[cheapest.count];
      for (Amount *cost = cheapest.at; cost < cheapest.at + cheapest.count; cost++)
        cost->amount = least(cost->amount, amount_of(purchase->takes, cost->name));
      is_paid = true;
    }
  }
  add_amounts(cheapest, -1, funds);
  return is_paid;
}

static bool find_limits(Budget *budget, Tower *tower) {
  Call *call = budget->call;
  Shops *shops = &tower->shops;
  const i64 words = tower->graph.count / 64 + 1;
  u64 *sets = arena_zeroed(call, 2 * words, sizeof *sets);
  i64 *funds = arena_alloc(call, 2 * tower->name_count, sizeof *funds);
  Amounts cheapest = {.at = arena_alloc(call, tower->name_count, sizeof(Amount))};
  if (call->fault || !gather_funds(budget, tower, sets, sets + words, funds)) return false;
  for (TowerShop *shop = shops->at; shop < shops->at + shops->count; shop++)
    if (SHORTCUT("shops out of reach", !has_node(sets + words, shop->node))) shop->stock = 0;
  for (Counter *counter = shops->counters; counter < shops->counters + shops->counter_count;
       counter++) {
    i64 *left = memcpy(funds + tower->name_count, funds, (size_t)tower->name_count * sizeof *funds);
    while (budget_spend(budget, 1) && pay_least(budget, tower, counter, left, cheapest))
      counter->limit++;
    budget_spend(budget, tower->name_count / 4);
  }
  return budget_spend(budget, 0);
}

static bool is_endless(const Shops *shops, const Counter *counter) {
  for (int32_t i = counter->first_shop; i != NO_SHOP; i = shops->at[i].next)
    if (shops->at[i].terms->row_count > 1 || counter->limit >= shops->at[i].terms->stock)
      return false;
  return true;
}

/* The counts run from 0 to the limit, so each counter has one figure more than that. */
bool limit_purchases(Budget *budget, Tower *tower) {
  Shops *shops = &tower->shops;
  if (!shops->of_nodes) return true;
  i64 *most = arena_alloc(budget->call, tower->name_count, sizeof *most);
  shops->ceilings = arena_alloc(budget->call, tower->name_count, sizeof(i64));
  if (!most || !shops->ceilings || !find_limits(budget, tower)) return false;
  tower->max_inventory =
      memcpy(most, tower->max_inventory, (size_t)tower->name_count * sizeof *most);
  for (TowerShop *shop = shops->at; shop < shops->at + shops->count; shop++) {
    Counter *counter = &shops->counters[shop->counter];
    shop->stock =
        SHORTCUT_VALUE("affordable stock", least(shop->stock, counter->limit), shop->stock);
    counter->limit = greatest(counter->limit, shop->stock);
    add_amounts(shop->terms->most.gives, shop->stock - shop->terms->stock, most);
  }
  for (Counter *counter = shops->counters; counter < shops->counters + shops->counter_count;
       counter++) {
    counter->is_endless = SHORTCUT("endless stock", is_endless(shops, counter));
    counter->offset = tower->graph.purchases;
    tower->graph.purchases += counter->limit + 1;
  }
  return budget_allows_memory(budget, tower->graph.purchases, MAX_TOWER_PURCHASES);
}
