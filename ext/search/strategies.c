/*
** The table of strategies for free movement, and the loop that runs them.
**
**     SELECT status, best, bound FROM dungeon_solve(level, '{"moves": "any", ...}');
**
** With free movement the problem is NP-hard, and no one algorithm is best on all levels. So each
** row of the table is a way to improve the best play or the bound, and the loop runs the rows that
** apply until the two meet. A row can only add a play that step.c has replayed, or a bound that it
** has proven. The order of the rows and their shares of the work therefore decide which levels are
** settled and how fast, but never what the answer is. docs/search.md describes each row.
*/
#include "search/strategies.h"
#include "dp/dp.h"
#include "search/dijkstra.h"
#include "search/mechanics.h"
#include "search/plain/plain.h"
#include "search/terrain/terrain.h"
#include "search/tower/tower.h"

/* The loop goes through the table three times. In the trial round, a row has the least effort. The
** rows that work on the grid have no budget, and come first. */
enum { TRIAL_ROUND = 1, MAIN_ROUND = 2, LAST_ROUND = 4, NEVER = 0 };

typedef struct Portfolio Portfolio;

typedef struct {
  /* cppcheck-suppress unusedStructMember */
  const char *name; /* of its switch and counter in a test build */
  /* A row works either on the grid, in linear time, or on a graph, within a budget. */
  bool (*on_grid)(Portfolio *portfolio);
  Method on_graph;
  const Contraction *(*graph)(void);
  unsigned supports; /* it is never given a level with any other Mechanic */
  unsigned relaxes;  /* the Relaxations that it applies first, where they make a difference */
  int (*rounds)(const Census *census); /* when it is worth running on such a level */
  int share, capped_share; /* its percentage of the effort's work, without a cap and with one */
} Strategy;

struct Portfolio {
  Call *call;
  const Game *game;
  Census census;
  bool wants_route;
  Solution *solution;
  Problem problem; /* its contraction is NULL while none is open */
  unsigned solved; /* a bit for each set of Relaxations whose problem is settled */
};

/* A right/down route is a free walk too, and the dynamic program finds the best one at once. */
static bool try_right_down(Portfolio *portfolio) {
  const Game *game = portfolio->game;
  Solution found;
  solution_begin(&found, game, portfolio->solution->outcome.objective);
  return solve_right_down(portfolio->call, game, true, &found) &&
         (found.route.ending != ROUTE_WINS ||
          offer_moves(portfolio->call, game, found.route.moves, portfolio->solution));
}

/* No play gains more than all potions less the harm of the cheapest path. On a level without
** potions or locks, that path gains exactly so much, which settles it. */
static bool try_cheapest_path(Portfolio *portfolio) {
  const Game *game = portfolio->game;
  const Rules *rules = &game->rules;
  Outcome *outcome = &portfolio->solution->outcome;
  Span moves;
  i64 harm;
  outcome->work += 8 * portfolio->census.cells;
  if (!find_cheapest_path(portfolio->call, game, -1, &harm, &moves) ||
      (moves.at && !offer_moves(portfolio->call, game, moves, portfolio->solution)))
    return false;
  i64 healing = portfolio->census.healing;
  bool seeks_hp = outcome->objective == LEAST_HEALTH;
  i64 need = harm == NO_VALUE ? INT64_MAX : rules->end_hp + harm - healing;
  if (need > (seeks_hp ? rules->max_hp : rules->hp))
    note_bound(outcome, NO_VALUE);
  else if (outcome->objective != ANY_WIN)
    note_bound(outcome, seeks_hp ? need : rules->hp + healing - harm);
  return true;
}

/* When each row is worth running. These are matters of speed, and were chosen by the benchmark. */

static bool has_any(const Census *census, unsigned mechanics) {
  return census->mechanics & mechanics;
}

/* A *charger* is a potion on a level where all harm is a toll, as for a battery on terrain. */
static bool has_only_chargers(const Census *census) {
  return has_any(census, MECHANIC_TOLLS) && !has_any(census, MECHANIC_HARM | MECHANIC_LOCKS);
}

static bool has_few_chargers(const Census *census) {
  return has_only_chargers(census) && census->potions < MAX_CHARGERS;
}

