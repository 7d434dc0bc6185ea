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
**
** The loop runs in rounds with the efforts 1, 2, 5, 10, 20, 50, 100 and so on, up to the rule's.
** The local search runs in every round. The exact searches cannot resume, so they run only at the
** powers of ten, where repeating themselves costs a ninth more. No round depends on how many will
** follow it, so more rounds never give a worse play. try_ahead() and try_after_rounds() lie outside
** them, and keep a play only if it settles the level.
*/
#include "search/dijkstra.h"
#include "search/local/annealing.h"
#include "search/mechanics.h"
#include "search/plain/plain.h"
#include "search/solve.h"
#include "search/terrain/terrain.h"
#include "search/tower/tower.h"

/* The turns of a round. A row takes the one that suits the level, or none. */
typedef enum {
  NEVER,
  AHEAD,   /* before the first round, with the whole effort */
  AT_ONCE, /* at the beginning of the first round */
  EARLY,
  MIDDLE,
  LATE,
  LOCAL /* the only turn of the rounds between the powers of ten */
} Turn;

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
  Turn (*turn)(const Portfolio *portfolio);
  int share, capped_share; /* its percentage of a round's work, without a cap and with one */
} Strategy;

struct Portfolio {
  Call *call;
  const Game *game;
  Census census;
  bool wants_route;
  Solution *solution;
  Problem problem; /* its contraction is NULL while none is open */
  i64 effort;      /* of this round */
  i64 build_work;  /* the most that a graph has taken to build, or was given and failed */
  u64 solved;      /* a bit for each set of Relaxations whose problem is settled */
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

/* One of many solves has a hundredth of the work, so its smallest rounds would settle too
** little. */
static i64 effort_of_first_round(const Rules *rules) {
  return greatest(first_round(rules->effort), rules->is_one_of_many ? rules->effort / 10 : 1);
}

static bool is_first_round(const Portfolio *portfolio) {
  return portfolio->effort == effort_of_first_round(&portfolio->game->rules);
}

static Turn at_once(const Portfolio *portfolio) {
  return is_first_round(portfolio) ? AT_ONCE : NEVER;
}

/* On any other level this row would be wasted, since the plain searches begin with the same
** path. */
static Turn for_paths(const Portfolio *portfolio) {
  const Census *census = &portfolio->census;
  bool is_needed =
      census->healing == 0 ||
      has_any(census, MECHANIC_TOLLS | MECHANIC_GOALS | MECHANIC_ONE_WAY | MECHANIC_SHOPS) ||
      census->cells > MAX_GRAPH_CELLS;
  return is_needed ? at_once(portfolio) : NEVER;
}

static bool is_terrain(const Census *census) {
  return has_only_chargers(census) && 2 * census->toll_cells > census->open_cells;
}

/* The beam is weak where harm is dense. The plain searches are strong there, unless there are
** fights, so on a level of keys and doors they come first, except in the first round. */
static Turn for_towers(const Portfolio *portfolio) {
  if (!has_any(&portfolio->census, MECHANIC_LOCKS | MECHANIC_ONE_WAY | MECHANIC_LARGE_THINGS) ||
      is_terrain(&portfolio->census))
    return NEVER;
  return has_any(&portfolio->census, MECHANIC_FIGHTS | MECHANIC_SHOPS) || is_first_round(portfolio)
             ? EARLY
             : LATE;
}

/* Where most harm is from fights, a level with every fight at its cheapest says little, unless
** there is a cap. It gets only the small rounds. */
static bool is_past_relaxing(const Portfolio *portfolio) {
  const Census *census = &portfolio->census;
  return census->fights > census->harm_cells && !has_any(census, MECHANIC_CAP) &&
         portfolio->effort > 10 && !is_first_round(portfolio);
}

/* Where tolls are sparse, the best play often crosses none twice. Where they cover the level, the
** searches that support them are also the faster ones. */
static Turn for_plain(const Portfolio *portfolio) {
  return is_terrain(&portfolio->census) || is_past_relaxing(portfolio) ? NEVER : MIDDLE;
}

/* Rooms with harm between them suit the beam, which follows the dominator tree. The plain searches
** settle easy levels with less preparation, so they have the first round to begin with. */
static Turn for_rooms(const Portfolio *portfolio) {
  const Census *census = &portfolio->census;
  if (has_any(census, MECHANIC_LOCKS) ||
      2 * (census->harm_cells + census->toll_cells) > census->open_cells)
    return NEVER;
  return is_first_round(portfolio) ? LATE : EARLY;
}

/* On a large field of harm with few potions, the tables of Steiner trees settle the level at a cost
** that is known beforehand, and all smaller rounds would be wasted. */
static Turn for_fields(const Portfolio *portfolio) {
  const Census *census = &portfolio->census;
  bool is_field = 2 * census->harm_cells > census->open_cells && census->open_cells > 1000;
  return is_field && census->potions > 0 && census->potions < 16 ? AHEAD : NEVER;
}

static Turn for_keys(const Portfolio *portfolio) {
  return has_any(&portfolio->census, MECHANIC_LOCKS) && !is_past_relaxing(portfolio) ? MIDDLE
                                                                                     : NEVER;
}

static Turn for_chargers(const Portfolio *portfolio) {
  return has_few_chargers(&portfolio->census) ? LATE : NEVER;
}

static Turn for_tolls(const Portfolio *portfolio) {
  const Census *census = &portfolio->census;
  return has_any(census, MECHANIC_TOLLS) && !has_few_chargers(census) ? LATE : NEVER;
}

static Turn always(const Portfolio *portfolio) {
  (void)portfolio;
  return LOCAL;
}

static Turn in_towers(const Portfolio *portfolio) {
  return has_any(&portfolio->census, MECHANIC_LOCKS | MECHANIC_ONE_WAY | MECHANIC_LARGE_THINGS)
             ? LOCAL
             : NEVER;
}

static Turn with_tolls(const Portfolio *portfolio) {
  return has_any(&portfolio->census, MECHANIC_TOLLS) ? LOCAL : NEVER;
}

enum {
  PLAIN = MECHANIC_POTIONS | MECHANIC_HARM | MECHANIC_CAP | MECHANIC_GOALS,
  ONE_WAY = MECHANIC_ONE_WAY | MECHANIC_TELEPORTS,
  TOWER =
      PLAIN | MECHANIC_LOCKS | MECHANIC_FIGHTS | MECHANIC_SHOPS | MECHANIC_LARGE_THINGS | ONE_WAY,
  TOLLED_TOWER = TOWER | MECHANIC_TOLLS,
  ONE_GOAL = (PLAIN | MECHANIC_TOLLS) & ~MECHANIC_GOALS,
  CHARGERS = (PLAIN | MECHANIC_TOLLS | MECHANIC_LARGE_THINGS | ONE_WAY) & ~MECHANIC_HARM,
  WHOLE = RELAX_LARGE_THINGS,
  NO_DOORS = RELAX_TOLLS | RELAX_ONE_WAY | WHOLE | RELAX_DOORS,
  KEYS_HEAL = RELAX_TOLLS | RELAX_ONE_WAY | WHOLE | RELAX_KEYS
};

#define GRID(method) method, NULL, NULL
#define ON(graph, method) NULL, method, graph

/* clang-format off */
static const Strategy strategies[] = {
  /* name method supports relaxes rounds shares */
  {"Steiner trees for fields",   ON(plain_graph, plain_steiner),         PLAIN,        WHOLE,       for_fields,   100,   0},
  {"right/down route",           GRID(try_right_down),                   ONE_GOAL,     0,           at_once,      100, 100},
  {"cheapest path",              GRID(try_cheapest_path),                TOLLED_TOWER, 0,           for_paths,    100, 100},

  {"beam without health",        ON(room_graph, beam_without_health),    TOWER,        RELAX_TOLLS, for_towers,   100, 100},
  {"beam without the cap",       ON(room_graph, beam_without_cap),       TOWER,        RELAX_TOLLS, for_towers,     0, 133},
  {"greedy beam",                ON(room_graph, beam_greedily),          TOWER,        RELAX_TOLLS, for_towers,     0,  67},
  {"beam",                       ON(room_graph, beam_exactly),           TOWER,        RELAX_TOLLS, for_towers,   360, 200},
  {"beam for plain levels",      ON(room_graph, beam_exactly),           PLAIN,        RELAX_TOLLS, for_rooms,    300,   0},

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

  {"annealing",                  ON(room_graph, anneal),                 PLAIN,        0,           always,        25,  50},
  {"annealing in towers",        ON(room_graph, anneal),                 TOWER,        0,           in_towers,     70,  70},
  {"annealing with tolls",       ON(toll_graph, anneal),                 TOLLED_TOWER, 0,           with_tolls,    70,  70},
};
/* clang-format on */

static bool close_open_problem(Portfolio *portfolio) {
  Problem *problem = &portfolio->problem;
  if (!problem->contraction) return true;
  if (is_settled(&problem->incumbent.outcome)) portfolio->solved |= 1ULL << problem->relaxations;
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
static bool run_on_graph(Portfolio *portfolio, const Strategy *row, int share) {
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
                         .relaxations = relaxations,
                         .is_one_way = has_any(&portfolio->census, MECHANIC_ONE_WAY) &&
                                       !(relaxations & RELAX_ONE_WAY),
                         .effort = portfolio->effort};
    if (!problem_open(problem)) return false;
    portfolio->build_work = greatest(portfolio->build_work, problem->build_work);
  }
  return problem_run(problem, row->on_graph, share) &&
         (!is_settled(&problem->incumbent.outcome) || close_open_problem(portfolio));
}

