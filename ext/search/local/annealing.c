/*
** Simulated annealing: a local search for good plays on levels that the exact searches cannot
** settle. It proves nothing, and needs no argument, since the incumbent replays what it offers.
**
** A *cooling* tries changes at a falling temperature, while the weight of the debt rises. Without
** shops, all coolings start from the best play so far.
**
** With shops that is not enough. Stats pay off only together: defence, say, once the hero has
** bought so much that whole floors are free to clear, and their gold buys more. No series of small
** gains leads from one such strategy to another. So *scouts* start afresh, each paid for some stats
** at first, and the best of them is cooled again.
**
** All arithmetic is in integers and the seed is fixed, so every platform finds the same play.
*/
#include "search/local/annealing.h"
#include "search/local/annealer.h"

enum { CHANGES_A_SURVEY = 32, COOLING_STEPS = 64 };

/* The Metropolis rule: a change may raise the cost by the temperature times -log2 of a random
** fraction. The logarithm is interpolated between powers of two. */
static i64 tolerance(Annealer *annealer) {
  i64 fraction = 1 + roll(annealer, ONE * ONE);
  i64 logarithm = 0;
  for (; fraction <= ONE * ONE / 2; fraction *= 2) logarithm += ONE;
  return annealer->temperature * (logarithm + 2 * (ONE * ONE - fraction) / ONE) / ONE;
}

/* Offers the trial if it beats the incumbent, and returns whether it does. */
static bool offer_trial_play(Annealer *annealer) {
  const Outcome *outcome = &annealer->incumbent->outcome;
  const Debtor *hero = &annealer->suffix;
  if (hero->debt > 0 || hero->arrears > 0 ||
      (outcome->objective == MOST_LEFT && hero->state.hp <= outcome->best))
    return false;
  Order play = annealer->prefix.state.entered;
  append_nodes(&play, &hero->state.entered, 0, hero->state.entered.count);
  offer_order(annealer->incumbent, play);
  return true;
}

static i64 play_plan_from(Annealer *annealer, i64 position) {
  annealer->trial.count = 0;
  append_nodes(&annealer->trial, &annealer->plan, position, annealer->plan.count);
  return play_trial(annealer);
}

/* No one weight suits all prices, so it rises while the plan has arrears, and sinks slowly while it
** has none. */
static void adjust_arrears_weight(Annealer *annealer) {
  i64 *weight = &annealer->weights.arrears;
  *weight = annealer->is_in_arrears ? least(*weight + *weight / 128 + 1, INT32_MAX)
                                    : *weight - *weight / 384;
}

/* Tries changes at one position. A new incumbent ends that, as it may change the starting
** health. */
static void change_plan_somewhere(Annealer *annealer) {
  adjust_arrears_weight(annealer);
  i64 position = play_prefix(annealer, roll(annealer, annealer->plan.count));
  i64 cost = play_plan_from(annealer, position);
  annealer->is_in_arrears = annealer->suffix.arrears > 0;
  survey(annealer);
  for (int i = 0; i < CHANGES_A_SURVEY && budget_spend(annealer->budget, 40); i++) {
    make_trial(annealer, position);
    i64 trial_cost = play_trial(annealer);
    if (trial_cost == NO_COST || trial_cost - tolerance(annealer) > cost) {
      undo_graft(annealer);
      continue;
    }
    cost = trial_cost;
    annealer->plan.count = position;
    append_nodes(&annealer->plan, &annealer->reached, 0, annealer->reached.count);
    if (offer_trial_play(annealer)) return;
  }
}

/* Takes the scale of costs and temperatures from the plan, by playing it without a cap. */
static void measure_plan(Annealer *annealer) {
  Debtor *hero = &annealer->suffix;
  Heap *harms = &annealer->heap;
  const Order *play = &annealer->prefix.state.entered;
  play_prefix(annealer, annealer->plan.count - 1);
  annealer->base_left = annealer->prefix.state.hp;
  state_begin(&hero->state, 0, NO_CAP);
  harms->count = 0;
  for (i64 i = 0; i < play->count; i++) {
    i64 unharmed =
        hero->state.hp + healing_of(annealer->tower, site_of(annealer->tower, play->nodes[i]));
    if (!enter_in_debt(annealer, hero, play->nodes[i])) break;
    if (hero->state.hp < unharmed) heap_push(harms, (HeapItem){unharmed - hero->state.hp, 0, 0});
  }
  for (i64 lower = harms->count / 2; lower > 0; lower--) heap_pop(harms);
  i64 median = harms->count > 0 ? harms->items[0].key : 1;
  annealer->unit = 1 + median / ONE;
  annealer->harm = median / annealer->unit;
}

