/*
** A label is a walk from the start. To tell labels apart by all that they have drunk would take one
** for each set of chargers. So a label remembers a charger only while it stays at nodes that mind
** it, and one is dropped if another at its node has no less health and remembers no more (the
** ng-routes of Baldacci, Mingozzi and Roberti).
**
** A label may come back to a charger that it has forgotten, and gain by drinking again. To allow
** that only makes the game easier, so a loss stands; and if the win has such a loop, the nodes of
** that loop mind the charger from then on. But without a cap he could go round for ever. A strict
** run therefore makes real walks only, mends every loop that would have paid, and is a proof only
** if there was none.
*/
#include "search/tower/chargers.h"

#define MOST_LABELS 2000000
enum { MOST_CHARGERS = 64 };

typedef struct {
  i64 hp; /* NO_VALUE once a better one has come */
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
  i64 worth; /* what drinking it gains at best, after its approach */
  u64 ng_set;
  LabelKey *front; /* the labels here that no other has bettered */
  i64 count, capacity;
} Charger;

typedef struct {
  const Tower *tower;
  Budget *budget;
  Ascent *ascent;
  Charger chargers[MOST_CHARGERS]; /* the start is the first */
  int count;
  u8 *numbers; /* of the charger that each node is */
  Label *labels;
  i64 label_count, label_capacity;
  i64 best_finish; /* what a goal does at best, after its approach */
  bool is_strict;
  /* Of the probe. */
  i64 wanted, gap;
  int32_t last_before_goal; /* the label from which the run has won, or -1 */
  Node goal;
  bool is_proof;
  Order play;
} ChargerSearch;

bool has_only_chargers(const Tower *tower) {
  int count = 0;
  for (Node node = 0; tower->lengths && node < tower->graph.count; node++) {
    if (tile_checks_inventory(tower->tiles[node])) return false;
    if (has_trait(tower, node, TRAIT_GOAL)) continue;
    if (++count > MOST_CHARGERS ||
        (node != START_NODE && tower->graph.values[node] < -tower->tolls[node]))
      return false;
  }
  return count > 0;
}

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
  i64 upper_bound = label->hp + search->best_finish - search->tower->goal_distances[label->node];
  for (int i = 0; i < search->count; i++)
    upper_bound += label->memory >> i & 1 ? 0 : search->chargers[i].worth;
  return upper_bound;
}

static bool add_label(ChargerSearch *search, Label label) {
  Call *call = search->budget->call;
  Charger *charger = &search->chargers[search->numbers[label.node]];
  if (is_dominated(search, charger, label.hp, label.memory) ||
      !is_enough(search, label_upper_bound(search, &label), search->wanted))
    return true;
  if (!budget_allows_memory(search->budget, search->label_count + 1, MOST_LABELS)) return false;
  search->labels = arena_grow(call, search->labels, &search->label_capacity,
                              search->label_count + 1, sizeof label);
  charger->front =
      arena_grow(call, charger->front, &charger->capacity, charger->count + 1, sizeof(LabelKey));
  if (!search->labels || !charger->front) return false;
  i64 kept = 0;
  for (const LabelKey *other = charger->front; other < charger->front + charger->count; other++) {
    if (other->hp <= label.hp && !(label.memory & ~other->memory))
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
  const Limits *limits = &search->ascent->limits;
  Node node = tower->graph.edges[edge];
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
  if (next.drinks_again && search->is_strict && !is_dominated(search, charger, fresh, next.memory))
    forbid_loop(search, last, node);
  if ((search->is_strict ? label.drunk : label.memory) & bit) {
    next.hp = hp - tower->tolls[node];
    next.drinks_again = false;
  }
  return !is_enough(search, next.hp, limits->alive_at) || add_label(search, next);
}

/* Offers the run's win, and mends its loops if it drinks from a charger twice. The play is the
** nodes in the order in which the walk first enters them. */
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
  offer_climb(search->ascent, *play);
}

static bool seeks_most(const ChargerSearch *search) {
  return search->ascent->outcome.objective == MOST_LEFT;
}

/* Labels are moved on in the order of their making, so short walks come first. */
static bool spread_labels(ChargerSearch *search, i64 hp) {
  const Graph *graph = &search->tower->graph;
  const Limits *limits = &search->ascent->limits;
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

/* Says whether to go on. */
static bool run_labels(ChargerSearch *search, i64 hp) {
  Outcome *outcome = &search->ascent->outcome;
  bool has_best = seeks_most(search) && outcome->best != NO_VALUE;
  search->wanted = has_best ? outcome->best + 1 : search->ascent->limits.end_hp;
  search->label_count = 0;
  search->last_before_goal = -1;
  search->is_proof = true;
  search->gap = INT64_MAX;
  for (int i = 0; i < search->count; i++) search->chargers[i].count = 0;
  bool is_whole = spread_labels(search, hp);
  bool has_finished = search->last_before_goal >= 0;
  if (is_whole && search->is_proof && !has_finished) offer_loss(search->ascent, hp, search->gap);
  if (is_whole && search->is_proof && has_finished && seeks_most(search))
    note_bound(outcome, search->wanted - 1);
  if (has_finished && !search->budget->call->fault) offer_walk(search);
  return is_whole;
}

/* The least health is bisected for. A health is tried until it has won or been proven to lose. */
static void run_until_settled(ChargerSearch *search) {
  const Ascent *ascent = search->ascent;
  for (bool goes_on = true; goes_on && !is_settled(&ascent->outcome);) {
    i64 low = ascent->outcome.bound;
    bool seeks_hp = ascent->outcome.objective == LEAST_HEALTH;
    goes_on =
        run_labels(search, seeks_hp ? low + (highest_open_health(ascent) - low) / 2 : ascent->hp);
  }
}

/* All mind the start, so that it is never drunk again. */
static void list_chargers(ChargerSearch *search) {
  const Tower *tower = search->tower;
  search->best_finish = NO_VALUE;
  for (Node node = 0; node < tower->graph.count; node++) {
    i64 worth = tower->graph.values[node] - tower->entry_costs[node];
    if (has_trait(tower, node, TRAIT_GOAL)) {
      search->best_finish = greatest(search->best_finish, worth);
    } else {
      search->numbers[node] = (u8)search->count;
      search->chargers[search->count++] = (Charger){.worth = greatest(0, worth), .ng_set = 1};
    }
  }
}

bool search_chargers(const Tower *tower, bool is_strict, Budget *budget, Ascent *ascent) {
  Call *call = budget->call;
  ChargerSearch search = {.tower = tower,
                          .budget = budget,
                          .ascent = ascent,
                          .is_strict = is_strict,
                          .numbers = arena_alloc(call, tower->graph.count, 1),
                          .play = {.nodes = arena_alloc(call, MOST_CHARGERS + 1, sizeof(Node))}};
  if (!search.numbers || !search.play.nodes) return false;
  list_chargers(&search);
  run_until_settled(&search);
  return !call->fault;
}
