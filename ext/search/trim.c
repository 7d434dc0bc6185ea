/*
** Removes from a winning order the nodes that the hero can do without, so that the route has no
** pointless detour. The method is that of delta debugging: try without long runs of nodes, then
** without shorter ones, and keep each trial that does as well as the incumbent.
*/
#include "search/incumbent.h"

#define MAX_TRIM_WORK 100000000LL /* after this, the order stays as it is */

typedef struct {
  Incumbent *incumbent;
  const Graph *graph;
  Order trial;
  int32_t *opened_in; /* for each node, the last trial in which it was within reach */
  int32_t trial_number;
} Trimmer;

/* Returns whether the trial has become the incumbent. */
static bool offer_trial(Trimmer *trimmer) {
  Incumbent *incumbent = trimmer->incumbent;
  return offer_order(incumbent, trimmer->trial) == incumbent->outcome.best &&
         incumbent->order.count == trimmer->trial.count;
}

/* A region is free to cross, so it need not be in the order at all. */
static bool is_implicit(const Graph *graph, Node node) {
  return graph->has_regions && is_region(graph, node);
}

static void open_neighbours(Trimmer *trimmer, Node node) {
  for (Neighbours next = neighbours_of(trimmer->graph, node); next.at < next.end; next.at++)
    trimmer->opened_in[*next.at] = trimmer->trial_number;
  trimmer->incumbent->work += degree_of(trimmer->graph, node);
}

/* Regions never touch each other, so the reach of a node ends one region away. */
static void enter_in_trial(Trimmer *trimmer, Node node) {
  trimmer->trial.nodes[trimmer->trial.count++] = node;
  for (Neighbours next = neighbours_of(trimmer->graph, node); next.at < next.end; next.at++)
    if (is_implicit(trimmer->graph, *next.at) &&
        trimmer->opened_in[*next.at] != trimmer->trial_number)
      open_neighbours(trimmer, *next.at);
  open_neighbours(trimmer, node);
}

/* Tries the order without its nodes from..to-1, and without all that is then out of reach. */
static bool try_without(Trimmer *trimmer, i64 from, i64 to) {
  Order order = trimmer->incumbent->order;
  trimmer->trial_number++;
  trimmer->trial.count = 0;
  trimmer->incumbent->work += order.count;
  enter_in_trial(trimmer, order.nodes[0]);
  for (i64 i = 1; i < order.count; i++) {
    Node node = order.nodes[i];
    if (i >= from && i < to) continue;
    if (is_purchase(trimmer->graph, node))
      trimmer->trial.nodes[trimmer->trial.count++] = node;
    else if (!is_implicit(trimmer->graph, node) &&
             trimmer->opened_in[node] == trimmer->trial_number)
      enter_in_trial(trimmer, node);
  }
  return offer_trial(trimmer);
}

/* Returns, for each node of the order, the next node on the shortest path to the goal that fights
** no monster outside the order. NULL on a fault. */
static Node *paths_to_goal(Call *call, const Graph *graph, Order order) {
  enum { OUTSIDE = -2 };
  Node *successors = arena_alloc(call, graph->count, sizeof(Node));
  Node *queue = arena_alloc(call, graph->count, sizeof(Node));
  if (!successors || !queue) return NULL;
  for (Node node = 0; node < graph->count; node++)
    successors[node] = graph->values[node] < 0 ? OUTSIDE : NO_NODE;
  for (i64 i = 0; i < order.count; i++) successors[order.nodes[i]] = NO_NODE;
  queue[0] = successors[graph->goal] = graph->goal;
  for (i64 at = 0, queued = 1; at < queued; at++) {
    for (Neighbours next = neighbours_of(graph, queue[at]); next.at < next.end; next.at++) {
      if (successors[*next.at] != NO_NODE) continue;
      successors[*next.at] = queue[at];
      queue[queued++] = *next.at;
    }
    if (!call_work(call, 8)) return NULL;
  }
  return successors;
}

/* Tries the first `count` nodes of the order, followed by the shortest path to the goal. */
static bool try_leaving_after(Trimmer *trimmer, i64 count, const Node *successors) {
  Order *trial = &trimmer->trial;
  trimmer->trial_number++;
  for (trial->count = 0; trial->count < count; trial->count++) {
    trial->nodes[trial->count] = trimmer->incumbent->order.nodes[trial->count];
    trimmer->opened_in[trial->nodes[trial->count]] = trimmer->trial_number;
  }
  for (Node node = trial->nodes[count - 1]; node != trimmer->graph->goal;) {
    node = successors[node];
    if (trimmer->opened_in[node] != trimmer->trial_number) trial->nodes[trial->count++] = node;
  }
  return offer_trial(trimmer);
}

/* The plain search drinks every potion in reach, so most of its order is often unnecessary. */
static bool cut_order_short(Call *call, Trimmer *trimmer) {
  const Order *order = &trimmer->incumbent->order;
  const Node *successors = paths_to_goal(call, trimmer->graph, *order);
  if (!successors) return false;
  for (i64 count = 1; count < order->count && !try_leaving_after(trimmer, count, successors);
       count *= 2)
    if (!call_work(call, count)) return false;
  try_without(trimmer, 0, 0); /* drops the regions */
  return true;
}

/* Long runs go first, since a detour may be worth dropping only as a whole. */
bool trim_order(Call *call, i64 effort, Incumbent *incumbent) {
  const Graph *graph = incumbent->graph;
  const Order *order = &incumbent->order;
  Trimmer trimmer = {.incumbent = incumbent,
                     .graph = graph,
                     .trial = alloc_order(call, graph),
                     .opened_in = arena_zeroed(call, graph->count, sizeof(int32_t))};
  incumbent->work = 0;
  if (!trimmer.trial.nodes || !trimmer.opened_in ||
      (graph->has_regions && !cut_order_short(call, &trimmer)))
    return false;
  i64 reported = incumbent->work;
  for (i64 run = order->count; run > 0;) {
    bool has_dropped = false;
    for (i64 to = order->count - 1;
         to > 1 && incumbent->work < fixed_limit(effort, MAX_TRIM_WORK);) {
      i64 from = greatest(1, to - run);
      has_dropped |= try_without(&trimmer, from, to);
      to = least(from, order->count - 1);
      if (!call_work(call, incumbent->work - reported)) return false;
      reported = incumbent->work;
    }
    if (run > 1 || !has_dropped) run /= 2;
  }
  return !call->fault;
}