/* The temperature falls by one part in `decay` at each step, and the weight of the debt rises by
** one part in `growth`. The figures were found by trial. */
typedef struct {
  i64 share;           /* of the work, in 32nds */
  i64 heat, decay;     /* the first temperature, in 16ths of the median harm */
  i64 debt, growth;    /* the first weight of the debt */
  i64 spare_key;       /* the first pay for one, in median harms */
  unsigned paid_stats; /* for a scout, a bit for each stat that it is paid for */
} Cooling;

/* The pay for stats outweighs all else at first, and ends half way. */
static void set_subsidies(Annealer *annealer, const Cooling *cooling, i64 steps_left) {
  Weights *weights = &annealer->weights;
  const i64 harm = annealer->harm * ONE;
  const i64 for_stats = 64 * harm * greatest(0, steps_left - COOLING_STEPS / 2);
  weights->spare_key = harm * cooling->spare_key * steps_left / COOLING_STEPS;
  for (int stat = 0; stat < STAT_COUNT; stat++)
    weights->stats[stat] = cooling->paid_stats >> stat & 1 ? for_stats : 0;
}

static void cool(Annealer *annealer, const Cooling *cooling) {
  const Outcome *outcome = &annealer->incumbent->outcome;
  Budget *budget = annealer->budget;
  Weights *weights = &annealer->weights;
  const i64 work_before = budget->work_left;
  const i64 work = annealer->work / 32 * cooling->share;
  measure_plan(annealer);
  annealer->temperature = annealer->harm * cooling->heat * ONE / 16;
  *weights = (Weights){.debt = cooling->debt,
                       .arrears = annealer->harm * ONE / 8,
                       .left = outcome->objective == MOST_LEFT ? ONE : ONE / 2};
  for (i64 step = 1; step <= COOLING_STEPS; step++) {
    set_subsidies(annealer, cooling, COOLING_STEPS - step);
    while (work_before - budget->work_left < work / COOLING_STEPS * step && !is_settled(outcome) &&
           budget_spend(budget, 1))
      change_plan_somewhere(annealer);
    annealer->temperature -= annealer->temperature / cooling->decay;
    weights->debt += weights->debt / cooling->growth;
  }
}

/* Every node of the play becomes a target. Dropping one that is only on the way costs nothing.
** Without a play, it goes on from the last plan. */
static void cool_from(Annealer *annealer, Order play, const Cooling *cooling) {
  if (!budget_spend(annealer->budget, 0)) return;
  if (play.count > 0) {
    annealer->plan.count = 0;
    append_nodes(&annealer->plan, &play, 1, play.count);
  }
  cool(annealer, cooling);
}

/* It cools three times, each from the best play so far: gently to
** polish that play, then from far above to leave it for another, and gently again. */
static void improve_best_play(Annealer *annealer, Order first) {
  static const Cooling coolings[] = {{4, 4, 32, 2 * ONE, 64, 0, 0},
                                     {22, 22, 32, 2 * ONE, 64, 0, 0},
                                     {6, 6, 32, 2 * ONE, 64, 0, 0}};
  for (int i = 0; i < COUNT_OF(coolings); i++)
    cool_from(annealer, i == 0 ? first : annealer->incumbent->order, &coolings[i]);
}

/* Returns how far the plan is from a good win, by a measure that does not depend on the incumbent.
** Its play is left in the suffix. */
static i64 judge_plan(Annealer *annealer) {
  const Debtor *hero = &annealer->suffix;
  const i64 start = starting_health(annealer);
  if (play_plan_from(annealer, play_prefix(annealer, 0)) == NO_COST) return NO_COST;
  return start + hero->debt - (hero->state.hp - start) / 2;
}

