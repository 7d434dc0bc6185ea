/* A game goes to the search as a graph, and comes back as moves. */
#include "search/free_plain.h"
#include "search/graph.h"
#include "search/plain/search.h"
#include "search/plain/trim.h"
#include "search/question.h"
#include "search/walk.h"

static bool spell_order(const Game *game, const GameGraph *plan, Query question, Order order,
                        Solution *solution) {
  Query win = probe_of_best(game, question, &solution->outcome);
  if (!trim_order(&win, &order)) return false;
  Cells stops = {.at = arena_alloc(win.budget->call, order.count, sizeof(Cell)),
                 .count = order.count};
  if (!stops.at) return false;
  for (i64 i = 0; i < order.count; i++) stops.at[i] = plan->cells[order.nodes[i]];
  return walk_stops(game, &win, stops, solution);
}

typedef enum { SPELL_NEVER, SPELL_IF_UNSETTLED, SPELL_ALWAYS } Spelling;

static bool search_for_goal(const Game *game, i64 goal_value, Budget budget, Spelling spelling,
                            Solution *solution) {
  Outcome *outcome = &solution->outcome;
  GameGraph plan = {.goal_value = goal_value};
  if (!build_graph(budget.call, game, &plan)) return false;
  if (plan.graph.goal == NO_NODE) outcome->bound = outcome->best;
  if (is_settled(outcome)) return true;
  Query question = question_of(game, &budget);
  question.graph = &plan.graph;
  Order order;
  if (!search_graph(&question, outcome, &order)) return false;
  if (order.count == 0 || spelling < (is_settled(outcome) ? SPELL_ALWAYS : SPELL_IF_UNSETTLED))
    return true;
  return spell_order(game, &plan, question, order, solution);
}

/* The greatest value below `above` that a goal has, or WALL. */
static i64 next_goal_value(Call *call, const Game *game, i64 above) {
  i64 next = WALL;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (is_goal(game, cell) && grid_nth(&game->grid, cell) < above)
      next = greatest(next, grid_nth(&game->grid, cell));
  return next;
}

/* The search knows one goal. Those of one value can pass for one, so it runs for each value, with
** the other goals as walls, until the runs have taken twice the work of one. A walk can be dear to
** spell, so the best run is made again for that. */
static bool search_for_each_goal(const Game *game, Budget budget, Solution *solution) {
  Call *call = budget.call;
  const Outcome first = solution->outcome;
  Solution trial = *solution;
  i64 open_bound = NO_VALUE; /* the best that a run leaves possible */
  i64 best_value = WALL;
  i64 work = 0;
  const void *mark = arena_mark(call);
  i64 value = next_goal_value(call, game, INT64_MAX);
  for (; value != WALL && work < 2 * budget.work_left; value = next_goal_value(call, game, value)) {
    Outcome before = trial.outcome =
        (Outcome){.objective = first.objective, .best = trial.outcome.best, .bound = first.bound};
    if (!search_for_goal(game, value, budget, SPELL_NEVER, &trial)) return false;
    if (trial.outcome.best != before.best) {
      best_value = value;
      solution->outcome = before;
    }
    open_bound = better_of(first.objective, open_bound, trial.outcome.bound);
    work += trial.outcome.work + 32 * grid_cells(&game->grid);
    arena_release(call, mark);
  }
  if (call->fault ||
      (best_value != WALL && !search_for_goal(game, best_value, budget, SPELL_ALWAYS, solution)))
    return false;
  solution->outcome.bound = first.bound;
  solution->outcome.work = work;
  if (value == WALL) note_bound(&solution->outcome, open_bound);
  return true;
}

bool solve_plain(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Budget budget = budget_of(call, &game->rules);
  if (game->goals) return search_for_each_goal(game, budget, solution);
  i64 value = grid_at(&game->grid, game->rules.goal.row, game->rules.goal.col);
  return search_for_goal(game, value, budget, wants_route ? SPELL_ALWAYS : SPELL_IF_UNSETTLED,
                         solution);
}