/* In a large tower with shops the bound is loose, so the beam settles it soon or not at all, and
** the local search has more to try. */
static int share_of(const Strategy *row, const Portfolio *portfolio) {
  const int share = has_any(&portfolio->census, MECHANIC_CAP) ? row->capped_share : row->share;
  if (!has_any(&portfolio->census, MECHANIC_SHOPS) || portfolio->census.fights < 50) return share;
  return row->turn(portfolio) == LOCAL ? 4 * share : share / 4;
}

static bool run_strategy(Portfolio *portfolio, const Strategy *row) {
  const Census *census = &portfolio->census;
  unsigned relaxations = effective_relaxations(row->relaxes, census->mechanics);
  int share = share_of(row, portfolio);
  bool applies = !(relaxed_mechanics(relaxations, census->mechanics) & ~row->supports) && share > 0;
  if (!SHORTCUT(row->name, applies)) return true;
  ASSERT(!row->on_grid || !portfolio->problem.contraction);
  if (row->on_grid) return row->on_grid(portfolio);
  if (census->cells <= MAX_GRAPH_CELLS) return run_on_graph(portfolio, row, share);
  portfolio->solution->outcome.exhausted = TOO_MANY_CELLS;
  return true;
}

/* The local search always uses up its work, so only the other rows say what has run out. */
static bool run_turns(Portfolio *portfolio, Turn first, Turn last) {
  Outcome *outcome = &portfolio->solution->outcome;
  for (Turn turn = first; turn <= last && !is_settled(outcome); turn++) {
    const Exhausted exhausted = outcome->exhausted;
    for (const Strategy *row = strategies;
         row < strategies + COUNT_OF(strategies) && !is_settled(outcome); row++)
      if (row->turn(portfolio) == turn &&
          (turn == AT_ONCE || turn == LOCAL || SHORTCUT("exact searches", true)) &&
          !run_strategy(portfolio, row))
        return false;
    if (turn == LOCAL) outcome->exhausted = exhausted;
  }
  return close_open_problem(portfolio);
}

