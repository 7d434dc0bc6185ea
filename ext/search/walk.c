/*
** Turns the stops of a winning play into moves with no wasted step. The stops are the start, the
** cells that act, the purchases and the goal. Each leg between two stops is a shortest path, found
** by breadth-first search, and every loop that the hero can win without is cut out.
*/
#include "search/walk.h"
#include "game/solution.h"

#define SHORTENING_ALLOWANCE 100000000LL /* after this much work, the walk stays as it is */

/* The states of a cell. The start and the goal are stops, and so are never EMPTY. */
enum { NO_STOP, PENDING, VISITED, EMPTY };

enum { NOT_ARRIVED, CAN_GO_BACK, PAST_ONE_WAY_STEP };

typedef struct {
  Call *call;
  Budget budget;
  Tally target;
  const Game *game;
  Direction directions;
  i64 *inventory; /* in the trial replay */
  Cells stops;
  Cells trial;  /* other stops, which replace `stops` if they win too */
  Cells steps;  /* every cell of the walk and every purchase, in turn */
  u8 *states;   /* see stop_state(); NO_STOP or EMPTY between uses */
  u8 *arrivals; /* how this leg has come to each cell */
  Cell *before; /* and from which cell */
  Cell *queue;
  i64 allowance; /* the work that may still go into shortening */
} Walk;

/* The cells of a large thing make one stop, and share a state, which comes after those of the
** cells. A goal among them is a stop of its own. */
HOT u8 *stop_state(const Walk *walk, Cell stop) {
  const Cell cell = cell_of_stop(stop);
  const i64 thing = shared_thing_at(walk->game->level, cell);
  return &walk->states[thing > 0 && !is_goal(walk->game, cell)
                           ? grid_cells(&walk->game->grid) + thing - 1
                           : cell];
}

static bool may_spend(Walk *walk, i64 work) {
  walk->allowance -= work;
  return walk->allowance > 0 && call_work(walk->call, work);
}

static Tally begin_trial(Walk *walk) {
  Hero hero = hero_of(walk->game);
  const i64 size = inventory_size(walk->game);
  for (i64 i = 0; i < size; i++) walk->inventory[i] = i < hero.count ? hero.inventory[i] : 0;
  walk->allowance -= size;
  walk->trial.count = 0;
  return walk->target;
}

/* Returns whether the hero can make the stop, and survives. */
HOT bool add_trial_stop(Walk *walk, Tally *tally, Cell stop) {
  const Game *game = walk->game;
  const Cell cell = cell_of_stop(stop);
  const Tile *tile = tile_at(game->level, cell);
  const Tile *trade = is_purchase_stop(stop) && tile->shop ? &tile->shop->most : tile;
  walk->trial.at[walk->trial.count++] = stop;
  if (game->level && !may_spend(walk, tile_size(trade))) return false;
  i64 value = is_purchase_stop(stop) ? step_buy(game, cell, move_of_stop(stop), walk->inventory)
                                     : step_enter(game, cell, walk->inventory);
  return value != WALL && tally_step(tally, value);
}

static bool adopt_trial_stops(Walk *walk, Tally *tally) {
  if (!tally_finish(tally)) return false;
  Cells adopted = walk->trial;
  walk->trial = walk->stops;
  walk->stops = adopted;
  return true;
}

/* Moves a pending stop forward to position `next`, if the hero still wins. */
static bool bring_forward(Walk *walk, i64 next, Cell cell) {
  if (!may_spend(walk, walk->stops.count)) return false;
  Tally tally = begin_trial(walk);
  for (i64 i = 0; i < walk->stops.count; i++) {
    if (i == next && !add_trial_stop(walk, &tally, cell)) return false;
    const Cell stop = walk->stops.at[i];
    const bool is_moved =
        !is_purchase_stop(stop) && stop_state(walk, stop) == stop_state(walk, cell);
    if (!is_moved && !add_trial_stop(walk, &tally, stop)) return false;
  }
  return adopt_trial_stops(walk, &tally);
}

/* Whether a cell can be crossed at any time, with no effect. */
static bool is_free_ground(const Game *game, Cell cell) {
  return grid_nth(&game->grid, cell) != WALL && !acts_once(game, cell) && !is_goal(game, cell);
}

