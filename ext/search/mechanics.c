/* Finds the mechanics of a level. A tile that is listed in the rules but stands in no cell adds
** none. */
#include "search/mechanics.h"

/* A plain level has no tolls to look up, and `is_plain` is a constant. */
HOT bool count_cells(Call *call, const Game *game, bool is_plain, Census *census) {
  const Cell start = start_cell(game);
  Census found = *census;
  bool has_harm = false;
  for (Cell cell = 0; cell < found.cells; cell++) {
    i64 value = grid_nth(&game->grid, cell);
    if (!call_work(call, 1)) return false;
    if (value == WALL) continue;
    i64 toll = is_plain ? 0 : toll_at(game, cell);
    bool is_between = cell != start && !is_goal(game, cell);
    found.open_cells++;
    found.healing += greatest(0, value);
    found.toll_cells += toll > 0;
    found.potions += is_between & (value > -toll);
    has_harm |= is_between & (value < -toll);
    if (!is_plain && tile_at(game->level, cell)->monster.hp > 0) found.mechanics |= MECHANIC_FIGHTS;
  }
  if (has_harm) found.mechanics |= MECHANIC_HARM;
  *census = found;
  return true;
}

bool take_census(Call *call, const Game *game, Census *census) {
  *census = (Census){.cells = grid_cells(&game->grid)};
  if (!(has_tolls(game) || is_tower(game) ? count_cells(call, game, false, census)
                                          : count_cells(call, game, true, census)))
    return false;
  if (census->potions > 0) census->mechanics |= MECHANIC_POTIONS;
  if (census->toll_cells > 0) census->mechanics |= MECHANIC_TOLLS;
  if (game->rules.max_hp != NO_CAP) census->mechanics |= MECHANIC_CAP;
  if (game->goals) census->mechanics |= MECHANIC_GOALS;
  if (is_tower(game)) census->mechanics |= MECHANIC_LOCKS;
  return true;
}