/* Where the search for the most health left has found no win, a search for any win still may. */
static bool look_for_any_win(const Portfolio *portfolio) {
  Solution *solution = portfolio->solution;
  bool has_no_win =
      solution->outcome.objective == MOST_LEFT && status_of(&solution->outcome) == STATUS_UNKNOWN;
  if (!SHORTCUT("any win", has_no_win)) return true;
  Solution any;
  Portfolio other = *portfolio;
  other.solution = &any;
  other.wants_route = true;
  other.solved = 0;
  solution_begin(&any, portfolio->game, ANY_WIN);
  solution_open(&any, portfolio->game);
  if (!run_turns(&other, AT_ONCE, LATE)) return false;
  if (SHORTCUT("no win at all", any.outcome.bound == NO_VALUE))
    note_bound(&solution->outcome, NO_VALUE);
  return any.route.ending != ROUTE_WINS ||
         offer_moves(portfolio->call, portfolio->game, any.route.moves, solution);
}

static bool run_full_round(Portfolio *portfolio, i64 effort, Turn last) {
  portfolio->effort = effort;
  return run_turns(portfolio, AT_ONCE, last) && look_for_any_win(portfolio);
}

/* It is not worth building a graph for less work than that takes, and one of many solves is of use
** only if it is settled. */
static bool run_local_round(Portfolio *portfolio, i64 effort) {
  portfolio->effort = effort;
  const Rules *rules = &portfolio->game->rules;
  return effort > rules->effort || rules->is_one_of_many ||
         work_for(effort) < portfolio->build_work || run_turns(portfolio, LOCAL, LOCAL);
}

