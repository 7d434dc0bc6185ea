/* Prices turn keys into health. */
#include "search/tower/prices.h"

/* All that can be held or asked for is worth no more than this. */
#define MOST_WORTH (MAX_WALK_SUM / 16)

/* Adds what a node asks for to `highest`, which is the demand so far. */
static void note_demand(const Passages *passages, Node node, Price *by_name) {
  const Tower *tower = passages->tower;
  const Tile *tile = tower->tiles[node];
  for (i64 i = 0; i < tile->takes.count; i++) {
    Price *price = &by_name[tile->takes.at[i].name];
    price->highest = least(price->highest + tile->takes.at[i].amount, MAX_WALK_SUM);
  }
  for (i64 i = 0; passages->passages[node] == NO_PASSAGE && i < tile->needs.count; i++) {
    Amount need = tile->needs.at[i];
    Price *price = &by_name[need.name];
    if (tower->is_spent[need.name] || need.amount <= price->spent) continue;
    price->spender = node;
    price->spent = price->highest = need.amount;
  }
}

bool prices_create(Call *call, const Passages *passages, Prices *prices) {
  const Tower *tower = passages->tower;
  *prices = (Prices){.at = arena_alloc(call, tower->name_count, sizeof(Price)),
                     .by_name = arena_zeroed(call, tower->name_count, sizeof(i64))};
  if (!prices->at || !prices->by_name) return false;
  for (i64 name = 0; name < tower->name_count; name++)
    prices->at[name] = (Price){.name = name, .spender = NO_NODE};
  for (Node node = 0; node < tower->graph.count; node++) {
    note_demand(passages, node, prices->at);
    if (!call_work(call, 1 + tile_size(tower->tiles[node]))) return false;
  }
  for (i64 name = 0; name < tower->name_count; name++) {
    Price price = prices->at[name];
    if (price.highest == 0) continue;
    price.highest = MOST_WORTH / tower->name_count / (price.highest + tower->most[name]);
    price.price = least(1, price.highest); /* so that of equal plays the thrifty one leads */
    prices->at[prices->count++] = price;
  }
  return true;
}

static i64 worth_of(const Prices *prices, Amounts amounts) {
  i64 worth = 0;
  for (i64 i = 0; i < amounts.count; i++)
    worth += prices->by_name[amounts.at[i].name] * amounts.at[i].amount;
  return worth;
}

bool price_nodes(const Tower *tower, Budget *budget, const Prices *prices, i64 *worths) {
  for (i64 i = 0; i < prices->count; i++) prices->by_name[prices->at[i].name] = prices->at[i].price;
  for (Node node = 0; node < tower->graph.count; node++) {
    const Tile *tile = tower->tiles[node];
    worths[node] = worth_of(prices, tile->gives) - worth_of(prices, tile->takes);
    if (!budget_spend(budget, 2 + tile_size(tile))) return false;
  }
  for (const Price *price = prices->at; price < prices->at + prices->count; price++)
    if (price->spender != NO_NODE) worths[price->spender] -= price->price * price->spent;
  return true;
}
