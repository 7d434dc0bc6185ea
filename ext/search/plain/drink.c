/*
** The plan's monsters are fought in its order, but a potion is drunk only when it bars the way or
** the next blow would kill. If it would spill, later monsters that are in reach make room first.
** This is a guess, which needs no argument: its play is checked like any other.
*/
#include "search/plain/drink.h"

enum { SHUT, IN_REACH, ENTERED };
#define NOT_PLANNED INT32_MAX

typedef struct {
  const Probe *probe;
  const Graph *graph;
  Order plan, *play;
  i64 turn;       /* in the plan */
  int32_t *turns; /* of each node */
  u8 *states;
  Order stock; /* the potions in reach, and some that have been drunk */
  i64 hp;
} Drinker;

static void add_to_play(Drinker *drinker, Node node) {
  drinker->states[node] = ENTERED;
  drinker->play->nodes[drinker->play->count++] = node;
}

/* Enters a node, and the regions beside it. */
static bool enter_lazily(Drinker *drinker, Node node) {
  const Graph *graph = drinker->graph;
  Order *play = drinker->play;
  drinker->hp = health_after(drinker->hp, graph->values[node], drinker->probe->limits.max_hp);
  i64 at = play->count;
  for (add_to_play(drinker, node); at < play->count; at++) {
    for (Neighbours next = neighbours_of(graph, play->nodes[at]); next.at < next.end; next.at++) {
      if (drinker->states[*next.at] != SHUT) continue;
      drinker->states[*next.at] = IN_REACH;
      if (is_region(graph, *next.at)) add_to_play(drinker, *next.at);
      if (is_potion(graph, *next.at)) drinker->stock.nodes[drinker->stock.count++] = *next.at;
    }
    if (!budget_spend(drinker->probe->budget, 4 + degree_of(graph, play->nodes[at]))) return false;
  }
  return true;
}

static bool would_survive(const Drinker *drinker, Node node) {
  return drinker->hp + drinker->graph->values[node] >= drinker->probe->limits.alive_at;
}

static bool drink_potion(Drinker *drinker, Node potion) {
  const Graph *graph = drinker->graph;
  i64 full_at = drinker->probe->limits.max_hp - graph->values[potion];
  for (i64 turn = drinker->turn; drinker->hp > full_at && turn < drinker->plan.count - 1; turn++) {
    Node node = drinker->plan.nodes[turn];
    bool makes_room = graph->values[node] < 0 && drinker->states[node] == IN_REACH &&
                      would_survive(drinker, node);
    if (!budget_spend(drinker->probe->budget, 1) || (makes_room && !enter_lazily(drinker, node)))
      return false;
  }
  return enter_lazily(drinker, potion);
}

/* The smallest potion in reach, which spills least and leaves most room; or NO_NODE. */
static Node smallest_in_stock(Drinker *drinker) {
  const i64 *values = drinker->graph->values;
  Order *stock = &drinker->stock;
  Node smallest = NO_NODE;
  i64 kept = 0;
  for (i64 i = 0; i < stock->count; i++) {
    Node potion = stock->nodes[i];
    if (drinker->states[potion] == ENTERED) continue;
    stock->nodes[kept++] = potion;
    if (smallest == NO_NODE || values[potion] < values[smallest]) smallest = potion;
  }
  stock->count = kept;
  return budget_spend(drinker->probe->budget, kept) ? smallest : NO_NODE;
}

/* Follows the plan back from a node that is shut, to the potion in reach by which it got there. */
static Node potion_in_the_way(const Drinker *drinker, Node node) {
  while (drinker->states[node] == SHUT) {
    Neighbours next = neighbours_of(drinker->graph, node);
    if (!budget_spend(drinker->probe->budget, next.end - next.at)) return NO_NODE;
    for (; next.at < next.end; next.at++)
      if (drinker->turns[*next.at] < drinker->turns[node]) node = *next.at;
  }
  ASSERT(is_potion(drinker->graph, node) && drinker->states[node] == IN_REACH);
  return node;
}

/* Drinks what it takes to enter a monster or the goal, and enters it. Says whether to go on. */
static bool take_turn(Drinker *drinker, Node node) {
  bool is_goal = node == drinker->graph->goal;
  while (drinker->states[node] != ENTERED) {
    bool is_shut = drinker->states[node] == SHUT;
    if (!is_shut && !is_goal && would_survive(drinker, node)) return enter_lazily(drinker, node);
    Node potion = is_shut ? potion_in_the_way(drinker, node) : smallest_in_stock(drinker);
    if (potion == NO_NODE && !is_shut && is_goal) add_to_play(drinker, node);
    if (potion == NO_NODE || !drink_potion(drinker, potion)) return false;
  }
  return true;
}

bool drink_lazily(const Probe *probe, Order plan, Order *play) {
  Call *call = probe->budget->call;
  const Graph *graph = probe->graph;
  const void *mark = arena_mark(call);
  Drinker drinker = {.probe = probe,
                     .graph = graph,
                     .plan = plan,
                     .play = play,
                     .hp = probe->hp,
                     .turns = arena_alloc(call, graph->count, sizeof(int32_t)),
                     .states = arena_zeroed(call, graph->count, 1),
                     .stock = room_for_order(call, graph)};
  if (call->fault) return false;
  for (Node node = 0; node < graph->count; node++) drinker.turns[node] = NOT_PLANNED;
  for (i64 turn = 0; turn < plan.count; turn++) drinker.turns[plan.nodes[turn]] = (int32_t)turn;
  play->count = 0;
  bool goes_on = enter_lazily(&drinker, START_NODE);
  for (; goes_on; drinker.turn++) { /* the last turn is the goal's */
    Node node = plan.nodes[drinker.turn];
    if (graph->values[node] < 0 || node == graph->goal) goes_on = take_turn(&drinker, node);
  }
  arena_release(call, mark);
  return !call->fault;
}
