/*
** The rules that spare the search moves and positions. Each is an exchange argument: it turns any
** winning play into one that obeys the rule, and ends with no less health. All rest on the fact
** that more health is never worse, under a cap or not.
**
** 1. A region is cleared as soon as it is open. It changes no health, and only opens more.
**
** 2. So is a potion, once no play from here can reach the cap. Health is then a plain sum, which
**    an earlier potion raises for a while and never lowers.
**
** 3. While no one potion could spill, the move after a monster is one that it has just opened.
**    Take a play up to its next potion or the goal. Of its monsters, keep a shortest chain that
**    leads there, in which each is opened by the one before, and fight the others straight after
**    the potion, or never. The chain leaves him no weaker than all of them did, the potion does
**    not spill, and after the others he has what he had.
**
** 4. A monster that opens nothing new is left alone. The rest of the play can do without it.
**
** 5. A position is dropped if one with the same nodes cleared and allowed, and as much health, has
**    been kept. Whatever wins from this one wins from that.
**
** They hold together because each exchange either shortens the play or only reorders what is
** still to come, and so can be made afresh at every position. What fitted the budget has to keep
** fitting, so a new rule has to be one that the last climb of search.c can leave out.
**
** Banking is a relaxation of the cap, for proving that a level is lost. An open potion counts as
** health that he can draw on in any amount, with no spill. Only a potion that he has to cross can
** spill, and only by what it would if he had drunk nothing else: from his forced health. A real
** play has no less than that at each crossing, so it spills no less, and never has more, with its
** open potions, than its banked twin. Forgetting the forced health only relaxes further, and
** brings rules 2 and 3 back. So banking ends once there is room for some potions, or the goal is
** open. What it catches is the usual loss: a strong hero who meets potions before he is hurt.
*/
#include "search/plain/positions.h"

/* In potions of the largest size. 1 and 3 did nearly as well on corridors. */
#define BANKING_ROOM 2

bool positions_create(Call *call, const Graph *graph, Positions *positions) {
  i64 set_bytes = (graph->count + 63LL) / 64 * 8;
  *positions = (Positions){.set_bytes = set_bytes,
                           .position_bytes = (i64)sizeof(Position) + SET_COUNT * set_bytes,
                           .cleared = room_for_order(call, graph)};
  return positions->cleared.nodes;
}

static Position *spare_position(Positions *positions) {
  Call *call = positions->probe->budget->call;
  u8 *bytes = arena_grow(call, positions->bytes, &positions->capacity, positions->count + 1,
                         positions->position_bytes);
  if (!bytes) return NULL;
  positions->bytes = bytes;
  return hash_reserve(call, &positions->index, 1) ? position_at(positions, positions->count) : NULL;
}

static i64 largest_potion(const Graph *graph) {
  i64 largest = 0;
  for (Node node = 0; node < graph->count; node++)
    if (is_potion(graph, node)) largest = greatest(largest, graph->values[node]);
  return largest;
}

bool positions_begin(Positions *positions, const Probe *probe, CapModel model) {
  const Limits *limits = &probe->limits;
  positions->probe = probe;
  positions->cap = model == OBEY_CAP ? limits->max_hp : NO_CAP;
  if (model == BANK_POTIONS)
    positions->bank_until =
        greatest(limits->alive_at, limits->max_hp - BANKING_ROOM * largest_potion(probe->graph));
  positions->count = 0;
  Position *outside =
      hash_reset(probe->budget->call, &positions->index, 32) ? spare_position(positions) : NULL;
  if (!outside) return false;
  memset(outside, 0, (size_t)positions->position_bytes);
  outside->hp = probe->hp;
  outside->forced_hp = model == BANK_POTIONS ? probe->hp : NO_VALUE;
  outside->drinks_at_once = model == IGNORE_CAP;
  positions->count = 1;
  return true;
}

static void step_forced_health(const Limits *limits, Position *position, i64 value) {
  i64 after = health_after(position->forced_hp, value, limits->max_hp);
  position->hp -= position->forced_hp + value - after; /* what spills */
  position->forced_hp = greatest(after, limits->alive_at);
}

static void clear_node(Positions *positions, Position *position, Node node) {
  ASSERT(!bit_is_set(node_set(positions, position, SET_CLEARED), node));
  bit_set(node_set(positions, position, SET_CLEARED), node);
  bit_set(node_set(positions, position, SET_OPEN), node);
  i64 value = positions->probe->graph->values[node];
  position->hp = health_after(position->hp, value, positions->cap);
  if (is_banking(position)) step_forced_health(&positions->probe->limits, position, value);
  positions->cleared.nodes[positions->cleared.count++] = node;
}

/* Opens what lies beside a cleared node, and clears what rules 1 and 2 allow. */
static void open_beside(Positions *positions, Position *position, Node node) {
  const Graph *graph = positions->probe->graph;
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++) {
    bit_set(node_set(positions, position, SET_OPEN), *next.at);
    bool is_free =
        is_region(graph, *next.at) || (position->drinks_at_once && is_potion(graph, *next.at));
    if (is_free && !bit_is_set(node_set(positions, position, SET_CLEARED), *next.at))
      clear_node(positions, position, *next.at);
  }
}

