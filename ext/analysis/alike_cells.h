/* Finds cells that are alike: the same change to any of them gives the same least health. */
#ifndef DUNGEON_ANALYSIS_ALIKE_CELLS_H
#define DUNGEON_ANALYSIS_ALIKE_CELLS_H

#include "search/graph.h"

/* The arguments here and in cut_cells.h need free movement in which every step can be taken back.
** They would be wasted on a grid that is too large to search. */
static inline bool has_two_way_map(const Game *game) {
  return moves_freely(game) && !has_one_way_cells(game) &&
         grid_cells(&game->grid) <= MAX_GRAPH_CELLS;
}

/* Returns the cell that a move leads to, or NO_CELL if that is a wall or there is none. */
static inline Cell open_neighbour(const Game *game, Cell cell, Direction direction) {
  const Cell next = step_from(game, cell, direction);
  return next == NO_CELL || grid_nth(&game->grid, next) == WALL ? NO_CELL : next;
}

/* Whether a play can have a reason to enter an open cell, other than to get past it. */
INTERNAL bool is_destination(const Game *game, Cell cell);

/* Whether an open cell does nothing, and ground that does nothing leads round it. No play then has
** to enter it. Only short ways round are found. */
INTERNAL bool is_bypassed(const Game *game, Cell cell);

/* Whether an open cell has only one neighbour, and no play begins or ends on it. */
INTERNAL bool is_end_of_corridor(const Game *game, Cell cell);

typedef enum { ADDS_WALL, ADDS_HARM, ADDS_HEALING } Change;

/* The caller sets the first three fields, and zeroes the rest. */
typedef struct {
  Call *call;
  const Game *game;
  Change change;
  Cell *cells;
  u8 *is_listed; /* a bit for each cell */
} AlikeCells;

/* Lists an open cell and some that are alike. The list lasts until the next call. */
INTERNAL bool list_alike_cells(AlikeCells *alike, Cell cell, CellRange *list);

#endif
