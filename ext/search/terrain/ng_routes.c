/*
** A labelling algorithm for levels with tolls on which only potions act, such as the chargers of a
** battery. It uses the ng-route relaxation of Baldacci, Mingozzi and Roberti.
**
** A label is a walk from the start. Telling labels apart by all the chargers that they have used
** would take one label for each set of chargers. So a label remembers a charger only while it stays
** on nodes that have that charger in their ng-set. A label is dominated by another at the same node
** that has no less health and remembers no more.
**
** A label may return to a charger that it has forgotten, and use it again. Allowing that is a
** relaxation, so a loss is a real loss. If a win contains such a loop, the charger is added to the
** ng-sets of the loop's nodes. Without a cap, though, the hero could go round for ever. An
** *elementary* run therefore builds only real walks, forbids every loop that would have paid, and
** is a proof only if it met none.
**
** A large charger has a node for each of its cells. Labels keep to those nodes, and leave out their
** triggers.
*/

#include "search/terrain/terrain.h"

#define MAX_LABELS 2000000

typedef struct {
  i64 hp; /* NO_VALUE once it is dominated */
  u64 memory, drunk;
  Node node;
  int32_t before;
  bool drinks_again;
} Label;

typedef struct {
  i64 hp;
  u64 memory;
  int32_t label;
} LabelKey;

typedef struct {
  i64 worth; /* the most that it gains, less its entry cost */
  u64 ng_set;
} Charger;

/* The Pareto front of the labels at one node. */
typedef struct {
  LabelKey *at;
  i64 count, capacity;
} LabelFront;

typedef struct {
  const Tower *tower;
  Budget *budget;
  Incumbent *incumbent;
  Charger chargers[MAX_CHARGERS]; /* the start is the first */
  int count;
  Node node_count; /* without the triggers, which come last */
  u8 *numbers;     /* the index of the charger at each node */
  LabelFront *fronts;
  Label *labels;
  i64 label_count, label_capacity;
  i64 best_finish; /* the best effect of a goal, less its entry cost */
  bool is_elementary;
  /* The state of one run. */
  i64 wanted, gap;
  int32_t last_before_goal; /* the label from which the run has won, or -1 */
  Node goal;
  bool is_proof;
  Node *order_nodes;
} ChargerSearch;

static bool is_enough(ChargerSearch *search, i64 hp, i64 needed) {
  if (hp < needed) search->gap = least(search->gap, needed - hp);
  return hp >= needed;
}

static bool is_dominated(const ChargerSearch *search, Node node, i64 hp, u64 memory) {
  const LabelFront *front = &search->fronts[node];
  const LabelKey *other = front->at;
  i64 seen = 0;
  while (seen < front->count && (other[seen].hp < hp || other[seen].memory & ~memory)) seen++;
  budget_spend(search->budget, 2 + seen / 2);
  return seen < front->count;
}

static i64 label_upper_bound(const ChargerSearch *search, const Label *label) {
  i64 upper_bound =
      label->hp + search->best_finish -
      SHORTCUT_VALUE("goal distance of a label", search->tower->goal_distances[label->node], 0);
  for (int i = 0; i < search->count; i++)
    upper_bound +=
        SHORTCUT("remembered chargers", label->memory >> i & 1) ? 0 : search->chargers[i].worth;
  return upper_bound;
}

static bool add_label(ChargerSearch *search, Label label) {
  Call *call = search->budget->call;
  LabelFront *front = &search->fronts[label.node];
  ASSERT(!(label.memory & ~label.drunk));
  if (SHORTCUT("dominated labels", is_dominated(search, label.node, label.hp, label.memory)) ||
      !is_enough(search,
                 SHORTCUT_VALUE("bound of a label", label_upper_bound(search, &label), INT64_MAX),
                 search->wanted))
    return true;
  if (!budget_allows_memory(search->budget, search->label_count + 1, MAX_LABELS)) return false;
  search->labels = arena_grow(call, search->labels, &search->label_capacity,
                              search->label_count + 1, sizeof label);
  front->at = arena_grow(call, front->at, &front->capacity, front->count + 1, sizeof(LabelKey));
  if (!search->labels || !front->at) return false;
  i64 kept = 0;
  for (const LabelKey *other = front->at; other < front->at + front->count; other++) {
    if (SHORTCUT("dominated earlier labels",
                 other->hp <= label.hp && !(label.memory & ~other->memory)))
      search->labels[other->label].hp = NO_VALUE;
    else
      front->at[kept++] = *other;
  }
  front->at[kept] = (LabelKey){label.hp, label.memory, (int32_t)search->label_count};
  front->count = kept + 1;
  search->labels[search->label_count++] = label;
  return budget_spend(search->budget, search->count + kept);
}

