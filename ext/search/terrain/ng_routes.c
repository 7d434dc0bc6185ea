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
  LabelKey *front; /* the Pareto front of the labels at this node */
  i64 count, capacity;
} Charger;

typedef struct {
  const Tower *tower;
  Budget *budget;
  Incumbent *incumbent;
  Charger chargers[MAX_CHARGERS]; /* the start is the first */
  int count;
  u8 *numbers; /* the index of the charger at each node */
  Label *labels;
  i64 label_count, label_capacity;
  i64 best_finish; /* the best effect of a goal, less its entry cost */
  bool is_elementary;
  /* The state of one run. */
  i64 wanted, gap;
  int32_t last_before_goal; /* the label from which the run has won, or -1 */
  Node goal;
  bool is_proof;
  Order play;
} ChargerSearch;

static bool is_enough(ChargerSearch *search, i64 hp, i64 needed) {
  if (hp < needed) search->gap = least(search->gap, needed - hp);
  return hp >= needed;
}

static bool is_dominated(const ChargerSearch *search, const Charger *charger, i64 hp, u64 memory) {
  const LabelKey *other = charger->front;
  i64 seen = 0;
  while (seen < charger->count && (other[seen].hp < hp || other[seen].memory & ~memory)) seen++;
  budget_spend(search->budget, 2 + seen / 2);
  return seen < charger->count;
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
  Charger *charger = &search->chargers[search->numbers[label.node]];
  ASSERT(!(label.memory & ~label.drunk));
  if (SHORTCUT("dominated labels", is_dominated(search, charger, label.hp, label.memory)) ||
      !is_enough(search,
                 SHORTCUT_VALUE("bound of a label", label_upper_bound(search, &label), INT64_MAX),
                 search->wanted))
    return true;
  if (!budget_allows_memory(search->budget, search->label_count + 1, MAX_LABELS)) return false;
  search->labels = arena_grow(call, search->labels, &search->label_capacity,
                              search->label_count + 1, sizeof label);
  charger->front =
      arena_grow(call, charger->front, &charger->capacity, charger->count + 1, sizeof(LabelKey));
  if (!search->labels || !charger->front) return false;
  i64 kept = 0;
  for (const LabelKey *other = charger->front; other < charger->front + charger->count; other++) {
    if (SHORTCUT("dominated earlier labels",
                 other->hp <= label.hp && !(label.memory & ~other->memory)))
      search->labels[other->label].hp = NO_VALUE;
    else
      charger->front[kept++] = *other;
  }
  charger->front[kept] = (LabelKey){label.hp, label.memory, (int32_t)search->label_count};
  charger->count = kept + 1;
  search->labels[search->label_count++] = label;
  return budget_spend(search->budget, search->count + kept);
}

static void note_finish(ChargerSearch *search, int32_t last, Node goal, i64 hp) {
  search->last_before_goal = last;
  search->goal = goal;
  search->wanted = hp + 1;
}

static void forbid_loop(ChargerSearch *search, int32_t last, Node node) {
  for (const Label *label = &search->labels[last]; label->node != node;
       label = &search->labels[label->before])
    search->chargers[search->numbers[label->node]].ng_set |= 1ULL << search->numbers[node];
  search->is_proof = false;
}

static bool follow_edge(ChargerSearch *search, int32_t last, Label label, i64 edge) {
  const Tower *tower = search->tower;
  const Limits *limits = &search->incumbent->limits;
  Node node = tower->graph.edges[edge];
  if (!is_passable(tower, edge)) return true;
  i64 hp = label.hp - tower->lengths[edge];
  i64 fresh = health_after(hp, tower->graph.values[node], limits->max_hp);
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
      !SHORTCUT("loops that do not pay", is_dominated(search, charger, fresh, next.memory)))
    forbid_loop(search, last, node);
  if ((search->is_elementary ? label.drunk : label.memory) & bit) {
    next.hp = hp - tower->tolls[node];
    next.drinks_again = false;
  }
  return !is_enough(search, next.hp, limits->alive_at) || add_label(search, next);
}

/* Offers the run's win, and forbids its loops if it uses a charger twice. The order is that in
** which the walk first enters the nodes. */
static void offer_walk(ChargerSearch *search) {
  const Label *labels = search->labels;
  Order *play = &search->play;
  play->count = count_bits(labels[search->last_before_goal].drunk) + 1;
  Node *out = play->nodes + play->count;
  *--out = search->goal;
  for (const Label *label = &labels[search->last_before_goal]; label->before >= 0;
       label = &labels[label->before]) {
    if (label->drunk != labels[label->before].drunk) *--out = label->node;
    if (label->drinks_again) forbid_loop(search, label->before, label->node);
  }
  *--out = START_NODE;
  offer_order(search->incumbent, *play);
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
  for (int i = 0; i < search->count; i++) search->chargers[i].count = 0;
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

/* The start is in every ng-set, so that it is never used again. */
static void list_chargers(ChargerSearch *search) {
  const Tower *tower = search->tower;
  search->best_finish = NO_VALUE;
  for (Node node = 0; node < tower->graph.count; node++) {
    i64 worth = tower->graph.values[node] - tower->entry_costs[node];
    if (has_trait(tower, node, TRAIT_GOAL)) {
      search->best_finish = greatest(search->best_finish, worth);
    } else {
      ASSERT(search->count < MAX_CHARGERS && !tile_checks_inventory(tower->tiles[node]));
      ASSERT(node == START_NODE || tower->graph.values[node] > -tower->tolls[node]);
      search->numbers[node] = (u8)search->count;
      search->chargers[search->count++] = (Charger){.worth = greatest(0, worth), .ng_set = 1};
    }
  }
}

static bool search_chargers(Problem *problem, bool is_elementary, Budget *budget) {
  Call *call = problem->call;
  const Tower *tower = problem->tower;
  ChargerSearch search = {.tower = tower,
                          .budget = budget,
                          .incumbent = &problem->incumbent,
                          .is_elementary = is_elementary,
                          .numbers = arena_alloc(call, tower->graph.count, 1),
                          .play = {.nodes = arena_alloc(call, MAX_CHARGERS + 1, sizeof(Node))}};
  if (!search.numbers || !search.play.nodes) return false;
  list_chargers(&search);
  run_until_settled(&search);
  return !call->fault;
}

bool ng_routes(Problem *problem, Budget *budget) { return search_chargers(problem, false, budget); }

bool elementary_routes(Problem *problem, Budget *budget) {
  return search_chargers(problem, true, budget);
}
