/*
** The least and the greatest total of a route. Right and down, that is the sweep with no bounds.
** With free movement it is the cheapest way, provided that no cell rewards a detour.
*/
#include "dp/kernel/kernel.h"
#include "related/related.h"
#include "search/dijkstra.h"

/* The sweep finds the least of -sign * total. */
static bool sweep_sum(Call *call, const Game *game, int sign, i64 *sum) {
  if (!goal_is_ahead(&game->rules)) return true;
  Sweep sweep = {.grid = grid_view(&game->grid, game->rules.start, game->rules.goal),
                 .sign = sign,
                 .low = -MAX_ROUTE_SUM,
                 .high = MAX_ROUTE_SUM};
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last != UNREACHABLE) *sum = -sign * sweep.last;
  return true;
}

static bool free_sum(Call *call, const Game *game, int sign, i64 *sum) {
  if (is_tower(game))
    return call_fail(call,
                     "%s is a fight or a lock, which a sum knows nothing of: use dungeon_solve",
                     describe_cell(game, game->level->first_check).text);
  if (sign < 0 && has_tolls(game))
    return call_fail(
        call,
        "%s has a toll, which is negative, and with free movement the least sum takes no "
        "such cell",
        describe_cell(game, game->level->first_toll).text);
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

static bool best_sum(Call *call, const Game *game, int sign, i64 *sum) {
  *sum = NO_VALUE;
  return (moves_freely(game) ? free_sum : sweep_sum)(call, game, sign, sum);
}

bool least_sum(Call *call, const Game *game, i64 *sum) { return best_sum(call, game, -1, sum); }
bool greatest_sum(Call *call, const Game *game, i64 *sum) { return best_sum(call, game, 1, sum); }
