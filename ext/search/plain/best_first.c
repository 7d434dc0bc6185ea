/*
** Best-first branch and bound. The search keeps a priority queue of moves, with the invariant that
** if a winning play exists, the next move of one is in the queue. The rules of states.c keep such a
** play. Apart from them, a move is pruned only if it kills the hero, or if the bound of
** dual_ascent.c shows that no play through it has enough health for the goal. An empty queue
** therefore proves a loss. A win is a real play: a state, and from it the bound's path to the goal.
**
** The gap of a loss. Suppose that a play wins with d more starting health. Subtract d from all
** health: the play then wins from the query's own health, with the cap, `alive_at` and `end_hp` all
** lower by d. It still wins when the cap is raised again. The rules of states.c look at health and
** the cap but never at the other two, so they keep such a play, and the search follows it until a
** margin prunes it. That margin is -d or more. So the smallest amount by which any margin fell
** short is a lower bound on d, under the true cap too. With banking, the forced health is lower
** than a stronger hero's, which only relaxes. The same holds for a lower `end_hp`, which raises
** only the margins at the goal.
**
** The search begins with the rough bound and a greedy order, since that settles most levels. Once
** it has more states than the graph has nodes, it starts again with the full bound.
*/
#include "search/plain/best_first.h"

#define MAX_SEARCH_BYTES 300000000LL /* for the states, their hash table, and the queue */

bool best_first_create(Call *call, const Graph *graph, BestFirst *search) {
  *search = (BestFirst){.is_rough = true};
  return states_create(call, graph, &search->states) &&
         dual_ascent_create(call, graph, &search->bound);
}

/* Makes room for all the moves of one more state. */
static bool reserve_moves(BestFirst *search) {
  Budget *budget = search->query->budget;
  i64 moves = search->moves.count + search->query->graph->count;
  i64 state_bytes = search->states.state_bytes + (i64)sizeof(Slot);
  i64 bytes = (search->states.count + 1) * state_bytes + moves * (i64)sizeof(HeapItem);
  if (!budget_allows_memory(budget, bytes, MAX_SEARCH_BYTES)) return false;
  search->moves.items = arena_grow(budget->call, search->moves.items, &search->move_capacity, moves,
                                   sizeof(HeapItem));
  return search->moves.items;
}

/* The move with the highest priority is tried first. These weights did best on mazes; any others
** would give the same answers. */
static i64 priority(const BestFirst *search, i64 spare_hp, i64 slack) {
  spare_hp = least(spare_hp, MAX_WALK_SUM);
  return search->is_rough ? 4 * spare_hp - search->bound.path_cost
                          : 2 * least(slack, MAX_WALK_SUM) + spare_hp;
}

/* Returns whether a move is worth trying, and if not, records its gap. */
static bool admit_move(BestFirst *search, i64 spare_hp, i64 slack) {
  if (spare_hp >= 0 && SHORTCUT_VALUE("slack", slack >= 0, true)) return true;
  note_gap(search->result,
           greatest(gap_for(search->query, spare_hp, false), gap_for(search->query, slack, true)));
  return false;
}

/* `hp` includes the banked potions. `slack` is the most health that the hero can have to spare at
** the goal. */
static void queue_move(BestFirst *search, Node node, i64 hp, i64 slack) {
  const Query *query = search->query;
  if (node == query->graph->goal) { /* it is unaffordable, or the search would have ended */
    note_gap(search->result, goal_need(query) - hp);
    return;
  }
  i64 spare_hp =
      health_after(hp, query->graph->values[node], search->states.cap) - query->limits.alive_at;
  slack -= SHORTCUT_VALUE("unpaid harm", search->bound.unpaid[node], 0);
  int32_t from = (int32_t)search->states.count - 1;
  if (admit_move(search, spare_hp, slack))
    heap_push(&search->moves, (HeapItem){-priority(search, spare_hp, slack), node, from});
}

static void queue_moves(BestFirst *search, State *state, i64 slack) {
  const u8 *allowed = node_set(&search->states, state, SET_ALLOWED);
  i64 hp = state->hp + banked_health(&search->states, state);
  for (i64 at = 0; at < search->states.set_bytes; at += 8)
    for (u64 bits = load64(allowed + at); bits; bits &= bits - 1)
      queue_move(search, (Node)(8 * at + lowest_bit(bits)), hp, slack);
}