static void note_finish(ChargerSearch *search, int32_t last, Node goal, i64 hp) {
  search->last_before_goal = last;
  search->goal = goal;
  search->wanted = hp + 1;
}

static void forbid_loop(ChargerSearch *search, int32_t last, Node node) {
  for (const Label *label = &search->labels[last];
       search->numbers[label->node] != search->numbers[node];
       label = &search->labels[label->before])
    search->chargers[search->numbers[label->node]].ng_set |= 1ULL << search->numbers[node];
  search->is_proof = false;
}

static bool follow_edge(ChargerSearch *search, int32_t last, Label label, i64 edge) {
  const Tower *tower = search->tower;
  const Limits *limits = &search->incumbent->limits;
  Node node = tower->graph.edges[edge];
  if (node >= search->node_count || !is_passable(tower, edge)) return true;
  i64 hp = label.hp - tower->lengths[edge];
  i64 fresh = health_after(hp, tower->graph.values[acting_node(tower, node)], limits->max_hp);
  if (!is_enough(search, hp, limits->alive_at)) return true;
  if (has_trait(tower, node, TRAIT_GOAL)) {
    if (is_enough(search, fresh, search->wanted)) note_finish(search, last, node, fresh);
    return true;
  }
  const Charger *charger = &search->chargers[search->numbers[node]];
  u64 bit = 1ULL << search->numbers[node];
  Label next = {fresh, (label.memory & charger->ng_set) | bit, label.drunk | bit, node,
                last,  label.drunk & ~label.memory & bit};
  if (next.drinks_again && search->is_elementary &&
      !SHORTCUT("loops that do not pay", is_dominated(search, node, fresh, next.memory)))
    forbid_loop(search, last, node);
  if ((search->is_elementary ? label.drunk : label.memory) & bit) {
    next.hp = hp - tower->tolls[node];
    next.drinks_again = false;
  }
  return !is_enough(search, next.hp, limits->alive_at) || add_label(search, next);
}

/* Whether a label is the first of its walk on its node. Only a large charger has nodes that are
** entered for the first time without drinking. */
static bool enters_new_node(const ChargerSearch *search, const Label *label) {
  const Label *earlier = &search->labels[label->before];
  if (label->drunk != earlier->drunk) return true;
  if (!search->tower->triggers) return false;
  while (earlier->node != label->node && earlier->before >= 0)
    earlier = &search->labels[earlier->before];
  return earlier->node != label->node;
}

/* Offers the run's win, and forbids its loops if it uses a charger twice. The order is that in
** which the walk first enters the nodes. */
static void offer_walk(ChargerSearch *search) {
  const Label *labels = search->labels;
  Node *const end = search->order_nodes + search->node_count;
  Node *out = end;
  *--out = search->goal;
  for (const Label *label = &labels[search->last_before_goal]; label->before >= 0;
       label = &labels[label->before]) {
    const bool drinks = label->drunk != labels[label->before].drunk;
    if (enters_new_node(search, label))
      *--out = drinks ? acting_node(search->tower, label->node) : label->node;
    if (label->drinks_again) forbid_loop(search, label->before, label->node);
  }
  *--out = START_NODE;
  offer_order(search->incumbent, (Order){out, end - out});
}

static bool seeks_most(const ChargerSearch *search) {
  return search->incumbent->outcome.objective == MOST_LEFT;
}

/* Labels are extended in the order of their creation, so short walks come first. */
static bool spread_labels(ChargerSearch *search, i64 hp) {
  const Graph *graph = &search->tower->graph;
  const Limits *limits = &search->incumbent->limits;
  hp = health_after(hp, graph->values[START_NODE], limits->max_hp);
  if (is_enough(search, hp, limits->alive_at) &&
      !add_label(search, (Label){hp, 1, 1, START_NODE, -1, false}))
    return false;
  for (int32_t last = 0;
       last < search->label_count && (search->last_before_goal < 0 || seeks_most(search)); last++) {
    Label label = search->labels[last];
    for (i64 edge = graph->first_edges[label.node];
         label.hp != NO_VALUE && edge < graph->first_edges[label.node + 1]; edge++)
      if (!follow_edge(search, last, label, edge) || !budget_spend(search->budget, 3)) return false;
  }
  return budget_spend(search->budget, search->count);
}

