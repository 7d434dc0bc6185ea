/*
** Searches a tower in one model of health after another, from the easiest. A loss in an easier
** model is a real one, and a win counts once it has been played by the real rules.
*/
#include "search/tower/tower_search.h"
#include "search/tower/chargers.h"
#include "search/tower/rounds.h"

/* A search that ignores health asks only whether the doors can be opened. */
static Ascent ascent_in(const Ascent *real, HealthModel model) {
  Ascent ascent = *real;
  if (model == HEALTH_IGNORED) {
    ascent.hp = 0;
    ascent.limits = (Limits){.max_hp = NO_CAP};
    ascent.outcome = (Outcome){.objective = ANY_WIN, .best = NO_VALUE, .bound = 0};
  }
  if (model == HEALTH_UNCAPPED) ascent.limits.max_hp = NO_CAP;
  return ascent;
}

static bool search_in_model(Tower *tower, HealthModel model, i64 work, Ascent *real) {
  if (is_settled(&real->outcome)) return true;
  Call *call = real->budget->call;
  const void *mark = arena_mark(call);
  Ascent ascent = ascent_in(real, model);
  ascent.best = alloc_order(call, &tower->graph);
  Budget budget = budget_like(real->budget, work);
  if (!ascent.best.nodes || !tower_set_model(call, tower, model) ||
      !run_beam(tower, &budget, &ascent) ||
      (model == HEALTH_IGNORED && !drop_detours(call, tower, &ascent.best)) ||
      !tower_set_model(call, tower, HEALTH_CAPPED))
    return false;
  offer_climb(real, ascent.best);
  if (model == HEALTH_IGNORED ? ascent.outcome.bound == NO_VALUE : model != HEALTH_GREEDY)
    offer_bound(real, ascent.outcome.bound);
  real->outcome.work += work - budget.work_left;
  real->outcome.exhausted = budget.lacks_memory ? OUT_OF_MEMORY : OUT_OF_WORK;
  arena_release(call, mark);
  return true;
}

/* Under a cap he ends with no more than the best goal leaves of full health. */
static void note_ceiling(const Tower *tower, Ascent *real) {
  i64 max_hp = real->limits.max_hp;
  i64 ceiling = NO_VALUE;
  for (Node node = 0; node < tower->graph.count; node++)
    if (has_trait(tower, node, TRAIT_GOAL))
      ceiling = greatest(ceiling, health_after(max_hp, tower->best_values[node], max_hp));
  if (ceiling < real->limits.end_hp) note_bound(&real->outcome, NO_VALUE);
  if (real->outcome.objective == MOST_LEFT) note_bound(&real->outcome, ceiling);
}

static bool search_by_beams(Tower *tower, i64 work, Ascent *real) {
  bool has_cap = real->limits.max_hp != NO_CAP;
  if (has_cap) note_ceiling(tower, real);
  if (!search_in_model(tower, HEALTH_IGNORED, work / 4, real) ||
      !search_in_model(tower, HEALTH_UNCAPPED, has_cap ? work / 3 : work, real))
    return false;
  if (!has_cap) return true;
  if (counts_tolls(tower)) return search_in_model(tower, HEALTH_CAPPED, 2 * work / 3, real);
  return search_in_model(tower, HEALTH_GREEDY, work / 6, real) &&
         search_in_model(tower, HEALTH_CAPPED, work / 2, real);
}

static bool try_chargers(const Tower *tower, bool is_strict, i64 work, Ascent *real) {
  Budget budget = budget_like(real->budget, work);
  const void *mark = arena_mark(budget.call);
  if (!search_chargers(tower, is_strict, &budget, real)) return false;
  real->outcome.work += work - budget.work_left;
  arena_release(budget.call, mark);
  return true;
}

/* Strict runs are quick to win. Under a tight cap they mend far more loops than a loss needs. */
static bool search_by_labels(const Tower *tower, i64 work, Ascent *real) {
  if (real->limits.max_hp == NO_CAP) return try_chargers(tower, true, work, real);
  return try_chargers(tower, true, work / 64, real) && try_chargers(tower, false, work / 2, real) &&
         try_chargers(tower, true, work / 2, real);
}

bool search_tower(Tower *tower, const Query *question, Outcome *outcome, Order *order) {
  Call *call = question->budget->call;
  i64 work = question->budget->work_left;
  Ascent real = {.budget = question->budget,
                 .hp = question->hp,
                 .limits = question->limits,
                 .outcome = *outcome};
  if ((tower->lengths && !measure_tolls(call, tower)) || !ascent_prepare(call, tower, &real) ||
      !tower_set_model(call, tower, HEALTH_CAPPED))
    return false;
  bool has_chargers = has_only_chargers(tower);
  if ((has_chargers && !search_by_labels(tower, work / 2, &real)) ||
      !search_by_beams(tower, has_chargers ? work / 8 : work, &real))
    return false;
  if (tower->lengths) trim_climb(&real);
  *outcome = real.outcome;
  *order = real.best;
  return !call->fault;
}
