/*
** A label is a walk from the start. To tell labels apart by all that they have drunk would take one
** for each set of chargers. So a label remembers a charger only while it stays at nodes that mind
** it, and one is dropped if another at its node has no less health and remembers no more (the
** ng-routes of Baldacci, Mingozzi and Roberti).
**
** That is exact as long as forgetting never pays. Where a label would gain by drinking again from a
** charger that it has forgotten, the nodes of that loop mind it from then on, and the run proves
** nothing. It goes on all the same, with real walks only, to find more such loops and perhaps a
*win.
*/
#include "tower/chargers.h"

#define MOST_LABELS 2000000
enum { MOST_CHARGERS = 64 };

typedef struct {
  i64 hp; /* NO_VALUE once a better one has come */
  u64 memory, drunk;
  Node node;
  int32_t before;
} Label;

typedef struct {
  i64 hp;
  u64 memory;
  int32_t label;
} Rival;

typedef struct {
  i64 worth; /* what drinking it gains at best, after its approach */
  u64 minded;
  Rival *rivals; /* the labels here that no other has bettered */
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
  /* Of the probe. */
  i64 wanted, shortfall;
  bool has_won, is_proof;
  Order play;
} ChargerSearch;

bool has_only_chargers(const Tower *tower) {
  int count = 0;
  for (Node node = 0; tower->lengths && node < tower->graph.count; node++) {
    if (tile_tests_hero(tower->tiles[node])) return false;
    if (has_trait(tower, node, TRAIT_GOAL)) continue;
    if (++count > MOST_CHARGERS ||
        (node != START_NODE && tower->graph.values[node] < -tower->tolls[node]))
      return false;
  }
  return count > 0;
}

static bool is_enough(ChargerSearch *search, i64 hp, i64 needed) {
  if (hp < needed) search->shortfall = least(search->shortfall, needed - hp);
  return hp >= needed;
}

static bool is_bettered(const ChargerSearch *search, const Charger *charger, i64 hp, u64 memory) {
  const Rival *rival = charger->rivals;
  i64 seen = 0;
  while (seen < charger->count && (rival[seen].hp < hp || rival[seen].memory & ~memory)) seen++;
  budget_spend(search->budget, 2 + seen / 2);
  return seen < charger->count;
}

static i64 label_hope(const ChargerSearch *search, const Label *label) {
  i64 hope = label->hp + search->best_finish - search->tower->homeward[label->node];
  for (int i = 0; i < search->count; i++)
    hope += label->memory >> i & 1 ? 0 : search->chargers[i].worth;
  return hope;
}

static bool add_label(ChargerSearch *search, Label label) {
  Call *call = search->budget->call;
  Charger *charger = &search->chargers[search->numbers[label.node]];
  if (is_bettered(search, charger, label.hp, label.memory) ||
      !is_enough(search, label_hope(search, &label), search->wanted))
    return true;
  search->budget->lacks_memory = search->label_count == MOST_LABELS;
  search->labels = call_grow(call, search->labels, &search->label_capacity, search->label_count + 1,
                             sizeof label);
  charger->rivals =
      call_grow(call, charger->rivals, &charger->capacity, charger->count + 1, sizeof(Rival));
  if (!search->labels || !charger->rivals || search->budget->lacks_memory) return false;
  i64 kept = 0;
  for (const Rival *rival = charger->rivals; rival < charger->rivals + charger->count; rival++) {
    if (rival->hp <= label.hp && !(label.memory & ~rival->memory))
      search->labels[rival->label].hp = NO_VALUE;
    else
      charger->rivals[kept++] = *rival;
  }
  charger->rivals[kept] = (Rival){label.hp, label.memory, (int32_t)search->label_count};
  charger->count = kept + 1;
  search->labels[search->label_count++] = label;
  return budget_spend(search->budget, search->count + kept);
}

/* The play is the nodes in the order in which the walk first enters them. */
static void finish_walk(ChargerSearch *search, int32_t last, Node goal, i64 hp) {
  const Label *labels = search->labels;
  if (!is_enough(search, hp, search->wanted)) return;
  Order *play = &search->play;
  play->count = count_bits(labels[last].drunk) + 1;
  Node *out = play->nodes + play->count;
  *--out = goal;
  for (const Label *label = &labels[last]; label->before >= 0; label = &labels[label->before])
    if (label->drunk != labels[label->before].drunk) *--out = label->node;
  *--out = START_NODE;
  search->wanted = hp + 1;
  search->has_won = true;
}

static void mind_loop(ChargerSearch *search, int32_t last, Node node) {
  for (const Label *label = &search->labels[last]; label->node != node;
       label = &search->labels[label->before])
    search->chargers[search->numbers[label->node]].minded |= 1ULL << search->numbers[node];
  search->is_proof = false;
}

