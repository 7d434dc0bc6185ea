/*
** The pruning rules of the best-first search. Each rests on an exchange argument, which turns any
** winning play into one that obeys the rule and ends with no less health. All of them use the fact
** that more health is never worse, with a cap or without. A potion *spills* if the cap wastes some
** of it.
**
** 1. Free regions. A region is cleared as soon as it is open. It does not change health, and only
**    opens more nodes.
**
** 2. Free potions. So is a potion, once no play from here can reach the cap. Health is then a plain
**    sum, which an earlier potion raises for a while and never lowers.
**
** 3. Monster chains. While no single potion could spill, the move after a monster is a node that
**    this monster has just opened. Take a play up to its next potion or the goal. Of its monsters,
**    keep a shortest chain that leads there, in which each is opened by the one before, and fight
**    the others straight after the potion, or never. The chain costs no more than all of them did,
**    the potion does not spill, and after the others the hero has the same health as before.
**
** 4. Useless monsters. A monster that opens nothing new is left alone, since the rest of the play
**    can do without it.
**
** 5. Dominated states. A state is pruned if one with the same cleared and allowed nodes, and at
**    least as much health, has been kept. Whatever wins from this one wins from that.
**
** The rules can be combined because each exchange either shortens the play or only reorders what is
** still to come, and so can be applied afresh at every state. None of them depends on `alive_at` or
** `end_hp`, which best_first.c relies on.
**
** Banking is a relaxation of the cap, for proving that a level is lost. An open potion counts as
** health that the hero can draw on in any amount, without spilling. Only a potion that has to be
** crossed can spill, and only by as much as it would if nothing else had been drunk, that is, from
** the *forced health*. A real play has at least the forced health at each crossing, so it spills at
** least as much. Counting its open potions, it therefore never has more than its banked twin.
** Forgetting the forced health only relaxes further, and brings back rules 2 and 3, so banking ends
** once there is room for some potions, or the goal is open. It catches the usual kind of loss, in
** which a strong hero meets potions before being hurt.
*/
#include "search/plain/best_first.h"

/* Banking ends when so many of the largest potions would fit. 1 and 3 did nearly as well on
** corridors. */
#define BANKING_HEADROOM 2

bool states_create(Call *call, const Graph *graph, StateSet *states) {
  i64 set_bytes = (graph->count + 63LL) / 64 * 8;
  *states = (StateSet){.set_bytes = set_bytes,
                       .state_bytes = (i64)sizeof(State) + SET_COUNT * set_bytes,
                       .cleared = alloc_order(call, graph)};
  return states->cleared.nodes;
}

static State *spare_state(StateSet *states) {
  Call *call = states->query->budget->call;
  u8 *bytes =
      arena_grow(call, states->bytes, &states->capacity, states->count + 1, states->state_bytes);
  if (!bytes) return NULL;
  states->bytes = bytes;
  return hash_reserve(call, &states->index, 1) ? state_at(states, states->count) : NULL;
}

static i64 largest_potion(const Graph *graph) {
  i64 largest = 0;
  for (Node node = 0; node < graph->count; node++)
    if (is_potion(graph, node)) largest = greatest(largest, graph->values[node]);
  return largest;
}

bool states_begin(StateSet *states, const Query *query, CapModel model) {
  const Limits *limits = &query->limits;
  states->query = query;
  states->cap = model == OBEY_CAP ? limits->max_hp : NO_CAP;
  if (model == BANK_POTIONS)
    states->bank_until = greatest(limits->alive_at,
                                  limits->max_hp - BANKING_HEADROOM * largest_potion(query->graph));
  states->count = 0;
  State *outside = hash_reset(query->budget->call, &states->index, 32) ? spare_state(states) : NULL;
  if (!outside) return false;
  memset(outside, 0, (size_t)states->state_bytes);
  outside->hp = query->hp;
  outside->forced_hp = model == BANK_POTIONS ? query->hp : NO_VALUE;
  outside->takes_potions = SHORTCUT("potions without a cap", model == IGNORE_CAP);
  states->count = 1;
  return true;
}

static void step_forced_health(const Limits *limits, State *state, i64 value) {
  i64 after = health_after(state->forced_hp, value, limits->max_hp);
  state->hp -= state->forced_hp + value - after; /* what spills */
  state->forced_hp = greatest(after, limits->alive_at);
  ASSERT(state->forced_hp <= limits->max_hp);
}

static void clear_node(StateSet *states, State *state, Node node) {
  ASSERT(!bit_is_set(node_set(states, state, SET_CLEARED), node));
  bit_set(node_set(states, state, SET_CLEARED), node);
  bit_set(node_set(states, state, SET_OPEN), node);
  i64 value = states->query->graph->values[node];
  state->hp = health_after(state->hp, value, states->cap);
  if (is_banking(state)) step_forced_health(&states->query->limits, state, value);
  states->cleared.nodes[states->cleared.count++] = node;
}

/* Opens the neighbours of a cleared node, and clears those that rules 1 and 2 allow. */
static void open_beside(StateSet *states, State *state, Node node) {
  const Graph *graph = states->query->graph;
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++) {
    bit_set(node_set(states, state, SET_OPEN), *next.at);
    bool is_free = SHORTCUT("free regions", is_region(graph, *next.at)) ||
                   (SHORTCUT("free potions", state->takes_potions && is_potion(graph, *next.at)));
    if (is_free && !bit_is_set(node_set(states, state, SET_CLEARED), *next.at))
      clear_node(states, state, *next.at);
  }
}

