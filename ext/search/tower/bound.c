/* Fills the bound's table by dynamic programming over the sets of gems, and tunes its Lagrangian
** multipliers. bound.h describes the relaxation. */
#include "search/tower/bound.h"

/* The most that the spine gives from a node downwards, without a goal and with one. */
typedef struct Subtree {
  i64 free;
  i64 to_goal; /* what a goal adds to that; NO_GAIN if there is none */
} Subtree;

bool bound_create(const Tower *tower, Budget *budget, TowerBound *bound) {
  Call *call = budget->call;
  Node count = tower->graph.count;
  *bound = (TowerBound){.tower = tower,
                        .budget = budget,
                        .spine = {.nodes = arena_alloc(call, count, sizeof(Node))},
                        .on_spine = arena_alloc(call, tower->words, sizeof(u64)),
                        .worths = arena_alloc(call, count, sizeof(i64)),
                        .subtrees = arena_alloc(call, count, sizeof(Subtree))};
  if (call->fault || !passages_find(tower, budget, &bound->passages) ||
      !multipliers_create(call, &bound->passages, &bound->multipliers))
    return false;
  bound->costs = arena_alloc(call, count, sizeof(i64));
  return bound->costs;
}

static void find_spine(TowerBound *bound) {
  const Tower *tower = bound->tower;
  memset(bound->on_spine, 0, (size_t)tower->words * sizeof(u64));
  for (Node node = tower->graph.count - 1; node >= 0; node--) {
    if (bound->gems.beneath[node] || has_trait(tower, node, TRAIT_GOAL))
      put_node(bound->on_spine, node);
    if (node != START_NODE && has_node(bound->on_spine, node))
      put_node(bound->on_spine, tower->dominators[node]);
  }
  bound->spine.count = 0;
  for (Node node = 0; node < tower->graph.count; node++)
    if (has_node(bound->on_spine, node)) bound->spine.nodes[bound->spine.count++] = node;
}

static bool charge_rank(TowerBound *bound, i64 rank) {
  Passages *passages = &bound->passages;
  const Node count = bound->tower->graph.count;
  const Order indirect = passages->indirect;
  i64 *charges = bound->charges + rank * indirect.count;
  for (Node node = 0; node < count; node++)
    bound->costs[node] = is_junction(passages, node)
                             ? 0
                             : -bound->gems.values[rank * count + node] - bound->worths[node];
  for (i64 i = 0; i < indirect.count; i++)
    bound->costs[indirect.nodes[i]] = charges[i] =
        SHORTCUT_VALUE("passage charges",
                       passage_charge(passages, bound->budget, bound->costs, indirect.nodes[i]), 0);
  memcpy(bound->surcharges + rank * indirect.count, charges, (size_t)indirect.count * sizeof(i64));
  for (i64 i = 0; i < indirect.count; i++)
    if (has_node(passages->exits, indirect.nodes[i]))
      charges[i] = greatest(charges[i], exit_charge(bound, indirect.nodes[i]));
  return budget_spend(bound->budget, count);
}

static bool is_rank_below(const Gems *gems, i64 lower, i64 rank) {
  for (int stat = 0; stat < STAT_COUNT; stat++)
    if (gems->sums[lower].at[stat] > gems->sums[rank].at[stat]) return false;
  return true;
}

/* Makes the figures of each junction fall, or stay, as the stats grow: either by lowering those of
** the higher ranks, or by raising those of the lower. */
static bool level_by_rank(const TowerBound *bound, i64 *figures, bool raises) {
  const Gems *gems = &bound->gems;
  const i64 count = bound->passages.indirect.count;
  for (i64 rank = 0; count > 0 && rank < gems->rank_count; rank++) {
    i64 *high = figures + rank * count;
    i64 work = gems->rank_count / 2;
    for (i64 lower = 0; lower < gems->rank_count; lower++) {
      if (!is_rank_below(gems, lower, rank)) continue;
      i64 *low = figures + lower * count;
      for (i64 i = 0; raises && i < count; i++) low[i] = greatest(low[i], high[i]);
      for (i64 i = 0; !raises && i < count; i++) high[i] = least(low[i], high[i]);
      work += count / 4;
    }
    if (!budget_spend(bound->budget, work)) return false;
  }
  return true;
}

