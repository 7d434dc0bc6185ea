/*
** Finds the soft locks of a level: the moves from a position that can be won to one that cannot.
**
**     SELECT row, col, route FROM dungeon_check(level, rules) WHERE kind = 'soft_lock';
**
** Two searches share one table of positions. The outer one visits every position that can be won,
** and tries all its moves. The inner one decides whether the position after such a move can be won,
** depth first. Each loss is thus proven when it is found, even if the budget later runs out.
**
** The pruning rules of the solvers keep some best play, and drop just the bad ones that are sought
** here. The outer search has four rules of its own, each of which keeps every cell that a losing
** move enters.
**
** Rule A: a free trip is made at once, unless it gives an item that is asked for beyond a one-way
** step. Up to the next such step the hero can still fetch the item, and after it nothing asks for
** it. So each later position can be won with the trip exactly if it can without.
**
** Rule B: a *heap* is a connected set of free pickups with one tile. If heaps open no new way, all
** that matters is how many of their pickups are taken, since the zone never splits. So of the trips
** to such heaps, only the first for each tile is tried.
**
** Rule C: a position is not visited if all steps ahead of it that could lose are known to. Only a
** purchase, or a step that takes an item or is one-way, can lose, since any other can be taken
** back. Nor can the only step out of a node.
**
** Rule D: once every item is plentiful, the hero wins from any node that leads to a goal. The steps
** ahead that lose are then just those into traps.
*/
#include "analysis/check/soft_locks.h"

#define MAX_POSITION_BYTES (128LL << 20)

#define UNDECIDED GAVE_UP

/* A stored position. The bytes of its TowerState follow it in memory. */
typedef struct {
  EntryMove first_move; /* by which the outer search came here; its node is NO_NODE until then */
  Verdict verdict;
} PositionEntry;

/* The table of positions. */

static i64 position_entry_bytes(const SoftLocks *locks) {
  return (i64)sizeof(PositionEntry) + state_key_bytes(&locks->positions.tower);
}

static PositionEntry *position_entry(const SoftLocks *locks, i64 entry) {
  return (PositionEntry *)(locks->entries + entry * position_entry_bytes(locks));
}

/* Gives the entry of the present position, and adds one if it is new. This and the other functions
** that search return false if they must stop. */
static bool store_position(SoftLocks *locks, int32_t *entry) {
  Budget *budget = &locks->positions.budget;
  const i64 size = state_key_bytes(&locks->positions.tower);
  const u8 *bytes = (const u8 *)locks->positions.state.inventory;
  if (!hash_reserve(budget->call, &locks->index, 1) || !budget_spend(budget, 40 + size / 4))
    return false;
  Lookup lookup = hash_look_up(
      &locks->index, hash_bytes(budget->call, locks->index.seed, (Span){bytes, bytes + size}));
  while (hash_next(&lookup) &&
         memcmp(position_entry(locks, lookup.item) + 1, bytes, (size_t)size) != 0) {}
  *entry = lookup.item;
  if (lookup.item >= 0) return true;
  i64 memory = (locks->entry_count + 1) * (position_entry_bytes(locks) + 3 * (i64)sizeof(Slot)) +
               locks->stack.count * (i64)sizeof(EntryMove);
  u8 *entries = budget_allows_memory(budget, memory, MAX_POSITION_BYTES)
                    ? arena_grow(budget->call, locks->entries, &locks->entry_capacity,
                                 locks->entry_count + 1, position_entry_bytes(locks))
                    : NULL;
  if (!entries) return false;
  locks->entries = entries;
  *entry = (int32_t)locks->entry_count++;
  *position_entry(locks, *entry) = (PositionEntry){{-1, NO_NODE, false}, UNDECIDED};
  memcpy(position_entry(locks, *entry) + 1, bytes, (size_t)size);
  hash_put(&locks->index, &lookup, *entry);
  return true;
}

static bool add_entry_move(Call *call, EntryMoves *moves, EntryMove move) {
  EntryMove *grown = arena_grow(call, moves->at, &moves->capacity, moves->count + 1, sizeof move);
  if (!grown) return false;
  moves->at = grown;
  moves->at[moves->count++] = move;
  return true;
}

