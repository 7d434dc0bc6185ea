/* The cheapest ways over a grid. */
#include "search/dijkstra.h"

/* The lower bits of a mark are 0 until the flood comes, and then 1 + its direction. */
enum { ARRIVAL_BITS = 15 };

Ways *ways_create(Call *call, const Game *game, int sign) {
  Ways *ways = arena_alloc(call, 1, sizeof *ways);
  u8 *marks = arena_zeroed(call, grid_cells(&game->grid), 1);
  if (!ways || !marks) return NULL;
  ways->call = call;
  ways->game = game;
  ways->sign = sign;
  ways->marks = marks;
  ways->lowest = ways->highest = 0;
  ways->work = ways->queue.capacity = 0;
  ways->queue.items = NULL;
  ways->costs = NULL;
  marks[cell_at(&game->grid, game->rules.goal)] = WAY_STOPS;
  for (Cell cell = 0; game->goals && cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (is_goal(game, cell)) marks[cell] = WAY_STOPS;
  return call->fault ? NULL : ways;
}

void ways_release(Ways *ways) {
  arena_free(ways->call, ways->queue.items);
  arena_free(ways->call, ways->marks);
  arena_free(ways->call, ways);
}

bool ways_begin(Ways *ways, Cell origin) {
  u8 *marks = ways->marks;
  for (Cell cell = ways->lowest, last = ways->highest; cell <= last; cell++)
    marks[cell] &= ~ARRIVAL_BITS;
  ways->work += 16 + (ways->highest - ways->lowest) / 4;
  marks[origin] |= ARRIVAL_BITS;
  ways->origin = ways->lowest = ways->highest = origin;
  radix_clear(&ways->queue);
  return radix_push(ways->call, &ways->queue, 0, origin);
}

HOT bool reach_cell(Ways *ways, Cell cell, Direction direction) {
  if (ways->marks[cell] & ARRIVAL_BITS) return true;
  i64 value = grid_nth(&ways->game->grid, cell);
  if (value == WALL) return true;
  ways->marks[cell] |= (u8)(1 + direction);
  ways->lowest = (Cell)least(ways->lowest, cell);
  ways->highest = (Cell)greatest(ways->highest, cell);
  return radix_push(ways->call, &ways->queue, ways->queue.last + way_cost(ways, cell, value), cell);
}

/* Away from the edges of the grid, no move but through stairs has to be checked. */
HOT bool reach_around(Ways *ways, Cell cell, Direction directions) {
  const Grid *grid = &ways->game->grid;
  Coords place = coords_of(grid, cell);
  bool is_inside =
      place.row > 0 && place.col > 0 && place.row < grid->rows - 1 && place.col < grid->cols - 1;
  for (Direction direction = RIGHT; direction < directions; direction++) {
    Cell next = is_inside && direction != THROUGH
                    ? cell + cell_at(grid, coords_after((Coords){0, 0}, direction))
                    : step_from(ways->game, cell, direction);
    if (next != NO_CELL && !reach_cell(ways, next, direction)) return false;
  }
  return true;
}

bool ways_next_stop(Ways *ways, Cell *stop, i64 *cost) {
  Direction directions = direction_count(ways->game);
  for (Cell cell; radix_pop(ways->call, &ways->queue, &cell) && call_work(ways->call, 4);) {
    ways->work += 2 * directions;
    if (ways->costs) ways->costs[cell] = ways->queue.last;
    if (ways->marks[cell] & WAY_STOPS && cell != ways->origin) {
      *stop = cell;
      *cost = ways->queue.last;
      return true;
    }
    if (!reach_around(ways, cell, directions)) return false;
  }
  return false;
}

i64 ways_trace(const Ways *ways, Cell stop, u8 *end) {
  i64 count = 0;
  for (Cell cell = stop; cell != ways->origin && call_work(ways->call, 1); count++) {
    Direction direction = (Direction)((ways->marks[cell] & ARRIVAL_BITS) - 1);
    if (end) *--end = (u8)move_in(direction).letter;
    cell = step_from(ways->game, cell, opposite(direction));
  }
  return count;
}

bool find_cheapest_path(Call *call, const Game *game, int sign, i64 *cost, Span *moves) {
  Cell start = start_cell(game);
  Cell goal = start;
  i64 first = grid_nth(&game->grid, start);
  i64 rest = 0;
  *cost = NO_VALUE;
  if (moves) *moves = (Span){NULL, NULL};
  Ways *ways = ways_create(call, game, sign);
  if (!ways || !ways_begin(ways, start)) return false;
  if (first != WALL && (is_goal(game, start) || ways_next_stop(ways, &goal, &rest)))
    *cost = way_cost(ways, start, first) + rest;
  if (moves && *cost != NO_VALUE) {
    i64 count = ways_trace(ways, goal, NULL);
    u8 *letters = arena_alloc(call, count, 1);
    if (!letters) return false;
    ways_trace(ways, goal, letters + count);
    *moves = (Span){letters, letters + count};
  }
  ways_release(ways);
  return !call->fault;
}
