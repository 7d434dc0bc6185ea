/*
** The plan's monsters are fought in its order, but a potion is drunk only when it blocks the way or
** the next monster would kill the hero. If the cap would waste some of it, later monsters that are
** in reach are fought first. This is a heuristic and needs no argument, since its play is checked
** like any other.
*/
#include "search/plain/query.h"

enum { OUT_OF_REACH, IN_REACH, ENTERED };
#define NOT_PLANNED INT32_MAX

typedef struct {
  const Query *query;
  const Graph *graph;
  Order plan, *play;
  i64 turn;       /* the present index in the plan */
  int32_t *turns; /* each node's index in the plan */
  u8 *states;
  Order stock; /* the potions in reach, and some that have been drunk */
  i64 hp;
} LazyPlay;

static void add_to_play(LazyPlay *lazy, Node node) {
  lazy->states[node] = ENTERED;
  lazy->play->nodes[lazy->play->count++] = node;
}

/* Enters a node, and the regions beside it. */
static bool enter_lazily(LazyPlay *lazy, Node node) {
  const Graph *graph = lazy->graph;
  Order *play = lazy->play;
  lazy->hp = health_after(lazy->hp, graph->values[node], lazy->query->limits.max_hp);
  i64 at = play->count;
  for (add_to_play(lazy, node); at < play->count; at++) {
    for (Neighbours next = neighbours_of(graph, play->nodes[at]); next.at < next.end; next.at++) {
      if (lazy->states[*next.at] != OUT_OF_REACH) continue;
      lazy->states[*next.at] = IN_REACH;
      if (is_region(graph, *next.at)) add_to_play(lazy, *next.at);
      if (is_potion(graph, *next.at)) lazy->stock.nodes[lazy->stock.count++] = *next.at;
    }
    if (!budget_spend(lazy->query->budget, 4 + degree_of(graph, play->nodes[at]))) return false;
  }
  return true;
}

static bool would_survive(const LazyPlay *lazy, Node node) {
  return lazy->hp + lazy->graph->values[node] >= lazy->query->limits.alive_at;
}

static bool drink_potion(LazyPlay *lazy, Node potion) {
  const Graph *graph = lazy->graph;
  i64 full_at = lazy->query->limits.max_hp - graph->values[potion];
  for (i64 turn = lazy->turn;
       SHORTCUT("making room", lazy->hp > full_at) && turn < lazy->plan.count - 1; turn++) {
    Node node = lazy->plan.nodes[turn];
    bool makes_room =
        graph->values[node] < 0 && lazy->states[node] == IN_REACH && would_survive(lazy, node);
    if (!budget_spend(lazy->query->budget, 1) || (makes_room && !enter_lazily(lazy, node)))
      return false;
  }
  return enter_lazily(lazy, potion);
}

/* Returns the smallest potion in reach, of which the cap wastes least; or NO_NODE. */
static Node smallest_in_stock(LazyPlay *lazy) {
  const i64 *values = lazy->graph->values;
  Order *stock = &lazy->stock;
  Node smallest = NO_NODE;
  i64 kept = 0;
  for (i64 i = 0; i < stock->count; i++) {
    Node potion = stock->nodes[i];
    if (lazy->states[potion] == ENTERED) continue;
    stock->nodes[kept++] = potion;
    if (smallest == NO_NODE || values[potion] < values[smallest]) smallest = potion;
  }
  stock->count = kept;
  return budget_spend(lazy->query->budget, kept) ? smallest : NO_NODE;
}

/* Follows the plan back from a node that is out of reach, to the potion through which it got
** there. */
static Node potion_in_the_way(const LazyPlay *lazy, Node node) {
  while (lazy->states[node] == OUT_OF_REACH) {
    Neighbours next = neighbours_of(lazy->graph, node);
    if (!budget_spend(lazy->query->budget, next.end - next.at)) return NO_NODE;
    for (; next.at < next.end; next.at++)
      if (lazy->turns[*next.at] < lazy->turns[node]) node = *next.at;
  }
  ASSERT(is_potion(lazy->graph, node) && lazy->states[node] == IN_REACH);
  return node;
}

/* Drinks what is needed to enter a monster or the goal, and enters it. Returns whether to go on. */
static bool take_turn(LazyPlay *lazy, Node node) {
  bool is_last = node == lazy->graph->goal;
  while (lazy->states[node] != ENTERED) {
    bool is_out_of_reach = lazy->states[node] == OUT_OF_REACH;
    if (!is_out_of_reach && !is_last && would_survive(lazy, node)) return enter_lazily(lazy, node);
    Node potion = is_out_of_reach ? potion_in_the_way(lazy, node) : smallest_in_stock(lazy);
    if (potion == NO_NODE && !is_out_of_reach && is_last) add_to_play(lazy, node);
    if (potion == NO_NODE || !drink_potion(lazy, potion)) return false;
  }
  return true;
}

bool drink_lazily(const Query *query, Order plan, Order *play) {
  Call *call = query->budget->call;
  const Graph *graph = query->graph;
  const void *mark = arena_mark(call);
  LazyPlay lazy = {.query = query,
                   .graph = graph,
                   .plan = plan,
                   .play = play,
                   .hp = query->hp,
                   .turns = arena_alloc(call, graph->count, sizeof(int32_t)),
                   .states = arena_zeroed(call, graph->count, 1),
                   .stock = alloc_order(call, graph)};
  if (call->fault) return false;
  for (Node node = 0; node < graph->count; node++) lazy.turns[node] = NOT_PLANNED;
  for (i64 turn = 0; turn < plan.count; turn++) lazy.turns[plan.nodes[turn]] = (int32_t)turn;
  play->count = 0;
  bool goes_on = enter_lazily(&lazy, START_NODE);
  for (; goes_on; lazy.turn++) { /* the last turn is the goal's */
    Node node = plan.nodes[lazy.turn];
    if (graph->values[node] < 0 || node == graph->goal) goes_on = take_turn(&lazy, node);
  }
  arena_release(call, mark);
  return !call->fault;
}