/* Sends out the scouts from a play that opens the locks. The best of them may not win yet, so it is
** kept here and not as the incumbent. */
static void scout_and_improve(Annealer *annealer, Order first) {
  enum { PROTECTION = 1 << DEFENCE | 1 << SHIELD, ALL_STATS = (1 << STAT_COUNT) - 1 };
  static const Cooling scouts[] = {{8, 38, 20, ONE / 2, 32, 3, PROTECTION},
                                   {4, 38, 20, ONE / 2, 32, 3, 1 << ATTACK},
                                   {5, 38, 20, ONE / 2, 32, 3, ALL_STATS}};
  static const Cooling again = {12, 44, 21, ONE, 28, 6, 0};
  static const Cooling polish = {3, 6, 32, 3 * ONE, 64, 0, 0};
  const Order *entered = &annealer->suffix.state.entered;
  Order best = alloc_order(annealer->budget->call, &annealer->tower->graph);
  i64 best_cost = NO_COST;
  for (int i = 0; best.nodes && i < COUNT_OF(scouts); i++) {
    cool_from(annealer, first, &scouts[i]);
    const i64 cost = budget_spend(annealer->budget, 0) ? judge_plan(annealer) : NO_COST;
    if (cost >= best_cost) continue;
    best_cost = cost;
    best.count = 1; /* the place of the start */
    append_nodes(&best, entered, 0, entered->count);
  }
  cool_from(annealer, best, &again);
  cool_from(annealer, annealer->incumbent->order, &polish);
}

static void note_dearest(Amounts takes, i64 *dearest_uses) {
  for (i64 i = 0; i < takes.count; i++)
    dearest_uses[takes.at[i].name] = greatest(dearest_uses[takes.at[i].name], takes.at[i].amount);
}

static bool annealer_create(Problem *problem, Budget *budget, Annealer *annealer) {
  Call *call = problem->call;
  const Tower *tower = problem->tower;
  const Graph *graph = &tower->graph;
  *annealer = (Annealer){
      .tower = tower,
      .incumbent = &problem->incumbent,
      .budget = budget,
      .work = budget->work_left,
      .dice = (u64)budget->effort,
      .dearest_uses = arena_zeroed(call, tower->name_count, sizeof(i64)),
      .plan = alloc_order(call, graph),
      .parents = arena_zeroed(call, graph->count, sizeof(Node)),
      .old_parents = arena_alloc(call, graph->count, sizeof(Node)),
      .surveyed_from = arena_alloc(call, graph->count, sizeof(Node)),
      .nearby = {.nodes = arena_alloc(call, graph->count + MAX_OFFERS * tower->shops.count,
                                      sizeof(Node))},
      .trial = {.nodes = arena_alloc(call, graph->count + graph->purchases + 1, sizeof(Node))},
      .grafted = alloc_order(call, graph),
      .reached = alloc_order(call, graph),
      .heap = {.items = arena_alloc(call, graph->count + graph->purchases, sizeof(HeapItem))}};
  if (call->fault || !state_create(tower, budget, &annealer->prefix.state) ||
      !state_create(tower, budget, &annealer->suffix.state) ||
      (tower->lengths && !shortest_paths_create(call, tower, &annealer->paths)))
    return false;
  for (Node node = 0; node < graph->count; node++)
    note_dearest(tower->tiles[node]->takes, annealer->dearest_uses);
  for (i64 i = 0; i < tower->shops.count; i++)
    note_dearest(tower->shops.at[i].terms->most.takes, annealer->dearest_uses);
  for (Node node = 1; node < graph->count && call_work(call, degree_of(graph, node)); node++)
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++)
      if (graph->edges[edge] < node && !has_trait(tower, graph->edges[edge], TRAIT_GOAL) &&
          is_passable_backwards(tower, edge))
        annealer->parents[node] = graph->edges[edge];
  return !call->fault;
}

bool anneal(Problem *problem, Budget *budget) {
  const bool sends_scouts = SHORTCUT("scouts", problem->tower->shops.count > 0);
  Annealer annealer;
  if (!problem_recall_play(problem)) return false;
  Order first = problem->incumbent.order;
  if ((first.count == 0 || sends_scouts) && !find_unlocking_order(problem, budget, &first))
    return false;
  if (first.count == 0) first = problem->incumbent.order;
  if (first.count == 0) return true;
  if (!annealer_create(problem, budget, &annealer)) return false;
  if (sends_scouts)
    scout_and_improve(&annealer, first);
  else
    improve_best_play(&annealer, first);
  return !problem->call->fault;
}
