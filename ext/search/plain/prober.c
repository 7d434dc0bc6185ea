/*
** A probe goes through models of the cap, from the loosest to the true one. A loss in any of them
** is a real loss. A win in one is only a plan, until a tally under the true cap has confirmed it,
** as it stands or with its potions drunk lazily.
*/
#include "search/plain/prober.h"
#include "search/plain/lazy_potions.h"
#include "search/plain/steiner.h"

i64 health_of_score(const Prober *prober, i64 score) {
  return score >= prober->no_win ? NO_VALUE : prober->objective == MOST_LEFT ? -score : score;
}

static i64 score_of_health(const Prober *prober, i64 health) {
  return health == NO_VALUE ? prober->no_win : prober->objective == MOST_LEFT ? -health : health;
}

static i64 worst_score(const Query *question, Objective objective) {
  if (objective == LEAST_HEALTH)
    return least(question->limits.max_hp, MAX_RULE_NUMBER + MAX_WALK_SUM);
  return objective == MOST_LEFT ? -question->limits.end_hp : question->hp;
}

bool prober_create(const Query *question, const Outcome *outcome, Prober *prober) {
  Call *call = question->budget->call;
  const Graph *graph = question->graph;
  *prober = (Prober){.question = *question,
                     .objective = outcome->objective,
                     .no_win = worst_score(question, outcome->objective) + 1,
                     .best = alloc_order(call, graph),
                     .spare = {alloc_order(call, graph), alloc_order(call, graph)}};
  prober->question.varies_end = outcome->objective == MOST_LEFT;
  prober->known =
      (Range){score_of_health(prober, outcome->bound), score_of_health(prober, outcome->best)};
  return !call->fault && best_first_create(call, graph, &prober->best_first);
}

i64 offer_play(Prober *prober, Order play) {
  const Query *question = &prober->question;
  Objective objective = prober->objective;
  Tally tally = tally_from(question->limits,
                           objective == LEAST_HEALTH ? question->limits.max_hp : question->hp);
  if (!order_wins(question->graph, play, &tally)) return prober->no_win;
  i64 score = score_of_health(prober, result_of(objective, &tally, question->hp));
  ASSERT(score >= prober->known.low);
  if (score < prober->known.high) {
    prober->known.high = score;
    prober->best.count = play.count;
    memcpy(prober->best.nodes, play.nodes, (size_t)play.count * sizeof(Node));
  }
  return score;
}

void raise_low(Prober *prober, i64 score) {
  Range *known = &prober->known;
  ASSERT(score <= known->high || prober->best.count == 0);
  known->low = greatest(known->low, least(score, known->high));
}

static Query probe_for(const Prober *prober, i64 score) {
  Query query = prober->question;
  if (query.varies_end)
    query.limits.end_hp = -score;
  else
    query.hp = score;
  return query;
}

static bool probe_in_model(Prober *prober, const Query *query, CapModel model,
                           QueryResult *result) {
  if (model == IGNORE_CAP && prober->steiner.harms)
    return steiner_query(&prober->steiner, query, prober->spare[0], result);
  return best_first_query(&prober->best_first, query, model, result);
}

/* Leaves GAVE_UP with `*goes_on` if the model is won and the probe is not. */
static bool reply_in_model(Prober *prober, i64 score, CapModel model, bool takes_shortcuts,
                           Reply *reply, bool *goes_on) {
  Query query = probe_for(prober, score);
  QueryResult result;
  if (!probe_in_model(prober, &query, model, &result)) return false;
  *reply = (Reply){.verdict = result.verdict};
  *goes_on = false;
  if (result.verdict == LOSES) reply->score = score + least(result.gap, prober->no_win - score);
  if (result.verdict != WINS) return true;
  reply->score = offer_play(prober, result.order);
  if (reply->score > score && takes_shortcuts) {
    if (!drink_lazily(&query, result.order, &prober->spare[1])) return false;
    reply->score = offer_play(prober, prober->spare[1]);
  }
  *goes_on = reply->score > score;
  ASSERT(!*goes_on || (model != OBEY_CAP && query.limits.max_hp != NO_CAP));
  return true;
}

bool probe_score(Prober *prober, i64 score, bool takes_shortcuts, Reply *reply) {
  bool goes_on = true;
  for (CapModel model = IGNORE_CAP; goes_on; model++) {
    if (model == BANK_POTIONS && !takes_shortcuts) continue;
    if (model == OBEY_CAP && score < prober->known.low) { /* ruled out already */
      *reply = (Reply){LOSES, score + 1};
      return true;
    }
    if (!reply_in_model(prober, score, model, takes_shortcuts, reply, &goes_on)) return false;
  }
  if (reply->verdict == LOSES) raise_low(prober, reply->score);
  return true;
}