/* Two attempts lie outside the series of rounds, and have the rule's own effort. Another effort
** would make them differently, so their plays are kept only if they settle the level. */
static void forget_play_unless_settled(Solution *solution, const Solution *before) {
  if (is_settled(&solution->outcome)) return;
  solution->outcome.best = before->outcome.best;
  solution->route = before->route;
}

/* The rounds would start from its bound, so that is forgotten too. */
static bool try_ahead(Portfolio *portfolio) {
  Solution *solution = portfolio->solution;
  const Solution before = *solution;
  portfolio->effort = portfolio->game->rules.effort;
  if (!run_turns(portfolio, AHEAD, AHEAD)) return false;
  forget_play_unless_settled(solution, &before);
  if (!is_settled(&solution->outcome)) solution->outcome.bound = before.outcome.bound;
  return true;
}

/* An effort between two powers of ten is still given to the exact searches. */
static bool try_after_rounds(Portfolio *portfolio) {
  const Solution before = *portfolio->solution;
  if (!run_full_round(portfolio, portfolio->game->rules.effort, LATE)) return false;
  forget_play_unless_settled(portfolio->solution, &before);
  return true;
}

/* One of many solves is about as hard as the unchanged level was. If that took several times the
** work of the first round, only the rows that take linear time are worth their turn in it. */
static bool run_one_round(Portfolio *portfolio, i64 usual_work) {
  const Rules *rules = &portfolio->game->rules;
  const i64 first = portfolio->effort = effort_of_first_round(rules);
  if (!SHORTCUT("no small round", usual_work > 8 * (work_for(first) / 100)))
    return run_full_round(portfolio, first, LATE);
  return run_turns(portfolio, AT_ONCE, AT_ONCE) && run_full_round(portfolio, rules->effort, LATE);
}

bool run_strategies(Call *call, const Game *game, bool wants_route, i64 usual_work,
                    Solution *solution) {
  ASSERT(moves_freely(game) && !is_goal(game, start_cell(game)));
  Portfolio portfolio = {
      .call = call, .game = game, .wants_route = wants_route, .solution = solution};
  if (!take_census(call, game, &portfolio.census)) return false;
  if (for_fields(&portfolio) == AHEAD && !try_ahead(&portfolio)) return false;
  if (usual_work != NO_VALUE) return run_one_round(&portfolio, usual_work);
  i64 effort = effort_of_first_round(&game->rules);
  for (; effort <= game->rules.effort && !is_settled(&solution->outcome); effort *= 10)
    if (!run_full_round(&portfolio, effort, LOCAL) || !run_local_round(&portfolio, 2 * effort) ||
        !run_local_round(&portfolio, 5 * effort))
      return false;
  return is_settled(&solution->outcome) || effort == 10 * game->rules.effort ||
         try_after_rounds(&portfolio);
}