static bool make_entry_move(SoftLocks *locks, EntryMove move) {
  return position_move(&locks->positions, position_entry(locks, move.entry) + 1, move.node);
}

/* The inner search. A free trip never changes whether a position can be won, so it makes them
** all. */

/* Pushes the moves of the present position, so that the one nearest to a goal is tried first, and
** purchases last. Beneath them goes a marker, which comes up again only if they all lose. */
static bool push_moves_to_try(SoftLocks *locks, int32_t entry) {
  Positions *positions = &locks->positions;
  Call *call = positions->budget.call;
  if (!add_entry_move(call, &locks->stack, (EntryMove){entry, NO_NODE, false})) return false;
  for (Node node = positions->tower.graph.count; node < end_of_purchases(&positions->tower); node++)
    if (can_move_to(positions, node) &&
        !add_entry_move(call, &locks->stack, (EntryMove){entry, node, false}))
      return false;
  for (i64 i = positions->by_distance.count - 1; i >= 0; i--) {
    Node node = positions->by_distance.nodes[i];
    if (can_move_to(positions, node) &&
        !add_entry_move(call, &locks->stack, (EntryMove){entry, node, false}))
      return false;
  }
  return true;
}

/* Sets `*wins` if the present position is known to win, and pushes its moves if it is new. */
static bool try_position(SoftLocks *locks, bool *wins) {
  int32_t entry;
  if (!make_free_trips(&locks->positions, NULL) || !store_position(locks, &entry)) return false;
  if (SHORTCUT("past all locks", is_past_all_locks(&locks->positions)))
    position_entry(locks, entry)->verdict = WINS; /* it is in no trap */
  *wins = position_entry(locks, entry)->verdict == WINS;
  return position_entry(locks, entry)->verdict != UNDECIDED || push_moves_to_try(locks, entry);
}

/* Gives a verdict to the entry of the present position. The markers on the stack are the play so
** far, so a win is one for them all. */
static bool decide_position(SoftLocks *locks, int32_t entry) {
  EntryMoves *stack = &locks->stack;
  bool wins;
  if (!try_position(locks, &wins)) return false;
  while (stack->count > 0) {
    EntryMove move = stack->at[--stack->count];
    if (move.node == NO_NODE) position_entry(locks, move.entry)->verdict = wins ? WINS : LOSES;
    if (move.node == NO_NODE || wins) continue;
    wins = is_goal_node(&locks->positions.tower, move.node);
    if (!wins && !(make_entry_move(locks, move) && try_position(locks, &wins))) return false;
  }
  position_entry(locks, entry)->verdict = wins ? WINS : LOSES;
  return true;
}

/* The outer search. */

/* Whether the step into a node by one of its edges is one-way, and lies ahead. A step into the zone
** does not count, since the hero can repeat the way that he came. */
static bool is_one_way_ahead(const Positions *positions, Node node, i64 edge) {
  const Tower *tower = &positions->tower;
  return !is_passable(tower, edge) && is_passable_backwards(tower, edge) &&
         has_node(positions->ahead, tower->graph.edges[edge]) &&
         !has_node(positions->state.zone, node) && !has_trait(tower, node, TRAIT_GOAL);
}

/* Applies rule A, with the nodes beyond the one-way steps in `seen`. A step into a trap loses
** whatever the hero has, so nothing beyond it counts. */
static bool make_harmless_trips(SoftLocks *locks) {
  Positions *positions = &locks->positions;
  const Tower *tower = &positions->tower;
  Order queue = {.nodes = positions->state.queue};
  for (i64 i = 0; tower->is_one_way && i < positions->by_distance.count; i++) {
    const Node node = positions->by_distance.nodes[i];
    i64 edge = tower->graph.first_edges[node];
    while (edge < tower->graph.first_edges[node + 1] && !is_one_way_ahead(positions, node, edge))
      edge++;
    if (edge < tower->graph.first_edges[node + 1]) queue.nodes[queue.count++] = node;
  }
  memset(locks->seen, 0, (size_t)tower->words * sizeof(u64));
  budget_spend(&positions->budget, tower->graph.count + flood_nodes(&tower->graph, tower->lengths,
                                                                    NULL, &queue, locks->seen));
  sum_demands(positions, locks->seen, locks->later_demands);
  return !SHORTCUT("harmless trips", true) || make_free_trips(positions, locks->later_demands);
}

