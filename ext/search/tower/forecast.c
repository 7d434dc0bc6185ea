/* Makes the forecast's tables, and tunes its prices. */
#include "search/tower/forecast.h"

/* The most that the spine gives from a node down, without a goal and with one. */
typedef struct Subtree {
  i64 free;
  i64 to_goal; /* what a goal adds to that; NO_GAIN if there is none */
} Subtree;

bool forecast_create(const Tower *tower, Budget *budget, Forecast *forecast) {
  Call *call = budget->call;
  Node count = tower->graph.count;
  *forecast = (Forecast){.tower = tower,
                         .budget = budget,
                         .spine = {.nodes = arena_alloc(call, count, sizeof(Node))},
                         .on_spine = arena_alloc(call, tower->words, sizeof(u64)),
                         .worths = arena_alloc(call, count, sizeof(i64)),
                         .subtrees = arena_alloc(call, count, sizeof(Subtree))};
  if (call->fault || !passages_find(tower, budget, &forecast->passages) ||
      !prices_create(call, &forecast->passages, &forecast->prices))
    return false;
  forecast->costs = arena_alloc(call, count, sizeof(i64));
  return forecast->costs;
}

static void find_spine(Forecast *forecast) {
  const Tower *tower = forecast->tower;
  memset(forecast->on_spine, 0, (size_t)tower->words * sizeof(u64));
  for (Node node = tower->graph.count - 1; node >= 0; node--) {
    if (forecast->gems.beneath[node] || has_trait(tower, node, TRAIT_GOAL))
      put_node(forecast->on_spine, node);
    if (node != START_NODE && has_node(forecast->on_spine, node))
      put_node(forecast->on_spine, tower->dominators[node]);
  }
  forecast->spine.count = 0;
  for (Node node = 0; node < tower->graph.count; node++)
    if (has_node(forecast->on_spine, node)) forecast->spine.nodes[forecast->spine.count++] = node;
}

static bool price_rank(Forecast *forecast, i64 rank) {
  const Tower *tower = forecast->tower;
  Node count = tower->graph.count;
  Order remote = forecast->passages.remote;
  i64 *gains = forecast->gains + rank * count;
  i64 *hanging = forecast->hanging + rank * count;
  for (Node node = 0; node < count; node++) {
    gains[node] = forecast->gems.values[rank * count + node] + forecast->worths[node];
    forecast->costs[node] = -gains[node];
    hanging[node] = 0;
  }
  for (i64 i = 0; i < remote.count; i++) {
    i64 charge =
        passage_charge(&forecast->passages, forecast->budget, forecast->costs, remote.nodes[i]);
    forecast->charges[rank * remote.count + i] = charge;
    gains[remote.nodes[i]] -= charge;
  }
  for (Node node = count - 1; node > START_NODE; node--)
    if (!has_node(forecast->on_spine, node))
      hanging[tower->dominators[node]] += greatest(0, gains[node] + hanging[node]);
  return budget_spend(forecast->budget, 2LL * count);
}

/* What he gains at the end, if he takes no gem beyond a set. */
static i64 closing_gain(const Forecast *forecast, GemSet set) {
  const Tower *tower = forecast->tower;
  const Gems *gems = &forecast->gems;
  const i64 *gains = forecast->gains + (i64)gems->ranks[set] * tower->graph.count;
  const i64 *hanging = forecast->hanging + (i64)gems->ranks[set] * tower->graph.count;
  Subtree *subtrees = forecast->subtrees;
  for (const Node *node = forecast->spine.nodes;
       node < forecast->spine.nodes + forecast->spine.count; node++)
    subtrees[*node] = (Subtree){hanging[*node], has_trait(tower, *node, TRAIT_GOAL) ? 0 : NO_GAIN};
  for (int gem = 0; gem < gems->count; gem++)
    if (!(set >> gem & 1)) subtrees[gems->nodes[gem]].free = NO_GAIN;
  for (i64 i = forecast->spine.count - 1; i > 0; i--) {
    Node node = forecast->spine.nodes[i];
    Subtree below = subtrees[node];
    Subtree *above = &subtrees[tower->dominators[node]];
    if (below.free == NO_GAIN || above->free == NO_GAIN) continue;
    bool is_cleared = gems->beneath[node] & set;
    i64 entered = below.free + (is_cleared ? 0 : gains[node]);
    i64 free = is_cleared ? entered : has_trait(tower, node, TRAIT_GOAL) ? 0 : greatest(0, entered);
    above->free += free;
    if (below.to_goal != NO_GAIN)
      above->to_goal = greatest(above->to_goal, entered + below.to_goal - free);
  }
  Subtree all = subtrees[START_NODE];
  return all.to_goal == NO_GAIN ? NO_GAIN : all.free + all.to_goal;
}

