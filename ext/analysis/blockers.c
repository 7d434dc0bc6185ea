/*
** Names the cell to blame in a level that no health wins: a wall that separates the start from the
** goal, a one-way cell that bars the way, or a door that stays locked.
*/
#include "analysis/check/positions.h"
#include "analysis/diagnosis.h"
#include "analysis/flood.h"

/* A wall separates the start from the goal if the floods from both end at it. */

/* Returns a cell of the flood from the start that lies next to this one, or NO_CELL. */
static Cell flooded_neighbour(const Flood *there, Cell cell) {
  for (Direction direction = RIGHT; direction < direction_count(there->game); direction++) {
    const Cell next = step_target(there->game, cell, direction);
    if (next != NO_CELL && there->marks[next] == FROM_START) return next;
  }
  return NO_CELL;
}

static bool find_wall_between(Call *call, const Game *game, FloodMoves moves,
                              Diagnosis *diagnosis) {
  i64 size = grid_cells(&game->grid);
  u8 *marks = arena_zeroed(call, size, 1);
  Flood there = {.game = game, .source = FROM_START, .moves = moves, .marks = marks};
  Flood back = {.game = game, .source = FROM_GOAL, .moves = moves, .marks = marks};
  if (!marks || !run_flood(call, &there) || !run_flood(call, &back)) return false;
  for (Cell cell = 0; cell < size && diagnosis->cell == NO_CELL; cell++) {
    if (has_thin_walls(game) && marks[cell] == FROM_GOAL)
      diagnosis->before = flooded_neighbour(&there, cell);
    if (diagnosis->before != NO_CELL ||
        (!marks[cell] && would_flood(&there, cell) && would_flood(&back, cell) &&
         is_on_a_floor(layout_of(game), coords_of(&game->grid, cell))))
      diagnosis->cell = cell;
    if (!call_work(call, 2)) return false;
  }
  arena_free(call, marks);
  return true;
}

bool find_separating_wall(Call *call, const Game *game, Diagnosis *diagnosis) {
  return (moves_freely(game) || find_wall_between(call, game, FLOOD_RIGHT_DOWN, diagnosis)) &&
         (diagnosis->cell != NO_CELL || find_wall_between(call, game, FLOOD_BOTH_WAYS, diagnosis));
}

/* A one-way cell is to blame if it bars a step out of all that the hero can reach, into a cell from
** which he could go on if every step led both ways. Of those steps, the one nearest to a goal is
** taken. */

typedef struct {
  const Flood *there, *back;
  int32_t nearest; /* the turn in which the flood from the goals reached that cell */
  Cell blamed;
} BarredStep;

static void consider_barred_step(BarredStep *step, Cell from, Cell to, Cell blamed) {
  if (step->there->marks[from] != FROM_START || step->back->marks[to] != FROM_GOAL ||
      step->back->visit_order[to] >= step->nearest)
    return;
  step->nearest = step->back->visit_order[to];
  step->blamed = blamed;
}

bool find_barring_cell(Call *call, const Game *game, Cell *blamed) {
  i64 size = grid_cells(&game->grid);
  u8 *marks = arena_zeroed(call, size, 1);
  Flood there = {.game = game, .source = FROM_START, .moves = FLOOD_FREELY, .marks = marks};
  Flood back = {.game = game,
                .source = FROM_GOAL,
                .moves = FLOOD_BOTH_WAYS,
                .marks = marks,
                .visit_order = arena_zeroed(call, size, sizeof(int32_t))};
  if (call->fault || !run_flood(call, &there) || !run_flood(call, &back)) return false;
  BarredStep step = {&there, &back, INT32_MAX, NO_CELL};
  for (Cell cell = 0; cell < size && call_work(call, 8); cell++) {
    for (Direction direction = RIGHT; direction < direction_count(game); direction++) {
      Cell next = step_target(game, cell, direction);
      if (next != NO_CELL && !meets_thin_wall(game, cell, direction))
        consider_barred_step(&step, cell, next, barring_cell(game, cell, direction, next));
    }
    if (tile_at(game->level, cell)->to)
      consider_barred_step(&step, linked_cell(game->level, cell), cell, cell);
  }
  *blamed = step.blamed;
  return !call->fault;
}

/* To find a locked door, a hero who cannot die plays greedily: all that is free first, and then the
** door nearest to a goal. In the end only cells remain that cannot be entered, and the nearest of
** those is blamed. That takes linear time in a corridor of doors, but assumes that he can always go
** back, and buys nothing. With one-way cells, shops or large things, check/greedy_play.c plays
** instead. */

