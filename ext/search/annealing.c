/*
** Simulated annealing: a local search for good plays on levels that the exact searches cannot
** settle. It proves nothing, and needs no argument, since the incumbent replays what it offers.
**
** A solution has two parts. The *plan* lists targets, the last of which is a goal, and a spanning
** tree of the graph says how to get to each. The hero takes the targets in turn, each by the path
** down the tree from the last node that is open. A target that is locked is skipped. So doors and
** monsters are entered only when a target needs them, and a change of plan moves them along with
** it.
**
** The hero plays on after death. A solution costs its *debt*, the most health that it lacks at any
** step, less the health that it leaves. The weight of the debt rises as the temperature falls. For
** the least health the hero starts with one less than the incumbent, so a play without debt is
** better than that.
**
** Every change begins at one position of the plan. The play up to there is made once for many
** changes, and so is a *survey*: a tree of cheap paths from there, with random costs.
**
**     fetch      insert a target that the survey has reached
**     reroute    get to the next target by the survey's path
**     exchange   fetch a target, and drop a run of later ones
**     advance    bring a run of later targets forward
**     postpone   put off the next run of targets
**     drop       leave it out
**     reverse    take a run of targets backwards, which with tolls is the 2-opt move
**     prepare    clear a later part of the way first, so that a cap does not waste a potion
**
** All arithmetic is in integers and the seed is fixed, so every platform finds the same play.
*/
#include "search/annealing.h"
#include "base/hash.h"
#include "search/tower/state.h"

enum {
  CHANGES_A_SURVEY = 32,
  MAX_SURVEYED_NODES = 2048,
  MAX_RUN = 12,
  COOLING_STEPS = 64,
  ONE = 256 /* the unit of weights and temperatures */
};
#define NO_COST INT64_MAX /* of a solution that reaches no goal */

/* A hero who plays on after death. */
typedef struct {
  TowerState state;
  i64 debt;
} Debtor;

typedef struct {
  const Tower *tower;
  Incumbent *incumbent;
  Budget *budget;
  u64 dice;

  Order plan;
  Node *parents; /* the tree; a goal is no node's parent */
  Debtor prefix; /* after the targets before the position that is being changed */

  Node *surveyed_from; /* the survey's tree, for the nodes in `prefix.state.reached` */
  Order nearby;        /* the targets that it has reached, nearest first */

  Order trial;   /* the changed plan, from that position on */
  Order grafted; /* the nodes that the trial has given new parents */
  Node *old_parents;
  Debtor suffix; /* after the trial */
  Order reached; /* the targets that the trial has entered */

  i64 unit;      /* the health that counts as 1 in a cost, so that costs cannot overflow */
  i64 harm;      /* the median harm of a step, in units */
  i64 base_left; /* the health left that counts as 0 */
  i64 debt_weight, left_weight, temperature;
  Heap heap;
  ShortestPaths paths;
} Annealer;

/* Returns a random number from 0 to `count` - 1. */
HOT i64 roll(Annealer *annealer, i64 count) {
  annealer->dice += GOLDEN_GAMMA;
  return (i64)((mix_bits(annealer->dice) >> 32) * (u64)count >> 32);
}

/* The same, but mostly a small one. */
HOT i64 roll_low(Annealer *annealer, i64 count) {
  return roll(annealer, 1 + roll(annealer, 1 + roll(annealer, count)));
}

HOT i64 in_units(const Annealer *annealer, i64 health) {
  const i64 limit = 1LL << 32;
  return greatest(-limit, least(health / annealer->unit, limit));
}

/* Playing a solution. */

HOT void require_health(Debtor *hero, i64 hp) {
  hero->debt = greatest(hero->debt, hp - hero->state.hp);
}

HOT bool enter_in_debt(Annealer *annealer, Debtor *hero, Node node) {
  TowerState *state = &hero->state;
  i64 alive_at = annealer->incumbent->limits.alive_at;
  const Node site = site_of(annealer->tower, node);
  if (!state_allows(state, node)) return false;
  if (has_position(annealer->tower) && node != START_NODE) {
    if (!shortest_paths_from(&annealer->paths, state, site) ||
        annealer->paths.distances[site] == NO_DISTANCE)
      return false;
    state->hp -= annealer->paths.distances[site];
    require_health(hero, alive_at);
  }
  state_enter(state, node);
  require_health(hero, alive_at);
  return true;
}

/* With one-way steps, finds the nodes that a hero can get to. Returns false if the search must
** stop. */
static bool look_around(Annealer *annealer, const Debtor *hero) {
  return !annealer->tower->is_one_way ||
         shortest_paths_from(&annealer->paths, &hero->state, NO_NODE);
}

