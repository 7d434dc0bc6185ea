/* Drops from a winning order the nodes that the hero can do without. */
#include "search/plain/trim.h"

#define TRIM_ALLOWANCE 100000000LL /* work, after which the order stays as it is */

typedef struct {
  const Query *query;
  const Graph *graph;
  Order order, trial;
  int32_t *opened_in; /* the last trial in which each node was within reach */
  int32_t trial_number;
  i64 work;
} Trimmer;

static bool adopt_trial(Trimmer *trimmer) {
  Tally tally = tally_from(trimmer->query->limits, trimmer->query->hp);
  if (!order_wins(trimmer->graph, trimmer->trial, &tally)) return false;
  Order kept = trimmer->trial;
  trimmer->trial = trimmer->order;
  trimmer->order = kept;
  return true;
}

static void open_neighbours(Trimmer *trimmer, Node node) {
  for (Neighbours next = neighbours_of(trimmer->graph, node); next.at < next.end; next.at++)
    trimmer->opened_in[*next.at] = trimmer->trial_number;
  trimmer->work += degree_of(trimmer->graph, node);
}

/* Regions never touch each other, so the reach of a node ends one region away. */
static void enter_in_trial(Trimmer *trimmer, Node node) {
  trimmer->trial.nodes[trimmer->trial.count++] = node;
  for (Neighbours next = neighbours_of(trimmer->graph, node); next.at < next.end; next.at++)
    if (is_region(trimmer->graph, *next.at) &&
        trimmer->opened_in[*next.at] != trimmer->trial_number)
      open_neighbours(trimmer, *next.at);
  open_neighbours(trimmer, node);
}

/* Drops the nodes from..to-1, and all that is then out of reach, if the hero still wins. */
static bool try_without(Trimmer *trimmer, i64 from, i64 to) {
  trimmer->trial_number++;
  trimmer->trial.count = 0;
  trimmer->work += trimmer->order.count;
  enter_in_trial(trimmer, trimmer->order.nodes[0]);
  for (i64 i = 1; i < trimmer->order.count; i++) {
    Node node = trimmer->order.nodes[i];
    if ((i < from || i >= to) && !is_region(trimmer->graph, node) &&
        trimmer->opened_in[node] == trimmer->trial_number)
      enter_in_trial(trimmer, node);
  }
  return adopt_trial(trimmer);
}

/* For each node of the order, the next on the shortest way to the goal that fights no other
** monsters. */
static Node *ways_to_goal(Call *call, const Graph *graph, Order order) {
  enum { OUTSIDE = -2 };
  Node *onwards = arena_alloc(call, graph->count, sizeof(Node));
  Node *queue = arena_alloc(call, graph->count, sizeof(Node));
  if (!onwards || !queue) return NULL;
  for (Node node = 0; node < graph->count; node++)
    onwards[node] = graph->values[node] < 0 ? OUTSIDE : NO_NODE;
  for (i64 i = 0; i < order.count; i++) onwards[order.nodes[i]] = NO_NODE;
  queue[0] = onwards[graph->goal] = graph->goal;
  for (i64 at = 0, queued = 1; at < queued; at++) {
    for (Neighbours next = neighbours_of(graph, queue[at]); next.at < next.end; next.at++) {
      if (onwards[*next.at] != NO_NODE) continue;
      onwards[*next.at] = queue[at];
      queue[queued++] = *next.at;
    }
    if (!call_work(call, 8)) return NULL;
  }
  return onwards;
}

/* Keeps the first `count` nodes and then makes for the goal, if the hero still wins. */
static bool try_leaving_after(Trimmer *trimmer, i64 count, const Node *onwards) {
  Order *trial = &trimmer->trial;
  trimmer->trial_number++;
  for (trial->count = 0; trial->count < count; trial->count++) {
    trial->nodes[trial->count] = trimmer->order.nodes[trial->count];
    trimmer->opened_in[trial->nodes[trial->count]] = trimmer->trial_number;
  }
  for (Node node = trial->nodes[count - 1]; node != trimmer->graph->goal;) {
    node = onwards[node];
    if (trimmer->opened_in[node] != trimmer->trial_number) trial->nodes[trial->count++] = node;
  }
  return adopt_trial(trimmer);
}

/* The search drinks all that it can reach, so first the order is cut short. Then long runs of
** nodes are left out, and last single nodes, until each that is left is needed. */
bool trim_order(const Query *query, Order *order) {
  Call *call = query->budget->call;
  const Graph *graph = query->graph;
  Trimmer trimmer = {.query = query,
                     .graph = graph,
                     .order = *order,
                     .trial = alloc_order(call, graph),
                     .opened_in = arena_zeroed(call, graph->count, sizeof(int32_t))};
  const Node *onwards = ways_to_goal(call, graph, *order);
  if (!trimmer.trial.nodes || !trimmer.opened_in || !onwards) return false;
  for (i64 count = 1; count < order->count && !try_leaving_after(&trimmer, count, onwards);
       count *= 2)
    if (!call_work(call, count)) return false;
  try_without(&trimmer, 0, 0); /* drops the regions */
  i64 allowance = fixed_limit(query->budget->effort, TRIM_ALLOWANCE);
  for (i64 run = trimmer.order.count; run > 0;) {
    bool dropped = false;
    for (i64 to = trimmer.order.count - 1; to > 1 && trimmer.work < allowance;) {
      i64 from = greatest(1, to - run);
      i64 work_before = trimmer.work;
      dropped |= try_without(&trimmer, from, to);
      to = least(from, trimmer.order.count - 1);
      if (!call_work(call, trimmer.work - work_before)) return false;
    }
    if (run > 1 || !dropped) run /= 2;
  }
  *order = trimmer.order;
  return true;
}
