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

/* Sets of directions, a bit for each. */
enum {
  ANY_WAY = (1 << DIRECTIONS) - 1,
  FORWARDS = 1 << RIGHT | 1 << DOWN,
  BACKWARDS = 1 << LEFT | 1 << UP
};

typedef struct {
  int source, ways;
} Flood;

static Cell flood_origin(const Game *game, Flood flood) {
  return cell_at(&game->grid, flood.source == FROM_START ? game->rules.start : game->rules.goal);
}

static bool widen_flood(Call *call, const Grid *grid, Flood flood, const Ring *inner, Ring *outer,
                        u8 *marks) {
  outer->count = 0;
  for (i64 i = 0; i < inner->count; i++) {
    for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
      Cell cell =
          flood.ways >> direction & 1 ? cell_beside(grid, inner->cells[i], direction) : NO_CELL;
      if (cell == NO_CELL || marks[cell] || grid_nth(grid, cell) == WALL) continue;
      marks[cell] = (u8)(flood.source | direction);
      if (!add_to_ring(call, outer, cell)) return false;
    }
    if (!call_work(call, DIRECTIONS)) return false;
  }
  return true;
}

static bool run_flood(Call *call, const Game *game, Flood flood, u8 *marks) {
  const Grid *grid = &game->grid;
  Cell first = flood_origin(game, flood);
  if (grid_nth(grid, first) == WALL) return true;
  Ring rings[2] = {{.count = 0}};
  marks[first] = (u8)flood.source;
  if (!add_to_ring(call, &rings[0], first)) return false;
  for (int inner = 0; rings[inner].count > 0; inner = !inner)
    if (!widen_flood(call, grid, flood, &rings[inner], &rings[!inner], marks)) return false;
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
  if (!marks || !run_flood(call, game, (Flood){FROM_START, ANY_WAY}, marks)) return false;
  if (marks[cell_at(grid, game->rules.goal)]) {
    i64 count = trace_flood(call, game, marks, NULL);
    u8 *letters = call_alloc(call, count, 1);
    if (!letters) return false;
    *moves = (Span){letters, letters + trace_flood(call, game, marks, letters + count)};
  }
  call_free(call, marks);
  return !call->fault;
}

/* Whether a flood would enter a cell, if that were open. */
static bool would_flood(const Game *game, Flood flood, const u8 *marks, Cell cell) {
  const Grid *grid = &game->grid;
  for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
    Cell before = cell_beside(grid, cell, opposite(direction));
    if (flood.ways >> direction & 1 && before != NO_CELL && marks[before] & flood.source)
      return true;
  }
  return cell == flood_origin(game, flood);
}

static bool find_wall_between(Call *call, const Game *game, bool moves_freely, Cell *wall) {
  const Flood floods[] = {{FROM_START, moves_freely ? ANY_WAY : FORWARDS},
                          {FROM_GOAL, moves_freely ? ANY_WAY : BACKWARDS}};
  i64 size = grid_cells(&game->grid);
  u8 *marks = call_zeroed(call, size, 1);
  if (!marks || !run_flood(call, game, floods[0], marks) ||
      !run_flood(call, game, floods[1], marks))
    return false;
  for (Cell cell = 0; cell < size && *wall == NO_CELL; cell++) {
    if (!marks[cell] && would_flood(game, floods[0], marks, cell) &&
        would_flood(game, floods[1], marks, cell))
      *wall = cell;
    if (!call_work(call, 2)) return false;
  }
  call_free(call, marks);
  return true;
}

bool find_parting_wall(Call *call, const Game *game, Cell *wall) {
  *wall = NO_CELL;
  return (game->rules.moves_freely || find_wall_between(call, game, false, wall)) &&
         (*wall != NO_CELL || find_wall_between(call, game, true, wall));
}
