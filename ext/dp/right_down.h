/* The main job: health on routes that go right and down. */
#ifndef DUNGEON_DP_RIGHT_DOWN_H
#define DUNGEON_DP_RIGHT_DOWN_H

#include "dp/kernel/kernel.h"
#include "game/solution.h"

/* The sweep back from the goal to `corner`, whose x is the health needed on entering a cell. */
static inline Sweep need_sweep(const Game *game, Coords corner) {
  return (Sweep){.grid = grid_view(&game->grid, game->rules.goal, corner),
                 .sign = 1,
                 .seed = game->rules.end_hp,
                 .low = game->rules.alive_at,
                 .high = game->rules.max_hp};
}

/* The sweep on from the start to `corner`, whose x is minus the most health on leaving a cell. */
static inline Sweep have_sweep(const Game *game, i64 hp, Coords corner) {
  return (Sweep){.grid = grid_view(&game->grid, game->rules.start, corner),
                 .sign = 1,
                 .seed = -hp,
                 .low = -game->rules.max_hp,
                 .high = -game->rules.alive_at};
}

/* Like every solver, it takes a solution that has been begun, and fills in what it finds. */
INTERNAL_HOT bool solve_right_down(Call *call, const Game *game, bool wants_route,
                                   Solution *solution);

#endif
