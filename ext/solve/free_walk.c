/*
** Turns a winning order into moves with no aimless step. The stops are the start, the monsters
** and potions of the order, and the goal. Each leg between two stops is as short as it can be,
** and no loop stays that the hero could win without.
*/
#include "solve/free.h"

typedef struct {
  int32_t *at; /* indexes of cells */
  i64 count, capacity;
} Cells;

enum { NO_STOP, PENDING, VISITED };

typedef struct {
  Floor *floor;
  const Grid *grid;
  i64 hp;
  Cells stops, trial, walk;
  u8 *states;   /* of each cell; all NO_STOP between uses */
  u8 *arrivals; /* 1 + the direction in which this leg entered each cell, or 0 */
  int32_t *queue;
  i64 allowance; /* the work that may still go into shortening */
} Walk;

static bool trial_wins(Walk *walk) {
  const Rules *rules = &walk->floor->game->rules;
  i64 hp = walk->hp;
  for (i64 i = 0; i < walk->trial.count && hp >= rules->alive_at; i++)
    hp = least(rules->max_hp, hp + grid_nth(walk->grid, walk->trial.at[i]));
  if (hp < rules->end_hp) return false;
  Cells adopted = walk->trial;
  walk->trial = walk->stops;
  walk->stops = adopted;
  return true;
}

static bool may_spend(Walk *walk, i64 work) {
  walk->allowance -= work;
  return walk->allowance > 0 && call_work(walk->floor->call, work);
}

/* Makes a pending cell stop number `next`, if the hero still wins. */
static bool bring_forward(Walk *walk, i64 next, int32_t cell) {
  if (!may_spend(walk, walk->stops.count)) return false;
  walk->trial.count = 0;
  for (i64 i = 0; i < walk->stops.count; i++) {
    if (i == next) walk->trial.at[walk->trial.count++] = cell;
    if (walk->stops.at[i] != cell) walk->trial.at[walk->trial.count++] = walk->stops.at[i];
  }
  return trial_wins(walk);
}

static bool can_cross(const Walk *walk, int32_t cell) {
  return walk->states[cell] == VISITED ||
         (walk->states[cell] == NO_STOP && grid_nth(walk->grid, cell) == 0);
}

/* Goes breadth first to stop `next`, or to a nearer stop that `may_reorder` lets take its turn.
** Returns how many cells it queued, or -1. */
static i64 explore_leg(Walk *walk, i64 next, bool may_reorder) {
  int32_t goal = walk->stops.at[walk->stops.count - 1];
  i64 queued = 0;
  walk->queue[queued++] = walk->stops.at[next - 1];
  walk->arrivals[walk->queue[0]] = 1;
  for (i64 at = 0; at < queued && floor_work(walk->floor, 4); at++) {
    for (int direction = 0; direction < 4; direction++) {
      int32_t cell = cell_beside(walk->grid, walk->queue[at], direction);
      if (cell < 0 || walk->arrivals[cell]) continue;
      bool arrives =
          cell == walk->stops.at[next] || (may_reorder && walk->states[cell] == PENDING &&
                                           cell != goal && bring_forward(walk, next, cell));
      if (!arrives && !can_cross(walk, cell)) continue;
      walk->arrivals[cell] = (u8)(1 + direction);
      walk->queue[queued++] = cell;
      if (arrives) return queued;
    }
  }
  return -1;
}

static int32_t cell_before(const Walk *walk, int32_t cell) {
  return cell_beside(walk->grid, cell, (walk->arrivals[cell] - 1) ^ 2);
}

static bool walk_leg(Walk *walk, i64 next, bool may_reorder) {
  i64 queued = explore_leg(walk, next, may_reorder);
  if (queued < 0) return false;
  Cells *cells = &walk->walk;
  int32_t from = walk->queue[0];
  int32_t to = walk->stops.at[next];
  for (int32_t cell = to; cell != from; cell = cell_before(walk, cell)) cells->count++;
  if (cells->count > FREE_MAX_MOVES) return false;
  cells->at = call_grow(walk->floor->call, cells->at, &cells->capacity, cells->count, sizeof to);
  if (!cells->at) return false;
  int32_t *out = cells->at + cells->count;
  for (int32_t cell = to; cell != from; cell = cell_before(walk, cell)) *--out = cell;
  for (i64 i = 0; i < queued; i++) walk->arrivals[walk->queue[i]] = 0;
  walk->states[to] = VISITED;
  return true;
}

