/*
** Prices turn keys into health, so that the forecast need not count them. No play ends with less
** than none of a thing, so adding what he has left, at any price from 0 up, can only raise a bound.
*/
#ifndef DUNGEON_SEARCH_TOWER_PRICES_H
#define DUNGEON_SEARCH_TOWER_PRICES_H

#include "search/tower/passages.h"

typedef struct {
  i64 name;
  i64 price, highest; /* the latter keeps all sums from overflowing */
  /* A thing that no node takes is as good as spent on the one junction that needs most of it. */
  Node spender; /* or NO_NODE */
  i64 spent;
} Price;

typedef struct {
  Price *at;
  i64 count;
  i64 *by_name; /* the price of each name, as of the last call to price_nodes() */
} Prices;

INTERNAL bool prices_create(Call *call, const Passages *passages, Prices *prices);

/* For each node, the worth of what it gives less that of what it takes. */
INTERNAL bool price_nodes(const Tower *tower, Budget *budget, const Prices *prices, i64 *worths);

HOT i64 worth_held(const Prices *prices, const i64 *inventory, const u64 *cleared) {
  i64 worth = 0;
  for (const Price *price = prices->at; price < prices->at + prices->count; price++) {
    bool is_spent = price->spender != NO_NODE && has_node(cleared, price->spender);
    worth += price->price * (inventory[price->name] - (is_spent ? price->spent : 0));
  }
  return worth;
}

#endif