static int at_once(const Census *census) {
  (void)census;
  return TRIAL_ROUND;
}

/* On any other level this row would be wasted, since the plain searches begin with the same
** path. */
static int for_paths(const Census *census) {
  bool is_needed = census->healing == 0 || has_any(census, MECHANIC_TOLLS | MECHANIC_GOALS) ||
                   census->cells > MAX_GRAPH_CELLS;
  return is_needed ? TRIAL_ROUND : NEVER;
}

/* The beam is weak where harm is dense. The plain searches are strong there, unless there are
** fights, so on a level of keys and doors they come before all but a trial of the beam. */
static int for_towers(const Census *census) {
  if (!has_any(census, MECHANIC_LOCKS)) return NEVER;
  return has_any(census, MECHANIC_FIGHTS) ? MAIN_ROUND : TRIAL_ROUND | LAST_ROUND;
}

/* Where tolls are sparse, the best play often crosses none twice. Where they cover the level, the
** searches that support them are also the faster ones. */
static int for_plain(const Census *census) {
  bool is_terrain = has_only_chargers(census) && 2 * census->toll_cells > census->open_cells;
  return is_terrain ? NEVER : MAIN_ROUND;
}

static int for_keys(const Census *census) {
  return has_any(census, MECHANIC_LOCKS) ? MAIN_ROUND : NEVER;
}

static int for_chargers(const Census *census) {
  return has_few_chargers(census) ? LAST_ROUND : NEVER;
}

static int for_tolls(const Census *census) {
  return has_any(census, MECHANIC_TOLLS) && !has_few_chargers(census) ? LAST_ROUND : NEVER;
}

enum {
  PLAIN = MECHANIC_POTIONS | MECHANIC_HARM | MECHANIC_CAP | MECHANIC_GOALS,
  TOWER = PLAIN | MECHANIC_LOCKS | MECHANIC_FIGHTS,
  TOLLED_TOWER = TOWER | MECHANIC_TOLLS,
  ONE_GOAL = (PLAIN | MECHANIC_TOLLS) & ~MECHANIC_GOALS,
  CHARGERS = (PLAIN | MECHANIC_TOLLS) & ~MECHANIC_HARM,
  NO_DOORS = RELAX_TOLLS | RELAX_DOORS,
  KEYS_HEAL = RELAX_TOLLS | RELAX_KEYS
};

#define GRID(method) method, NULL, NULL
#define ON(graph, method) NULL, method, graph

/* clang-format off */
static const Strategy strategies[] = {
  /* name method supports relaxes rounds shares */
  {"right/down route",           GRID(try_right_down),                   ONE_GOAL,     0,           at_once,      100, 100},
  {"cheapest path",              GRID(try_cheapest_path),                TOLLED_TOWER, 0,           for_paths,    100, 100},

  {"beam without health",        ON(room_graph, beam_without_health),    TOWER,        RELAX_TOLLS, for_towers,   100, 100},
  {"beam without the cap",       ON(room_graph, beam_without_cap),       TOWER,        RELAX_TOLLS, for_towers,     0, 133},
  {"greedy beam",                ON(room_graph, beam_greedily),          TOWER,        RELAX_TOLLS, for_towers,     0,  67},
  {"beam",                       ON(room_graph, beam_exactly),           TOWER,        RELAX_TOLLS, for_towers,   400, 200},

  {"Steiner trees",              ON(plain_graph, plain_steiner),         PLAIN,        NO_DOORS,    for_plain,    100, 100},
  {"best-first search",          ON(plain_graph, plain_best_first),      PLAIN,        NO_DOORS,    for_plain,    100, 100},
  {"bisection",                  ON(plain_graph, plain_bisection),       PLAIN,        NO_DOORS,    for_plain,     25,  25},
  {"Steiner trees for keys",     ON(plain_graph, plain_steiner),         PLAIN,        KEYS_HEAL,   for_keys,     100, 100},
  {"best-first search for keys", ON(plain_graph, plain_best_first),      PLAIN,        KEYS_HEAL,   for_keys,     100, 100},
  {"bisection for keys",         ON(plain_graph, plain_bisection),       PLAIN,        KEYS_HEAL,   for_keys,      25,  25},

  {"first elementary routes",    ON(toll_graph, elementary_routes),      CHARGERS,     0,           for_chargers,   0,   3},
  {"ng-routes",                  ON(toll_graph, ng_routes),              CHARGERS,     0,           for_chargers,   0, 100},
  {"elementary routes",          ON(toll_graph, elementary_routes),      CHARGERS,     0,           for_chargers, 200, 100},
  {"beam for chargers",          ON(toll_graph, beam_exactly),           CHARGERS,     0,           for_chargers,  50,  50},

  {"toll beam without health",   ON(toll_graph, beam_without_health),    TOLLED_TOWER, 0,           for_tolls,    100, 100},
  {"toll beam without the cap",  ON(toll_graph, beam_without_cap),       TOLLED_TOWER, 0,           for_tolls,      0, 133},
  {"toll beam",                  ON(toll_graph, beam_exactly),           TOLLED_TOWER, 0,           for_tolls,    400, 267},
};
/* clang-format on */

