/*
** Whether a given starting health wins: a best-first search over sets of cleared nodes.
** Each rule below keeps at least one winning play, if there is any.
**
** 1. Empty regions are cleared as soon as they are beside the cleared part.
** 2. So are potions, once health can never again reach the cap.
** 3. While no potion could overflow, monsters that are not on the way to the next potion or the
**    goal can wait. So after a monster, the next node is one that it has just opened.
** 4. A monster that opens nothing new is left alone.
** 5. A position, or a move, that the bound shows to be hopeless is dropped.
** 6. A position that was seen with as much health is dropped.
**
** The search ends early when the bound's cheapest way to the goal can be survived. It is hasty
** at first, with a rough bound and a greedy order, since that settles most levels. If it does
** not, it starts again with the full bound.
*/
#include "base/index.h"
#include "solve/free.h"

/* Three sets of nodes follow each position: cleared, allowed next, and open. */
typedef struct {
  i64 hp;
  int32_t parent;
  Node move;
  bool drinks_at_once; /* rule 2 holds for the moves from here */
  bool goes_in_chains; /* rule 3 does */
} Position;

struct Search {
  Floor *floor;
  i64 hp, cap;
  bool is_hasty;
  Bound bound;
  i64 set_bytes, position_bytes;
  u8 *positions;
  i64 position_count, position_capacity;
  Index index; /* of the positions */
  Heap moves;  /* yet to try: a node to clear, from a position */
  i64 move_capacity;
  Order order; /* the nodes cleared since it was last emptied */
  i64 shortfall;
};

enum { SET_CLEARED, SET_ALLOWED, SET_OPEN };

static Position *position_at(const Search *search, i64 index) {
  return (Position *)(search->positions + index * search->position_bytes);
}

static u8 *node_set(const Search *search, Position *position, int which) {
  return (u8 *)(position + 1) + which * search->set_bytes;
}

static void clear_node(Search *search, Position *position, Node node) {
  bit_set(node_set(search, position, SET_CLEARED), node);
  bit_set(node_set(search, position, SET_OPEN), node);
  position->hp = least(search->cap, position->hp + search->floor->values[node]);
  search->order.nodes[search->order.count++] = node;
}

/* Clears a node, and all that rules 1 and 2 then add. Returns whether a potion was among them. */
static bool clear_from(Search *search, Position *position, Node first) {
  Floor *floor = search->floor;
  bool drank = false;
  i64 next = search->order.count;
  for (clear_node(search, position, first); next < search->order.count; next++) {
    Node node = search->order.nodes[next];
    drank |= floor->values[node] > 0;
    for (int32_t edge = floor->first_edges[node]; edge < floor->first_edges[node + 1]; edge++) {
      Node beside = floor->edges[edge];
      bit_set(node_set(search, position, SET_OPEN), beside);
      i64 value = floor->values[beside];
      bool is_free = value == 0 || (value > 0 && position->drinks_at_once);
      if (is_free && beside != floor->goal &&
          !bit_is_set(node_set(search, position, SET_CLEARED), beside))
        clear_node(search, position, beside);
    }
    floor_work(floor, 4 + floor->first_edges[node + 1] - floor->first_edges[node]);
    if (floor->call->fault) break; /* the budget can wait until the position is whole */
  }
  return drank;
}

/* Makes the position after a move, in the spare place behind the last position. */
static Position *make_move(Search *search, int32_t from, Node move) {
  Position *parent = position_at(search, from);
  Position *position = position_at(search, search->position_count);
  memcpy(position, parent, (size_t)search->position_bytes);
  position->parent = from;
  position->move = move;
  bool drank = clear_from(search, position, move);
  position->goes_in_chains &= !drank;
  const u8 *barred = position->goes_in_chains ? node_set(search, parent, SET_OPEN)
                                              : node_set(search, parent, SET_CLEARED);
  const u8 *open = node_set(search, position, SET_OPEN);
  const u8 *cleared = node_set(search, position, SET_CLEARED);
  u8 *allowed = node_set(search, position, SET_ALLOWED);
  for (i64 i = 0; i < search->set_bytes; i++) allowed[i] = open[i] & ~cleared[i] & ~barred[i];
  return position;
}

