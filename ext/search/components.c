/*
** The strongly connected components of a level's ground, by Tarjan's algorithm. Within one of them
** the hero can walk from any cell to any other, whatever one-way cells it has.
*/
#include "search/graph.h"

/* A cell on the path of the depth-first search. */
typedef struct {
  Cell cell;
  int32_t lowest; /* the lowest number of an unfinished cell that its subtree leads to */
  Direction next; /* the next move to try */
} PathCell;

typedef struct {
  const Game *game;
  const u8 *ground;
  /* Of each cell: 0 until it is visited, then its number in preorder, and once its component is
  ** finished the negative number of that component's first cell. */
  int32_t *numbers;
  int32_t visited;
  PathCell *path;
  Cell *unfinished;
  i64 depth, unfinished_count;
} Tarjan;

static void visit_ground(Tarjan *search, Cell cell) {
  search->numbers[cell] = ++search->visited;
  search->unfinished[search->unfinished_count++] = cell;
  search->path[search->depth++] = (PathCell){cell, search->visited, RIGHT};
}

/* If nothing below the last cell of the path leads further back, a component ends there. */
static void leave_ground(Tarjan *search) {
  const PathCell last = search->path[--search->depth];
  if (last.lowest < search->numbers[last.cell]) {
    PathCell *before = &search->path[search->depth - 1];
    before->lowest = (int32_t)least(before->lowest, last.lowest);
    return;
  }
  while (search->numbers[last.cell] > 0)
    search->numbers[search->unfinished[--search->unfinished_count]] = -last.lowest;
}

static void search_ground_from(Call *call, Tarjan *search, Cell root) {
  const Direction directions = direction_count(search->game);
  for (visit_ground(search, root); search->depth > 0 && call_work(call, 2);) {
    PathCell *last = &search->path[search->depth - 1];
    if (last->next == directions) {
      leave_ground(search);
      continue;
    }
    Cell cell = step_from(search->game, last->cell, last->next++);
    if (cell == NO_CELL || !bit_is_set(search->ground, cell)) continue;
    if (search->numbers[cell] > 0)
      last->lowest = (int32_t)least(last->lowest, search->numbers[cell]);
    if (search->numbers[cell] == 0) visit_ground(search, cell);
  }
}

int32_t *find_components(Call *call, const Game *game, const u8 *ground) {
  const i64 size = grid_cells(&game->grid);
  Tarjan search = {.game = game,
                   .ground = ground,
                   .numbers = arena_zeroed(call, size, sizeof(int32_t)),
                   .path = arena_alloc(call, size, sizeof(PathCell)),
                   .unfinished = arena_alloc(call, size, sizeof(Cell))};
  for (Cell cell = 0; cell < size && !call->fault && call_work(call, 1); cell++)
    if (bit_is_set(ground, cell) && search.numbers[cell] == 0)
      search_ground_from(call, &search, cell);
  arena_free(call, search.path);
  arena_free(call, search.unfinished);
  return call->fault ? NULL : search.numbers;
}
