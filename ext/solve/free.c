/* Free movement: picks the search that a game needs, after what can be seen at once. */
#include "solve/free.h"
#include "solve/free_plain.h"
#include "solve/free_tower.h"
#include "solve/game_graph.h"
#include "solve/reach.h"
#include "solve/replay.h"
#include "solve/right_down.h"

/* What no play can beat, before the level has been looked at. */
static i64 loosest_bound(const Rules *rules, Aim aim) {
  if (aim == AIM_LEAST_HEALTH) return rules->alive_at;
  return aim == AIM_ANY_WIN ? rules->hp : health_after(rules->hp, MAX_WALK_SUM, rules->max_hp);
}

/* A grid that is too large for a graph still has its walls, and perhaps a way between them. */
static bool take_shortest_way(Call *call, const Game *game, Solution *solution) {
  Span moves;
  solution->outcome.shortage = SHORT_OF_CELLS;
  solution->outcome.work = 16 * grid_cells(&game->grid);
  if (!find_shortest_way(call, game, &moves)) return false;
  if (!moves.at) solution->outcome.bound = NO_VALUE;
  return !moves.at || adopt_moves(call, game, moves, solution);
}

static bool stay_on_goal(Call *call, const Game *game, Solution *solution) {
  if (!adopt_moves(call, game, span_of(""), solution)) return false;
  solution->outcome.bound = solution->outcome.best;
  return true;
}

static bool search_game(Call *call, const Game *game, bool wants_route, Solution *solution) {
  if (grid_cells(&game->grid) > GRAPH_MAX_CELLS) return take_shortest_way(call, game, solution);
  return (is_tower(game) ? solve_tower : solve_plain)(call, game, wants_route, solution);
}

/* A right/down route is a free walk too, and costs little to find. */
bool solve_freely(Call *call, const Game *game, bool wants_route, Solution *solution) {
  if (is_goal(game, start_cell(game))) return stay_on_goal(call, game, solution);
  if (!is_tower(game) && !game->goals && !solve_right_down(call, game, wants_route, solution))
    return false;
  solution->outcome.bound = loosest_bound(&game->rules, solution->outcome.aim);
  if (is_settled(&solution->outcome)) return true;
  const void *mark = call_mark(call);
  if (!search_game(call, game, wants_route, solution)) return false;
  call_release_all_but(call, mark, solution->route.moves.at);
  return true;
}