/* Lists the heap of a free trip, and adds it to `seen`. Returns whether it opens no way: every
** other neighbour is in the zone, or a round trip from there. */
static bool list_heap(SoftLocks *locks, Node first, Order *heap) {
  const TowerState *state = &locks->positions.state;
  const Tower *tower = state->tower;
  bool opens_no_way = true;
  *heap = (Order){state->queue, 1};
  put_node(locks->seen, heap->nodes[0] = first);
  for (const Node *node = heap->nodes; node < heap->nodes + heap->count; node++) {
    for (i64 edge = tower->graph.first_edges[*node]; edge < tower->graph.first_edges[*node + 1];
         edge++) {
      const Node next = tower->graph.edges[edge];
      bool is_member = tower->tiles[next] == tower->tiles[first] &&
                       !has_node(state->cleared, next) && !has_trait(tower, next, TRAIT_GOAL) &&
                       is_passable(tower, edge) && is_passable_backwards(tower, edge);
      opens_no_way &= is_member || has_node(state->zone, next) || is_round_trip(state, next);
      if (is_member && !has_node(locks->seen, next))
        put_node(locks->seen, heap->nodes[heap->count++] = next);
    }
    budget_spend(state->budget, 2 * degree_of(&tower->graph, *node));
  }
  return opens_no_way;
}

/* Applies rule B to a free trip. `tried_tiles` has the tiles of the earlier heaps that open no
** way. */
static bool repeats_a_trip(SoftLocks *locks, Node node, i64 *tried_count) {
  const Tile *tile = locks->positions.tower.tiles[node];
  Order heap;
  if (tile->shop) return false;
  if (has_node(locks->seen, node) || !list_heap(locks, node, &heap))
    return has_node(locks->repeats, node);
  for (i64 i = 0; i < heap.count; i++) put_node(locks->repeats, heap.nodes[i]);
  budget_spend(&locks->positions.budget, *tried_count);
  for (i64 i = 0; i < *tried_count; i++)
    if (locks->tried_tiles[i] == tile) return true;
  locks->tried_tiles[(*tried_count)++] = tile;
  return false;
}

static bool has_several_exits(const Tower *tower, Node node) {
  int exits = 0;
  for (i64 edge = tower->graph.first_edges[node];
       exits < 2 && edge < tower->graph.first_edges[node + 1]; edge++)
    exits += is_passable(tower, edge);
  return exits > 1;
}

/* Applies rule C. */
static bool may_find_new_loss(const SoftLocks *locks) {
  const Positions *positions = &locks->positions;
  const Tower *tower = &positions->tower;
  for (i64 i = 0; i < tower->shops.count; i++)
    if (locks->shop_witnesses[i].kind == NO_LOSS &&
        has_node(positions->ahead, tower->shops.at[i].node) &&
        stock_left(positions, &tower->shops.at[i]) > 0)
      return true;
  for (i64 i = 0; i < positions->by_distance.count; i++) {
    const Node node = positions->by_distance.nodes[i];
    if (!has_node(positions->state.cleared, node) && !has_node(locks->losing, node) &&
        !has_trait(tower, node, TRAIT_GOAL) && takes_scarce_item(positions, tower->tiles[node]))
      return true;
    for (i64 edge = tower->graph.first_edges[node]; edge < tower->graph.first_edges[node + 1];
         edge++)
      if (locks->witnesses[edge].kind == NO_LOSS && is_one_way_ahead(positions, node, edge) &&
          has_several_exits(tower, tower->graph.edges[edge]))
        return true;
  }
  return false;
}