static bool close_open_problem(Portfolio *portfolio) {
  Problem *problem = &portfolio->problem;
  if (!problem->contraction) return true;
  if (is_settled(&problem->incumbent.outcome)) portfolio->solved |= 1U << problem->relaxations;
  if (!problem_close(problem, portfolio->wants_route)) return false;
  problem->contraction = NULL;
  return true;
}

/* Once a problem is settled, relaxing it further cannot give a better bound. */
static bool is_superseded(const Portfolio *portfolio, unsigned relaxations) {
  for (unsigned solved = 0; portfolio->solved >> solved; solved++)
    if (portfolio->solved >> solved & 1 && (relaxations & solved) == solved) return true;
  return false;
}

/* Consecutive rows share a problem if they use the same graph of the same relaxation. */
static bool run_on_graph(Portfolio *portfolio, const Strategy *row, int round, int share) {
  Problem *problem = &portfolio->problem;
  unsigned relaxations = effective_relaxations(row->relaxes, portfolio->census.mechanics);
  if (problem->contraction != row->graph() || problem->relaxations != relaxations) {
    if (!close_open_problem(portfolio)) return false;
    if (is_settled(&portfolio->solution->outcome) || is_superseded(portfolio, relaxations))
      return true;
    *problem = (Problem){.call = portfolio->call,
                         .real = portfolio->game,
                         .solution = portfolio->solution,
                         .contraction = row->graph(),
                         .relaxations = relaxations};
    if (!problem_open(problem)) return false;
  }
  return problem_run(problem, row->on_graph, share, round == TRIAL_ROUND) &&
         (!is_settled(&problem->incumbent.outcome) || close_open_problem(portfolio));
}

static bool run_strategy(Portfolio *portfolio, const Strategy *row, int round) {
  const Census *census = &portfolio->census;
  unsigned relaxations = effective_relaxations(row->relaxes, census->mechanics);
  int share = has_any(census, MECHANIC_CAP) ? row->capped_share : row->share;
  bool applies = !(relaxed_mechanics(relaxations, census->mechanics) & ~row->supports) &&
                 row->rounds(census) & round && share > 0;
  if (!SHORTCUT(row->name, applies)) return true;
  ASSERT(!row->on_grid || !portfolio->problem.contraction);
  if (row->on_grid) return row->on_grid(portfolio);
  if (census->cells <= MAX_GRAPH_CELLS) return run_on_graph(portfolio, row, round, share);
  portfolio->solution->outcome.exhausted = TOO_MANY_CELLS;
  return true;
}

bool run_strategies(Call *call, const Game *game, bool wants_route, Solution *solution) {
  ASSERT(moves_freely(game) && !is_goal(game, start_cell(game)));
  Portfolio portfolio = {
      .call = call, .game = game, .wants_route = wants_route, .solution = solution};
  const Strategy *end = strategies + COUNT_OF(strategies);
  if (!take_census(call, game, &portfolio.census)) return false;
  solution_open(solution, game);
  for (int round = TRIAL_ROUND; round <= LAST_ROUND; round *= 2)
    for (const Strategy *row = strategies; row < end && !is_settled(&solution->outcome); row++)
      if (!run_strategy(&portfolio, row, round)) return false;
  return close_open_problem(&portfolio);
}
