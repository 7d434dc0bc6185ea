/* Turns a winning order of nodes into moves with no aimless step. */
#include "solve/free.h"

#define TRIM_ALLOWANCE 20000000LL /* work spent on dropping nodes, beyond which the rest stay */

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
static bool trim_order(const Floor *floor, i64 hp, Order *order) {
  Trimmer trimmer = {.floor = floor,
                     .order = *order,
                     .trial = {.nodes = call_alloc(floor->call, order->count, sizeof(Node))},
                     .opened_in = call_zeroed(floor->call, floor->count, sizeof(int32_t))};
  if (!trimmer.trial.nodes || !trimmer.opened_in) return false;
  try_without(&trimmer, 0, 0, hp); /* drops the regions */
  for (i64 run = trimmer.order.count; run > 0;) {
    bool dropped = false;
    for (i64 to = trimmer.order.count - 1; to > 1 && trimmer.work < TRIM_ALLOWANCE;) {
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

typedef struct {
  Floor *floor;
  const Grid *grid;
  u8 *cleared;
  u8 *arrivals; /* 1 + the direction in which each cell was entered in this leg, or 0 */
  int32_t *queue;
  u8 *moves;
  i64 count, capacity;
} Legs;

/* Breadth first over empty and cleared cells. Returns how many it queued, or -1. */
static i64 explore_leg(Legs *legs, int32_t from, int32_t to) {
  int32_t goal = legs->floor->cells[legs->floor->goal];
  i64 queued = 0;
  legs->queue[queued++] = from;
  legs->arrivals[from] = 1;
  for (i64 next = 0; !legs->arrivals[to]; next++) {
    for (int direction = 0; direction < 4; direction++) {
      int32_t cell = cell_beside(legs->grid, legs->queue[next], direction);
      if (cell < 0 || legs->arrivals[cell]) continue;
      bool is_empty = cell != goal && grid_nth(legs->grid, cell) == 0;
      if (cell != to && !is_empty && !bit_is_set(legs->cleared, cell)) continue;
      legs->arrivals[cell] = (u8)(1 + direction);
      legs->queue[queued++] = cell;
    }
    if (!floor_work(legs->floor, 4)) return -1;
  }
  return queued;
}

static int32_t cell_before(const Legs *legs, int32_t cell) {
  return cell_beside(legs->grid, cell, (legs->arrivals[cell] - 1) ^ 2);
}

static bool walk_leg(Legs *legs, int32_t from, int32_t to) {
  bit_set(legs->cleared, from);
  i64 queued = explore_leg(legs, from, to);
  if (queued < 0) return false;
  for (int32_t cell = to; cell != from; cell = cell_before(legs, cell)) legs->count++;
  legs->moves = call_grow(legs->floor->call, legs->moves, &legs->capacity, legs->count, 1);
  if (!legs->moves) return false;
  u8 *out = legs->moves + legs->count;
  for (int32_t cell = to; cell != from; cell = cell_before(legs, cell))
    *--out = (u8)FREE_MOVES[legs->arrivals[cell] - 1];
  for (i64 i = 0; i < queued; i++) legs->arrivals[legs->queue[i]] = 0;
  return true;
}

bool walk_order(Floor *floor, Order order, Route *route) {
  const Grid *grid = &floor->game->grid;
  Legs legs = {.floor = floor,
               .grid = grid,
               .cleared = call_zeroed(floor->call, grid_cells(grid) / 8 + 1, 1),
               .arrivals = call_zeroed(floor->call, grid_cells(grid), 1),
               .queue = call_alloc(floor->call, grid_cells(grid), sizeof(int32_t))};
  if (floor->call->fault || !trim_order(floor, route->hp, &order)) return false;
  for (i64 i = 1; i < order.count; i++)
    if (!walk_leg(&legs, floor->cells[order.nodes[i - 1]], floor->cells[order.nodes[i]]))
      return false;
  route->moves = (Span){legs.moves, legs.moves + legs.count};
  route->outcome = ROUTE_WINS;
  return true;
}
