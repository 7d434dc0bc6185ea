/* The least and the greatest total of a route: the sweep with no bounds. */
#include "family/family.h"
#include "kernel/kernel.h"

/* The sweep finds the least of -sign * total. */
static bool best_sum(Call *call, const Game *game, int sign, i64 *sum) {
  *sum = NO_VALUE;
  if (!goal_is_ahead(&game->rules)) return true;
  Sweep sweep = {.grid = grid_view(&game->grid, game->rules.start, game->rules.goal),
                 .sign = sign,
                 .low = -MAX_ROUTE_SUM,
                 .high = MAX_ROUTE_SUM};
  if (!call->kernel->sweep(call, &sweep)) return false;
  if (sweep.last != UNREACHABLE) *sum = -sign * sweep.last;
  return true;
}

bool least_sum(Call *call, const Game *game, i64 *sum) { return best_sum(call, game, -1, sum); }
bool greatest_sum(Call *call, const Game *game, i64 *sum) { return best_sum(call, game, 1, sum); }