static bool is_pointless(const Search *search, Position *position) {
  const u8 *was_open = node_set(search, position_at(search, position->parent), SET_OPEN);
  return search->floor->values[position->move] < 0 &&
         memcmp(node_set(search, position, SET_OPEN), was_open, (size_t)search->set_bytes) == 0;
}

static Span position_key(const Search *search, Position *position) {
  return (Span){node_set(search, position, SET_CLEARED), node_set(search, position, SET_OPEN)};
}

static Lookup look_up_position(const Search *search, Position *position) {
  Span key = position_key(search, position);
  Lookup lookup =
      index_look_up(&search->index, hash_bytes(search->floor->call, search->index.seed, key));
  while (index_next(&lookup) &&
         !span_equals(key, position_key(search, position_at(search, lookup.item)))) {}
  return lookup;
}

/* Room for one more position and all of its moves. */
static bool reserve_position(Search *search) {
  Floor *floor = search->floor;
  i64 positions = search->position_count + 1;
  i64 moves = search->moves.count + floor->count;
  if (positions * (search->position_bytes + 16) + moves * (i64)sizeof(HeapItem) > FREE_STATE_BUDGET)
    return false;
  search->positions = call_grow(floor->call, search->positions, &search->position_capacity,
                                positions, search->position_bytes);
  search->moves.items =
      call_grow(floor->call, search->moves.items, &search->move_capacity, moves, sizeof(HeapItem));
  return !floor->call->fault && index_reserve(floor->call, &search->index, 1);
}

/* Says whether a margin of health suffices, and notes the least by which one has not. */
static bool suffices(Search *search, i64 margin) {
  if (margin < 0) search->shortfall = least(search->shortfall, -margin);
  return margin >= 0;
}

static bool survives_last_way(Search *search, i64 hp) {
  Floor *floor = search->floor;
  for (Node node = search->bound.gate; node != floor->goal; node = search->bound.onwards[node]) {
    hp = least(search->cap, hp + floor->values[node]);
    if (hp < floor->game->rules.alive_at) return false;
  }
  return hp >= floor->goal_need;
}

/* Which move to try first. The weights did best on mazes; any would give the same answers. */
static i64 promise(const Search *search, i64 hp, i64 hope) {
  i64 spare = least(hp - search->floor->game->rules.alive_at, MAX_WALK_SUM);
  return search->is_hasty ? 4 * spare - search->bound.toll : 2 * least(hope, MAX_WALK_SUM) + spare;
}

static void queue_moves(Search *search, Position *position, i64 slack) {
  const Floor *floor = search->floor;
  const u8 *allowed = node_set(search, position, SET_ALLOWED);
  for (i64 at = 0; at < search->set_bytes; at++) {
    for (u64 bits = allowed[at]; bits; bits &= bits - 1) {
      Node node = (Node)(8 * at + lowest_bit(bits));
      if (node == floor->goal) { /* he could not afford it, or the search would have ended */
        suffices(search, position->hp - floor->goal_need);
        continue;
      }
      i64 hp = least(search->cap, position->hp + floor->values[node]);
      i64 hope = slack - search->bound.unpaid[node];
      if (!suffices(search, least(hp - floor->game->rules.alive_at, hope))) continue;
      HeapItem move = {-promise(search, hp, hope), node, (int32_t)search->position_count - 1};
      heap_push(&search->moves, move);
    }
  }
}

/* Keeps a new position and queues its moves, unless it is known, hopeless or won. */
static bool visit(Search *search, Position *position, bool *won) {
  Floor *floor = search->floor;
  Bound *bound = &search->bound;
  Lookup seen = look_up_position(search, position);
  if (seen.item >= 0 && position_at(search, seen.item)->hp >= position->hp) return true;
  index_put(&search->index, &seen, search->position_count++);
  if (!bound_compute(floor, node_set(search, position, SET_CLEARED),
                     node_set(search, position, SET_OPEN), search->is_hasty, bound))
    return false;
  i64 slack = position->hp + bound->gain - bound->toll - floor->goal_need;
  if (!suffices(search, slack)) return true;
  *won = survives_last_way(search, position->hp);
  position->drinks_at_once |= position->hp + bound->gain <= search->cap;
  position->goes_in_chains |=
      position->drinks_at_once || position->hp + bound->largest_potion <= search->cap;
  queue_moves(search, position, slack);
  return true;
}

