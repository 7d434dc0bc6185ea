/*
** A Lagrangian relaxation of the constraint that the hero never holds a negative amount of an item.
** Each item gets a multiplier, its price in health, so that the bound need not count keys. No play
** ends with a negative amount, so adding the worth of what is left, at any price from 0 up, can
** only raise a bound.
**
** With those prices the counters are independent of each other and of the nodes. Each purchase
** gains at most what the best offer at its count does, and a play may stop buying at any count.
** Nothing is bought before the counter's *home* is entered, which dominates all its shops. So the
** sum counts as that node's worth, and the bound is charged for the way there.
*/
#include "search/tower/bound.h"

/* Everything that can be held or asked for is together worth no more than this. */
#define MAX_WORTH (MAX_WALK_SUM / 16)

/* At this point `highest` holds the total demand. */
static void add_demand(Amounts takes, i64 times, Multiplier *by_name) {
  for (i64 i = 0; i < takes.count; i++) {
    Multiplier *multiplier = &by_name[takes.at[i].name];
    multiplier->highest =
        saturating_sum(multiplier->highest, saturating_product(takes.at[i].amount, times));
  }
}

static void note_demand(const Passages *passages, Node node, Multiplier *by_name) {
  const Tower *tower = passages->tower;
  const Tile *tile = tower->tiles[node];
  const TowerShop *shop = shop_at(tower, node);
  add_demand(tile->takes, 1, by_name);
  if (shop) add_demand(shop->terms->most.takes, shop->stock, by_name);
  for (i64 i = 0; passages->passages[node] == NO_PASSAGE && i < tile->needs.count; i++) {
    Amount need = tile->needs.at[i];
    Multiplier *multiplier = &by_name[need.name];
    if (tower->is_spent[need.name] || !SHORTCUT("needs as spent", need.amount > multiplier->spent))
      continue;
    multiplier->spender = node;
    multiplier->spent = multiplier->highest = need.amount;
  }
}

bool multipliers_create(Call *call, const Passages *passages, Multipliers *multipliers) {
  const Tower *tower = passages->tower;
  *multipliers =
      (Multipliers){.at = arena_alloc(call, tower->name_count, sizeof(Multiplier)),
                    .by_name = arena_zeroed(call, tower->name_count, sizeof(i64)),
                    .purchase_gains = arena_alloc(call, tower->graph.purchases, sizeof(i64))};
  if (call->fault) return false;
  for (i64 name = 0; name < tower->name_count; name++)
    multipliers->at[name] = (Multiplier){.name = name, .spender = NO_NODE};
  for (Node node = 0; node < tower->graph.count; node++) {
    note_demand(passages, node, multipliers->at);
    if (!call_work(call, 1 + tile_size(tower->tiles[node]))) return false;
  }
  for (i64 name = 0; name < tower->name_count; name++) {
    Multiplier multiplier = multipliers->at[name];
    if (multiplier.highest == 0) continue;
    multiplier.highest =
        MAX_WORTH / tower->name_count / (multiplier.highest + tower->max_inventory[name]);
    /* Starting at 1 and not 0 makes the beam prefer, of two equal states, the one with more
    ** keys. */
    multiplier.price = least(1, multiplier.highest);
    multipliers->at[multipliers->count++] = multiplier;
  }
  return true;
}

static i64 worth_of(const Multipliers *multipliers, Amounts amounts) {
  i64 worth = 0;
  for (i64 i = 0; i < amounts.count; i++)
    worth += multipliers->by_name[amounts.at[i].name] * amounts.at[i].amount;
  return worth;
}

/* Returns the most that a purchase on a counter gains at one count. */
static i64 best_purchase(const Tower *tower, Budget *budget, const Multipliers *multipliers,
                         const Counter *counter, i64 count) {
  i64 best = NO_GAIN;
  for (int32_t i = counter->first_shop; i != NO_SHOP; i = tower->shops.at[i].next) {
    const TowerShop *shop = &tower->shops.at[i];
    for (i64 offer = 0; count < shop->stock && offer < shop->terms->offer_count; offer++) {
      if (!is_on_menu(counter, count, offer)) continue;
      const Tile *tile = purchase_of(shop->terms, offer, count);
      best = greatest(best, purchase_value(tower, tile) + worth_of(multipliers, tile->gives) -
                                worth_of(multipliers, tile->takes));
      budget_spend(budget, 2 + tile_size(tile));
    }
  }
  return best;
}

static bool price_purchases(const Tower *tower, Budget *budget, const Multipliers *multipliers,
                            i64 *worths) {
  for (i64 i = 0; i < tower->shops.counter_count && budget_spend(budget, 1); i++) {
    const Counter *counter = &tower->shops.counters[i];
    i64 *gains = multipliers->purchase_gains + counter->offset;
    gains[counter->limit] = 0;
    for (i64 count = counter->limit - 1; count >= 0; count--)
      gains[count] =
          greatest(0, best_purchase(tower, budget, multipliers, counter, count) + gains[count + 1]);
    worths[counter->home] += gains[0];
  }
  return budget_spend(budget, 0);
}

bool price_nodes(const Tower *tower, Budget *budget, const Multipliers *multipliers, i64 *worths) {
  for (i64 i = 0; i < multipliers->count; i++) {
    ASSERT(multipliers->at[i].price >= 0);
    multipliers->by_name[multipliers->at[i].name] = multipliers->at[i].price;
  }
  for (Node node = 0; node < tower->graph.count; node++) {
    const Tile *tile = tower->tiles[node];
    worths[node] = worth_of(multipliers, tile->gives) - worth_of(multipliers, tile->takes);
    if (!budget_spend(budget, 2 + tile_size(tile))) return false;
  }
  for (const Multiplier *multiplier = multipliers->at;
       multiplier < multipliers->at + multipliers->count; multiplier++)
    if (multiplier->spender != NO_NODE)
      worths[multiplier->spender] -= multiplier->price * multiplier->spent;
  return price_purchases(tower, budget, multipliers, worths);
}