static bool can_get_to(const Annealer *annealer, Node node) {
  return !annealer->tower->is_one_way || annealer->paths.distances[node] != NO_DISTANCE;
}

/* Returns whether the hero gets to a node that is not yet cleared. */
static bool go_to_node(Annealer *annealer, Debtor *hero, Node target) {
  Node *path = hero->state.queue;
  i64 count = 0;
  if (!look_around(annealer, hero)) return false;
  for (path[count++] = target;
       !has_node(hero->state.open, path[count - 1]) || !can_get_to(annealer, path[count - 1]);
       count++) {
    if (has_node(hero->state.cleared, path[count - 1])) return false;
    ASSERT(count < annealer->tower->graph.count);
    path[count] = annealer->parents[path[count - 1]];
  }
  annealer->budget->work_left -= 4 * count;
  while (count > 0)
    if (!enter_in_debt(annealer, hero, path[--count])) return false;
  return true;
}

/* Returns whether the hero clears a node now, or gets to a shop and makes a purchase. */
static bool go_to_target(Annealer *annealer, Debtor *hero, Node target) {
  const Node site = site_of(annealer->tower, target);
  if (has_node(hero->state.cleared, site) ? site == target : !go_to_node(annealer, hero, site))
    return false;
  return site == target || enter_in_debt(annealer, hero, target);
}

/* A node that was opened from aside gets that neighbour as its parent. All ancestors of a cleared
** node are then cleared, so no graft can make a cycle. It also marks them for the survey. */
static void mend_tree(Annealer *annealer) {
  TowerState *state = &annealer->prefix.state;
  memset(state->reached, 0, (size_t)annealer->tower->words * sizeof(u64));
  put_node(state->reached, START_NODE);
  for (i64 i = 1; i < state->entered.count; i++) {
    Node node = state->entered.nodes[i];
    if (is_purchase(&annealer->tower->graph, node)) continue;
    for (const Node *next = neighbours_of(&annealer->tower->graph, node).at;
         !has_node(state->reached, annealer->parents[node]); next++)
      annealer->parents[node] = *next;
    put_node(state->reached, node);
  }
}

/* Plays the targets before a position, and drops those that do nothing. Returns the new
** position. */
static i64 play_prefix(Annealer *annealer, i64 position) {
  const Incumbent *incumbent = annealer->incumbent;
  TowerState *state = &annealer->prefix.state;
  bool seeks_hp = incumbent->outcome.objective == LEAST_HEALTH;
  state_begin(state, seeks_hp ? highest_open_health(incumbent) : incumbent->hp,
              incumbent->limits.max_hp);
  annealer->prefix.debt = 0;
  go_to_target(annealer, &annealer->prefix, START_NODE);
  Node *targets = annealer->plan.nodes;
  i64 kept = 0;
  for (i64 i = 0; i < position; i++)
    if (go_to_target(annealer, &annealer->prefix, targets[i])) targets[kept++] = targets[i];
  memmove(targets + kept, targets + position,
          (size_t)(annealer->plan.count - position) * sizeof(Node));
  annealer->plan.count -= position - kept;
  mend_tree(annealer);
  return kept;
}

/* A pickup on the way to a target becomes a target too, so that it can be moved by itself. */
static void note_reached(Annealer *annealer, Node node, Node target) {
  const Tower *tower = annealer->tower;
  if (node == target ||
      !(has_trait(tower, node, TRAIT_NO_REWARD) || tile_checks_inventory(tower->tiles[node])))
    annealer->reached.nodes[annealer->reached.count++] = node;
}

/* Plays the trial after the prefix, and returns its cost. */
static i64 play_trial(Annealer *annealer) {
  Debtor *hero = &annealer->suffix;
  const Order *entered = &hero->state.entered;
  state_copy(&hero->state, &annealer->prefix.state);
  hero->debt = annealer->prefix.debt;
  annealer->reached.count = 0;
  for (i64 i = 0; i < annealer->trial.count; i++) {
    Node target = annealer->trial.nodes[i];
    i64 before = entered->count;
    bool arrives = go_to_target(annealer, hero, target);
    while (before < entered->count) note_reached(annealer, entered->nodes[before++], target);
    if (!arrives || !is_goal_node(annealer->tower, target)) continue;
    require_health(hero, annealer->incumbent->limits.end_hp);
    return annealer->debt_weight * in_units(annealer, hero->debt) -
           annealer->left_weight * in_units(annealer, hero->state.hp - annealer->base_left);
  }
  return NO_COST;
}