static bool can_cross(const Walk *walk, Cell cell) { return *stop_state(walk, cell) >= VISITED; }

static bool is_goal_like(const Game *game, Cell cell, Cell goal) {
  return is_goal(game, cell) && grid_nth(&game->grid, cell) == grid_nth(&game->grid, goal) &&
         (!is_tower(game) || tile_at(game->level, cell) == tile_at(game->level, goal));
}

/* Identical goals are interchangeable, so the last leg ends at the nearest. */
static bool becomes_goal(Walk *walk, i64 next, Cell cell) {
  const Game *game = walk->game;
  Cell *goal = &walk->stops.at[walk->stops.count - 1];
  bool is_alike = game->goals && next == walk->stops.count - 1 && is_goal_like(game, cell, *goal);
  if (is_alike) *goal = cell;
  return is_alike;
}

/* Any cell of a large thing will do as its stop, if the hero can come back from there. */
static bool becomes_stop(Walk *walk, i64 next, Cell cell, bool can_go_back) {
  Cell *stop = &walk->stops.at[next];
  if (can_go_back && stop_state(walk, cell) == stop_state(walk, *stop))
    *stop += cell - cell_of_stop(*stop);
  return cell == cell_of_stop(*stop);
}

/* Searches breadth first for stop `next`. If `may_reorder`, a nearer stop may take its turn,
** provided that the hero can come back from it. Returns the number of cells queued, or -1 if the
** budget runs out. */
static i64 explore_leg(Walk *walk, i64 next, bool may_reorder) {
  Cell goal = walk->stops.at[walk->stops.count - 1];
  i64 queued = 0;
  walk->queue[queued++] = cell_of_stop(walk->stops.at[next - 1]);
  walk->arrivals[walk->queue[0]] = CAN_GO_BACK;
  if (becomes_stop(walk, next, walk->queue[0], true)) return queued;
  for (i64 at = 0; at < queued && budget_spend(&walk->budget, walk->directions); at++) {
    for (Direction direction = RIGHT; direction < walk->directions; direction++) {
      const Cell from = walk->queue[at];
      Cell cell = step_from(walk->game, from, direction);
      if (cell == NO_CELL || walk->arrivals[cell]) continue;
      bool can_go_back =
          walk->arrivals[from] == CAN_GO_BACK && is_two_way_step(walk->game, from, direction, cell);
      bool arrives = becomes_stop(walk, next, cell, can_go_back) ||
                     becomes_goal(walk, next, cell) ||
                     (may_reorder && can_go_back && *stop_state(walk, cell) == PENDING &&
                      cell != goal && bring_forward(walk, next, cell));
      if (!arrives && !can_cross(walk, cell) &&
          stop_state(walk, cell) != stop_state(walk, walk->stops.at[next]))
        continue;
      walk->arrivals[cell] = can_go_back ? CAN_GO_BACK : PAST_ONE_WAY_STEP;
      walk->before[cell] = from;
      walk->queue[queued++] = cell;
      if (arrives) return queued;
    }
  }
  return -1;
}

static bool walk_leg(Walk *walk, i64 next, bool may_reorder) {
  i64 queued = explore_leg(walk, next, may_reorder);
  if (queued < 0) return false;
  Cells *cells = &walk->steps;
  Cell from = walk->queue[0];
  const Cell stop = walk->stops.at[next];
  Cell to = cell_of_stop(stop);
  for (Cell cell = to; cell != from; cell = walk->before[cell]) cells->count++;
  cells->count += is_purchase_stop(stop);
  if (cells->count > fixed_limit(walk->game->rules.effort, MAX_WALK_MOVES)) return false;
  cells->at = arena_grow(walk->call, cells->at, &cells->capacity, cells->count, sizeof to);
  if (!cells->at) return false;
  Cell *out = cells->at + cells->count;
  if (is_purchase_stop(stop)) *--out = stop;
  for (Cell cell = to; cell != from; cell = walk->before[cell]) *--out = cell;
  for (i64 i = 0; i < queued; i++) walk->arrivals[walk->queue[i]] = NOT_ARRIVED;
  *stop_state(walk, to) = VISITED;
  return true;
}

