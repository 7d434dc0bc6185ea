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
  if (!order_wins(trimmer->floor, trimmer->trial, hp)) return false;
  Order kept = trimmer->trial;
  trimmer->trial = trimmer->order;
  trimmer->order = kept;
  return true;
}

/* Tries long runs first, and then single nodes until each that is left is needed. */
bool trim_order(const Floor *floor, i64 hp, Order *order) {
  Trimmer trimmer = {.floor = floor,
                     .order = *order,
                     .trial = {.nodes = call_alloc(floor->call, order->count, sizeof(Node))},
                     .opened_in = call_zeroed(floor->call, floor->count, sizeof(int32_t))};
  if (!trimmer.trial.nodes || !trimmer.opened_in) return false;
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