static bool survives_path_to_goal(const BestFirst *search, i64 hp) {
  const Query *query = search->query;
  for (Node node = search->bound.gate; node != query->graph->goal;
       node = search->bound.next_on_path[node]) {
    hp = health_after(hp, query->graph->values[node], search->states.cap);
    if (hp < query->limits.alive_at) return false;
  }
  return hp >= goal_need(query);
}

static bool record_win(BestFirst *search) {
  if (!states_recall(&search->states)) return false;
  append_goal_path(&search->bound, &search->states.cleared);
  *search->result = (QueryResult){.verdict = WINS, .order = search->states.cleared};
  return true;
}

/* Checks the conditions of rules 2 and 3 of states.c. */
static void see_which_rules_hold(const BestFirst *search, State *state) {
  i64 headroom = search->states.cap - state->hp;
  state->takes_potions |= SHORTCUT("room for all potions", search->bound.gain <= headroom);
  state->uses_chains |= state->takes_potions ||
                        SHORTCUT("room for one potion", search->bound.largest_potion <= headroom);
}

/* Examines a state that has just been kept. It is pruned, or it wins, or its moves are queued. */
static bool expand(BestFirst *search, State *state) {
  DualAscent *bound = &search->bound;
  if (!dual_ascent_run(bound, search->query->budget, node_set(&search->states, state, SET_CLEARED),
                       node_set(&search->states, state, SET_OPEN), search->is_rough))
    return false;
  i64 slack = state->hp + bound->gain -
              SHORTCUT_VALUE("cost of the goal path", bound->path_cost, 0) -
              goal_need(search->query);
  ASSERT(bound->gain >= 0 && bound->path_cost >= 0);
  if (!admit_move(search, 0, slack)) return true;
  if (!is_banking(state)) {
    bool is_goal_open = bound->gate == search->query->graph->goal;
    bool can_finish = survives_path_to_goal(search, state->hp);
    if (can_finish && (is_goal_open || SHORTCUT("straight to the goal", true)))
      return record_win(search);
    see_which_rules_hold(search, state);
  }
  queue_moves(search, state, slack);
  return true;
}

static bool try_best_move(BestFirst *search) {
  StateSet *states = &search->states;
  HeapItem move = heap_pop(&search->moves);
  states->cleared.count = 0;
  if (!budget_spend(search->query->budget, 64 + states->set_bytes) || !reserve_moves(search))
    return false;
  State *state = state_after(states, move.from, move.node);
  return state && (!states_keep(states, state) || expand(search, state));
}

static bool begin_pass(BestFirst *search, CapModel model, bool is_rough) {
  const Query *query = search->query;
  search->is_rough = is_rough;
  search->moves.count = 0;
  search->result->gap = INFINITE_GAP;
  if (!states_begin(&search->states, query, model) || !reserve_moves(search)) return false;
  i64 spare_hp = query->hp + query->graph->values[START_NODE] - query->limits.alive_at;
  if (admit_move(search, spare_hp, 0))
    heap_push(&search->moves, (HeapItem){.node = START_NODE, .from = 0});
  return true;
}

/* Frees large buffers, so that the memory of one query does not add to that of the next. */
static void release_if_large(BestFirst *search) {
  if (search->states.capacity * search->states.state_bytes +
          search->move_capacity * (i64)sizeof(HeapItem) <
      fixed_limit(search->query->budget->effort, MAX_SEARCH_BYTES) / 16)
    return;
  states_release(&search->states);
  arena_free(search->query->budget->call, search->moves.items);
  search->moves.items = NULL;
}

bool best_first_query(BestFirst *search, const Query *query, CapModel model, QueryResult *result) {
  *result = (QueryResult){.verdict = GAVE_UP};
  search->query = query;
  search->result = result;
  bool goes_on = begin_pass(search, model, SHORTCUT("rough bound", true));
  while (goes_on && result->verdict != WINS && search->moves.count > 0) {
    bool starts_again =
        SHORTCUT("full bound", search->is_rough && search->states.count > query->graph->count);
    goes_on = starts_again ? begin_pass(search, model, false) : try_best_move(search);
  }
  if (goes_on && result->verdict != WINS) result->verdict = LOSES;

  release_if_large(search);
  return !query->budget->call->fault;
}
