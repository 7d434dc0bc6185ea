/* Floods a grid breadth first, in a byte a cell and room for the edge of the flood. */
#include "solve/reach.h"

/* A cell's mark is 0 until it is reached. Then it has the bit of the flood's source, and the
** direction in which the flood came in. */
enum { DIRECTION_BITS = 15, FROM_START = 16, FROM_GOAL = 32 };

typedef struct {
  Cell *cells;
  i64 count, capacity;
} Ring;

static bool add_to_ring(Call *call, Ring *ring, Cell cell) {
  ring->cells = call_grow(call, ring->cells, &ring->capacity, ring->count + 1, sizeof cell);
  if (ring->cells) ring->cells[ring->count++] = cell;
  return ring->cells;
}

static bool widen_flood(Call *call, const Grid *grid, const Ring *inner, Ring *outer, u8 *marks) {
  outer->count = 0;
  for (i64 i = 0; i < inner->count; i++) {
    int source = marks[inner->cells[i]] & ~DIRECTION_BITS;
    for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
      Cell cell = cell_beside(grid, inner->cells[i], direction);
      if (cell == NO_CELL || marks[cell] || grid_nth(grid, cell) == WALL) continue;
      marks[cell] = (u8)(source | direction);
      if (!add_to_ring(call, outer, cell)) return false;
    }
    if (!call_work(call, DIRECTIONS)) return false;
  }
  return true;
}

static bool flood_from(Call *call, const Grid *grid, Place place, u8 source, u8 *marks) {
  if (grid_at(grid, place.row, place.col) == WALL) return true;
  Ring rings[2] = {{.count = 0}};
  marks[cell_at(grid, place)] = source;
  if (!add_to_ring(call, &rings[0], cell_at(grid, place))) return false;
  for (int inner = 0; rings[inner].count > 0; inner = !inner)
    if (!widen_flood(call, grid, &rings[inner], &rings[!inner], marks)) return false;
  for (int i = 0; i < 2; i++) call_free(call, rings[i].cells);
  return true;
}

/* Counts the moves back from the goal, and writes them before `end` unless that is NULL. */
static i64 trace_flood(Call *call, const Game *game, const u8 *marks, u8 *end) {
  i64 count = 0;
  for (Place place = game->rules.goal; !same_place(place, game->rules.start) && call_work(call, 1);
       count++) {
    Direction direction = (Direction)(marks[cell_at(&game->grid, place)] & DIRECTION_BITS);
    if (end) *--end = (u8)move_in(direction).letter;
    place = place_after(place, opposite(direction));
  }
  return count;
}

bool find_shortest_way(Call *call, const Game *game, Span *moves) {
  const Grid *grid = &game->grid;
  *moves = (Span){NULL, NULL};
  u8 *marks = call_zeroed(call, grid_cells(grid), 1);
  if (!marks || !flood_from(call, grid, game->rules.start, FROM_START, marks)) return false;
  if (marks[cell_at(grid, game->rules.goal)]) {
    i64 count = trace_flood(call, game, marks, NULL);
    u8 *letters = call_alloc(call, count, 1);
    if (!letters) return false;
    *moves = (Span){letters, letters + trace_flood(call, game, marks, letters + count)};
  }
  call_free(call, marks);
  return !call->fault;
}

/* The floods that would meet in a cell, if it were open. */
static int floods_around(const Game *game, const u8 *marks, Cell cell) {
  const Grid *grid = &game->grid;
  int floods = (cell == cell_at(grid, game->rules.start) ? FROM_START : 0) |
               (cell == cell_at(grid, game->rules.goal) ? FROM_GOAL : 0);
  for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
    Cell beside = cell_beside(grid, cell, direction);
    if (beside != NO_CELL) floods |= marks[beside] & ~DIRECTION_BITS;
  }
  return floods;
}

bool find_parting_wall(Call *call, const Game *game, Cell *wall) {
  const Grid *grid = &game->grid;
  u8 *marks = call_zeroed(call, grid_cells(grid), 1);
  if (!marks || !flood_from(call, grid, game->rules.start, FROM_START, marks) ||
      !flood_from(call, grid, game->rules.goal, FROM_GOAL, marks))
    return false;
  *wall = NO_CELL;
  for (Cell cell = 0; cell < grid_cells(grid) && *wall == NO_CELL; cell++) {
    if (!marks[cell] && floods_around(game, marks, cell) == (FROM_START | FROM_GOAL)) *wall = cell;
    if (!call_work(call, 2)) return false;
  }
  call_free(call, marks);
  return true;
}