/* The survey is Dijkstra's algorithm from the prefix, with each cost raised by up to `noise` 16ths,
** and a random price for each kind of item that a node takes. */

typedef struct {
  i64 noise, price;
} SurveyCosts;

static void survey_around(Annealer *annealer, SurveyCosts costs, Node from, i64 distance) {
  const Tower *tower = annealer->tower;
  const TowerState *state = &annealer->prefix.state;
  for (i64 edge = tower->graph.first_edges[from]; edge < tower->graph.first_edges[from + 1];
       edge++) {
    Node node = tower->graph.edges[edge];
    if (has_node(state->reached, node) || !is_passable(tower, edge) ||
        !tile_admits(tower->tiles[node], state->inventory))
      continue;
    put_node(state->reached, node);
    annealer->surveyed_from[node] = from;
    i64 harm = greatest(0, -node_value(tower, node, state->inventory)) +
               (counts_tolls(tower) ? tower->lengths[edge] : 0);
    i64 cost = in_units(annealer, harm) + costs.price * tower->tiles[node]->takes.count;
    cost *= 16 + roll(annealer, costs.noise);
    heap_push(&annealer->heap, (HeapItem){distance + cost + roll(annealer, 2), node, from});
  }
  budget_spend(annealer->budget, 12 + degree_of(&tower->graph, from));
}

/* Under a cap, harm can make room for a potion, and if the hero's position matters any node can be
** a short cut or a way back. So a node without a reward can then be a target too. */
static bool any_node_may_help(const Annealer *annealer) {
  return annealer->incumbent->limits.max_hp != NO_CAP || has_position(annealer->tower);
}

static bool is_worth_fetching(const Annealer *annealer, Node node) {
  return !has_trait(annealer->tower, node, TRAIT_NO_REWARD) ||
         (has_node(annealer->prefix.state.open, node) && any_node_may_help(annealer));
}

static void add_nearby(Annealer *annealer, Node node) {
  annealer->nearby.nodes[annealer->nearby.count++] = node;
}

static void add_nearby_offers(Annealer *annealer, Node node) {
  const TowerShop *shop = shop_at(annealer->tower, node);
  for (i64 offer = 0; shop && offer < shop->terms->offer_count; offer++) {
    const Node purchase = purchase_node(annealer->tower, node, offer);
    if (affordable_purchase(annealer->tower, purchase, annealer->prefix.state.inventory))
      add_nearby(annealer, purchase);
  }
}

static void survey(Annealer *annealer) {
  const Order *entered = &annealer->prefix.state.entered;
  SurveyCosts costs = {.price = roll(annealer, 4 * annealer->harm)};
  costs.noise = roll(annealer, 3) == 0 ? 32 : 1 + roll(annealer, 8);
  annealer->heap.count = annealer->nearby.count = 0;
  if (!look_around(annealer, &annealer->prefix)) return;
  for (i64 i = entered->count - 1; i >= 0; i--) {
    const Node node = entered->nodes[i];
    if (is_purchase(&annealer->tower->graph, node) || !can_get_to(annealer, node)) continue;
    survey_around(annealer, costs, node, 0);
    add_nearby_offers(annealer, node);
  }
  for (i64 count = 0; annealer->heap.count > 0 && count < MAX_SURVEYED_NODES; count++) {
    budget_spend(annealer->budget, heap_work(&annealer->heap));
    HeapItem item = heap_pop(&annealer->heap);
    if (is_worth_fetching(annealer, item.node)) add_nearby(annealer, item.node);
    add_nearby_offers(annealer, item.node);
    if (!has_trait(annealer->tower, item.node, TRAIT_GOAL))
      survey_around(annealer, costs, item.node, item.key);
  }
}

/* Changing a solution. */

/* Hangs a node from the tree by the survey's path, if the survey has reached it. */
static void graft(Annealer *annealer, Node target) {
  const TowerState *state = &annealer->prefix.state;
  Node node = site_of(annealer->tower, target);
  if (!has_node(state->reached, node)) return;
  for (; !has_node(state->cleared, node); node = annealer->surveyed_from[node]) {
    annealer->grafted.nodes[annealer->grafted.count++] = node;
    annealer->old_parents[node] = annealer->parents[node];
    annealer->parents[node] = annealer->surveyed_from[node];
  }
}

static void undo_graft(Annealer *annealer) {
  for (i64 i = 0; i < annealer->grafted.count; i++)
    annealer->parents[annealer->grafted.nodes[i]] =
        annealer->old_parents[annealer->grafted.nodes[i]];
}

