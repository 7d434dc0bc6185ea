/*
** Names the cell to blame in a level that no health wins: a wall that separates the start from the
** goal, or a door that stays locked.
*/
#include "analysis/diagnosis.h"
#include "game/step.h"
#include "search/budget.h"

typedef enum { FROM_START = 1, FROM_GOAL = 2 } FloodSource;

/* A breadth-first flood fill, which takes one byte for each cell. It is stopped only by walls, and
** by the cells that an earlier flood has marked. */
typedef struct {
  const Game *game;
  FloodSource source;
  bool is_free;         /* otherwise it moves only right and down, or from a goal left and up */
  u8 *marks;            /* for each cell, 0 until it is reached, and then the source */
  int32_t *visit_order; /* if not NULL, receives the turn in which each cell is reached, from 1 */
  int32_t count;        /* of the cells so far */
} Flood;

typedef struct {
  Cell *cells;
  i64 count, capacity;
} FloodFront;

/* Returns a bit for each direction in which the flood spreads. */
static int flood_directions(const Flood *flood) {
  if (flood->is_free) return (1 << direction_count(flood->game)) - 1;
  return flood->source == FROM_START ? 1 << RIGHT | 1 << DOWN : 1 << LEFT | 1 << UP;
}

static bool is_origin(const Flood *flood, Cell cell) {
  return flood->source == FROM_START ? cell == start_cell(flood->game) : is_goal(flood->game, cell);
}

/* Adds a cell to the front, if it is open and new. */
HOT bool flood_cell(Call *call, Flood *flood, FloodFront *front, Cell cell) {
  if (cell == NO_CELL || flood->marks[cell] || grid_nth(&flood->game->grid, cell) == WALL)
    return true;
  flood->marks[cell] = (u8)flood->source;
  if (flood->visit_order) flood->visit_order[cell] = ++flood->count;
  front->cells = arena_grow(call, front->cells, &front->capacity, front->count + 1, sizeof cell);
  if (front->cells) front->cells[front->count++] = cell;
  return front->cells;
}

static bool widen_flood(Call *call, Flood *flood, const FloodFront *inner, FloodFront *outer) {
  int directions = flood_directions(flood);
  outer->count = 0;
  for (i64 i = 0; i < inner->count; i++) {
    for (Direction direction = RIGHT; directions >> direction; direction++)
      if (directions >> direction & 1 &&
          !flood_cell(call, flood, outer, step_from(flood->game, inner->cells[i], direction)))
        return false;
    if (!call_work(call, 4)) return false;
  }
  return true;
}

static bool run_flood(Call *call, Flood *flood) {
  FloodFront fronts[2] = {{.count = 0}};
  for (Cell cell = 0; cell < grid_cells(&flood->game->grid) && call_work(call, 1); cell++)
    if (is_origin(flood, cell) && !flood_cell(call, flood, &fronts[0], cell)) return false;
  for (int inner = 0; fronts[inner].count > 0; inner = !inner)
    if (!widen_flood(call, flood, &fronts[inner], &fronts[!inner])) return false;
  for (int i = 0; i < 2; i++) arena_free(call, fronts[i].cells);
  return !call->fault;
}

/* Whether the flood would have entered a cell, if that were open. */
static bool would_flood(const Flood *flood, Cell cell) {
  int directions = flood_directions(flood);
  for (Direction direction = RIGHT; directions >> direction; direction++) {
    Cell before = step_from(flood->game, cell, opposite(direction));
    if (directions >> direction & 1 && before != NO_CELL && flood->marks[before] == flood->source)
      return true;
  }
  return is_origin(flood, cell);
}

/* A wall separates the start from the goal if the floods from both end at it. */

static bool find_wall_between(Call *call, const Game *game, bool is_free, Cell *wall) {
  i64 size = grid_cells(&game->grid);
  u8 *marks = arena_zeroed(call, size, 1);
  Flood there = {.game = game, .source = FROM_START, .is_free = is_free, .marks = marks};
  Flood back = {.game = game, .source = FROM_GOAL, .is_free = is_free, .marks = marks};
  if (!marks || !run_flood(call, &there) || !run_flood(call, &back)) return false;
  for (Cell cell = 0; cell < size && *wall == NO_CELL; cell++) {
    if (!marks[cell] && would_flood(&there, cell) && would_flood(&back, cell) &&
        is_on_a_floor(layout_of(game), coords_of(&game->grid, cell)))
      *wall = cell;
    if (!call_work(call, 2)) return false;
  }
  arena_free(call, marks);
  return true;
}

bool find_separating_wall(Call *call, const Game *game, Cell *wall) {
  *wall = NO_CELL;
  return (moves_freely(game) || find_wall_between(call, game, false, wall)) &&
         (*wall != NO_CELL || find_wall_between(call, game, true, wall));
}

/* To find a locked door, a hero who cannot die plays greedily: all that is free first, and then the
** door nearest to a goal. In the end only cells remain that cannot be entered, and the nearest of
** those is blamed. */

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
                 .is_free = true,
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

bool find_locked_cell(Call *call, const Game *game, Cell *cell, Amount *lack) {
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
