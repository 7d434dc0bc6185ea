/*
** The route that goes with the least health.
**
**     SELECT dungeon_route('[[-2,-3,3],[-5,-10,1],[10,30,-5]]');   -- RRDD
**     SELECT * FROM dungeon_path('[[-2,-3,3],[-5,-10,1],[10,30,-5]]');
**
** Once the starting health is fixed, the problem can be solved forwards. The most health with which
** the hero can leave a cell is
**
**     have[r][c] = min(max_hp, max(have[r-1][c], have[r][c-1]) + grid[r][c])
**
** and a cell is unreachable if that is below `alive_at`. Negated, this is the recurrence of
** min_hp.c, so the same sweep computes it. The sweep records one bit a cell for the neighbour that
** was better, and the route is traced back from the goal. Of all routes that win, it is one that
** ends with the most health.
*/
#include "dp/dp.h"

Sweep forward_sweep(const Game *game, i64 hp, Coords corner) {
  return (Sweep){.grid = grid_view(&game->grid, game->rules.start, corner),
                 .sign = 1,
                 .seed = -hp,
                 .low = -game->rules.max_hp,
                 .high = -game->rules.alive_at};
}

static bool trace_back(Call *call, const Sweep *sweep, Span *moves) {
  Coords cell = grid_corner(&sweep->grid);
  u8 *letters = arena_alloc(call, cell.row + cell.col, 1);
  if (!letters) return false;
  *moves = (Span){letters, letters + cell.row + cell.col};
  while (cell.row + cell.col > 0) {
    Direction move = sweep_came_from_left(sweep, cell.row, cell.col) ? RIGHT : DOWN;
    cell = coords_after(cell, opposite(move));
    ASSERT(grid_holds(&sweep->grid, cell));
    letters[cell.row + cell.col] = (u8)move_in(move).letter;
    if (!call_work(call, 1)) return false;
  }
  return true;
}

bool find_healthiest_route(Call *call, const Game *game, i64 hp, Solution *solution) {
  Sweep sweep = forward_sweep(game, hp, game->rules.goal);
  sweep.wants_turns = true;
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last <= -game->rules.end_hp) {
    if (!trace_back(call, &sweep, &solution->route.moves)) return false;
    solution->route.ending = ROUTE_WINS;
    solution_settle(solution, hp, -sweep.last);
  }
  arena_free(call, sweep.turns);
  return true;
}
