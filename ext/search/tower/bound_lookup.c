/*
** Reads the bound for a real state. The table is for a hero who has cleared just the way to the
** gems taken, but a real state has cleared more. For a side branch, that changes a known sum. Any
** other node could have been added to the table's plays for no more than it costs now, so having it
** cleared is worth at most that much. The same holds for the charge of a junction: it falls by at
** most what the cleared nodes on a way to it cost now, and never below 0.
*/
#include "search/tower/bound.h"

/* What the cleared nodes of a passage or a block would cost now. It is 0 if the stamp is old. */
typedef struct Payment {
  i64 stamp, cost;
} Payment;

bool lookup_create(Call *call, const TowerBound *bound, BoundLookup *lookup) {
  const Tower *tower = bound->tower;
  *lookup =
      (BoundLookup){.bound = bound,
                    .candidates = arena_alloc(call, bound->gems.rank_count, sizeof(CandidateRank)),
                    .by_passage = arena_zeroed(call, bound->passages.count, sizeof(Payment)),
                    .by_block = arena_zeroed(call, tower->graph.count, sizeof(Payment)),
                    .in_passages = arena_zeroed(call, tower->words, sizeof(u64)),
                    .on_sides = arena_zeroed(call, tower->words, sizeof(u64))};
  if (call->fault) return false;
  for (Node node = 0; node < tower->graph.count; node++) {
    if (bound->passages.passages[node] != NO_PASSAGE)
      put_node(lookup->in_passages, node);
    else if (!has_node(bound->on_spine, node))
      put_node(lookup->on_sides, node);
  }
  return true;
}

static GemSet gems_of(const Gems *gems, const TowerState *state) {
  GemSet set = 0;
  for (int gem = 0; gem < gems->count; gem++)
    set |= (GemSet)has_node(state->cleared, gems->nodes[gem]) << gem;
  return set;
}

HOT void add_payment(Payment *payment, i64 stamp, i64 cost) {
  *payment = (Payment){stamp, (payment->stamp == stamp ? payment->cost : 0) + cost};
}

HOT i64 paid_in(const BoundLookup *lookup, const Payment *payment) {
  return payment->stamp == lookup->stamp ? payment->cost : 0;
}

/* Returns the most by which the cleared nodes have lowered the charge of a junction. Every way to
** it from its dominator lies in its block, except that a goal has no block. An exit still owes what
** is left of its passage's charge, however much of its block is cleared. */
HOT i64 paid_towards(const BoundLookup *lookup, Node junction, i64 surcharge) {
  const Passages *passages = &lookup->bound->passages;
  i64 in_block = paid_in(lookup, &lookup->by_block[passages->blocks[junction]]);
  if (in_block == 0 && !has_trait(passages->tower, junction, TRAIT_GOAL)) return 0;
  i64 paid = 0;
  for (Neighbours next = neighbours_of(&passages->tower->graph, junction); next.at < next.end;
       next.at++) {
    int32_t passage = passages->passages[*next.at];
    if (passage != NO_PASSAGE && leads_into(passages->tower, *next.at, junction))
      paid =
          greatest(paid, paid_in(lookup, &lookup->by_passage[passage]) / passages->shares[passage]);
  }
  return has_node(passages->exits, junction) ? least(in_block, paid + surcharge) : paid;
}

static i64 refunded_charges(BoundLookup *lookup, const TowerState *state, i64 rank) {
  const Passages *passages = &lookup->bound->passages;
  const i64 *charges = lookup->bound->charges + rank * passages->indirect.count;
  const i64 *surcharges = lookup->bound->surcharges + rank * passages->indirect.count;
  const i64 *gains = lookup->bound->gains + rank * state->tower->graph.count;
  i64 work = 2 * passages->indirect.count;
  lookup->stamp++;
  for (i64 word = 0; word < state->tower->words; word++) {
    for (u64 bits = state->cleared[word] & lookup->in_passages[word]; bits; work++) {
      Node node = take_node(&bits, word);
      add_payment(&lookup->by_passage[passages->passages[node]], lookup->stamp, -gains[node]);
      add_payment(&lookup->by_block[passages->blocks[node]], lookup->stamp, -gains[node]);
    }
  }
  i64 refund = 0;
  for (i64 i = 0; i < passages->indirect.count; i++)
    if (!has_node(state->cleared, passages->indirect.nodes[i]))
      refund += SHORTCUT_VALUE(
          "partial refunds",
          least(charges[i], paid_towards(lookup, passages->indirect.nodes[i], surcharges[i])),
          charges[i]);
  budget_spend(state->budget, work);
  return refund;
}

