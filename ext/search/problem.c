/* Opens a problem for the strategies, and turns what they find into a play and a bound for the real
** game. */
#include "search/problem.h"
#include "search/mechanics.h"
#include "search/terrain/terrain.h"
#include "search/walk.h"

/* Building a graph may take up to this many times the effort's work. If it takes a quarter of that,
** every strategy on the graph gets a quarter less, and so on. Only the graph for tolls takes more
** than linear time to build. */
enum { BUILD_SHARES = 4 };

/* Runs a method, and records in the solution what it has spent, and what ran out. */
static bool run_on_budget(Problem *problem, Method method, i64 work, Budget *budget) {
  Outcome *outcome = &problem->solution->outcome;
  *budget = (Budget){.call = problem->call, .effort = problem->effort, .work_left = work};
  if (!method(problem, budget)) return false;
  outcome->work += work - budget->work_left;
  COUNT_AMOUNT("work", work - budget->work_left);
  if (problem->relaxations) return true;
  if (budget->work_left < 0) outcome->exhausted = OUT_OF_WORK;
  if (budget->lacks_memory) outcome->exhausted = OUT_OF_MEMORY;
  return true;
}

/* The real game's best play is a play of any relaxation too, but its bound holds only for itself.
** Each relaxation makes the problem less likely to help, and so quarters its effort. That of large
** things mostly changes nothing. */
bool problem_open(Problem *problem) {
  const Rules *rules = &problem->game.rules;
  Solution known = *problem->solution;
  problem->mark = arena_mark(problem->call);
  problem->game = *problem->real;
  if (!drop_unused_items(problem->call, &problem->game) ||
      !relax_game(problem->call, problem->relaxations, &problem->game))
    return false;
  for (int i = 0; i < count_bits(problem->relaxations & ~RELAX_LARGE_THINGS); i++)
    problem->effort = (problem->effort + 3) / 4;
  if (problem->relaxations) solution_open(&known, &problem->game);
  known.outcome.work = 0;
  problem->incumbent =
      (Incumbent){.hp = rules->hp, .limits = limits_of(rules), .outcome = known.outcome};

  Budget budget;
  i64 work = BUILD_SHARES * (work_for(problem->effort) / (rules->is_one_of_many ? 100 : 1));
  if (!run_on_budget(problem, problem->contraction->build, work, &budget)) return false;
  problem->build_work = work - budget.work_left + 64 * grid_cells(&problem->game.grid);
  problem->work =
      budget.lacks_memory || budget.work_left < 0 ? -1 : budget.work_left / BUILD_SHARES;
  return true;
}

bool problem_run(Problem *problem, Method method, int share) {
  if (problem->work < 0 || is_settled(&problem->incumbent.outcome)) return true;
  const void *mark = arena_mark(problem->call);
  Budget budget;
  if (!run_on_budget(problem, method, problem->work * share / 100, &budget)) return false;
  arena_release(problem->call, mark);
  return true;
}

bool problem_recall_play(Problem *problem) {
  const Route *route = &problem->solution->route;
  const Graph *graph = problem->incumbent.graph;
  if (problem->incumbent.order.count > 0 || route->ending != ROUTE_WINS) return true;
  Order play = alloc_order(problem->call, graph);
  u8 *is_listed = arena_bitset(problem->call, graph->count);
  if (!play.nodes || !is_listed) return false;
  Cell cell = start_cell(&problem->game);
  for (const u8 *move = route->moves.at; call_work(problem->call, 2); move++) {
    Node node = problem->map.nodes[cell];
    if (node != NO_NODE && !bit_is_set(is_listed, node)) play.nodes[play.count++] = node;
    if (node != NO_NODE) bit_set(is_listed, node);
    if (move == route->moves.end) break;
    const Direction direction = direction_of(*move);
    if (is_buying(direction))
      play.nodes[play.count++] = purchase_node(problem->tower, node, direction - BUY_A);
    cell = step_from(&problem->game, cell, direction);
  }
  if (problem->call->fault) return false;
  offer_order(&problem->incumbent, play);
  return true;
}

/* Finds moves in the real game through the stops. `moves->at` is NULL if that is past the
** budget. */
static bool find_real_moves(const Problem *problem, Cells *stops, Span *moves) {
  Call *call = problem->call;
  if (problem->contraction->has_tolls) return join_stops(call, &problem->game, *stops, moves);
  if (!find_walk(call, &problem->game, tally_to_match(&problem->incumbent), stops, moves))
    return false;
  if (moves->at && problem->relaxations & RELAX_ONE_WAY)
    return offer_moves(call, problem->real, *moves, problem->solution) &&
           (!SHORTCUT("mended walks", true) || reroute_for_one_way(call, problem->real, moves));
  return !(moves->at && problem->relaxations & RELAX_TOLLS) ||
         reroute_for_tolls(call, problem->real, moves);
}

/* Turns the best order into a play on the real grid, which counts if step.c confirms it. Finding
** the moves can take longer than the search did. So if the play is optimal and nobody wants its
** route, or if the moves are past the budget, its stops are replayed instead. */
static bool submit_play(Problem *problem, bool wants_route) {
  bool can_replay_stops = !problem->relaxations && !problem->contraction->has_tolls &&
                          !problem->is_one_way && !has_shops(problem->real) &&
                          !has_shared_things(problem->real);
  bool needs_moves = wants_route || !can_replay_stops || !is_settled(&problem->incumbent.outcome);
  Cells stops;
  Span moves = {NULL, NULL};
  if (!problem->contraction->list_stops(problem, needs_moves, &stops) ||
      (needs_moves && !find_real_moves(problem, &stops, &moves)))
    return false;
  if (moves.at) return offer_moves(problem->call, problem->real, moves, problem->solution);
  if (can_replay_stops) return offer_stops(problem->call, problem->real, stops, problem->solution);
  if (!problem->relaxations) problem->solution->outcome.exhausted = OUT_OF_MEMORY;
  return true;
}

bool problem_close(Problem *problem, bool wants_route) {
  Outcome *outcome = &problem->solution->outcome;
  const Outcome *found = &problem->incumbent.outcome;
  if (improves_on(outcome, found->best) && !submit_play(problem, wants_route)) return false;
  ASSERT(better_of(outcome->objective, found->bound, outcome->best) == found->bound);
  bool is_past_cap =
      outcome->objective == LEAST_HEALTH && found->bound > problem->real->rules.max_hp;
  note_bound(outcome, SHORTCUT("relaxed need past the cap", is_past_cap) ? NO_VALUE : found->bound);
  outcome->work += found->work;
  arena_release_all_but(problem->call, problem->mark, problem->solution->route.moves.at);
  return true;
}
