/*
** The least and the greatest total of the cells on a route: Minimum Path Sum (LeetCode 64).
**
**     SELECT dungeon_min_sum('[[2,7],[1,4]]'), dungeon_max_sum('[[2,7],[1,4]]');   --> 7|13
**
** With moves right and down it is dynamic programming, for which the kernel's sweep is used with
** bounds that no total can exceed:
**
**     best[row][col] = cell[row][col] + min(best[row - 1][col], best[row][col - 1])
**
** With free movement it is a shortest path, found by Dijkstra's algorithm, provided that no cell
** rewards a detour. Throughout, `sign` is -1 for the least sum and 1 for the greatest.
*/
#include "dp/kernel/kernel.h"
#include "related/related.h"
#include "search/dijkstra.h"

/* The sweep always minimises, and subtracts sign * cell at each step, so its result is the total
** multiplied by -sign. */
static bool right_down_sum(Call *call, const Game *game, int sign, i64 *sum) {
  if (!goal_is_ahead(&game->rules)) return true;
  Sweep sweep = {.grid = grid_view(&game->grid, game->rules.start, game->rules.goal),
                 .sign = sign,
                 .low = -MAX_ROUTE_SUM,
                 .high = MAX_ROUTE_SUM};
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last != UNREACHABLE) *sum = -sign * sweep.last;
  return true;
}

static bool refuse_sum(Call *call, const Game *game, Cell cell, const char *what) {
  return call_fail(call, "%s %s, which a sum cannot account for: use dungeon_solve",
                   describe_cell(game, cell).text, what);
}

static bool free_movement_sum(Call *call, const Game *game, int sign, i64 *sum) {
  if (has_shops(game)) return refuse_sum(call, game, game->level->first_shop, "is a shop");
  if (has_shared_things(game))
    return refuse_sum(call, game, game->level->first_shared, "acts once for several cells");
  if (is_tower(game))
    return refuse_sum(call, game, game->level->first_lock, "is a fight or a lock");
  if (sign < 0 && has_tolls(game))
    return call_fail(
        call,
        "%s has a toll, which is negative, and with free movement the least sum takes no "
        "such cell",
        describe_cell(game, game->level->first_toll).text);
  /* A cell that improves the sum would be a negative weight for Dijkstra's algorithm. */
  Cell cell;
  i64 total;
  if (!grid_total(call, &game->grid, sign, &total, &cell)) return false;
  if (total > 0)
    return call_fail(call, "%s: %lld is %s, and with free movement the %s sum takes no such cell",
                     describe_cell(game, cell).text, grid_nth(&game->grid, cell),
                     sign < 0 ? "negative" : "positive", sign < 0 ? "least" : "greatest");
  if (!find_cheapest_path(call, game, -sign, &total, NULL)) return false;
  if (total != NO_VALUE) *sum = -sign * total;
  return true;
}

static bool best_path_sum(Call *call, const Game *game, int sign, i64 *sum) {
  *sum = NO_VALUE;
  return (moves_freely(game) ? free_movement_sum : right_down_sum)(call, game, sign, sum);
}

bool least_sum(Call *call, const Game *game, i64 *sum) {
  return best_path_sum(call, game, -1, sum);
}

bool greatest_sum(Call *call, const Game *game, i64 *sum) {
  return best_path_sum(call, game, 1, sum);
}
