/*
** Turns a winning order of stops into moves with no aimless step. The stops are the start, the
** cells that act, and the goal. Each leg between two stops is as short as it can be,
** and no loop stays that the hero could win without.
*/
#include "search/walk.h"
#include "game/solution.h"

#define SHORTENING_ALLOWANCE 100000000LL /* work, after which the walk stays as it is */

/* The start and the goal are stops, and so never EMPTY. */
enum { NO_STOP, PENDING, VISITED, EMPTY };

typedef struct {
  Call *call;
  const Query *query;
  const Game *game;
  Direction directions;
  i64 *inventory; /* in the trial */
  Cells stops;
  Cells trial;  /* other stops, which replace those if they win too */
  Cells steps;  /* every cell of the walk, in turn */
  u8 *states;   /* of each cell; NO_STOP or EMPTY between uses */
  u8 *arrivals; /* 1 + the direction in which this leg entered each cell, or 0 */
  Cell *queue;
  i64 allowance; /* the work that may still go into shortening */
} Walk;

static bool may_spend(Walk *walk, i64 work) {
  walk->allowance -= work;
  return walk->allowance > 0 && call_work(walk->call, work);
}

static Tally begin_trial(Walk *walk) {
  Hero hero = hero_of(walk->game);
  for (i64 name = 0; name < hero.count; name++) walk->inventory[name] = hero.inventory[name];
  walk->allowance -= hero.count;
  walk->trial.count = 0;
  return tally_from(walk->query->limits, walk->query->hp);
}

/* Says whether the hero gets in, and is alive after it. */
HOT bool add_trial_stop(Walk *walk, Tally *tally, Cell cell) {
  walk->trial.at[walk->trial.count++] = cell;
  if (walk->game->level && !may_spend(walk, tile_size(tile_at(walk->game->level, cell))))
    return false;
  i64 value = step_enter(walk->game, cell, walk->inventory);
  return value != WALL && tally_step(tally, value);
}

static bool adopt_trial_stops(Walk *walk, Tally *tally) {
  if (!tally_finish(tally)) return false;
  Cells adopted = walk->trial;
  walk->trial = walk->stops;
  walk->stops = adopted;
  return true;
}

/* Makes a pending cell stop number `next`, if the hero still wins. */
static bool bring_forward(Walk *walk, i64 next, Cell cell) {
  if (!may_spend(walk, walk->stops.count)) return false;
  Tally tally = begin_trial(walk);
  for (i64 i = 0; i < walk->stops.count; i++) {
    if (i == next && !add_trial_stop(walk, &tally, cell)) return false;
    if (walk->stops.at[i] != cell && !add_trial_stop(walk, &tally, walk->stops.at[i])) return false;
  }
  return adopt_trial_stops(walk, &tally);
}

static bool can_cross(const Walk *walk, Cell cell) { return walk->states[cell] >= VISITED; }

/* Goals that are alike may stand for each other, so the last leg ends at the nearest. */
static bool becomes_goal(Walk *walk, i64 next, Cell cell) {
  const Game *game = walk->game;
  Cell *goal = &walk->stops.at[walk->stops.count - 1];
  bool is_alike = game->goals && next == walk->stops.count - 1 && is_goal(game, cell) &&
                  grid_nth(&game->grid, cell) == grid_nth(&game->grid, *goal) &&
                  (!is_tower(game) || tile_at(game->level, cell) == tile_at(game->level, *goal));
  if (is_alike) *goal = cell;
  return is_alike;
}

/* Goes breadth first to stop `next`, or to a nearer stop that `may_reorder` lets take its turn.
** Returns how many cells it queued, or -1. */
static i64 explore_leg(Walk *walk, i64 next, bool may_reorder) {
  Cell goal = walk->stops.at[walk->stops.count - 1];
  i64 queued = 0;
  walk->queue[queued++] = walk->stops.at[next - 1];
  walk->arrivals[walk->queue[0]] = 1;
  for (i64 at = 0; at < queued && budget_spend(walk->query->budget, walk->directions); at++) {
    for (Direction direction = RIGHT; direction < walk->directions; direction++) {
      Cell cell = step_from(walk->game, walk->queue[at], direction);
      if (cell == NO_CELL || walk->arrivals[cell]) continue;
      bool arrives = cell == walk->stops.at[next] || becomes_goal(walk, next, cell) ||
                     (may_reorder && walk->states[cell] == PENDING && cell != goal &&
                      bring_forward(walk, next, cell));
      if (!arrives && !can_cross(walk, cell)) continue;
      walk->arrivals[cell] = (u8)(1 + direction);
      walk->queue[queued++] = cell;
      if (arrives) return queued;
    }
  }
  return -1;
}

static Cell cell_before(const Walk *walk, Cell cell) {
  return step_from(walk->game, cell, opposite((Direction)(walk->arrivals[cell] - 1)));
}

