/*
** The search keeps a queue of moves, and always has in it the next move of a winning play, if
** there is one. The rules of positions.c keep such a play. Besides them, a move is dropped only if
** it kills, or if the bound shows that no play through it has enough for the goal. So an empty
** queue proves a loss. A win is a real play: a position, and from it the bound's way to the goal.
**
** The shortfall. With no cap, more starting health raises every margin alike, and changes nothing
** that the rules look at. A play that wins with d more is therefore followed until a margin drops
** it, and that margin is -d or more. So the least by which any margin fell short is a bound on d.
** The same goes for a lower end_hp, which raises only the margins at the goal. Banking's forced
** health is too low for a stronger hero, which only relaxes. Under the true cap no shortfall is
** claimed, since the last climb of search.c has to make the probes that the release made.
**
** The search begins with the rough bound and a greedy order, since that settles most levels. Once
** it has more positions than the graph has nodes, it starts again with the full bound.
*/
#include "search/plain/best_first.h"

#define MOST_BYTES 300000000LL /* of positions, their slots, and moves yet to try */

bool best_first_create(Call *call, const Graph *graph, BestFirst *search) {
  *search = (BestFirst){.is_rough = true};
  return positions_create(call, graph, &search->positions) &&
         bound_create(call, graph, &search->bound);
}

/* Room for all the moves of one more position. */
static bool reserve_moves(BestFirst *search) {
  Budget *budget = search->probe->budget;
  i64 moves = search->moves.count + search->probe->graph->count;
  i64 position_bytes = search->positions.position_bytes + (i64)sizeof(Slot);
  i64 bytes = (search->positions.count + 1) * position_bytes + moves * (i64)sizeof(HeapItem);
  if (!budget_holds(budget, bytes, MOST_BYTES)) return false;
  search->moves.items = arena_grow(budget->call, search->moves.items, &search->move_capacity, moves,
                                   sizeof(HeapItem));
  return search->moves.items;
}

/* Which move to try first. The weights did best on mazes; any would give the same answers. */
static i64 priority(const BestFirst *search, i64 spare_hp, i64 slack) {
  spare_hp = least(spare_hp, MAX_WALK_SUM);
  return search->is_rough ? 4 * spare_hp - search->bound.way_cost
                          : 2 * least(slack, MAX_WALK_SUM) + spare_hp;
}

/* Says whether a move is worth trying, and if not, notes by how much it falls short. */
static bool admit_move(BestFirst *search, i64 spare_hp, i64 slack) {
  if (spare_hp >= 0 && slack >= 0) return true;
  note_shortfall(search->finding, greatest(shortfall_of(search->probe, spare_hp, false),
                                           shortfall_of(search->probe, slack, true)));
  return false;
}

/* `hp` includes the bank. `slack` is the most that he can have to spare at the goal. */
static void queue_move(BestFirst *search, Node node, i64 hp, i64 slack) {
  const Probe *probe = search->probe;
  if (node == probe->graph->goal) { /* he cannot afford it, or the search would have ended */
    note_shortfall(search->finding, goal_need(probe) - hp);
    return;
  }
  i64 spare_hp =
      health_after(hp, probe->graph->values[node], search->positions.cap) - probe->limits.alive_at;
  slack -= search->bound.unpaid[node];
  int32_t from = (int32_t)search->positions.count - 1;
  if (admit_move(search, spare_hp, slack))
    heap_push(&search->moves, (HeapItem){-priority(search, spare_hp, slack), node, from});
}

static void queue_moves(BestFirst *search, Position *position, i64 slack) {
  const u8 *allowed = node_set(&search->positions, position, SET_ALLOWED);
  i64 hp = position->hp + banked_health(&search->positions, position);
  for (i64 at = 0; at < search->positions.set_bytes; at += 8)
    for (u64 bits = load64(allowed + at); bits; bits &= bits - 1)
      queue_move(search, (Node)(8 * at + lowest_bit(bits)), hp, slack);
}

