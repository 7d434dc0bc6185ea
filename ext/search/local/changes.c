/*
** The changes that the local search tries. Each begins at one position of the plan. The play up to
** there is made once for many changes, and so is a *survey*: a tree of cheap paths from there, with
** random costs.
**
**     fetch      insert a target that the survey has reached
**     reroute    get to the next target by the survey's path
**     exchange   fetch a target, and drop a run of later ones
**     advance    bring a run of later targets forward
**     postpone   put off the next run of targets
**     drop       leave it out
**     reverse    take a run of targets backwards, which with tolls is the 2-opt move
**     prepare    clear a later part of the way first, so that a cap does not waste a potion
**     swap       take another offer at a later purchase
*/
#include "search/local/annealer.h"

enum { MAX_SURVEYED_NODES = 2048 };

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

void survey(Annealer *annealer) {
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

void undo_graft(Annealer *annealer) {
  for (i64 i = 0; i < annealer->grafted.count; i++)
    annealer->parents[annealer->grafted.nodes[i]] =
        annealer->old_parents[annealer->grafted.nodes[i]];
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

/* Where monsters drop money they are targets too, so a plan with shops is denser. */
static i64 end_of_run(Annealer *annealer, i64 from) {
  const i64 max_run = annealer->tower->shops.count > 0 ? 32 : 12;
  return from + 1 + roll_low(annealer, least(annealer->plan.count - 1 - from, max_run));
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

/* The other offer may be at another shop of the same counter. */
static i64 change_by_swap(Annealer *annealer, i64 position) {
  const Tower *tower = annealer->tower;
  const Order *plan = &annealer->plan;
  i64 at = -1;
  for (i64 i = position, seen = 0; i < plan->count; i++)
    if (is_purchase(&tower->graph, plan->nodes[i]) && roll(annealer, ++seen) == 0) at = i;
  if (at < 0) return position;
  const TowerShop *shop = seller_of(tower, plan->nodes[at]);
  const TowerShop *other = &tower->shops.at[roll(annealer, tower->shops.count)];
  if (other->counter == shop->counter) shop = other;
  const i64 offer = (offer_of(tower, plan->nodes[at]) + 1 + roll(annealer, MAX_OFFERS - 1)) %
                    shop->terms->offer_count;
  add_run(annealer, position, at);
  annealer->trial.nodes[annealer->trial.count++] = purchase_node(tower, shop->node, offer);
  return at + 1;
}

/* A dropped target is much harder to find again than it was to lose, so drops have low odds. Only
** fetch and reroute can change a plan at its goal. Reverse and prepare are of use only with a cap,
** tolls or one-way steps, and swap only with shops. */
void make_trial(Annealer *annealer, i64 position) {
  enum { AT_THE_GOAL = 16, USUAL_CHANGES = 33, ALL_CHANGES = 40, SWAP_ODDS = 4 };
  static const struct {
    i64 (*change)(Annealer *annealer, i64 position);
    i64 odds_so_far;
  } changes[] = {{change_by_fetch, 14},    {change_by_reroute, AT_THE_GOAL},
                 {change_by_exchange, 18}, {change_by_advance, 24},
                 {change_by_postpone, 32}, {change_by_drop, USUAL_CHANGES},
                 {change_by_reverse, 36},  {change_by_prepare, ALL_CHANGES}};
  const bool is_at_goal = position == annealer->plan.count - 1;
  const i64 odds = is_at_goal                    ? AT_THE_GOAL
                   : any_node_may_help(annealer) ? ALL_CHANGES
                                                 : USUAL_CHANGES;
  const i64 luck = roll(annealer, odds + (annealer->tower->shops.count > 0 ? SWAP_ODDS : 0));
  int row = 0;
  while (luck < odds && luck >= changes[row].odds_so_far) row++;
  annealer->trial.count = annealer->grafted.count = 0;
  i64 rest = (luck < odds ? changes[row].change : change_by_swap)(annealer, position);
  add_run(annealer, rest, annealer->plan.count);
}