static void mark_cells(Walk *walk, Cells cells, u8 state) {
  for (i64 i = 0; i < cells.count; i++) walk->states[cells.at[i]] = state;
}

static bool walk_legs(Walk *walk, bool may_reorder) {
  mark_cells(walk, walk->stops, PENDING);
  walk->states[walk->stops.at[0]] = VISITED;
  walk->walk.count = 1;
  for (i64 next = 1; next < walk->stops.count; next++)
    if (!walk_leg(walk, next, may_reorder)) return false;
  mark_cells(walk, walk->stops, NO_STOP);
  return true;
}

/* Adopts the stops of the walk without its steps from..to-1, if the hero still wins. */
static bool wins_without_steps(Walk *walk, i64 from, i64 to) {
  walk->trial.count = 0;
  for (i64 i = 0; i < walk->walk.count; i = i + 1 == from ? to : i + 1) {
    int32_t cell = walk->walk.at[i];
    bool is_end = i == 0 || i == walk->walk.count - 1;
    if (!is_end && can_cross(walk, cell)) continue;
    walk->states[cell] = VISITED;
    walk->trial.at[walk->trial.count++] = cell;
  }
  mark_cells(walk, walk->trial, NO_STOP);
  return trial_wins(walk);
}

/* From the end backwards, so that a cut disturbs nothing that is still to be looked at. */
static bool cut_loops(Walk *walk) {
  int32_t *cells = walk->walk.at;
  int32_t *first_visits = walk->queue;
  for (int32_t step = (int32_t)walk->walk.count - 1; step >= 0; step--)
    first_visits[cells[step]] = step;
  i64 uncut = walk->walk.count;
  for (i64 last = uncut - 1; last > 0; last--) {
    for (i64 first = first_visits[cells[last]]; first < last && may_spend(walk, 1); first++) {
      if (cells[first] != cells[last] || !may_spend(walk, walk->walk.count) ||
          !wins_without_steps(walk, first + 1, last + 1))
        continue;
      memmove(cells + first, cells + last, (size_t)(walk->walk.count - last) * sizeof *cells);
      walk->walk.count -= last - first;
      last = first + 1;
    }
  }
  return walk->walk.count < uncut;
}

static bool spell_moves(const Walk *walk, Route *route) {
  i64 count = walk->walk.count - 1;
  u8 *letters = call_alloc(walk->floor->call, count, 1);
  if (!letters) return false;
  for (i64 i = 0; i < count; i++) {
    int direction = 0;
    while (cell_beside(walk->grid, walk->walk.at[i], direction) != walk->walk.at[i + 1])
      direction++;
    letters[i] = (u8)FREE_MOVES[direction];
    if (!call_work(walk->floor->call, 1)) return false;
  }
  route->moves = (Span){letters, letters + count};
  route->outcome = ROUTE_WINS;
  return true;
}

bool walk_order(Floor *floor, Order order, Route *route) {
  Call *call = floor->call;
  i64 cells = grid_cells(&floor->game->grid);
  Walk walk = {
      .floor = floor,
      .grid = &floor->game->grid,
      .hp = route->hp,
      .stops = {.at = call_alloc(call, order.count, sizeof(int32_t)), .count = order.count},
      .trial = {.at = call_alloc(call, order.count, sizeof(int32_t))},
      .walk = {.at = call_alloc(call, 1, sizeof(int32_t))},
      .states = call_zeroed(call, cells, 1),
      .arrivals = call_zeroed(call, cells, 1),
      .queue = call_alloc(call, cells, sizeof(int32_t)),
      .allowance = FREE_POLISH_ALLOWANCE};
  if (call->fault) return false;
  for (i64 i = 0; i < order.count; i++) walk.stops.at[i] = floor->cells[order.nodes[i]];
  walk.walk.at[0] = walk.stops.at[0];
  bool walked = walk_legs(&walk, true);
  while (walked && cut_loops(&walk)) walked = walk_legs(&walk, false);
  return walked && !call->fault && spell_moves(&walk, route);
}