/* Clears a node and all that follows from it. A budget that runs out stops the next move. */
static bool clear_from(Positions *positions, Position *position, Node first) {
  const Probe *probe = positions->probe;
  i64 next = positions->cleared.count;
  for (clear_node(positions, position, first); next < positions->cleared.count; next++) {
    Node node = positions->cleared.nodes[next];
    position->goes_in_chains &= !is_potion(probe->graph, node);
    open_beside(positions, position, node);
    budget_spend(probe->budget, 4 + degree_of(probe->graph, node));
    if (probe->budget->call->fault) return false;
  }
  return true;
}

/* Rule 4. A banked potion that opens nothing is of more use in the bank. */
static bool is_pointless(const Positions *positions, Position *position) {
  const u8 *open = node_set(positions, position, SET_OPEN);
  const u8 *was_open = node_set(positions, position_at(positions, position->parent), SET_OPEN);
  return (positions->probe->graph->values[position->move] < 0 || is_banking(position)) &&
         memcmp(open, was_open, (size_t)positions->set_bytes) == 0;
}

static bool is_in_bank(const Positions *positions, Position *position, Node node) {
  return is_potion(positions->probe->graph, node) &&
         bit_is_set(node_set(positions, position, SET_OPEN), node) &&
         !bit_is_set(node_set(positions, position, SET_CLEARED), node);
}

i64 banked_health(const Positions *positions, Position *position) {
  const Graph *graph = positions->probe->graph;
  i64 total = 0;
  for (Node node = 0; is_banking(position) && node < graph->count; node++)
    if (is_in_bank(positions, position, node)) total += graph->values[node];
  return total;
}

static bool end_banking_if_due(Positions *positions, Position *position) {
  const Graph *graph = positions->probe->graph;
  bool is_due = position->forced_hp <= positions->bank_until ||
                bit_is_set(node_set(positions, position, SET_OPEN), graph->goal);
  if (!is_due || is_pointless(positions, position)) return true;
  position->forced_hp = NO_VALUE;
  position->drinks_at_once = true;
  for (Node node = 0; node < graph->count; node++)
    if (is_in_bank(positions, position, node) && !clear_from(positions, position, node))
      return false;
  return true;
}

Position *position_after(Positions *positions, int32_t from, Node move) {
  Position *position = spare_position(positions);
  if (!position) return NULL;
  Position *parent = position_at(positions, from);
  memcpy(position, parent, (size_t)positions->position_bytes);
  position->parent = from;
  position->move = move;
  if (!clear_from(positions, position, move)) return NULL;
  if (is_banking(position) && !end_banking_if_due(positions, position)) return NULL;
  const u8 *barred = node_set(positions, parent, position->goes_in_chains ? SET_OPEN : SET_CLEARED);
  const u8 *open = node_set(positions, position, SET_OPEN);
  const u8 *cleared = node_set(positions, position, SET_CLEARED);
  u8 *allowed = node_set(positions, position, SET_ALLOWED);
  for (i64 i = 0; i < positions->set_bytes; i++) allowed[i] = open[i] & ~cleared[i] & ~barred[i];
  return position;
}

/* What rule 5 compares. The cleared and the allowed set lie side by side. */
static Span cleared_and_allowed(const Positions *positions, Position *position) {
  const u8 *first = node_set(positions, position, SET_CLEARED);
  return (Span){first, first + 2 * positions->set_bytes};
}

bool positions_keep(Positions *positions, Position *position) {
  if (is_pointless(positions, position)) return false;
  Span key = cleared_and_allowed(positions, position);
  HashTable *index = &positions->index;
  Lookup lookup = hash_look_up(index, hash_bytes(positions->probe->budget->call,
                                                 index->seed + (u64)position->forced_hp, key));
  while (hash_next(&lookup)) {
    Position *seen = position_at(positions, lookup.item);
    if (seen->forced_hp != position->forced_hp ||
        !span_equals(key, cleared_and_allowed(positions, seen)))
      continue;
    if (seen->hp >= position->hp) return false;
    break;
  }
  hash_put(index, &lookup, positions->count++);
  return true;
}

/* A position keeps only its own move, so the moves are played again, from the first on. */
bool positions_recall(Positions *positions) {
  Call *call = positions->probe->budget->call;
  int32_t *lineage = arena_alloc(call, positions->probe->graph->count, sizeof *lineage);
  if (!lineage) return false;
  i64 depth = 0;
  for (int32_t at = (int32_t)positions->count - 1; at != 0; at = position_at(positions, at)->parent)
    lineage[depth++] = at;
  positions->cleared.count = 0;
  while (depth > 0 && !call->fault) {
    const Position *position = position_at(positions, lineage[--depth]);
    position_after(positions, position->parent, position->move);
  }
  arena_free(call, lineage);
  return !call->fault;
}

void positions_release(Positions *positions) {
  Call *call = positions->probe->budget->call;
  arena_free(call, positions->bytes);
  arena_free(call, positions->index.slots);
  positions->bytes = NULL;
  positions->index = (HashTable){0};
}
