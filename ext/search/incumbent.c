/* Judges the plays and the bounds that searches offer. */
#include "search/incumbent.h"

static bool play_values(const Graph *graph, Order order, Tally *tally) {
  for (i64 i = 0; i < order.count; i++)
    if (!tally_step(tally, graph->values[order.nodes[i]])) return false;
  return order.nodes[order.count - 1] == graph->goal;
}

i64 offer_order(Incumbent *incumbent, Order order) {
  Outcome *outcome = &incumbent->outcome;
  if (order.count == 0) return NO_VALUE;
  ASSERT(order.nodes[0] == START_NODE && order.nodes != incumbent->order.nodes);
  bool seeks_hp = outcome->objective == LEAST_HEALTH;
  Tally tally =
      tally_from(incumbent->limits, seeks_hp ? strongest_start(&incumbent->limits) : incumbent->hp);
  bool arrives = incumbent->play
                     ? incumbent->play(incumbent->player, order, &tally, &incumbent->work)
                     : play_values(incumbent->graph, order, &tally);
  if (!arrives || !tally_finish(&tally)) return NO_VALUE;
  i64 result = result_of(outcome->objective, &tally, incumbent->hp);
  if (improves_on(outcome, result) ||
      (result == outcome->best &&
       (incumbent->order.count == 0 || order.count <= incumbent->order.count))) {
    outcome->best = result;
    incumbent->order.count = order.count;
    memcpy(incumbent->order.nodes, order.nodes, (size_t)order.count * sizeof(Node));
  }
  return result;
}

void offer_bound(Incumbent *incumbent, i64 bound) {
  bool is_past_cap =
      incumbent->outcome.objective == LEAST_HEALTH && bound > strongest_start(&incumbent->limits);
  note_bound(&incumbent->outcome, is_past_cap ? NO_VALUE : bound);
}

void offer_loss(Incumbent *incumbent, i64 hp, i64 gap) {
  ASSERT(gap > 0);
  if (incumbent->outcome.objective == LEAST_HEALTH)
    offer_bound(incumbent, hp + least(gap, strongest_start(&incumbent->limits) - hp + 1));
  else
    offer_bound(incumbent, NO_VALUE);
}

Tally tally_to_match(const Incumbent *incumbent) {
  const Outcome *outcome = &incumbent->outcome;
  Limits limits = incumbent->limits;
  if (outcome->objective == MOST_LEFT) limits.end_hp = outcome->best;
  return tally_from(limits, outcome->objective == LEAST_HEALTH ? outcome->best : incumbent->hp);
}