static bool survives_way_to_goal(const BestFirst *search, i64 hp) {
  const Probe *probe = search->probe;
  for (Node node = search->bound.gate; node != probe->graph->goal;
       node = search->bound.onwards[node]) {
    hp = health_after(hp, probe->graph->values[node], search->positions.cap);
    if (hp < probe->limits.alive_at) return false;
  }
  return hp >= goal_need(probe);
}

static bool record_win(BestFirst *search) {
  if (!positions_recall(&search->positions)) return false;
  bound_append_way(&search->bound, &search->positions.cleared);
  *search->finding = (Finding){.verdict = WINS, .order = search->positions.cleared};
  return true;
}

/* The conditions of rules 2 and 3. */
static void see_which_rules_hold(const BestFirst *search, Position *position) {
  i64 room = search->positions.cap - position->hp;
  position->drinks_at_once |= search->bound.gain <= room;
  position->goes_in_chains |= position->drinks_at_once || search->bound.largest_potion <= room;
}

/* Looks at a position that has just been kept: it is hopeless, or won, or has moves to try. */
static bool expand(BestFirst *search, Position *position) {
  Bound *bound = &search->bound;
  if (!bound_compute(bound, search->probe->budget,
                     node_set(&search->positions, position, SET_CLEARED),
                     node_set(&search->positions, position, SET_OPEN), search->is_rough))
    return false;
  i64 slack = position->hp + bound->gain - bound->way_cost - goal_need(search->probe);
  if (!admit_move(search, 0, slack)) return true;
  if (!is_banking(position)) {
    if (survives_way_to_goal(search, position->hp)) return record_win(search);
    see_which_rules_hold(search, position);
  }
  queue_moves(search, position, slack);
  return true;
}

static bool try_best_move(BestFirst *search) {
  Positions *positions = &search->positions;
  HeapItem move = heap_pop(&search->moves);
  positions->cleared.count = 0;
  if (!budget_spend(search->probe->budget, 64 + positions->set_bytes) || !reserve_moves(search))
    return false;
  Position *position = position_after(positions, move.from, move.node);
  return position && (!positions_keep(positions, position) || expand(search, position));
}

static bool begin_pass(BestFirst *search, CapModel model, bool is_rough) {
  const Probe *probe = search->probe;
  search->is_rough = is_rough;
  search->moves.count = 0;
  search->finding->shortfall = HOPELESS;
  if (!positions_begin(&search->positions, probe, model) || !reserve_moves(search)) return false;
  i64 spare_hp = probe->hp + probe->graph->values[START_NODE] - probe->limits.alive_at;
  if (admit_move(search, spare_hp, 0))
    heap_push(&search->moves, (HeapItem){.node = START_NODE, .from = 0});
  return true;
}

/* So that the room of one search does not add to that of the next. */
static void release_if_large(BestFirst *search) {
  if (search->positions.capacity * search->positions.position_bytes +
          search->move_capacity * (i64)sizeof(HeapItem) <
      limit_for(search->probe->budget->effort, MOST_BYTES) / 16)
    return;
  positions_release(&search->positions);
  arena_free(search->probe->budget->call, search->moves.items);
  search->moves.items = NULL;
}

bool best_first_probe(BestFirst *search, const Probe *probe, CapModel model, Finding *finding) {
  *finding = (Finding){.verdict = GAVE_UP};
  search->probe = probe;
  search->finding = finding;
  bool goes_on = begin_pass(search, model, true);
  while (goes_on && finding->verdict != WINS && search->moves.count > 0) {
    bool starts_again = search->is_rough && search->positions.count > probe->graph->count;
    goes_on = starts_again ? begin_pass(search, model, false) : try_best_move(search);
  }
  if (goes_on && finding->verdict != WINS) finding->verdict = LOSES;
  if (model == OBEY_CAP && !probe->eases_end) finding->shortfall = 1;
  release_if_large(search);
  return !probe->budget->call->fault;
}