/* Returns false if the search must stop. */
static bool run_labels(ChargerSearch *search, i64 hp) {
  Outcome *outcome = &search->incumbent->outcome;
  bool has_best =
      SHORTCUT("beating the best walk", seeks_most(search) && outcome->best != NO_VALUE);
  search->wanted = has_best ? outcome->best + 1 : search->incumbent->limits.end_hp;
  search->label_count = 0;
  search->last_before_goal = -1;
  search->is_proof = true;
  search->gap = INT64_MAX;
  for (Node node = 0; node < search->node_count; node++) search->fronts[node].count = 0;
  bool is_whole = spread_labels(search, hp);
  bool has_finished = search->last_before_goal >= 0;
  if (is_whole && search->is_proof && !has_finished)
    offer_loss(search->incumbent, hp, SHORTCUT_VALUE("gap of a run", search->gap, 1));
  if (is_whole && search->is_proof && has_finished && seeks_most(search))
    note_bound(outcome, search->wanted - 1);
  if (has_finished && !search->budget->call->fault) offer_walk(search);
  return is_whole;
}

/* The least health is found by bisection. A health is tried until it wins or is proven to lose. */
static void run_until_settled(ChargerSearch *search) {
  const Incumbent *incumbent = search->incumbent;
  for (bool goes_on = true; goes_on && !is_settled(&incumbent->outcome);) {
    i64 low = incumbent->outcome.bound;
    bool seeks_hp = incumbent->outcome.objective == LEAST_HEALTH;
    goes_on = run_labels(search, seeks_hp ? low + (highest_open_health(incumbent) - low) / 2
                                          : incumbent->hp);
  }
}

/* Returns the charger of a node, which is new unless an earlier node has the same large thing.
** `of_things` has 1 + that charger. The start is in every ng-set, so that it is never used
** again. */
static int charger_of_node(ChargerSearch *search, i64 thing, u8 *of_things) {
  if (thing > 0 && of_things[thing] > 0) return of_things[thing] - 1;
  if (search->count < MAX_CHARGERS) search->chargers[search->count] = (Charger){.ng_set = 1};
  of_things[thing] = (u8)++search->count;
  return search->count - 1;
}

/* Returns false if the search does not apply: with too many chargers, or with a goal in a large
** one. */
static bool list_chargers(const Problem *problem, ChargerSearch *search, u8 *of_things) {
  const Tower *tower = search->tower;
  search->best_finish = NO_VALUE;
  for (Node node = 0; node < tower->graph.count && node_of_same_cells(&problem->map, node) == node;
       node++) {
    const i64 worth = tower->graph.values[acting_node(tower, node)] - tower->entry_costs[node];
    search->node_count++;
    if (has_trait(tower, node, TRAIT_GOAL)) {
      search->best_finish = greatest(search->best_finish, worth);
      if (acting_node(tower, node) != node) return false;
      continue;
    }
    const int number = charger_of_node(
        search, shared_thing_at(problem->game.level, problem->map.cells[node]), of_things);
    if (number == MAX_CHARGERS) return false;
    ASSERT(number == 0 || tower->graph.values[acting_node(tower, node)] >= -tower->tolls[node]);
    search->numbers[node] = (u8)number;
    search->chargers[number].worth = greatest(search->chargers[number].worth, worth);
  }
  return true;
}

static bool search_chargers(Problem *problem, bool is_elementary, Budget *budget) {
  Call *call = problem->call;
  const Tower *tower = problem->tower;
  ChargerSearch search = {.tower = tower,
                          .budget = budget,
                          .incumbent = &problem->incumbent,
                          .is_elementary = is_elementary,
                          .numbers = arena_alloc(call, tower->graph.count, 1),
                          .fronts = arena_zeroed(call, tower->graph.count, sizeof(LabelFront)),
                          .order_nodes = arena_alloc(call, tower->graph.count, sizeof(Node))};
  u8 *of_things = arena_zeroed(call, 1 + count_large_things(&problem->game), 1);
  if (!call->fault && list_chargers(problem, &search, of_things)) run_until_settled(&search);
  return !call->fault;
}

bool ng_routes(Problem *problem, Budget *budget) { return search_chargers(problem, false, budget); }

bool elementary_routes(Problem *problem, Budget *budget) {
  return search_chargers(problem, true, budget);
}