/* Returns the part of the bound that is the same for every final rank. */
static i64 common_gain(BoundLookup *lookup, const TowerState *state, GemSet set) {
  const TowerBound *bound = lookup->bound;
  i64 rank = bound->gems.ranks[set];
  const i64 *gains = bound->gains + rank * state->tower->graph.count;
  i64 gain = inventory_worth(&bound->multipliers, state->inventory, state->cleared) +
             purchases_worth(&bound->multipliers, state);
  if (counts_tolls(state->tower))
    gain -= SHORTCUT_VALUE("distance to a goal", state->tower->goal_distances[*state->position], 0);
  i64 work = bound->multipliers.count + bound->gems.count + state->tower->words +
             state->tower->shops.counter_count;
  for (i64 word = 0; word < state->tower->words; word++) {
    for (u64 bits = state->cleared[word] & bound->on_spine[word]; bits; work++) {
      Node node = take_node(&bits, word);
      if (node != START_NODE && !(bound->gems.beneath[node] & set))
        gain -= SHORTCUT_VALUE("cleared spine", gains[node], least(0, gains[node]));
    }
  }
  budget_spend(state->budget, work);
  return gain + refunded_charges(lookup, state, rank);
}

/* Clearing a node of a side branch gives up the choice to stay out, and opens those below it. */
HOT i64 side_change(const TowerBound *bound, i64 rank, Node node) {
  i64 at = rank * bound->tower->graph.count + node;
  return SHORTCUT_VALUE("side branches", least(bound->side_gains[at], -bound->gains[at]),
                        -bound->gains[at]);
}

i64 lookup_parent(BoundLookup *lookup, const TowerState *state, i64 wanted) {
  const TowerBound *bound = lookup->bound;
  GemSet set = gems_of(&bound->gems, state);
  const i64 *row = bound->table + set * bound->gems.rank_count;
  i64 common = common_gain(lookup, state, set);
  Order sides = {.nodes = state->queue};
  for (i64 word = 0; word < state->tower->words; word++)
    for (u64 bits = state->cleared[word] & lookup->on_sides[word]; bits;)
      sides.nodes[sides.count++] = take_node(&bits, word);
  i64 best_dropped = NO_GAIN;
  lookup->count = 0;
  lookup->cleared = state->cleared;
  for (i64 rank = 0; rank < bound->gems.rank_count && budget_spend(state->budget, 1); rank++) {
    if (row[rank] == NO_GAIN) continue;
    i64 change = 0;
    for (i64 i = 0; i < sides.count; i++) change += side_change(bound, rank, sides.nodes[i]);
    budget_spend(state->budget, sides.count / 2);
    bool is_hopeless = row[rank] + change + common < wanted;
    if (wanted < INT64_MAX && !SHORTCUT("hopeless ranks", is_hopeless))
      lookup->candidates[lookup->count++] = (CandidateRank){rank, change};
    else
      best_dropped = greatest(best_dropped, row[rank] + change + common);
  }
  return best_dropped;
}

i64 lookup_child(BoundLookup *lookup, const TowerState *state) {
  const TowerBound *bound = lookup->bound;
  GemSet set = gems_of(&bound->gems, state);
  const i64 *row = bound->table + set * bound->gems.rank_count;
  Order sides = {.nodes = state->queue};
  for (i64 word = 0; word < state->tower->words; word++)
    for (u64 bits = state->cleared[word] & ~lookup->cleared[word] & lookup->on_sides[word]; bits;)
      sides.nodes[sides.count++] = take_node(&bits, word);
  i64 best = NO_GAIN;
  for (const CandidateRank *candidate = lookup->candidates;
       candidate < lookup->candidates + lookup->count; candidate++) {
    if (row[candidate->rank] == NO_GAIN) continue;
    i64 gain = row[candidate->rank] + candidate->change;
    for (i64 i = 0; i < sides.count; i++)
      gain += side_change(bound, candidate->rank, sides.nodes[i]);
    best = greatest(best, gain);
  }
  budget_spend(state->budget, lookup->count * (1 + sides.count) / 2);
  return best == NO_GAIN ? NO_GAIN : best + common_gain(lookup, state, set);
}
