/*
** One pass of a beam search from a given health. States are grouped in layers by how far they have
** got, and each layer keeps the `width` states with the highest upper bounds. A pass records the
** highest upper bound that it drops, so no play beats both that and its best win. A pass that drops
** no state has tried every play.
*/
#include "search/tower/beam.h"

#define MAX_BEAM_BYTES (160LL << 20)

/* A move, from which the play that leads to a state can be reconstructed. */
typedef struct BeamRecord {
  int32_t from, chain;
} BeamRecord;

static i64 count_milestones(const Tower *tower, const u64 *cleared) {
  i64 number = 0;
  for (i64 word = 0; word < tower->words; word++)
    number += count_bits(cleared[word] & tower->milestones[word]);
  return number;
}

static i64 layer_number(const TowerState *state) {
  const Tower *tower = state->tower;
  i64 number = count_milestones(tower, state->cleared);
  for (i64 slot = tower->name_count; slot < inventory_slots(tower); slot++)
    number += state->inventory[slot];
  return number;
}

bool beam_create(const Tower *tower, Budget *budget, Beam *beam) {
  *beam = (Beam){.tower = tower,
                 .budget = budget,
                 .layer_count =
                     count_milestones(tower, tower->milestones) + tower->graph.purchases + 1};
  beam->layers = arena_zeroed(budget->call, beam->layer_count, sizeof(Layer));
  return beam->layers && chains_create(budget->call, tower, &beam->chains) &&
         state_create(tower, budget, &beam->parent) && state_create(tower, budget, &beam->child) &&
         bound_create(tower, budget, &beam->bound);
}

bool beam_refine_bound(Beam *beam, i64 max_entries, i64 work) {
  beam->is_ready = bound_refine(&beam->bound, max_entries, work) &&
                   lookup_create(beam->budget->call, &beam->bound, &beam->lookup);
  return beam->is_ready;
}

/* Returns the record's index, or -1 on a fault. */
static int32_t add_record(Beam *beam, int32_t from, int32_t chain) {
  BeamRecord *records = arena_grow(beam->budget->call, beam->records, &beam->record_capacity,
                                   beam->record_count + 1, sizeof *records);
  if (!records) return -1;
  beam->records = records;
  records[beam->record_count] = (BeamRecord){from, chain};
  return (int32_t)beam->record_count++;
}

/* Returns whether a play that ends with at most `hp + gain` is of interest, and records its gap if
** not. */
static bool is_worth_following(Beam *beam, i64 hp, i64 gain) {
  if (gain == NO_GAIN) return false;
  if (hp + gain >= beam->wanted) return true;
  beam->pass->gap = least(beam->pass->gap, beam->wanted - hp - gain);
  return false;
}

static bool place_child(Beam *beam, BeamEntry entry) {
  const Tower *tower = beam->tower;
  Pass *pass = beam->pass;
  Layer *layer = &beam->layers[layer_number(&beam->child)];
  if (SHORTCUT("cutoff of a layer", layer->is_narrowed && entry.upper_bound <= layer->cutoff)) {
    pass->dropped = greatest(pass->dropped, entry.upper_bound);
    return true;
  }
  state_close_dead_ends(&beam->child);
  layer = &beam->layers[layer_number(&beam->child)];
  beam->bytes -= layer_bytes(layer, tower);
  if (!layer_add(layer, &beam->child, entry) ||
      (layer->count > 2 * pass->width &&
       !layer_narrow(layer, tower, beam->budget, pass->width, &pass->dropped)))
    return false;
  beam->bytes += layer_bytes(layer, tower);
  return budget_allows_memory(
      beam->budget, beam->bytes + beam->record_capacity * (i64)sizeof(BeamRecord), MAX_BEAM_BYTES);
}

static bool follow_chain(Beam *beam, int32_t chain) {
  state_copy(&beam->child, &beam->parent);
  return chains_follow(&beam->chains, chain, &beam->child);
}

/* Without credit, the chain already says what it leaves. */
static bool try_goal(Beam *beam, int32_t record, int32_t chain, i64 parent_bound) {
  i64 left = beam->chains.links[chain].hp;
  if (!is_worth_following(beam, left, beam->chains.credit.left)) return true;
  if (beam->chains.credit.left > 0) {
    if (!follow_chain(beam, chain) || !is_worth_following(beam, beam->child.hp, 0)) return true;
    left = beam->child.hp;
  }
  ASSERT(left <= parent_bound);
  (void)parent_bound;
  beam->pass->left = left;
  beam->wanted = left + 1;
  beam->win = add_record(beam, record, chain);
  return beam->win >= 0;
}