static void append_nodes(Order *order, const Order *source, i64 from, i64 to) {
  memcpy(order->nodes + order->count, source->nodes + from, (size_t)(to - from) * sizeof(Node));
  order->count += to - from;
}

/* Adds the targets from..to-1 of the plan to the trial. */
static void add_run(Annealer *annealer, i64 from, i64 to) {
  append_nodes(&annealer->trial, &annealer->plan, from, to);
}

/* These two choose a position before the goal's, which must lie after `from`. */

static i64 some_position(Annealer *annealer, i64 from) {
  i64 count = annealer->plan.count - 1 - from;
  return from + (roll(annealer, 2) ? roll(annealer, count) : roll_low(annealer, count));
}

static i64 end_of_run(Annealer *annealer, i64 from) {
  return from + 1 + roll_low(annealer, least(annealer->plan.count - 1 - from, MAX_RUN));
}

/* Each change begins the trial, and returns the position from which the plan goes on unchanged. */

static i64 change_by_fetch(Annealer *annealer, i64 position) {
  const Order *nearby = &annealer->nearby;
  if (nearby->count == 0) return position;
  i64 rank =
      roll(annealer, 3) == 0 ? roll_low(annealer, nearby->count) : roll(annealer, nearby->count);
  graft(annealer, nearby->nodes[rank]);
  append_nodes(&annealer->trial, nearby, rank, rank + 1);
  return position;
}

static i64 change_by_reroute(Annealer *annealer, i64 position) {
  graft(annealer, annealer->plan.nodes[position]);
  return position;
}

static i64 change_by_exchange(Annealer *annealer, i64 position) {
  change_by_fetch(annealer, position);
  i64 dropped = some_position(annealer, position);
  add_run(annealer, position, dropped);
  return end_of_run(annealer, dropped);
}

static i64 change_by_advance(Annealer *annealer, i64 position) {
  i64 from = some_position(annealer, position);
  i64 to = end_of_run(annealer, from);
  if (roll(annealer, 2)) graft(annealer, annealer->plan.nodes[from]);
  add_run(annealer, from, to);
  add_run(annealer, position, from);
  return to;
}

static i64 change_by_postpone(Annealer *annealer, i64 position) {
  i64 end = end_of_run(annealer, position);
  if (end == annealer->plan.count - 1) return position;
  if (roll(annealer, 4) == 0) graft(annealer, annealer->plan.nodes[end]);
  i64 to = some_position(annealer, end) + 1;
  add_run(annealer, end, to);
  add_run(annealer, position, end);
  return to;
}

static i64 change_by_drop(Annealer *annealer, i64 position) {
  return end_of_run(annealer, position);
}

static i64 change_by_reverse(Annealer *annealer, i64 position) {
  i64 last = some_position(annealer, position);
  for (i64 i = last; i >= position; i--) add_run(annealer, i, i + 1);
  return last + 1;
}

/* The last trial is as good a sample of the rest of the play as any. */
static i64 change_by_prepare(Annealer *annealer, i64 position) {
  const Order *rest = &annealer->suffix.state.entered;
  i64 at = roll(annealer, rest->count);
  append_nodes(&annealer->trial, rest, at, least(at + 1, rest->count));
  return position;
}

/* A dropped target is much harder to find again than it was to lose, so drops have low odds. Only
** fetch and reroute can change a plan at its goal, and reverse and prepare are of use only with a
** cap, tolls or one-way steps. */
static void make_trial(Annealer *annealer, i64 position) {
  enum { AT_THE_GOAL = 16, USUAL_CHANGES = 33, ALL_CHANGES = 40 };
  static const struct {
    i64 (*change)(Annealer *annealer, i64 position);
    i64 odds_so_far;
  } changes[] = {{change_by_fetch, 14},    {change_by_reroute, AT_THE_GOAL},
                 {change_by_exchange, 18}, {change_by_advance, 24},
                 {change_by_postpone, 32}, {change_by_drop, USUAL_CHANGES},
                 {change_by_reverse, 36},  {change_by_prepare, ALL_CHANGES}};
  i64 luck = roll(annealer, position == annealer->plan.count - 1 ? AT_THE_GOAL
                            : any_node_may_help(annealer)        ? ALL_CHANGES
                                                                 : USUAL_CHANGES);
  int row = 0;
  while (luck >= changes[row].odds_so_far) row++;
  annealer->trial.count = annealer->grafted.count = 0;
  i64 rest = changes[row].change(annealer, position);
  add_run(annealer, rest, annealer->plan.count);
}