/* Gives a witness to each step into a node from those of `sources` that lead to a goal. */
static void record_losing_steps(SoftLocks *locks, const u64 *sources, Node node, Witness witness) {
  const Tower *tower = &locks->positions.tower;
  for (i64 edge = tower->graph.first_edges[node]; edge < tower->graph.first_edges[node + 1];
       edge++) {
    const Node from = tower->graph.edges[edge];
    if (locks->witnesses[edge].kind == NO_LOSS && is_passable_backwards(tower, edge) &&
        has_node(sources, from) && has_node(locks->positions.leads_to_goal, from))
      locks->witnesses[edge] = witness;
  }
}

/* A step into a trap loses, so no search has to follow it. Returns whether any trap ahead can be
** entered by a step without a witness. */
static bool record_traps(SoftLocks *locks, int32_t entry, const u64 *sources) {
  const Positions *positions = &locks->positions;
  const Tower *tower = &positions->tower;
  bool has_more = false;
  for (Node node = 0; node < tower->graph.count; node++) {
    if (has_node(positions->leads_to_goal, node)) continue;
    if (has_node(positions->state.cleared, node) ||
        tile_admits(tower->tiles[node], positions->state.inventory))
      record_losing_steps(locks, sources, node, (Witness){LOSS_BY_TRAP, entry, NO_DIRECTION});
    for (i64 edge = tower->graph.first_edges[node]; edge < tower->graph.first_edges[node + 1];
         edge++)
      has_more |= locks->witnesses[edge].kind == NO_LOSS &&
                  is_one_way_ahead(positions, node, edge) &&
                  has_node(positions->leads_to_goal, tower->graph.edges[edge]);
  }
  return has_more;
}

static bool list_moves_to_visit(SoftLocks *locks, int32_t entry) {
  Positions *positions = &locks->positions;
  const size_t set_bytes = (size_t)positions->tower.words * sizeof(u64);
  i64 tried_count = 0;
  locks->moves.count = 0;
  if (!position_load(positions, position_entry(locks, entry) + 1)) return false;
  bool is_unlocked = SHORTCUT("past all locks", is_past_all_locks(positions));
  bool has_more_traps =
      record_traps(locks, entry, is_unlocked ? positions->ahead : positions->state.zone);
  if (is_unlocked || SHORTCUT("all losses known", !has_more_traps && !may_find_new_loss(locks)))
    return true;
  memset(locks->seen, 0, set_bytes);
  memset(locks->repeats, 0, set_bytes);
  for (Node node = 0; node < end_of_purchases(&positions->tower); node++) {
    const Node site = site_of(&positions->tower, node);
    if (has_trait(&positions->tower, site, TRAIT_GOAL) ||
        !has_node(positions->leads_to_goal, site) || !can_move_to(positions, node))
      continue;
    const EntryMove move = {entry, node, is_free_trip(positions, site)};
    if (!SHORTCUT("repeated trips", move.is_free && repeats_a_trip(locks, node, &tried_count)) &&
        !add_entry_move(positions->budget.call, &locks->moves, move))
      return false;
  }
  return true;
}

static bool record_losing_purchase(SoftLocks *locks, EntryMove move) {
  const Tower *tower = &locks->positions.tower;
  Witness *witness = &locks->shop_witnesses[seller_of(tower, move.node) - tower->shops.at];
  if (witness->kind == NO_LOSS)
    *witness =
        (Witness){LOSS_BY_BUYING, move.entry, (Direction)(BUY_A + offer_of(tower, move.node))};
  return true;
}

/* Every step from the zone to the node leads to the same position, so they all lose. */
static bool record_loss(SoftLocks *locks, EntryMove move) {
  Positions *positions = &locks->positions;
  if (is_purchase(&positions->tower.graph, move.node)) return record_losing_purchase(locks, move);
  if (!position_load(positions, position_entry(locks, move.entry) + 1)) return false;
  const bool spends = !has_node(positions->state.cleared, move.node) &&
                      takes_scarce_item(positions, tile_at(positions->game->level,
                                                           positions->map.cells[move.node]));
  const LossKind kind = is_round_trip(&positions->state, move.node) ? LOSS_BY_SPENDING
                        : spends                                    ? LOSS_BY_BOTH
                                                                    : LOSS_BY_LEAVING;
  put_node(locks->losing, move.node);
  record_losing_steps(locks, positions->state.zone, move.node,
                      (Witness){kind, move.entry, NO_DIRECTION});
  return true;
}