static bool walk_leg(Walk *walk, i64 next, bool may_reorder) {
  i64 queued = explore_leg(walk, next, may_reorder);
  if (queued < 0) return false;
  Cells *cells = &walk->steps;
  Cell from = walk->queue[0];
  Cell to = walk->stops.at[next];
  for (Cell cell = to; cell != from; cell = cell_before(walk, cell)) cells->count++;
  if (cells->count > fixed_limit(walk->game->rules.effort, WALK_MAX_MOVES)) return false;
  cells->at = arena_grow(walk->call, cells->at, &cells->capacity, cells->count, sizeof to);
  if (!cells->at) return false;
  Cell *out = cells->at + cells->count;
  for (Cell cell = to; cell != from; cell = cell_before(walk, cell)) *--out = cell;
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
  walk->steps.count = 1;
  for (i64 next = 1; next < walk->stops.count; next++)
    if (!walk_leg(walk, next, may_reorder)) return false;
  mark_cells(walk, walk->stops, NO_STOP);
  return true;
}

/* Adopts the stops of the walk without its steps from..to-1, if the hero still wins. */
static bool wins_without_steps(Walk *walk, i64 from, i64 to) {
  Tally tally = begin_trial(walk);
  bool is_alive = true;
  for (i64 i = 0; is_alive && i < walk->steps.count; i = i + 1 == from ? to : i + 1) {
    Cell cell = walk->steps.at[i];
    if (can_cross(walk, cell)) continue;
    walk->states[cell] = VISITED;
    is_alive = add_trial_stop(walk, &tally, cell);
  }
  mark_cells(walk, walk->trial, NO_STOP);
  return is_alive && adopt_trial_stops(walk, &tally);
}

/* Cuts the longest loop that ends at step `last` and that the hero can do without. It begins no
** earlier than step `first`. Returns the step at which it began, or `last` if there is none. */
static i64 cut_loop(Walk *walk, i64 first, i64 last) {
  Cell *steps = walk->steps.at;
  for (; first < last && may_spend(walk, 1); first++) {
    if (steps[first] != steps[last] || !may_spend(walk, walk->steps.count) ||
        !wins_without_steps(walk, first + 1, last + 1))
      continue;
    memmove(steps + first, steps + last, (size_t)(walk->steps.count - last) * sizeof *steps);
    walk->steps.count -= last - first;
    return first;
  }
  return last;
}

/* From the end backwards, so that a cut disturbs nothing that is still to be looked at.
** Says whether it cut any. */
static bool cut_loops(Walk *walk) {
  int32_t *first_visits = walk->queue; /* of each cell on the walk; the queue is idle */
  i64 uncut = walk->steps.count;
  for (i64 step = uncut - 1; step >= 0; step--) first_visits[walk->steps.at[step]] = (int32_t)step;
  for (i64 last = uncut - 1; last > 0;)
    last = least(cut_loop(walk, first_visits[walk->steps.at[last]], last), last - 1);
  return walk->steps.count < uncut;
}

static bool spell_moves(const Walk *walk, Span *moves) {
  i64 count = walk->steps.count - 1;
  u8 *letters = arena_alloc(walk->call, count, 1);
  if (!letters) return false;
  for (i64 i = 0; i < count; i++) {
    Direction direction = RIGHT;
    while (step_from(walk->game, walk->steps.at[i], direction) != walk->steps.at[i + 1])
      direction++;
    letters[i] = (u8)move_in(direction).letter;
    if (!call_work(walk->call, 1)) return false;
  }
  *moves = (Span){letters, letters + count};
  return true;
}

bool walk_stops(const Game *game, const Query *query, Cells stops, Solution *solution) {
  Call *call = query->budget->call;
  i64 size = grid_cells(&game->grid);
  Walk walk = {.call = call,
               .query = query,
               .game = game,
               .directions = direction_count(game),
               .inventory = starting_inventory(call, game),
               .stops = stops,
               .trial = {.at = arena_alloc(call, stops.count, sizeof(Cell))},
               .steps = {.at = arena_alloc(call, 1, sizeof(Cell))},
               .states = arena_alloc(call, size, 1),
               .arrivals = arena_zeroed(call, size, 1),
               .queue = arena_alloc(call, size, sizeof(Cell)),
               .allowance = fixed_limit(game->rules.effort, SHORTENING_ALLOWANCE)};
  if (call->fault) return false;
  for (Cell cell = 0; cell < size; cell++)
    walk.states[cell] = acts_once(game, cell) || is_goal(game, cell) ? NO_STOP : EMPTY;
  walk.steps.at[0] = walk.stops.at[0];
  bool walked = walk_legs(&walk, true);
  while (walked && cut_loops(&walk)) walked = walk_legs(&walk, false);
  solution->route = (Route){.ending = ROUTE_NONE, .hp = query->hp};
  Span moves;
  if (call->fault || !walked) return !call->fault;
  if (!spell_moves(&walk, &moves) || !offer_moves(call, game, moves, solution)) return false;
  ASSERT(solution->route.ending == ROUTE_WINS);
  return true;
}