/* Annealing. */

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
  if (hero->debt > 0 || (outcome->objective == MOST_LEFT && hero->state.hp <= outcome->best))
    return false;
  Order play = annealer->prefix.state.entered;
  append_nodes(&play, &hero->state.entered, 0, hero->state.entered.count);
  offer_order(annealer->incumbent, play);
  return true;
}

/* Tries changes at one position. A new incumbent ends that, as it may change the starting
** health. */
static void change_plan_somewhere(Annealer *annealer) {
  i64 position = play_prefix(annealer, roll(annealer, annealer->plan.count));
  annealer->trial.count = 0;
  add_run(annealer, position, annealer->plan.count);
  i64 cost = play_trial(annealer);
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

/* One cooling, from `heat` 16ths of the median harm down to a seventh of that. */
static void cool(Annealer *annealer, i64 heat, i64 work) {
  const Outcome *outcome = &annealer->incumbent->outcome;
  Budget *budget = annealer->budget;
  const i64 work_before = budget->work_left;
  measure_plan(annealer);
  annealer->temperature = annealer->harm * heat * ONE / 16;
  annealer->debt_weight = 2 * ONE;
  annealer->left_weight = outcome->objective == MOST_LEFT ? ONE : ONE / 2;
  for (i64 step = 1; step <= COOLING_STEPS; step++) {
    while (work_before - budget->work_left < work / COOLING_STEPS * step && !is_settled(outcome) &&
           budget_spend(budget, 1))
      change_plan_somewhere(annealer);
    annealer->temperature -= annealer->temperature / 32;
    annealer->debt_weight += annealer->debt_weight / 64;
  }
}

static bool annealer_create(Problem *problem, Budget *budget, Annealer *annealer) {
  Call *call = problem->call;
  const Tower *tower = problem->tower;
  const Graph *graph = &tower->graph;
  *annealer = (Annealer){
      .tower = tower,
      .incumbent = &problem->incumbent,
      .budget = budget,
      .dice = (u64)budget->effort,
      .plan = alloc_order(call, graph),
      .parents = arena_zeroed(call, graph->count, sizeof(Node)),
      .old_parents = arena_alloc(call, graph->count, sizeof(Node)),
      .surveyed_from = arena_alloc(call, graph->count, sizeof(Node)),
      .nearby = {.nodes = arena_alloc(call, graph->count + MAX_OFFERS * tower->shops.count,
                                      sizeof(Node))},
      .trial = {.nodes = arena_alloc(call, graph->count + graph->purchases + 1, sizeof(Node))},
      .grafted = alloc_order(call, graph),
      .reached = alloc_order(call, graph),
      .heap = {.items = arena_alloc(call, graph->count, sizeof(HeapItem))}};
  if (call->fault || !state_create(tower, budget, &annealer->prefix.state) ||
      !state_create(tower, budget, &annealer->suffix.state) ||
      (tower->lengths && !shortest_paths_create(call, tower, &annealer->paths)))
    return false;
  for (Node node = 1; node < graph->count && call_work(call, degree_of(graph, node)); node++)
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++)
      if (graph->edges[edge] < node && !has_trait(tower, graph->edges[edge], TRAIT_GOAL) &&
          is_passable_backwards(tower, edge))
        annealer->parents[node] = graph->edges[edge];
  return !call->fault;
}

/* Every node of the play becomes a target. Dropping one that is only on the way costs nothing. */
static void adopt_play(Annealer *annealer, Order play) {
  annealer->plan.count = 0;
  append_nodes(&annealer->plan, &play, 1, play.count);
}

/* It cools three times, each from the best play so far: gently to polish that play, then from far
** above to leave it for another, and gently again. The work is shared in proportion to the heat. */
bool anneal(Problem *problem, Budget *budget) {
  static const i64 heats[] = {4, 22, 6};
  const Incumbent *incumbent = &problem->incumbent;
  Annealer annealer;
  if (!problem_recall_play(problem)) return false;
  Order first = incumbent->order;
  if (first.count == 0 && !find_unlocking_order(problem, budget, &first)) return false;
  if (first.count == 0) return true;
  if (!annealer_create(problem, budget, &annealer)) return false;
  adopt_play(&annealer, first);
  const i64 work = budget->work_left / (heats[0] + heats[1] + heats[2]);
  for (int i = 0; i < COUNT_OF(heats) && budget_spend(budget, 0); i++) {
    if (incumbent->order.count > 0) adopt_play(&annealer, incumbent->order);
    cool(&annealer, heats[i], work * heats[i]);
  }
  return !problem->call->fault;
}
