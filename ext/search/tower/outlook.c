/*
** The table is for a hero who has cleared just the way to his gems. A real one has cleared more.
** For a side branch that changes a known sum. Any other node could have been added to the table's
** plays at no more than it costs now, so he is at most so much better off for having it behind
** him. The same goes for the charge of a junction, once he has begun on one of its passages.
*/
#include "search/tower/outlook.h"

bool outlook_create(Call *call, const Forecast *forecast, Outlook *outlook) {
  const Tower *tower = forecast->tower;
  *outlook = (Outlook){.forecast = forecast,
                       .prospects = arena_alloc(call, forecast->gems.rank_count, sizeof(Prospect)),
                       .stamps = arena_zeroed(call, forecast->passages.count, sizeof(i64)),
                       .in_passages = arena_zeroed(call, tower->words, sizeof(u64)),
                       .on_sides = arena_zeroed(call, tower->words, sizeof(u64))};
  if (call->fault) return false;
  for (Node node = 0; node < tower->graph.count; node++) {
    if (forecast->passages.passages[node] != NO_PASSAGE)
      put_node(outlook->in_passages, node);
    else if (!has_node(forecast->on_spine, node))
      put_node(outlook->on_sides, node);
  }
  return true;
}

static GemSet gems_of(const Gems *gems, const Climber *climber) {
  GemSet set = 0;
  for (int gem = 0; gem < gems->count; gem++)
    set |= (GemSet)has_node(climber->cleared, gems->nodes[gem]) << gem;
  return set;
}

static bool has_begun_a_passage(const Outlook *outlook, Node junction) {
  const Forecast *forecast = outlook->forecast;
  const Tower *tower = forecast->tower;
  for (Neighbours next = neighbours_of(&tower->graph, junction); next.at < next.end; next.at++)
    if (leads_into(tower, *next.at, junction) &&
        outlook->stamps[forecast->passages.passages[*next.at]] == outlook->stamp)
      return true;
  return false;
}

static i64 charges_forgiven(Outlook *outlook, const Climber *climber, i64 rank) {
  const Passages *passages = &outlook->forecast->passages;
  const i64 *charges = outlook->forecast->charges + rank * passages->remote.count;
  i64 work = 2 * passages->remote.count;
  outlook->stamp++;
  for (i64 word = 0; word < climber->tower->words; word++)
    for (u64 bits = climber->cleared[word] & outlook->in_passages[word]; bits; work++)
      outlook->stamps[passages->passages[take_node(&bits, word)]] = outlook->stamp;
  i64 forgiven = 0;
  for (i64 i = 0; i < passages->remote.count; i++)
    if (!has_node(climber->cleared, passages->remote.nodes[i]) &&
        has_begun_a_passage(outlook, passages->remote.nodes[i]))
      forgiven += charges[i];
  budget_spend(climber->budget, work);
  return forgiven;
}

/* The part of his forecast that is the same for every rank that he may end with. */
static i64 common_gain(Outlook *outlook, const Climber *climber, GemSet set) {
  const Forecast *forecast = outlook->forecast;
  i64 rank = forecast->gems.ranks[set];
  const i64 *gains = forecast->gains + rank * climber->tower->graph.count;
  i64 gain = worth_held(&forecast->prices, climber->inventory, climber->cleared);
  if (counts_tolls(climber->tower)) gain -= climber->tower->homeward[*climber->place];
  i64 work = forecast->prices.count + forecast->gems.count + climber->tower->words;
  for (i64 word = 0; word < climber->tower->words; word++) {
    for (u64 bits = climber->cleared[word] & forecast->on_spine[word]; bits; work++) {
      Node node = take_node(&bits, word);
      if (node != START_NODE && !(forecast->gems.beneath[node] & set)) gain -= gains[node];
    }
  }
  budget_spend(climber->budget, work);
  return gain + charges_forgiven(outlook, climber, rank);
}

/* Clearing a node of a side branch gives up the choice to stay out, and opens those below it. */
HOT i64 side_change(const Forecast *forecast, i64 rank, Node node) {
  i64 at = rank * forecast->tower->graph.count + node;
  return least(forecast->hanging[at], -forecast->gains[at]);
}

i64 outlook_from(Outlook *outlook, const Climber *climber, i64 wanted) {
  const Forecast *forecast = outlook->forecast;
  GemSet set = gems_of(&forecast->gems, climber);
  const i64 *row = forecast->table + set * forecast->gems.rank_count;
  i64 common = common_gain(outlook, climber, set);
  Order sides = {.nodes = climber->queue};
  for (i64 word = 0; word < climber->tower->words; word++)
    for (u64 bits = climber->cleared[word] & outlook->on_sides[word]; bits;)
      sides.nodes[sides.count++] = take_node(&bits, word);
  i64 best_dropped = NO_GAIN;
  outlook->count = 0;
  for (i64 rank = 0; rank < forecast->gems.rank_count && budget_spend(climber->budget, 1); rank++) {
    if (row[rank] == NO_GAIN) continue;
    i64 change = 0;
    for (i64 i = 0; i < sides.count; i++) change += side_change(forecast, rank, sides.nodes[i]);
    budget_spend(climber->budget, sides.count / 2);
    if (row[rank] + change + common >= wanted)
      outlook->prospects[outlook->count++] = (Prospect){rank, change};
    else
      best_dropped = greatest(best_dropped, row[rank] + change + common);
  }
  return best_dropped;
}

i64 outlook_gain(Outlook *outlook, const Climber *climber) {
  const Forecast *forecast = outlook->forecast;
  GemSet set = gems_of(&forecast->gems, climber);
  const i64 *row = forecast->table + set * forecast->gems.rank_count;
  Order sides = {.nodes = climber->queue};
  for (i64 i = 0; i < climber->entered.count; i++)
    if (has_node(outlook->on_sides, climber->entered.nodes[i]))
      sides.nodes[sides.count++] = climber->entered.nodes[i];
  i64 best = NO_GAIN;
  for (const Prospect *prospect = outlook->prospects;
       prospect < outlook->prospects + outlook->count; prospect++) {
    if (row[prospect->rank] == NO_GAIN) continue;
    i64 gain = row[prospect->rank] + prospect->change;
    for (i64 i = 0; i < sides.count; i++)
      gain += side_change(forecast, prospect->rank, sides.nodes[i]);
    best = greatest(best, gain);
  }
  budget_spend(climber->budget, outlook->count * (1 + sides.count) / 2);
  return best == NO_GAIN ? NO_GAIN : best + common_gain(outlook, climber, set);
}