/* The lookup refunds at the present rank what the table may charge at a later one, so a charge must
** not grow with the stats. That of an exit is a difference, and could. Until here, `surcharges` has
** held the charges of the passages. */
static bool level_charges(const TowerBound *bound) {
  if (!level_by_rank(bound, bound->charges, false)) return false;
  for (i64 at = 0; at < bound->gems.rank_count * bound->passages.indirect.count; at++)
    bound->surcharges[at] = bound->charges[at] - bound->surcharges[at];
  return level_by_rank(bound, bound->surcharges, true);
}

static bool price_rank(const TowerBound *bound, i64 rank) {
  const Tower *tower = bound->tower;
  Node count = tower->graph.count;
  Order indirect = bound->passages.indirect;
  i64 *gains = bound->gains + rank * count;
  i64 *side_gains = bound->side_gains + rank * count;
  for (Node node = 0; node < count; node++) {
    gains[node] = bound->gems.values[rank * count + node] + bound->worths[node];
    side_gains[node] = 0;
  }
  for (i64 i = 0; i < indirect.count; i++)
    gains[indirect.nodes[i]] -= bound->charges[rank * indirect.count + i];
  for (Node node = count - 1; node > START_NODE; node--)
    if (!has_node(bound->on_spine, node))
      side_gains[tower->dominators[node]] += greatest(0, gains[node] + side_gains[node]);
  return budget_spend(bound->budget, count);
}

/* Returns the most that the hero gains at the end, after taking no gem beyond this set. */
static i64 closing_gain(const TowerBound *bound, GemSet set) {
  const Tower *tower = bound->tower;
  const Gems *gems = &bound->gems;
  const i64 *gains = bound->gains + (i64)gems->ranks[set] * tower->graph.count;
  const i64 *side_gains = bound->side_gains + (i64)gems->ranks[set] * tower->graph.count;
  Subtree *subtrees = bound->subtrees;
  for (const Node *node = bound->spine.nodes; node < bound->spine.nodes + bound->spine.count;
       node++)
    subtrees[*node] =
        (Subtree){side_gains[*node], has_trait(tower, *node, TRAIT_GOAL) ? 0 : NO_GAIN};
  for (int gem = 0; gem < gems->count; gem++)
    if (SHORTCUT("gems left behind", !(set >> gem & 1))) subtrees[gems->nodes[gem]].free = NO_GAIN;
  for (i64 i = bound->spine.count - 1; i > 0; i--) {
    Node node = bound->spine.nodes[i];
    Subtree below = subtrees[node];
    Subtree *above = &subtrees[tower->dominators[node]];
    if (below.free == NO_GAIN || above->free == NO_GAIN) continue;
    bool is_cleared = gems->beneath[node] & set;
    i64 entered = below.free + (is_cleared ? 0 : gains[node]);
    i64 free = is_cleared ? entered
               : SHORTCUT("no play past a goal", has_trait(tower, node, TRAIT_GOAL))
                   ? 0
                   : greatest(0, entered);
    above->free += free;
    if (below.to_goal != NO_GAIN)
      above->to_goal = greatest(above->to_goal, entered + below.to_goal - free);
  }
  Subtree all = subtrees[START_NODE];
  return all.to_goal == NO_GAIN ? NO_GAIN : all.free + all.to_goal;
}

/* Returns the effect of clearing the rest of the way to one more gem. */
static i64 gain_to_gem(const TowerBound *bound, GemSet set, int gem) {
  const Tower *tower = bound->tower;
  const i64 *gains = bound->gains + (i64)bound->gems.ranks[set] * tower->graph.count;
  i64 gain = 0;
  for (Node node = bound->gems.nodes[gem]; node != START_NODE && !(bound->gems.beneath[node] & set);
       node = tower->dominators[node])
    gain += gains[node];
  return gain;
}

/* With one column, all ranks share it. That is enough for tuning, and much quicker. */
static bool fill_row(const TowerBound *bound, GemSet set, i64 columns) {
  const Gems *gems = &bound->gems;
  i64 *row = bound->table + set * columns;
  for (i64 column = 0; column < columns; column++) row[column] = NO_GAIN;
  row[columns > 1 ? gems->ranks[set] : 0] = closing_gain(bound, set);
  i64 work = 2 * bound->spine.count;
  for (int gem = 0; gem < gems->count; gem++) {
    if (set >> gem & 1 || gems->above[gem] & ~set) continue;
    const i64 *next = bound->table + (set | 1U << gem) * columns;
    i64 gain = gain_to_gem(bound, set, gem);
    for (i64 column = 0; column < columns; column++)
      if (next[column] != NO_GAIN) row[column] = greatest(row[column], next[column] + gain);
    work += 4 + columns / 2;
  }
  return budget_spend(bound->budget, work);
}

