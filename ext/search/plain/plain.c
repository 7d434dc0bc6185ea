/*
** Connects the plain searches to the table of strategies.
**
** The searches know only one goal node. Goals of equal value can share one, so a level with several
** is searched once for each value, with the other goals as walls. The best play is then the best of
** those searches, and the bound is the weakest.
*/
#include "search/plain/plain.h"
#include "search/plain/galloping.h"

typedef bool (*PlainSearch)(Incumbent *incumbent, Budget *budget);

/* Builds the graph for the goals that have `map->goal_value`, and gives the incumbent a start. */
static bool begin_goal(const Problem *problem, GameGraph *map, Incumbent *incumbent) {
  if (!build_graph(problem->call, &problem->game, map)) return false;
  incumbent->graph = &map->graph;
  if (map->graph.goal != NO_NODE) return bound_from_start(problem->call, incumbent);
  offer_bound(incumbent, NO_VALUE);
  return true;
}

static bool build_plain(Problem *problem, Budget *budget) {
  (void)budget;
  const Game *game = &problem->game;
  ASSERT(!is_tower(game));
  problem->incumbent.order.nodes =
      arena_alloc(problem->call, grid_cells(&game->grid), sizeof(Node));
  problem->map.goal_value = grid_at(&game->grid, game->rules.goal.row, game->rules.goal.col);
  return problem->incumbent.order.nodes &&
         (game->goals || begin_goal(problem, &problem->map, &problem->incumbent));
}

/* With several goals, only the value of the best one was kept, so its graph is built again. */
static bool list_plain_stops(Problem *problem, bool trims, Cells *stops) {
  Call *call = problem->call;
  if (problem->game.goals && !build_graph(call, &problem->game, &problem->map)) return false;
  problem->incumbent.graph = &problem->map.graph;
  return (!trims || trim_order(call, problem->game.rules.effort, &problem->incumbent)) &&
         stops_of_order(problem, stops);
}

const Contraction *plain_graph(void) {
  static const Contraction contraction = {build_plain, list_plain_stops, .has_tolls = false};
  return &contraction;
}

/* Returns the greatest value below `above` that a goal has, or WALL. */
static i64 next_goal_value(Call *call, const Game *game, i64 above) {
  i64 next = WALL;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (is_goal(game, cell) && grid_nth(&game->grid, cell) < above)
      next = greatest(next, grid_nth(&game->grid, cell));
  return next;
}

/* Gives the bound for the goals of one value, and adds the work that it took. */
static bool search_one_goal(Problem *problem, PlainSearch search, i64 value, Budget *budget,
                            i64 *bound) {
  Incumbent *overall = &problem->incumbent;
  Incumbent incumbent = *overall; /* a better play overwrites the nodes of the order */
  GameGraph map = {.goal_value = value};
  const void *mark = arena_mark(problem->call);
  incumbent.order.count = incumbent.outcome.work = 0;
  if (!begin_goal(problem, &map, &incumbent) ||
      (!is_settled(&incumbent.outcome) && !search(&incumbent, budget)))
    return false;
  arena_release(problem->call, mark);
  budget->work_left -= incumbent.outcome.work + 32 * grid_cells(&problem->game.grid);
  *bound = incumbent.outcome.bound;
  if (incumbent.order.count == 0) return true;
  overall->outcome.best = incumbent.outcome.best;
  overall->order = incumbent.order;
  problem->map.goal_value = value;
  return true;
}

/* Each goal may take the whole budget, until together they have taken it twice. */
static bool search_each_goal(Problem *problem, PlainSearch search, Budget *budget) {
  Call *call = problem->call;
  Outcome *outcome = &problem->incumbent.outcome;
  const i64 share = budget->work_left;
  i64 weakest = NO_VALUE;
  i64 value = next_goal_value(call, &problem->game, INT64_MAX);
  for (; value != WALL && budget->work_left > -share;
       value = next_goal_value(call, &problem->game, value)) {
    Budget part = budget_like(budget, share);
    i64 bound;
    if (!search_one_goal(problem, search, value, &part, &bound)) return false;
    weakest = better_of(outcome->objective, weakest, bound);
    budget->work_left -= share - part.work_left;
    budget->lacks_memory |= part.lacks_memory;
  }
  if (call->fault) return false;
  if (value == WALL) note_bound(outcome, weakest);
  return true;
}

static bool search_plain(Problem *problem, PlainSearch search, Budget *budget) {
  return problem->game.goals ? search_each_goal(problem, search, budget)
                             : search(&problem->incumbent, budget);
}

bool plain_steiner(Problem *problem, Budget *budget) {
  return search_plain(problem, gallop_with_steiner, budget);
}

bool plain_best_first(Problem *problem, Budget *budget) {
  return search_plain(problem, gallop_with_best_first, budget);
}

bool plain_bisection(Problem *problem, Budget *budget) {
  return search_plain(problem, bisect_for_plays, budget);
}
