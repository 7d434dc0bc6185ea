/* Dijkstra's algorithm on a grid, with a radix heap. */
#include "search/dijkstra.h"

/* The lower bits of a mark are 0 until the cell is reached, and then 1 + the direction of
** arrival. */
enum { ARRIVAL_BITS = 15 };

Dijkstra *dijkstra_create(Call *call, const Game *game, int sign) {
  Dijkstra *dijkstra = arena_alloc(call, 1, sizeof *dijkstra);
  u8 *marks = arena_zeroed(call, grid_cells(&game->grid), 1);
  if (!dijkstra || !marks) return NULL;
  dijkstra->call = call;
  dijkstra->game = game;
  dijkstra->sign = sign;
  dijkstra->marks = marks;
  dijkstra->lowest = dijkstra->highest = 0;
  dijkstra->work = dijkstra->queue.capacity = 0;
  dijkstra->queue.items = NULL;
  dijkstra->costs = NULL;
  dijkstra->link_origins =
      has_one_way_cells(game) ? arena_alloc(call, grid_cells(&game->grid), sizeof(Cell)) : NULL;
  marks[cell_at(&game->grid, game->rules.goal)] = MARK_STOP;
  for (Cell cell = 0; game->goals && cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (is_goal(game, cell)) marks[cell] = MARK_STOP;
  for (Cell cell = 0;
       has_shared_things(game) && cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (shared_thing_at(game->level, cell) > 0) marks[cell] |= MARK_ENTERED;
  return call->fault ? NULL : dijkstra;
}

void dijkstra_release(Dijkstra *dijkstra) {
  arena_free(dijkstra->call, dijkstra->queue.items);
  arena_free(dijkstra->call, dijkstra->link_origins);
  arena_free(dijkstra->call, dijkstra->marks);
  arena_free(dijkstra->call, dijkstra);
}

bool dijkstra_begin(Dijkstra *dijkstra, Cell origin) {
  u8 *marks = dijkstra->marks;
  for (Cell cell = dijkstra->lowest, last = dijkstra->highest; cell <= last; cell++)
    marks[cell] &= ~ARRIVAL_BITS;
  dijkstra->work += 16 + (dijkstra->highest - dijkstra->lowest) / 4;
  marks[origin] |= ARRIVAL_BITS;
  dijkstra->origin = dijkstra->lowest = dijkstra->highest = origin;
  radix_clear(&dijkstra->queue);
  return radix_push(dijkstra->call, &dijkstra->queue, 0, origin);
}

HOT bool reach_cell(Dijkstra *dijkstra, Cell from, Direction direction, Cell cell) {
  if (dijkstra->marks[cell] & ARRIVAL_BITS) return true;
  i64 value = grid_nth(&dijkstra->game->grid, cell);
  if (value == WALL) return true;
  dijkstra->marks[cell] |= (u8)(1 + direction);
  if (direction == THROUGH && dijkstra->link_origins) dijkstra->link_origins[cell] = from;
  dijkstra->lowest = (Cell)least(dijkstra->lowest, cell);
  dijkstra->highest = (Cell)greatest(dijkstra->highest, cell);
  return radix_push(dijkstra->call, &dijkstra->queue,
                    dijkstra->queue.last + entry_cost(dijkstra, cell, value), cell);
}

/* Reaches the cells next to one. Away from the grid's edges and without barred steps, every move
** but that through a link leads to the adjacent cell, which saves a call of step_from(). */
HOT bool reach_around(Dijkstra *dijkstra, Cell cell, Direction directions) {
  const Grid *grid = &dijkstra->game->grid;
  Coords place = coords_of(grid, cell);
  bool is_inside = !has_barred_steps(dijkstra->game) && place.row > 0 && place.col > 0 &&
                   place.row < grid->rows - 1 && place.col < grid->cols - 1;
  for (Direction direction = RIGHT; direction < directions; direction++) {
    Cell next = is_inside && direction != THROUGH
                    ? cell + cell_at(grid, coords_after((Coords){0, 0}, direction))
                    : step_from(dijkstra->game, cell, direction);
    if (next != NO_CELL && !reach_cell(dijkstra, cell, direction, next)) return false;
  }
  return true;
}

bool dijkstra_next_stop(Dijkstra *dijkstra, Cell *stop, i64 *cost) {
  Direction directions = direction_count(dijkstra->game);
  for (Cell cell;
       radix_pop(dijkstra->call, &dijkstra->queue, &cell) && call_work(dijkstra->call, 4);) {
    dijkstra->work += 2 * directions;
    if (dijkstra->costs) dijkstra->costs[cell] = dijkstra->queue.last;
    if (dijkstra->marks[cell] & MARK_STOP && cell != dijkstra->origin) {
      *stop = cell;
      *cost = dijkstra->queue.last;
      return true;
    }
    if (!reach_around(dijkstra, cell, directions)) return false;
  }
  return false;
}

i64 dijkstra_trace(const Dijkstra *dijkstra, Cell stop, u8 *end) {
  i64 count = 0;
  for (Cell cell = stop; cell != dijkstra->origin && call_work(dijkstra->call, 1); count++) {
    Direction direction = (Direction)((dijkstra->marks[cell] & ARRIVAL_BITS) - 1);
    if (end) *--end = (u8)move_in(direction).letter;
    cell = direction == THROUGH && dijkstra->link_origins
               ? dijkstra->link_origins[cell]
               : step_target(dijkstra->game, cell, opposite(direction));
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
  Dijkstra *dijkstra = dijkstra_create(call, game, sign);
  if (!dijkstra || !dijkstra_begin(dijkstra, start)) return false;
  if (first != WALL && (is_goal(game, start) || dijkstra_next_stop(dijkstra, &goal, &rest)))
    *cost = entry_cost(dijkstra, start, first) + rest;
  if (moves && *cost != NO_VALUE) {
    i64 count = dijkstra_trace(dijkstra, goal, NULL);
    u8 *letters = arena_alloc(call, count, 1);
    if (!letters) return false;
    dijkstra_trace(dijkstra, goal, letters + count);
    *moves = (Span){letters, letters + count};
  }
  dijkstra_release(dijkstra);
  return !call->fault;
}