static bool fill_tables(TowerBound *bound, i64 columns) {
  const Gems *gems = &bound->gems;
  if (!price_nodes(bound->tower, bound->budget, &bound->multipliers, bound->worths)) return false;
  for (i64 rank = 0; rank < gems->rank_count; rank++)
    if (!charge_rank(bound, rank)) return false;
  if (!level_charges(bound)) return false;
  for (i64 rank = 0; rank < gems->rank_count; rank++)
    if (!price_rank(bound, rank)) return false;
  for (GemSet set = 1U << gems->count; set-- > 0;)
    if (gems->ranks[set] != NO_RANK && !fill_row(bound, set, columns)) return false;
  return true;
}

/* Evaluates the bound from outside the level, apart from terms that do not depend on the
** multipliers. */
static bool try_multipliers(TowerBound *bound, i64 *gain) {
  if (!fill_tables(bound, 1)) return false;
  *gain = bound->table[0] + bound->worths[START_NODE];
  for (i64 i = 0; i < bound->multipliers.count; i++)
    *gain += bound->multipliers.at[i].price *
             bound->tower->start_inventory[bound->multipliers.at[i].name];
  return true;
}

/* Moves a multiplier by doubling steps for as long as that lowers the bound. */
static bool line_search(TowerBound *bound, Multiplier *multiplier, i64 step, i64 stop_at,
                        i64 *lowest) {
  for (; bound->budget->work_left > stop_at; step *= 2) {
    i64 old = multiplier->price;
    i64 gain;
    multiplier->price = least(multiplier->highest, greatest(0, old + step));
    if (multiplier->price == old) break;
    if (!try_multipliers(bound, &gain)) return false;
    if (gain >= *lowest) {
      multiplier->price = old;
      break;
    }
    *lowest = gain;
  }
  return true;
}

/* The bound is convex in the multipliers, so they are tuned by coordinate descent with shrinking
** steps. */
static bool tune_multipliers(TowerBound *bound, i64 work) {
  const Multipliers *multipliers = &bound->multipliers;
  i64 stop_at = bound->budget->work_left - work;
  i64 lowest;
  if (!SHORTCUT("tuned multipliers", multipliers->count > 0 && work > 0)) return true;
  if (!try_multipliers(bound, &lowest)) return false;
  for (int shift = 1; shift <= 6; shift++) {
    for (Multiplier *multiplier = multipliers->at;
         multiplier < multipliers->at + multipliers->count; multiplier++) {
      i64 step = 1 + (multiplier->price >> shift);
      if (!line_search(bound, multiplier, step, stop_at, &lowest) ||
          !line_search(bound, multiplier, -step, stop_at, &lowest))
        return false;
    }
  }
  return true;
}

bool bound_refine(TowerBound *bound, i64 max_entries, i64 work) {
  Call *call = bound->budget->call;
  Gems *gems = &bound->gems;
  i64 *old[] = {gems->values,   bound->gains,      bound->side_gains,
                bound->charges, bound->surcharges, bound->table};
  for (int i = 0; i < COUNT_OF(old); i++) arena_free(call, old[i]);
  arena_free(call, gems->beneath);
  arena_free(call, gems->ranks);
  if (!gems_choose(bound->tower, bound->budget, max_entries, gems)) return false;
  find_spine(bound);
  i64 ranks = gems->rank_count;
  bound->gains = arena_alloc(call, ranks * bound->tower->graph.count, sizeof(i64));
  bound->side_gains = arena_alloc(call, ranks * bound->tower->graph.count, sizeof(i64));
  bound->charges = arena_alloc(call, ranks * bound->passages.indirect.count, sizeof(i64));
  bound->surcharges = arena_alloc(call, ranks * bound->passages.indirect.count, sizeof(i64));
  bound->table = arena_alloc(call, ranks << gems->count, sizeof(i64));
  return !call->fault && tune_multipliers(bound, work) && fill_tables(bound, ranks);
}