/* What it does to clear the rest of the way to one more gem. */
static i64 gain_to_gem(const Forecast *forecast, GemSet set, int gem) {
  const Tower *tower = forecast->tower;
  const i64 *gains = forecast->gains + (i64)forecast->gems.ranks[set] * tower->graph.count;
  i64 gain = 0;
  for (Node node = forecast->gems.nodes[gem];
       node != START_NODE && !(forecast->gems.beneath[node] & set); node = tower->dominators[node])
    gain += gains[node];
  return gain;
}

/* With one column, all ranks share it. That is enough for tuning, and much quicker. */
static bool fill_row(const Forecast *forecast, GemSet set, i64 columns) {
  const Gems *gems = &forecast->gems;
  i64 *row = forecast->table + set * columns;
  for (i64 column = 0; column < columns; column++) row[column] = NO_GAIN;
  row[columns > 1 ? gems->ranks[set] : 0] = closing_gain(forecast, set);
  i64 work = 2 * forecast->spine.count;
  for (int gem = 0; gem < gems->count; gem++) {
    if (set >> gem & 1 || gems->above[gem] & ~set) continue;
    const i64 *next = forecast->table + (set | 1U << gem) * columns;
    i64 gain = gain_to_gem(forecast, set, gem);
    for (i64 column = 0; column < columns; column++)
      if (next[column] != NO_GAIN) row[column] = greatest(row[column], next[column] + gain);
    work += 4 + columns / 2;
  }
  return budget_spend(forecast->budget, work);
}

static bool fill_tables(Forecast *forecast, i64 columns) {
  const Gems *gems = &forecast->gems;
  if (!price_nodes(forecast->tower, forecast->budget, &forecast->prices, forecast->worths))
    return false;
  for (i64 rank = 0; rank < gems->rank_count; rank++)
    if (!price_rank(forecast, rank)) return false;
  for (GemSet set = 1U << gems->count; set-- > 0;)
    if (gems->ranks[set] != NO_RANK && !fill_row(forecast, set, columns)) return false;
  return true;
}

/* The forecast from outside the level, but for what prices do not change. */
static bool try_prices(Forecast *forecast, i64 *gain) {
  if (!fill_tables(forecast, 1)) return false;
  *gain = forecast->table[0] + forecast->worths[START_NODE];
  for (i64 i = 0; i < forecast->prices.count; i++)
    *gain += forecast->prices.at[i].price * forecast->tower->first[forecast->prices.at[i].name];
  return true;
}

/* Moves a price by `step` for as long as that lowers the forecast. */
static bool move_price(Forecast *forecast, Price *price, i64 step, i64 stop_at, i64 *lowest) {
  for (; forecast->budget->work_left > stop_at; step *= 2) {
    i64 old = price->price;
    i64 gain;
    price->price = least(price->highest, greatest(0, old + step));
    if (price->price == old) break;
    if (!try_prices(forecast, &gain)) return false;
    if (gain >= *lowest) {
      price->price = old;
      break;
    }
    *lowest = gain;
  }
  return true;
}

/* The forecast is convex in the prices, so each is moved in turn, by steps that shrink. */
static bool tune_prices(Forecast *forecast, i64 work) {
  const Prices *prices = &forecast->prices;
  i64 stop_at = forecast->budget->work_left - work;
  i64 lowest;
  if (prices->count == 0 || work == 0) return true;
  if (!try_prices(forecast, &lowest)) return false;
  for (int shift = 1; shift <= 6; shift++) {
    for (Price *price = prices->at; price < prices->at + prices->count; price++) {
      i64 step = 1 + (price->price >> shift);
      if (!move_price(forecast, price, step, stop_at, &lowest) ||
          !move_price(forecast, price, -step, stop_at, &lowest))
        return false;
    }
  }
  return true;
}

bool forecast_sharpen(Forecast *forecast, i64 room, i64 work) {
  Call *call = forecast->budget->call;
  Gems *gems = &forecast->gems;
  i64 *old[] = {gems->values, forecast->gains, forecast->hanging, forecast->charges,
                forecast->table};
  for (int i = 0; i < COUNT_OF(old); i++) arena_free(call, old[i]);
  arena_free(call, gems->beneath);
  arena_free(call, gems->ranks);
  if (!gems_choose(forecast->tower, forecast->budget, room, gems)) return false;
  find_spine(forecast);
  i64 ranks = gems->rank_count;
  forecast->gains = arena_alloc(call, ranks * forecast->tower->graph.count, sizeof(i64));
  forecast->hanging = arena_alloc(call, ranks * forecast->tower->graph.count, sizeof(i64));
  forecast->charges = arena_alloc(call, ranks * forecast->passages.remote.count, sizeof(i64));
  forecast->table = arena_alloc(call, ranks << gems->count, sizeof(i64));
  return !call->fault && tune_prices(forecast, work) && fill_tables(forecast, ranks);
}
