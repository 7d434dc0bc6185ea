/*
** In an undirected graph, the dominators of a cell are the start and the articulation points on the
** way from there. The depth-first search of Hopcroft and Tarjan finds them: a cell cuts off the
** subtree of a child if no edge leads from that subtree to an earlier cell.
**
** A subtree that is cut off and has no destination is a dead end, which no best play has to enter.
*/
#include "analysis/cut_cells.h"

typedef struct {
  int32_t turn; /* in which it was reached, from 1 */
  int32_t low;  /* the earliest turn of a cell next to its subtree */
  Cell parent;
  u8 direction; /* the next to try */
  bool has_destination;
} CellVisit;

typedef struct {
  Call *call;
  const Game *game;
  CellVisit *visits;
  Cell *order; /* by turn */
  int32_t count;
} DepthFirst;

static Cell begin_visit(DepthFirst *search, Cell cell, Cell parent) {
  search->order[search->count++] = cell;
  search->visits[cell] =
      (CellVisit){search->count, search->count, parent, RIGHT, is_destination(search->game, cell)};
  return cell;
}

/* Takes one step of the search, and returns the cell to go on from. */
static Cell continue_visit(DepthFirst *search, Cell cell) {
  CellVisit *visit = &search->visits[cell];
  if (visit->direction < direction_count(search->game)) {
    const Cell next = open_neighbour(search->game, cell, (Direction)visit->direction++);
    if (next == NO_CELL) return cell;
    if (search->visits[next].turn == 0) return begin_visit(search, next, cell);
    visit->low = (int32_t)least(visit->low, search->visits[next].turn);
    return cell;
  }
  if (visit->parent == NO_CELL) return NO_CELL;
  CellVisit *above = &search->visits[visit->parent];
  above->low = (int32_t)least(above->low, visit->low);
  above->has_destination |= visit->has_destination;
  return visit->parent;
}

/* Goes through the cells in their turns, so that a parent is always done. */
static void find_cell_dominators(const DepthFirst *search, CutCell *cells) {
  cells[search->order[0]].is_on_a_way = true;
  for (int32_t i = 1; i < search->count && call_work(search->call, 2); i++) {
    const CellVisit *visit = &search->visits[search->order[i]];
    const bool is_cut_off = visit->low >= search->visits[visit->parent].turn;
    CutCell *cut = &cells[search->order[i]];
    cut->dominator = is_cut_off ? visit->parent : cells[visit->parent].dominator;
    cut->is_on_a_way = is_cut_off ? visit->has_destination : cells[visit->parent].is_on_a_way;
  }
}

static void link_child(CutCell *cells, Cell cell) {
  cells[cell].next_sibling = cells[cells[cell].dominator].first_child;
  cells[cells[cell].dominator].first_child = cell;
}

/* The goal's dominators are linked first and stay in front, since the others go in behind them. */
static void link_children(const DepthFirst *search, CutCell *cells) {
  Cell cell = cell_at(&search->game->grid, search->game->rules.goal);
  for (; cells[cell].dominator != NO_CELL; cell = cells[cell].dominator) link_child(cells, cell);
  for (int32_t i = 1; i < search->count && call_work(search->call, 2); i++) {
    cell = search->order[i];
    const Cell first = cells[cells[cell].dominator].first_child;
    if (first == NO_CELL) link_child(cells, cell);
    if (first == NO_CELL || first == cell) continue;
    cells[cell].next_sibling = cells[first].next_sibling;
    cells[first].next_sibling = cell;
  }
}

bool find_cut_tree(Call *call, const Game *game, CutTree *tree) {
  const i64 count = grid_cells(&game->grid);
  tree->cells = NULL;
  if (!has_two_way_map(game) || grid_nth(&game->grid, start_cell(game)) == WALL) return true;
  tree->cells = arena_alloc(call, count, sizeof(CutCell));
  DepthFirst search = {call, game, arena_zeroed(call, count, sizeof(CellVisit)),
                       arena_alloc(call, count, sizeof(Cell)), 0};
  if (!tree->cells || !search.visits || !search.order) return false;
  for (Cell cell = 0; cell < count; cell++)
    tree->cells[cell] = (CutCell){NO_CELL, NO_CELL, NO_CELL, false};
  Cell cell = begin_visit(&search, start_cell(game), NO_CELL);
  while (cell != NO_CELL && call_work(call, 1)) cell = continue_visit(&search, cell);
  find_cell_dominators(&search, tree->cells);
  if (!call->fault) link_children(&search, tree->cells);
  arena_free(call, search.order);
  arena_free(call, search.visits);
  return !call->fault;
}