/* Decides the position after a move, and queues it if it is a new one that can be won. The position
** before the move can be won, and so can any after a free trip. */
static bool visit_after(SoftLocks *locks, EntryMove move) {
  int32_t entry;
  if (!make_harmless_trips(locks) || !store_position(locks, &entry)) return false;
  if (SHORTCUT("wins after a free trip", move.is_free))
    position_entry(locks, entry)->verdict = WINS;
  if (position_entry(locks, entry)->verdict == UNDECIDED && !decide_position(locks, entry))
    return false;
  PositionEntry *after = position_entry(locks, entry);
  if (after->verdict == LOSES) return record_loss(locks, move);
  if (after->first_move.node != NO_NODE) return true;
  after->first_move = move;
  return add_entry_move(locks->positions.budget.call, &locks->queue,
                        (EntryMove){entry, NO_NODE, false});
}

/* It goes breadth first, which gives the shortest routes. On a level with too many positions, few
** of the early moves lose. So after a part of the work it turns to depth first, and to the late
** ones. */
static bool visit_positions(SoftLocks *locks) {
  Positions *positions = &locks->positions;
  EntryMoves *queue = &locks->queue;
  const i64 turn_at = positions->budget.work_left - positions->budget.work_left / 8;
  if (!position_at_start(positions) || !visit_after(locks, (EntryMove){-1, START_NODE, false}))
    return false;
  for (i64 first = 0; first < queue->count;) {
    int32_t entry =
        queue->at[positions->budget.work_left > turn_at ? first++ : --queue->count].entry;
    if (!list_moves_to_visit(locks, entry)) return false;
    for (i64 i = 0; i < locks->moves.count; i++)
      if (!make_entry_move(locks, locks->moves.at[i]) || !visit_after(locks, locks->moves.at[i]))
        return false;
  }
  return true;
}

bool find_soft_locks(Call *call, const Game *game, SoftLocks *locks) {
  *locks = (SoftLocks){.is_complete = false};
  if (!positions_create(call, game, work_for(game->rules.effort), &locks->positions))
    return !call->fault;
  const Tower *tower = &locks->positions.tower;
  locks->witnesses =
      arena_zeroed(call, tower->graph.first_edges[tower->graph.count], sizeof(Witness));
  locks->shop_witnesses = arena_zeroed(call, tower->shops.count, sizeof(Witness));
  locks->losing = arena_zeroed(call, tower->words, sizeof(u64));
  locks->seen = arena_alloc(call, tower->words, sizeof(u64));
  locks->repeats = arena_alloc(call, tower->words, sizeof(u64));
  locks->later_demands = arena_alloc(call, tower->name_count, sizeof(Demand));
  locks->tried_tiles = arena_alloc(call, tower->graph.count, sizeof(Tile *));
  locks->is_complete = !call->fault && visit_positions(locks);
  arena_free(call, locks->index.slots);
  return !call->fault;
}

bool replay_to_entry(SoftLocks *locks, int32_t entry, Events *log) {
  Positions *positions = &locks->positions;
  EntryMoves *moves = &locks->stack;
  moves->count = 0;
  for (EntryMove move = position_entry(locks, entry)->first_move; move.entry >= 0;
       move = position_entry(locks, move.entry)->first_move)
    if (!add_entry_move(positions->budget.call, moves, move)) return false;
  positions->budget.work_left = INT64_MAX; /* that work was charged the first time */
  log->real_nodes = arena_alloc(positions->budget.call, positions->tower.graph.count, sizeof(Node));
  if (!log->real_nodes) return false;
  for (Node node = 0; node < positions->tower.graph.count; node++) log->real_nodes[node] = node;
  positions->log = log;
  bool goes_on = position_at_start(positions) && make_harmless_trips(locks);
  while (goes_on && moves->count > 0)
    goes_on = make_entry_move(locks, moves->at[--moves->count]) && make_harmless_trips(locks);
  positions->log = NULL;
  return goes_on && !positions->budget.call->fault;
}