#define MAX_GREEDY_WORK 60000000LL /* after this much work, no cell is named */

typedef struct {
  const Game *game;
  Budget budget;
  int32_t
      *visit_order; /* of each cell, from 1, by its distance from a goal; negated once it is met */
  Cell *waiting;    /* the cells that are within reach, but not entered */
  i64 count;
  i64 *inventory;
} GreedyPlay;

static bool order_cells(GreedyPlay *play) {
  Call *call = play->budget.call;
  Flood flood = {.game = play->game,
                 .source = FROM_GOAL,
                 .moves = FLOOD_BOTH_WAYS,
                 .marks = arena_zeroed(call, grid_cells(&play->game->grid), 1),
                 .visit_order = play->visit_order};
  return flood.marks && run_flood(call, &flood);
}

static void meet_cell(GreedyPlay *play, Cell cell) {
  if (cell == NO_CELL || play->visit_order[cell] <= 0) return;
  play->visit_order[cell] = -play->visit_order[cell];
  play->waiting[play->count++] = cell;
}

static const Tile *waiting_tile(const GreedyPlay *play, i64 at) {
  return tile_at(play->game->level, play->waiting[at]);
}

static void enter_waiting(GreedyPlay *play, i64 at) {
  Cell cell = play->waiting[at];
  tile_trade(waiting_tile(play, at), play->inventory);
  play->waiting[at] = play->waiting[--play->count];
  for (Direction direction = RIGHT; direction < direction_count(play->game); direction++)
    meet_cell(play, step_from(play->game, cell, direction));
}

/* Enters the waiting cells that take nothing, and returns whether there were any. */
static bool enter_free_cells(GreedyPlay *play) {
  bool has_entered = false;
  for (i64 at = 0;
       at < play->count && budget_spend(&play->budget, 4 + tile_size(waiting_tile(play, at)));) {
    const Tile *tile = waiting_tile(play, at);
    bool is_free = tile->takes.count == 0 && tile_admits(tile, play->inventory);
    if (is_free)
      enter_waiting(play, at);
    else
      at++;
    has_entered |= is_free;
  }
  return has_entered;
}

/* Returns the index of the waiting cell nearest to a goal, among those that admit the hero or among
** those that do not; or -1. */
static i64 nearest_waiting(GreedyPlay *play, bool admits) {
  i64 nearest = -1;
  for (i64 at = 0;
       at < play->count && call_work(play->budget.call, 1 + tile_size(waiting_tile(play, at)));
       at++)
    if (tile_admits(waiting_tile(play, at), play->inventory) == admits &&
        (nearest < 0 ||
         play->visit_order[play->waiting[at]] > play->visit_order[play->waiting[nearest]]))
      nearest = at;
  return nearest;
}

static bool find_two_way_lock(Call *call, const Game *game, Cell *cell, Amount *lack) {
  i64 size = grid_cells(&game->grid);
  GreedyPlay play = {
      .game = game,
      .budget = {.call = call, .work_left = fixed_limit(game->rules.effort, MAX_GREEDY_WORK)},
      .visit_order = arena_zeroed(call, size, sizeof(int32_t)),
      .waiting = arena_alloc(call, size, sizeof(Cell)),
      .inventory = starting_inventory(call, game)};
  *cell = NO_CELL;
  if (!play.visit_order || !play.waiting || !play.inventory || !order_cells(&play)) return false;
  meet_cell(&play, start_cell(game));
  for (;;) {
    while (enter_free_cells(&play)) {}
    if (!budget_spend(&play.budget, play.count)) return !call->fault;
    i64 door = nearest_waiting(&play, true);
    if (door < 0) break;
    enter_waiting(&play, door);
  }
  i64 locked = nearest_waiting(&play, false);
  if (locked < 0 || call->fault) return !call->fault;
  *cell = play.waiting[locked];
  *lack = tile_lack(waiting_tile(&play, locked), play.inventory);
  return true;
}

bool find_locked_cell(Call *call, const Game *game, Cell *cell, Amount *lack) {
  if (!(has_one_way_cells(game) || has_shops(game) || has_shared_things(game)) ||
      !tile_admits(tile_at(game->level, start_cell(game)), hero_of(game).inventory))
    return find_two_way_lock(call, game, cell, lack);
  GreedyResult result = {.cells = NULL};
  if (!play_greedily(call, game, fixed_limit(game->rules.effort, MAX_GREEDY_WORK), &result))
    return false;
  *cell = result.locked;
  *lack = result.lack;
  return true;
}
