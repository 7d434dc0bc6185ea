/*
** Among many monsters there are countless equally good paths, and a search over sets of nodes tries
** them all. But without a cap, health is lowest just before a potion or the goal, and there it
** depends only on the potions drunk and the harm taken so far. So a play is an order of potions,
** with a tree that grows to reach each in turn. It wins if at each stop the harm is within a limit:
** the starting health and the earlier potions, less the health that must remain.
**
** The tree so far costs at least as much as the minimum Steiner tree of its stops. That rules out
** nearly every order that loses, with a gap that is nearly always exact. One tree need not be
** minimal for all stops at once, so steiner_labels.c decides the orders that remain. A potion that
** a tree passes before its turn only helps.
*/
#include "search/plain/steiner.h"

typedef struct {
  const Query *query;
  Steiner *steiner;
  i64 *gaps; /* for each set of potions drunk, the least gap of any continuation */
} OrderSearch;

static i64 harm_limit_for(const OrderSearch *search, Terminals drunk, int stop) {
  const Query *query = search->query;
  const Steiner *steiner = search->steiner;
  i64 hp = query->hp + query->graph->values[START_NODE];
  for (; drunk; drunk &= drunk - 1)
    hp += query->graph->values[steiner->terminals[lowest_bit(drunk)]];
  return hp - (stop == steiner->potions ? goal_need(query) : query->limits.alive_at);
}

/* Returns a lower bound on the gap of any order that goes on to `stop`. */
static i64 gap_via(const OrderSearch *search, Terminals drunk, int stop) {
  Terminals so_far = drunk | 1U << stop;
  bool is_last = stop == search->steiner->potions;
  i64 margin =
      harm_limit_for(search, drunk, stop) -
      SHORTCUT_VALUE("Steiner bound", steiner_harm(search->steiner, so_far, START_NODE), 0);
  return greatest(gap_for(search->query, margin, is_last),
                  is_last ? 0 : SHORTCUT_VALUE("look-ahead", search->gaps[so_far], 0));
}

static bool tabulate_gaps(const OrderSearch *search) {
  int potions = search->steiner->potions;
  if (!steiner_tabulate(search->steiner, search->query->budget,
                        start_terminal(search->steiner) - 1))
    return false;
  for (Terminals drunk = 1U << potions; drunk-- > 0;) {
    i64 gap = INFINITE_GAP;
    for (int stop = 0; stop <= potions; stop++)
      if (!(drunk >> stop & 1)) gap = least(gap, gap_via(search, drunk, stop));
    search->gaps[drunk] = gap;
    if (!budget_spend(search->query->budget, (i64)potions * potions)) return false;
  }
  return true;
}

/* Every label covers at least one stop, and needs the tree from the start to the others. */
static bool try_potion_order(const OrderSearch *search, const PotionOrder *order,
                             QueryResult *result) {
  Terminals all = order->so_far[order->count - 1] | start_terminal(search->steiner);
  for (int i = 0; i < order->count; i++)
    if (!steiner_tabulate(search->steiner, search->query->budget, all ^ 1U << order->stops[i]))
      return false;
  return find_tree(search->query, search->steiner, order, result);
}

/* Advances the last stop to the next that is not yet drunk, the goal first and then the potions. If
** there is none, it backtracks. Returns false at the end. */
static bool next_potion_order(const OrderSearch *search, PotionOrder *order, Terminals *drunk) {
  while (order->count > 0) {
    int last = order->count - 1;
    int stop = --order->stops[last];
    *drunk = last > 0 ? order->so_far[last - 1] : 0;
    if (stop < 0) {
      order->count--;
    } else if (!(*drunk >> stop & 1)) {
      order->so_far[last] = *drunk | 1U << stop;
      order->harm_limits[last] = harm_limit_for(search, *drunk, stop);
      return true;
    }
  }
  return false;
}

/* A depth-first search. Returns false if it must stop. */
static bool try_potion_orders(const OrderSearch *search, QueryResult *result) {
  int goal = search->steiner->potions;
  PotionOrder order = {.count = 1, .stops = {goal + 1}};
  Terminals drunk;
  while (result->verdict != WINS && next_potion_order(search, &order, &drunk)) {
    if (!budget_spend(search->query->budget, goal + 4)) return false;
    int stop = order.stops[order.count - 1];
    i64 gap = gap_via(search, drunk, stop);
    if (gap > 0)
      note_gap(result, gap);
    else if (stop != goal)
      order.stops[order.count++] = goal + 1;
    else if (!try_potion_order(search, &order, result))
      return false;
  }
  return true;
}

bool steiner_query(Steiner *steiner, const Query *query, Order buffer, QueryResult *result) {
  Call *call = query->budget->call;
  *result = (QueryResult){.verdict = GAVE_UP, .order = buffer, .gap = INFINITE_GAP};
  OrderSearch search = {query, steiner, arena_alloc(call, 1LL << steiner->potions, sizeof(i64))};
  bool is_decided = search.gaps && tabulate_gaps(&search) && try_potion_orders(&search, result);
  if (is_decided && result->verdict != WINS) result->verdict = LOSES;
  arena_free(call, search.gaps);
  return !call->fault;
}
