/* Floods a grid breadth first, one ring of cells after another. */
#include "analysis/flood.h"

typedef struct {
  Cell *cells;
  i64 count, capacity;
} Ring;

/* A bit for each direction in which it spreads. */
static int flood_directions(const Flood *flood) {
  if (flood->is_free) return (1 << direction_count(flood->game)) - 1;
  return flood->source == FROM_START ? 1 << RIGHT | 1 << DOWN : 1 << LEFT | 1 << UP;
}

static bool is_origin(const Flood *flood, Cell cell) {
  return flood->source == FROM_START ? cell == start_cell(flood->game) : is_goal(flood->game, cell);
}

/* Adds a cell to a ring, if it is open and new. */
HOT bool flood_cell(Call *call, Flood *flood, Ring *ring, Cell cell) {
  if (cell == NO_CELL || flood->marks[cell] || grid_nth(&flood->game->grid, cell) == WALL)
    return true;
  flood->marks[cell] = (u8)flood->source;
  if (flood->ranks) flood->ranks[cell] = ++flood->count;
  ring->cells = arena_grow(call, ring->cells, &ring->capacity, ring->count + 1, sizeof cell);
  if (ring->cells) ring->cells[ring->count++] = cell;
  return ring->cells;
}

static bool widen_flood(Call *call, Flood *flood, const Ring *inner, Ring *outer) {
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

bool run_flood(Call *call, Flood *flood) {
  Ring rings[2] = {{.count = 0}};
  for (Cell cell = 0; cell < grid_cells(&flood->game->grid) && call_work(call, 1); cell++)
    if (is_origin(flood, cell) && !flood_cell(call, flood, &rings[0], cell)) return false;
  for (int inner = 0; rings[inner].count > 0; inner = !inner)
    if (!widen_flood(call, flood, &rings[inner], &rings[!inner])) return false;
  for (int i = 0; i < 2; i++) arena_free(call, rings[i].cells);
  return !call->fault;
}

bool would_flood(const Flood *flood, Cell cell) {
  int directions = flood_directions(flood);
  for (Direction direction = RIGHT; directions >> direction; direction++) {
    Cell before = step_from(flood->game, cell, opposite(direction));
    if (directions >> direction & 1 && before != NO_CELL && flood->marks[before] == flood->source)
      return true;
  }
  return is_origin(flood, cell);
}