static bool follow_edge(ChargerSearch *search, int32_t last, Label label, i64 edge) {
  const Tower *tower = search->tower;
  const Limits *limits = &search->ascent->limits;
  Node node = tower->graph.edges[edge];
  i64 hp = label.hp - tower->lengths[edge];
  i64 fresh = health_after(hp, tower->graph.values[node], limits->max_hp);
  if (has_trait(tower, node, TRAIT_GOAL)) {
    if (is_enough(search, hp, limits->alive_at)) finish_walk(search, last, node, fresh);
    return true;
  }
  const Charger *charger = &search->chargers[search->numbers[node]];
  u64 bit = 1ULL << search->numbers[node];
  u64 memory = (label.memory & charger->minded) | bit;
  if (label.drunk & ~label.memory & bit && is_enough(search, least(hp, fresh), limits->alive_at) &&
      !is_bettered(search, charger, fresh, memory))
    mind_loop(search, last, node);
  i64 after = label.drunk & bit ? hp - tower->tolls[node] : fresh;
  return !is_enough(search, least(hp, after), limits->alive_at) ||
         add_label(search, (Label){after, memory, label.drunk | bit, node, last});
}

static bool is_probe_over(const ChargerSearch *search) {
  return search->has_won && search->ascent->outcome.aim != AIM_MOST_LEFT;
}

/* Labels are moved on in the order of their making, so short walks come first. */
static bool run_labels(ChargerSearch *search, i64 hp) {
  const Graph *graph = &search->tower->graph;
  const Limits *limits = &search->ascent->limits;
  search->label_count = 0;
  search->is_proof = true;
  search->shortfall = INT64_MAX;
  for (int i = 0; i < search->count; i++) search->chargers[i].count = 0;
  hp = health_after(hp, graph->values[START_NODE], limits->max_hp);
  if (is_enough(search, hp, limits->alive_at) &&
      !add_label(search, (Label){hp, 1, 1, START_NODE, -1}))
    return false;
  for (int32_t last = 0; last < search->label_count && !is_probe_over(search); last++) {
    Label label = search->labels[last];
    for (i64 edge = graph->first_edges[label.node];
         label.hp != NO_VALUE && edge < graph->first_edges[label.node + 1]; edge++)
      if (!follow_edge(search, last, label, edge) || !budget_spend(search->budget, 2)) return false;
  }
  return budget_spend(search->budget, search->count);
}

/* Runs until there is a win that will do, or a proof. Says whether to go on. */
static bool probe_chargers(ChargerSearch *search, i64 hp, i64 wanted) {
  search->wanted = wanted;
  search->has_won = false;
  bool goes_on;
  do goes_on = run_labels(search, hp);
  while (goes_on && !search->is_proof && !is_probe_over(search));
  if (search->has_won && !search->budget->call->fault) offer_climb(search->ascent, search->play);
  return goes_on;
}

static void bisect_health(ChargerSearch *search) {
  Ascent *ascent = search->ascent;
  for (i64 last_hp = NO_VALUE; !is_settled(&ascent->outcome);) {
    i64 low = ascent->outcome.bound;
    i64 hp = low + (highest_open_health(ascent) - low) / 2;
    if (hp == last_hp || !probe_chargers(search, hp, ascent->limits.end_hp)) return;
    if (!search->has_won) offer_loss(ascent, hp, search->shortfall);
    last_hp = hp;
  }
}

/* All mind the start, so that it is never drunk again. */
static void list_chargers(ChargerSearch *search) {
  const Tower *tower = search->tower;
  search->best_finish = NO_VALUE;
  for (Node node = 0; node < tower->graph.count; node++) {
    i64 worth = tower->graph.values[node] - tower->approaches[node];
    if (has_trait(tower, node, TRAIT_GOAL)) {
      search->best_finish = greatest(search->best_finish, worth);
    } else {
      search->numbers[node] = (u8)search->count;
      search->chargers[search->count++] = (Charger){.worth = greatest(0, worth), .minded = 1};
    }
  }
}

bool search_chargers(const Tower *tower, Budget *budget, Ascent *ascent) {
  Call *call = budget->call;
  Outcome *outcome = &ascent->outcome;
  ChargerSearch search = {.tower = tower,
                          .budget = budget,
                          .ascent = ascent,
                          .numbers = call_alloc(call, tower->graph.count, 1),
                          .play = {.nodes = call_alloc(call, MOST_CHARGERS + 1, sizeof(Node))}};
  if (!search.numbers || !search.play.nodes) return false;
  list_chargers(&search);
  if (outcome->aim == AIM_LEAST_HEALTH)
    bisect_health(&search);
  else if (probe_chargers(&search, ascent->hp,
                          outcome->best == NO_VALUE ? ascent->limits.end_hp : outcome->best + 1))
    note_bound(outcome, search.has_won
                            ? (outcome->aim == AIM_MOST_LEFT ? search.wanted - 1 : ascent->hp)
                            : NO_VALUE);
  return !call->fault;
}
