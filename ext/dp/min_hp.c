/*
** The Dungeon Game: the least health with which a hero survives a grid. Start reading here.
**
**     SELECT dungeon_min_hp('[[-2,-3,3],[-5,-10,1],[10,30,-5]]');   -- 7
**
** The hero goes from the top left to the bottom right, moving only right or down. Each cell adds
** its value to the hero's health, which must never fall below 1.
**
** Let need[r][c] be the least health on entering cell (r, c) with which the goal can be reached.
** After that cell, the hero needs enough for the cheaper of its two neighbours. So
**
**     need[r][c] = max(1, min(need[r+1][c], need[r][c+1]) - grid[r][c])
**
** where the minimum is taken to be 1 at the goal. The answer is need[0][0]:
**
**          grid                need
**      -2   -3    3         7    5    2       goal:   max(1, 1 - -5)          = 6
**      -5  -10    1         6   11    5       centre: max(1, min(1, 5) - -10) = 11
**      10   30   -5         1    1    6       start:  max(1, min(6, 5) - -2)  = 7
**
** It has to run backwards from the goal. The beginning of a route has two merits, the health that
** it needs and the health that it leaves, and neither decides alone which route is better. The
** end of a route has only one. docs/why-backwards.md has an example.
**
** The rules generalise the constants: the 1 in the recurrence is `alive_at`, and the 1 at the goal
** is `end_hp`. A cell is unreachable if it is a wall or needs more than `max_hp`.
*/
#include "dp/dp.h"

/* The recurrence as a textbook has it. dungeon_cells shows this table as its column `need`. */
i64 *need_table(Call *call, const Game *game) {
  const Rules *rules = &game->rules;
  const i64 rows = rules->goal.row + 1;
  const i64 cols = rules->goal.col + 1;
  i64 *need = arena_alloc(call, rows * cols, sizeof *need);
  if (!need) return NULL;

  for (i64 r = rows - 1; r >= 0; r--) {
    for (i64 c = cols - 1; c >= 0; c--) {
      i64 down = r + 1 < rows ? need[(r + 1) * cols + c] : UNREACHABLE;
      i64 right = c + 1 < cols ? need[r * cols + c + 1] : UNREACHABLE;
      i64 after = r + 1 == rows && c + 1 == cols ? rules->end_hp : least(down, right);
      i64 value = grid_at(&game->grid, r, c);
      i64 before = value == WALL || after == UNREACHABLE ? UNREACHABLE
                                                         : greatest(rules->alive_at, after - value);
      need[r * cols + c] = before > rules->max_hp ? UNREACHABLE : before;
      if (!call_work(call, 1)) return NULL;
    }
  }
  return need;
}

/* dungeon_min_hp wants only need[0][0], for which one row of memory is enough. The kernel's sweep
** (kernel/kernel.h) is the same recurrence in that form, vectorised. It always runs from a top left
** corner, so it is given a mirrored view of the grid, from the goal to the start. */
HOT Sweep backward_sweep(const Game *game) {
  const Rules *rules = &game->rules;
  return (Sweep){.grid = grid_view(&game->grid, rules->goal, rules->start),
                 .sign = 1,
                 .seed = rules->end_hp,
                 .low = rules->alive_at,
                 .high = rules->max_hp};
}

/* The solution starts out as "no route wins", so returning true without settling it reports a loss.
** False means an error, which is recorded in the call. */
bool solve_right_down(Call *call, const Game *game, bool wants_route, Solution *solution) {
  ASSERT(game->rules.alive_at <= game->rules.end_hp && game->rules.end_hp <= game->rules.max_hp);
  if (!goal_is_ahead(&game->rules)) return true;
  if (solution->outcome.objective != LEAST_HEALTH)
    return find_healthiest_route(call, game, game->rules.hp, solution);

  Sweep sweep = backward_sweep(game);
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last == UNREACHABLE) return true;
  solution_settle(solution, sweep.last, NO_VALUE);
  return !wants_route || find_healthiest_route(call, game, sweep.last, solution);
}
