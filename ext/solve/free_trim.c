/* Drops from a winning order the nodes that the hero can do without. */
#include "solve/free.h"

bool order_wins(const Floor *floor, Order order, i64 hp) {
  const Rules *rules = &floor->game->rules;
  for (i64 i = 0; i < order.count; i++) {
    hp = least(rules->max_hp, hp + floor->values[order.nodes[i]]);
    if (hp < rules->alive_at) return false;
  }
  return order.nodes[order.count - 1] == floor->goal && hp >= rules->end_hp;
}

typedef struct {
  const Floor *floor;
  Order order, trial;
  int32_t *opened_in; /* the last trial in which each node was within reach */
  int32_t trial_number;
  i64 work;
} Trimmer;

static bool adopt_trial(Trimmer *trimmer, i64 hp) {
  if (!order_wins(trimmer->floor, trimmer->trial, hp)) return false;
  Order kept = trimmer->trial;
  trimmer->trial = trimmer->order;
  trimmer->order = kept;
  return true;
}

static bool is_region(const Floor *floor, Node node) {
  return floor->values[node] == 0 && node != floor->goal;
}

static void open_neighbours(Trimmer *trimmer, Node node) {
  const int32_t *range = trimmer->floor->first_edges + node;
  for (int32_t edge = range[0]; edge < range[1]; edge++)
    trimmer->opened_in[trimmer->floor->edges[edge]] = trimmer->trial_number;
  trimmer->work += range[1] - range[0];
}

/* Regions never touch each other, so the reach of a node ends one region away. */
static void enter_in_trial(Trimmer *trimmer, Node node) {
  const Floor *floor = trimmer->floor;
  trimmer->trial.nodes[trimmer->trial.count++] = node;
  for (int32_t edge = floor->first_edges[node]; edge < floor->first_edges[node + 1]; edge++) {
    Node beside = floor->edges[edge];
    if (is_region(floor, beside) && trimmer->opened_in[beside] != trimmer->trial_number)
      open_neighbours(trimmer, beside);
  }
  open_neighbours(trimmer, node);
}

/* Drops the nodes from..to-1, and all that is then out of reach, if the hero still wins. */
static bool try_without(Trimmer *trimmer, i64 from, i64 to, i64 hp) {
  trimmer->trial_number++;
  trimmer->trial.count = 0;
  trimmer->work += trimmer->order.count;
  enter_in_trial(trimmer, trimmer->order.nodes[0]);
  for (i64 i = 1; i < trimmer->order.count; i++) {
    Node node = trimmer->order.nodes[i];
    if ((i < from || i >= to) && !is_region(trimmer->floor, node) &&
        trimmer->opened_in[node] == trimmer->trial_number)
      enter_in_trial(trimmer, node);
  }
  return adopt_trial(trimmer, hp);
}

/* For each node of the order, the next on the shortest way among them to the goal. */
static Node *ways_to_goal(const Floor *floor, Order order) {
  enum { OUTSIDE = -2 };
  Node *onwards = call_alloc(floor->call, floor->count, sizeof(Node));
  Node *queue = call_alloc(floor->call, floor->count, sizeof(Node));
  if (!onwards || !queue) return NULL;
  for (Node node = 0; node < floor->count; node++) onwards[node] = OUTSIDE;
  for (i64 i = 0; i < order.count; i++) onwards[order.nodes[i]] = NO_NODE;
  queue[0] = onwards[floor->goal] = floor->goal;
  for (i64 at = 0, queued = 1; at < queued; at++) {
    const int32_t *range = floor->first_edges + queue[at];
    for (int32_t edge = range[0]; edge < range[1]; edge++) {
      if (onwards[floor->edges[edge]] != NO_NODE) continue;
      onwards[floor->edges[edge]] = queue[at];
      queue[queued++] = floor->edges[edge];
    }
    if (!call_work(floor->call, 8)) return NULL;
  }
  return onwards;
}

/* Keeps the first `count` nodes and then makes for the goal, if the hero still wins. */
static bool try_leaving_after(Trimmer *trimmer, i64 count, const Node *onwards, i64 hp) {
  Order *trial = &trimmer->trial;
  trimmer->trial_number++;
  for (trial->count = 0; trial->count < count; trial->count++) {
    trial->nodes[trial->count] = trimmer->order.nodes[trial->count];
    trimmer->opened_in[trial->nodes[trial->count]] = trimmer->trial_number;
  }
  for (Node node = trial->nodes[count - 1]; node != trimmer->floor->goal;) {
    node = onwards[node];
    if (trimmer->opened_in[node] != trimmer->trial_number) trial->nodes[trial->count++] = node;
  }
  return adopt_trial(trimmer, hp);
}

/* The search drinks all that it can reach, so first the order is cut short. Then long runs of
** nodes are left out, and last single nodes, until each that is left is needed. */
bool trim_order(const Floor *floor, i64 hp, Order *order) {
  Trimmer trimmer = {.floor = floor,
                     .order = *order,
                     .trial = {.nodes = call_alloc(floor->call, order->count, sizeof(Node))},
                     .opened_in = call_zeroed(floor->call, floor->count, sizeof(int32_t))};
  const Node *onwards = ways_to_goal(floor, *order);
  if (!trimmer.trial.nodes || !trimmer.opened_in || !onwards) return false;
  for (i64 count = 1; count < order->count && !try_leaving_after(&trimmer, count, onwards, hp);
       count *= 2)
    if (!call_work(floor->call, count)) return false;
  try_without(&trimmer, 0, 0, hp); /* drops the regions */
  for (i64 run = trimmer.order.count; run > 0;) {
    bool dropped = false;
    for (i64 to = trimmer.order.count - 1; to > 1 && trimmer.work < FREE_POLISH_ALLOWANCE;) {
      i64 from = greatest(1, to - run);
      dropped |= try_without(&trimmer, from, to, hp);
      to = least(from, trimmer.order.count - 1);
      if (!call_work(floor->call, trimmer.order.count)) return false;
    }
    if (run > 1 || !dropped) run /= 2;
  }
  *order = trimmer.order;
  return true;
}
