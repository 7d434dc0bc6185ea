/* The dominator tree of a level's cells. A cell *dominates* another if every way from the start to
** that one leads through it. Locks and health are ignored. */
#ifndef DUNGEON_ANALYSIS_CUT_CELLS_H
#define DUNGEON_ANALYSIS_CUT_CELLS_H

#include "analysis/alike_cells.h"

typedef struct {
  Cell dominator;                 /* the nearest */
  Cell first_child, next_sibling; /* a child that dominates the goal comes first */
  bool is_on_a_way;               /* a play can have a reason to enter it */
} CutCell;

typedef struct {
  CutCell *cells; /* NULL unless the level has a two-way map */
} CutTree;

INTERNAL bool find_cut_tree(Call *call, const Game *game, CutTree *tree);

static inline CutCell cut_cell(const CutTree *tree, Cell cell) {
  return tree->cells ? tree->cells[cell] : (CutCell){NO_CELL, NO_CELL, NO_CELL, true};
}

#endif