static void mark_cells(Walk *walk, Cells cells, u8 state) {
  for (i64 i = 0; i < cells.count; i++) *stop_state(walk, cells.at[i]) = state;
}

static bool walk_legs(Walk *walk, bool may_reorder) {
  mark_cells(walk, walk->stops, PENDING);
  *stop_state(walk, walk->stops.at[0]) = VISITED;
  walk->steps.count = 1;
  for (i64 next = 1; next < walk->stops.count; next++)
    if (!walk_leg(walk, next, may_reorder)) return false;
  mark_cells(walk, walk->stops, NO_STOP);
  return true;
}

/* Removes steps from..to-1, and adopts the stops that remain if the hero still wins. */
static bool wins_without_steps(Walk *walk, i64 from, i64 to) {
  Tally tally = begin_trial(walk);
  bool is_alive = true;
  for (i64 i = 0; is_alive && i < walk->steps.count; i = i + 1 == from ? to : i + 1) {
    Cell cell = walk->steps.at[i];
    if (!is_purchase_stop(cell) && can_cross(walk, cell)) continue;
    *stop_state(walk, cell) = VISITED;
    is_alive = add_trial_stop(walk, &tally, cell);
  }
  mark_cells(walk, walk->trial, NO_STOP);
  return is_alive && adopt_trial_stops(walk, &tally);
}

/* On a way there and back, each loop lies one step inside another, which has been tried before it.
** If that step is on ground, the two remove the same stops. */
static bool is_inner_loop(const Walk *walk, i64 first, i64 last) {
  const Cell *steps = walk->steps.at;
  return first > 0 && last + 1 < walk->steps.count && steps[first - 1] == steps[last + 1] &&
         *stop_state(walk, steps[first]) == EMPTY;
}

/* Cuts the longest loop that ends at step `last` and that the hero can do without. It begins no
** earlier than step `first`. A purchase is a loop of one step. Returns the step at which it began,
** or `last` if there is none. */
static i64 cut_loop(Walk *walk, i64 first, i64 last) {
  Cell *steps = walk->steps.at;
  if (is_purchase_stop(steps[last])) first = last - 1;
  for (; first < last && may_spend(walk, 1); first++) {
    if (cell_of_stop(steps[first]) != cell_of_stop(steps[last]) ||
        SHORTCUT("inner loops", is_inner_loop(walk, first, last)) ||
        !may_spend(walk, walk->steps.count) || !wins_without_steps(walk, first + 1, last + 1))
      continue;
    memmove(steps + first + 1, steps + last + 1,
            (size_t)(walk->steps.count - last - 1) * sizeof *steps);
    walk->steps.count -= last - first;
    return first;
  }
  return last;
}

/* Returns whether any loop was cut. It works backwards, so that a cut does not disturb the steps
** that remain to be examined. */
static bool cut_loops(Walk *walk) {
  int32_t *first_visits = walk->queue; /* of each cell; the queue is free to reuse */
  i64 uncut = walk->steps.count;
  for (i64 step = uncut - 1; step >= 0; step--)
    first_visits[cell_of_stop(walk->steps.at[step])] = (int32_t)step;
  for (i64 last = uncut - 1; last > 0;)
    last = least(cut_loop(walk, first_visits[cell_of_stop(walk->steps.at[last])], last), last - 1);
  return walk->steps.count < uncut;
}

static bool spell_moves(const Walk *walk, Span *moves) {
  i64 count = walk->steps.count - 1;
  u8 *letters = arena_alloc(walk->call, count, 1);
  if (!letters) return false;
  for (i64 i = 0; i < count; i++) {
    const Cell next = walk->steps.at[i + 1];
    letters[i] = is_purchase_stop(next)
                     ? (u8)move_in(move_of_stop(next)).letter
                     : letter_of_step(walk->game, cell_of_stop(walk->steps.at[i]), next);
    if (!call_work(walk->call, 1)) return false;
  }
  *moves = (Span){letters, letters + count};
  return true;
}

