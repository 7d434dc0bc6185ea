/*
** Most obstacles are where no good play goes, even if they are gone. Emptying several at once helps
** at least as much as emptying any one of them. So if one less than the least health still loses
** then, that one search settles them all.
**
** This is adaptive group testing. A group doubles after cells that make no difference, and shrinks
** to a single cell after one that does. So little is wasted on a level where most cells matter.
*/
#include "analysis/impact.h"
#include "search/shortcut.h"

enum { LARGEST_GROUP = 32 };

/* An obstacle on the optimal routes is likely to matter, and would spoil its group. */
static bool is_obstacle_aside(const Impact *impact, Cell cell) {
  const WhatIf *what_if = &impact->what_if;
  const Game *game = what_if->original;
  return grid_nth(&game->grid, cell) != WALL && !is_destination(game, cell) &&
         (grid_nth(&game->grid, cell) < 0 || acts_once(game, cell)) &&
         !tile_has_link(tile_at(game->level, cell)) && !is_always_crossed(what_if, cell) &&
         cut_cell(&what_if->cuts, cell).is_on_a_way;
}

static bool is_group_harmless(Impact *impact, CellRange group, bool *is_harmless) {
  WhatIf *what_if = &impact->what_if;
  const void *mark = arena_mark(what_if->call);
  Game game = what_if->game;
  Solution solution;
  game.rules.hp = impact->whole.outcome.best - 1;
  solution_begin(&solution, &game, ANY_WIN);
  solution_open(&solution, &game);
  what_if_clear_all(what_if, group);
  if (!improve_solution(what_if->call, &game, false, impact->whole.outcome.work, &solution))
    return false;
  what_if_restore_all(what_if, group);
  arena_release(what_if->call, mark);
  *is_harmless = solution.outcome.bound == NO_VALUE;
  return true;
}

bool test_group_from(Impact *impact, Cell cell) {
  Call *call = impact->what_if.call;
  const Game *game = impact->what_if.original;
  const i64 need = impact->whole.outcome.best;
  Cell cells[LARGEST_GROUP];
  i64 count = 0;
  bool is_harmless;
  if (need <= game->rules.alive_at || !is_obstacle_aside(impact, cell)) return true;
  for (; count < least(impact->harmless_run, LARGEST_GROUP) && cell < grid_cells(&game->grid) &&
         call_work(call, 4);
       cell++)
    if (is_obstacle_aside(impact, cell)) cells[count++] = cell;
  if (!SHORTCUT("groups of obstacles", count > 1)) return !call->fault;
  if (!is_group_harmless(impact, (CellRange){cells, cells + count}, &is_harmless)) return false;
  impact->harmless_run = is_harmless ? impact->harmless_run + count : 0;
  for (i64 i = 0; is_harmless && i < count; i++)
    if (!remember_need(call, &impact->emptied, cells[i], need)) return false;
  return true;
}