static bool try_chain(Beam *beam, int32_t record, int32_t chain, i64 parent_bound) {
  TowerState *child = &beam->child;
  if (is_goal_node(beam->tower, beam->chains.links[chain].node))
    return try_goal(beam, record, chain, parent_bound);
  if (!follow_chain(beam, chain)) return true;
  ASSERT(layer_number(child) > layer_number(&beam->parent));
  i64 gain = lookup_child(&beam->lookup, child);
  bool is_hopeless = !is_worth_following(beam, child->hp, gain);
  if (gain == NO_GAIN || SHORTCUT("upper bound", is_hopeless)) return true;
  i64 upper_bound =
      SHORTCUT_VALUE("parent's bound", least(parent_bound, child->hp + gain), child->hp + gain);
  return place_child(beam, (BeamEntry){child->hp, upper_bound, record, chain, -1});
}

static bool is_over(const Beam *beam) {
  return SHORTCUT("end of a failed proof", beam->pass->is_proof && beam->pass->dropped != NO_VALUE);
}

static bool expand_entry(Beam *beam, const BeamEntry *entry) {
  Pass *pass = beam->pass;
  TowerState *parent = &beam->parent;
  if (entry->hp == NO_VALUE ||
      SHORTCUT("bound of waiting states", entry->upper_bound < beam->wanted))
    return true;
  state_load(parent, entry->hp, entry + 1);
  /* The ranks that the lookup leaves out are not followed, but they count towards the gap. */
  is_worth_following(beam, parent->hp,
                     lookup_parent(&beam->lookup, parent, beam->wanted - parent->hp));
  int32_t record = add_record(beam, entry->from, entry->chain);
  if (record < 0 || !chains_list(&beam->chains, parent)) return false;
  pass->gap = least(pass->gap, beam->chains.gap);
  if (beam->chains.is_partial) pass->dropped = greatest(pass->dropped, entry->upper_bound);
  for (i64 i = 0; i < beam->chains.count; i++)
    if (!try_chain(beam, record, beam->chains.ends[i], entry->upper_bound) ||
        !budget_spend(beam->budget, 8))
      return false;
  return true;
}

/* Returns whether the hero enters the start alive. */
static bool enter_start(Beam *beam, TowerState *state) {
  Pass *pass = beam->pass;
  state_begin(state, pass->hp, pass->limits.max_hp);
  if (!tile_admits(beam->tower->tiles[START_NODE], state->inventory)) return false;
  state_enter(state, START_NODE);
  if (state->hp < pass->limits.alive_at) {
    pass->gap = pass->limits.alive_at - state->hp;
    return false;
  }
  state_take_free(state);
  return true;
}

static bool place_start(Beam *beam) {
  TowerState *child = &beam->child;
  beam->parent.max_hp = beam->pass->limits.max_hp;
  if (!enter_start(beam, child)) return true;
  i64 gain = lookup_parent(&beam->lookup, child, INT64_MAX);
  return !is_worth_following(beam, child->hp, gain) ||
         place_child(beam, (BeamEntry){child->hp, child->hp + gain, -1, -1, -1});
}

static bool search_layers(Beam *beam) {
  if (!place_start(beam)) return false;
  for (Layer *layer = beam->layers; layer < beam->layers + beam->layer_count && !is_over(beam);
       layer++) {
    i64 bytes = layer_bytes(layer, beam->tower);
    if (!layer_narrow(layer, beam->tower, beam->budget, beam->pass->width, &beam->pass->dropped))
      return false;
    for (i64 number = 0; number < layer->count && !is_over(beam); number++)
      if (!expand_entry(beam, entry_at(layer, beam->tower, number))) return false;
    beam->bytes -= bytes;
    layer_release(beam->budget->call, layer);
  }
  return budget_spend(beam->budget, beam->layer_count);
}

/* Reverses the list of records, and replays their moves. That work was charged the first time. */
static bool recall_win(Beam *beam) {
  TowerState *state = &beam->parent;
  int32_t next = -1;
  for (int32_t record = beam->win, before; record >= 0; next = record, record = before) {
    before = beam->records[record].from;
    beam->records[record].from = next;
  }
  i64 work_left = beam->budget->work_left;
  beam->budget->work_left = INT64_MAX;
  enter_start(beam, state);
  for (int32_t record = beam->records[next].from; record >= 0;
       record = beam->records[record].from) {
    state_close_dead_ends(state);
    state_load(state, state->hp, state->inventory);
    if (!chains_list(&beam->chains, state)) break;
    chains_follow(&beam->chains, beam->records[record].chain, state);
  }
  beam->budget->work_left = work_left;
  beam->pass->play = state->entered;
  return !beam->budget->call->fault;
}

bool beam_pass(Beam *beam, Pass *pass) {
  Call *call = beam->budget->call;
  beam->pass = pass;
  beam->wanted = pass->limits.end_hp;
  beam->win = -1;
  beam->record_count = beam->bytes = 0;
  beam->chains.alive_at = pass->limits.alive_at;
  beam->chains.max_paths = pass->width;
  pass->play.count = 0;
  pass->left = pass->dropped = NO_VALUE;
  pass->gap = INFINITE_GAP;
  bool is_whole = search_layers(beam);
  for (i64 i = 0; i < beam->layer_count; i++) layer_release(call, &beam->layers[i]);
  return !call->fault && (beam->win < 0 || recall_win(beam)) && is_whole;
}