bool find_walk(Call *call, const Game *game, Tally target, Cells *stops, Span *moves) {
  i64 size = grid_cells(&game->grid);
  Walk walk = {.call = call,
               .budget = {.call = call, .work_left = walk_work(&game->rules)},
               .target = target,
               .game = game,
               .directions = direction_count(game),
               .inventory = starting_inventory(call, game),
               .stops = *stops,
               .trial = {.at = arena_alloc(call, stops->count, sizeof(Cell))},
               .steps = {.at = arena_alloc(call, 1, sizeof(Cell))},
               .states = arena_alloc(call, size + count_large_things(game), 1),
               .arrivals = arena_zeroed(call, size, 1),
               .before = arena_alloc(call, size, sizeof(Cell)),
               .queue = arena_alloc(call, size, sizeof(Cell)),
               .allowance = fixed_limit(game->rules.effort, SHORTENING_ALLOWANCE)};
  if (call->fault) return false;
  for (Cell cell = 0; cell < size; cell++)
    *stop_state(&walk, cell) = is_free_ground(game, cell) ? EMPTY : NO_STOP;
  walk.steps.at[0] = walk.stops.at[0];
  bool is_found = walk_legs(&walk, true);
  while (is_found && cut_loops(&walk)) is_found = walk_legs(&walk, false);
  *stops = walk.stops;
  *moves = (Span){NULL, NULL};
  return !call->fault && (!is_found || spell_moves(&walk, moves));
}

/* A replay without moves. Between stops the hero can walk freely over all that has been entered and
** all ground beside it, so a flood fill shows whether the next stop is within reach. */
typedef struct {
  const Game *game;
  Cell goal;
  u8 *reach; /* of each cell */
  Cell *stack;
} Reach;

enum { UNREACHED, ADJACENT, CROSSED };

static bool extend_reach(Call *call, const Reach *reach, Cell stop) {
  const Game *game = reach->game;
  Direction directions = direction_count(game);
  reach->reach[stop] = CROSSED;
  reach->stack[0] = stop;
  for (i64 count = 1; count > 0 && call_work(call, directions);) {
    Cell from = reach->stack[--count];
    for (Direction direction = RIGHT; direction < directions; direction++) {
      Cell cell = step_from(game, from, direction);
      if (cell == NO_CELL || reach->reach[cell] != UNREACHED) continue;
      bool is_ground = is_free_ground(game, cell);
      reach->reach[cell] = is_ground ? CROSSED : ADJACENT;
      if (is_ground) reach->stack[count++] = cell;
      if (is_goal_like(game, cell, reach->goal)) reach->reach[reach->goal] = ADJACENT;
    }
  }
  return !call->fault;
}

bool offer_stops(Call *call, const Game *game, Cells stops, Solution *solution) {
  Outcome *outcome = &solution->outcome;
  const Rules *rules = &game->rules;
  i64 hp = outcome->objective == LEAST_HEALTH ? rules->max_hp : rules->hp;
  Tally tally = tally_from(limits_of(rules), hp);
  i64 *inventory = starting_inventory(call, game);
  Reach reach = {game, stops.at[stops.count - 1], arena_zeroed(call, grid_cells(&game->grid), 1),
                 arena_alloc(call, grid_cells(&game->grid), sizeof(Cell))};
  if (!inventory || !reach.reach || !reach.stack) return false;
  reach.reach[start_cell(game)] = ADJACENT;
  bool wins = is_goal(game, reach.goal);
  for (const Cell *stop = stops.at; wins && stop < stops.at + stops.count; stop++) {
    if (reach.reach[*stop] == CROSSED) continue;
    i64 value = reach.reach[*stop] == ADJACENT ? step_enter(game, *stop, inventory) : WALL;
    wins = value != WALL && tally_step(&tally, value);
    if (*stop != reach.goal && !extend_reach(call, &reach, *stop)) return false;
  }
  i64 result = wins && tally_finish(&tally) ? result_of(outcome->objective, &tally, hp) : NO_VALUE;
  ASSERT(improves_on(outcome, result));
  if (!improves_on(outcome, result)) return true;
  outcome->best = result;
  solution->route =
      (Route){.ending = ROUTE_NONE, .hp = outcome->objective == LEAST_HEALTH ? result : hp};
  return true;
}