/* Clears a node and all that follows from it. If the budget runs out here, the next move stops the
** search. */
static bool clear_from(StateSet *states, State *state, Node first) {
  const Query *query = states->query;
  i64 next = states->cleared.count;
  for (clear_node(states, state, first); next < states->cleared.count; next++) {
    Node node = states->cleared.nodes[next];
    state->uses_chains &= !is_potion(query->graph, node);
    open_beside(states, state, node);
    budget_spend(query->budget, 4 + degree_of(query->graph, node));
    if (query->budget->call->fault) return false;
  }
  return true;
}

/* Rule 4. A banked potion that opens nothing is also of more use in the bank. */
static bool opens_nothing(const StateSet *states, State *state) {
  const u8 *open = node_set(states, state, SET_OPEN);
  const u8 *was_open = node_set(states, state_at(states, state->parent), SET_OPEN);
  return (states->query->graph->values[state->move] < 0 ||
          SHORTCUT("useless banked potions", is_banking(state))) &&
         memcmp(open, was_open, (size_t)states->set_bytes) == 0;
}

static bool is_in_bank(const StateSet *states, State *state, Node node) {
  return is_potion(states->query->graph, node) &&
         bit_is_set(node_set(states, state, SET_OPEN), node) &&
         !bit_is_set(node_set(states, state, SET_CLEARED), node);
}

i64 banked_health(const StateSet *states, State *state) {
  const Graph *graph = states->query->graph;
  i64 total = 0;
  for (Node node = 0; is_banking(state) && node < graph->count; node++)
    if (is_in_bank(states, state, node)) total += graph->values[node];
  return total;
}

static bool end_banking_if_due(StateSet *states, State *state) {
  const Graph *graph = states->query->graph;
  bool is_due = SHORTCUT("end of banking", state->forced_hp <= states->bank_until) ||
                bit_is_set(node_set(states, state, SET_OPEN), graph->goal);
  if (!is_due || opens_nothing(states, state)) return true;
  state->forced_hp = NO_VALUE;
  state->takes_potions = true;
  for (Node node = 0; node < graph->count; node++)
    if (is_in_bank(states, state, node) && !clear_from(states, state, node)) return false;
  return true;
}

State *state_after(StateSet *states, int32_t from, Node move) {
  State *state = spare_state(states);
  if (!state) return NULL;
  State *parent = state_at(states, from);
  ASSERT(move == START_NODE || bit_is_set(node_set(states, parent, SET_ALLOWED), move));
  memcpy(state, parent, (size_t)states->state_bytes);
  state->parent = from;
  state->move = move;
  if (!clear_from(states, state, move)) return NULL;
  if (is_banking(state) && !end_banking_if_due(states, state)) return NULL;
  const u8 *barred = node_set(
      states, parent, SHORTCUT("monster chains", state->uses_chains) ? SET_OPEN : SET_CLEARED);
  const u8 *open = node_set(states, state, SET_OPEN);
  const u8 *cleared = node_set(states, state, SET_CLEARED);
  u8 *allowed = node_set(states, state, SET_ALLOWED);
  for (i64 i = 0; i < states->set_bytes; i++) allowed[i] = open[i] & ~cleared[i] & ~barred[i];
  return state;
}

/* The key that rule 5 compares. The cleared and the allowed set are adjacent in memory. */
static Span cleared_and_allowed(const StateSet *states, State *state) {
  const u8 *first = node_set(states, state, SET_CLEARED);
  return (Span){first, first + 2 * states->set_bytes};
}

bool states_keep(StateSet *states, State *state) {
  if (SHORTCUT("useless monsters", opens_nothing(states, state))) return false;
  Span key = cleared_and_allowed(states, state);
  HashTable *index = &states->index;
  Lookup lookup = hash_look_up(
      index, hash_bytes(states->query->budget->call, index->seed + (u64)state->forced_hp, key));
  while (hash_next(&lookup)) {
    State *seen = state_at(states, lookup.item);
    if (seen->forced_hp != state->forced_hp || !span_equals(key, cleared_and_allowed(states, seen)))
      continue;
    if (SHORTCUT("dominated states", seen->hp >= state->hp)) return false;
    break;
  }
  hash_put(index, &lookup, states->count++);
  return true;
}

/* A state stores only its own move, so the moves are replayed from the first. */
bool states_recall(StateSet *states) {
  Call *call = states->query->budget->call;
  int32_t *lineage = arena_alloc(call, states->query->graph->count, sizeof *lineage);
  if (!lineage) return false;
  i64 depth = 0;
  for (int32_t at = (int32_t)states->count - 1; at != 0; at = state_at(states, at)->parent)
    lineage[depth++] = at;
  states->cleared.count = 0;
  while (depth > 0 && !call->fault) {
    const State *state = state_at(states, lineage[--depth]);
    state_after(states, state->parent, state->move);
  }
  arena_free(call, lineage);
  return !call->fault;
}

void states_release(StateSet *states) {
  Call *call = states->query->budget->call;
  arena_free(call, states->bytes);
  arena_free(call, states->index.slots);
  states->bytes = NULL;
  states->index = (HashTable){0};
}
