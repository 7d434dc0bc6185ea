/* Floods a grid breadth first, in a byte a cell and room for the edge of the flood. */
#include "solve/reach.h"

/* A cell's mark is 0 until it is reached, and then the flood's source. */
enum { FROM_START = 1, FROM_GOAL = 2 };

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
enum { FORWARDS = 1 << RIGHT | 1 << DOWN, BACKWARDS = 1 << LEFT | 1 << UP };
static int any_way(const Game *game) { return (1 << free_directions(game)) - 1; }

typedef struct {
  int source, ways;
} Flood;

static bool is_origin(const Game *game, const Flood *flood, Cell cell) {
  return flood->source == FROM_START ? cell == start_cell(game) : is_goal(game, cell);
}

static bool widen_flood(Call *call, const Game *game, const Flood *flood, const Ring *inner,
                        Ring *outer, u8 *marks) {
  outer->count = 0;
  for (i64 i = 0; i < inner->count; i++) {
    for (Direction direction = RIGHT; flood->ways >> direction; direction++) {
      Cell cell =
          flood->ways >> direction & 1 ? cell_beside(game, inner->cells[i], direction) : NO_CELL;
      if (cell == NO_CELL || marks[cell] || grid_nth(&game->grid, cell) == WALL) continue;
      marks[cell] = (u8)flood->source;
      if (!add_to_ring(call, outer, cell)) return false;
    }
    if (!call_work(call, 4)) return false;
  }
  return true;
}

static bool run_flood(Call *call, const Game *game, const Flood *flood, u8 *marks) {
  Ring rings[2] = {{.count = 0}};
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++) {
    if (!is_origin(game, flood, cell) || grid_nth(&game->grid, cell) == WALL) continue;
    marks[cell] = (u8)flood->source;
    if (!add_to_ring(call, &rings[0], cell)) return false;
  }
  for (int inner = 0; rings[inner].count > 0; inner = !inner)
    if (!widen_flood(call, game, flood, &rings[inner], &rings[!inner], marks)) return false;
  for (int i = 0; i < 2; i++) call_free(call, rings[i].cells);
  return !call->fault;
}

/* Whether a flood would enter a cell, if that were open. */
static bool would_flood(const Game *game, const Flood *flood, const u8 *marks, Cell cell) {
  for (Direction direction = RIGHT; flood->ways >> direction; direction++) {
    Cell before = cell_beside(game, cell, opposite(direction));
    if (flood->ways >> direction & 1 && before != NO_CELL && marks[before] & flood->source)
      return true;
  }
  return is_origin(game, flood, cell);
}

static bool find_wall_between(Call *call, const Game *game, bool is_free, Cell *wall) {
  const Flood floods[] = {{FROM_START, is_free ? any_way(game) : FORWARDS},
                          {FROM_GOAL, is_free ? any_way(game) : BACKWARDS}};
  i64 size = grid_cells(&game->grid);
  u8 *marks = call_zeroed(call, size, 1);
  if (!marks || !run_flood(call, game, &floods[0], marks) ||
      !run_flood(call, game, &floods[1], marks))
    return false;
  for (Cell cell = 0; cell < size && *wall == NO_CELL; cell++) {
    if (!marks[cell] && would_flood(game, &floods[0], marks, cell) &&
        would_flood(game, &floods[1], marks, cell) &&
        is_on_a_floor(layout_of(game), place_of(&game->grid, cell)))
      *wall = cell;
    if (!call_work(call, 2)) return false;
  }
  call_free(call, marks);
  return true;
}

bool find_parting_wall(Call *call, const Game *game, Cell *wall) {
  *wall = NO_CELL;
  return (moves_freely(game) || find_wall_between(call, game, false, wall)) &&
         (*wall != NO_CELL || find_wall_between(call, game, true, wall));
}