/* Plays the moves that led to the last position again, to list every node, and then the way on. */
static bool recall_order(Search *search) {
  if (!reserve_position(search)) return false;
  int32_t later = 0;
  for (int32_t at = (int32_t)search->position_count - 1, parent; at != 0; later = at, at = parent) {
    parent = position_at(search, at)->parent;
    position_at(search, at)->parent = later; /* turns the chain round */
  }
  search->order.count = 0;
  for (int32_t from = 0; later != 0; from = later, later = position_at(search, later)->parent)
    make_move(search, from, position_at(search, later)->move);
  if (search->floor->call->fault) return false;
  for (Node node = search->bound.gate;; node = search->bound.onwards[node]) {
    search->order.nodes[search->order.count++] = node;
    if (node == search->floor->goal) return true;
  }
}

/* Position 0 is the hero outside the grid, whose one move is to enter the start. */
static bool begin_search(Search *search, i64 cap, bool is_hasty) {
  search->is_hasty = is_hasty;
  search->cap = cap;
  search->shortfall = INT64_MAX;
  search->position_count = 1;
  search->moves.count = 0;
  if (!index_reset(search->floor->call, &search->index, 32) || !reserve_position(search))
    return false;
  Position *outside = position_at(search, 0);
  memset(outside, 0, (size_t)search->position_bytes);
  outside->hp = search->hp;
  outside->drinks_at_once = cap == NO_CAP;
  if (suffices(search, search->hp + search->floor->values[0] - search->floor->game->rules.alive_at))
    heap_push(&search->moves, (HeapItem){.node = 0, .from = 0});
  return true;
}

static bool try_best_move(Search *search, bool *won) {
  HeapItem move = heap_pop(&search->moves);
  search->order.count = 0;
  if (!floor_work(search->floor, 64 + search->set_bytes) || !reserve_position(search)) return false;
  Position *position = make_move(search, move.from, move.node);
  return !search->floor->call->fault &&
         (is_pointless(search, position) || visit(search, position, won));
}

static bool search_under(Search *search, i64 cap, Verdict *verdict) {
  *verdict = (Verdict){.wins = false};
  if (!begin_search(search, cap, true)) return false;
  while (search->moves.count > 0 && !verdict->wins) {
    bool haste_failed = search->is_hasty && search->position_count > search->floor->count;
    if (!(haste_failed ? begin_search(search, cap, false) : try_best_move(search, &verdict->wins)))
      return false;
  }
  if (verdict->wins && !recall_order(search)) return false;
  verdict->order = search->order;
  /* Under a cap, rules 2 and 3 depend on the health, so a shortfall proves nothing more. */
  verdict->shortfall = cap == NO_CAP ? search->shortfall : 1;
  return true;
}

/* What fails with no cap fails with one, and what wins with none often wins with one. */
bool search_from(Search *search, i64 hp, Verdict *verdict) {
  search->hp = hp;
  if (!search_under(search, NO_CAP, verdict)) return false;
  if (!verdict->wins || order_wins(search->floor, verdict->order, hp)) return true;
  return search_under(search, search->floor->game->rules.max_hp, verdict);
}

Search *search_create(Floor *floor) {
  Search *search = call_zeroed(floor->call, 1, sizeof *search);
  if (!search || !bound_create(floor, &search->bound)) return NULL;
  search->floor = floor;
  search->set_bytes = (floor->count + 63LL) / 64 * 8;
  search->position_bytes = (i64)sizeof(Position) + 3 * search->set_bytes;
  search->order.nodes = call_alloc(floor->call, floor->count, sizeof(Node));
  return search->order.nodes ? search : NULL;
}
