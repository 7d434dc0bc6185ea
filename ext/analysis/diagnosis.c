/*
** Finds the cause of a loss, by solving the game again with one rule after another relaxed.
**
**     SELECT cause, reason FROM dungeon_solve('[[0,-5,0]]', '{"hp": 3}');   -- health, ...
*/
#include "analysis/diagnosis.h"
#include "game/solution.h"
#include "search/budget.h"
#include "search/dijkstra.h"
#include "search/solve.h"

/* Plays moves that do not win from `hp`, to see where they fail. */
static bool find_stop(Call *call, const Game *game, Span moves, i64 hp, Diagnosis *diagnosis) {
  Replay replay;
  if (!replay_moves(call, game, moves, hp, &replay)) return false;
  static const Cause causes[] = {[BARRIER_LOCK] = CAUSE_LOCKED,
                                 [BARRIER_ONE_WAY] = CAUSE_ONE_WAY,
                                 [BARRIER_WALL] = CAUSE_WALL};
  if (replay.barrier != NO_BARRIER) diagnosis->cause = causes[replay.barrier];
  diagnosis->cell = replay.stop;
  diagnosis->before = replay.before;
  diagnosis->lack = replay.lack;
  diagnosis->is_at_purchase = replay.is_at_purchase;
  return true;
}

static Game with_cap(const Game *game, i64 max_hp) {
  Game relaxed = *game;
  relaxed.rules.max_hp = relaxed.rules.hp = max_hp;
  return relaxed;
}

/* Finds a path that would win with enough health, no cap and open doors, or else the reason why
** there is none. */
static bool find_any_path(Call *call, const Game *game, Span *path, Diagnosis *diagnosis) {
  const Rules *rules = &game->rules;
  if (rules->given & RULE_ROUTE) {
    *path = rules->route;
    return find_stop(call, game, *path, rules->max_hp, diagnosis);
  }
  if (!moves_freely(game)) {
    Game uncapped = with_cap(game, NO_CAP);
    Solution solution;
    if (!solve_game(call, &uncapped, LEAST_HEALTH, true, &solution)) return false;
    *path = solution.route.moves;
    if (solution.route.ending == ROUTE_WINS) return true;
  }
  i64 harm;
  if (!find_cheapest_path(call, game, -1, &harm, path)) return false;
  if (path->at && !moves_freely(game)) diagnosis->cause = CAUSE_MOVES;
  if (path->at) return true;
  if (has_one_way_cells(game) && !find_barring_cell(call, game, &diagnosis->cell)) return false;
  diagnosis->cause = diagnosis->cell == NO_CELL ? CAUSE_WALL : CAUSE_ONE_WAY;
  return diagnosis->cause == CAUSE_ONE_WAY || find_separating_wall(call, game, diagnosis);
}

/* Solves under another cap, from full health, with a tenth of the effort. */
static bool solve_under_cap(Call *call, const Game *game, i64 max_hp, Objective objective,
                            bool wants_route, Solution *solution) {
  Game relaxed = with_cap(game, max_hp);
  relaxed.rules.effort = (game->rules.effort + 9) / 10;
  return solve_game(call, &relaxed, objective, wants_route, solution);
}

/* A cap is tried from full health. If it wins, so does every higher cap. The least health that wins
** without a cap is a lower bound on the least cap, and is often the answer. So the search gallops
** up from there, until its trials together have taken the work of one search. */
static bool find_least_cap(Call *call, const Game *game, i64 *high, bool *is_least) {
  Solution trial;
  if (!solve_under_cap(call, game, NO_CAP, LEAST_HEALTH, false, &trial)) return false;
  i64 low = greatest(game->rules.max_hp + 1, trial.outcome.bound);
  i64 proven = low;
  for (i64 work = 0, stride = 0; low < *high && work < work_for(game->rules.effort);
       work += trial.outcome.work) {
    const void *mark = arena_mark(call);
    i64 max_hp = low + least(stride, (*high - low) / 2);
    if (!solve_under_cap(call, game, max_hp, ANY_WIN, false, &trial)) return false;
    arena_release(call, mark);
    if (trial.outcome.best != NO_VALUE)
      *high = max_hp;
    else
      low = max_hp + 1;
    if (status_of(&trial.outcome) == STATUS_UNWINNABLE) proven = low;
    stride = least(4 * stride + 1, MAX_WALK_SUM);
  }
  *is_least = *high == proven;
  return true;
}

/* `path` gives a first cap that wins. The cell to blame is where the best play under the least cap
** fails under the actual one. */
static bool blame_cap(Call *call, const Game *game, Span path, Diagnosis *diagnosis) {
  Replay replay;
  if (!replay_moves(call, game, path, game->rules.max_hp, &replay)) return false;
  diagnosis->cause = CAUSE_CAP;
  diagnosis->max_hp = replay.tally.least_cap;
  Solution relaxed;
  if (!find_least_cap(call, game, &diagnosis->max_hp, &diagnosis->is_least) ||
      !solve_under_cap(call, game, diagnosis->max_hp, LEAST_HEALTH, true, &relaxed))
    return false;
  diagnosis->hp = relaxed.outcome.best != NO_VALUE ? relaxed.outcome.best : diagnosis->max_hp;
  diagnosis->is_least_hp = is_settled(&relaxed.outcome);
  return relaxed.route.ending != ROUTE_WINS ||
         find_stop(call, game, relaxed.route.moves, game->rules.max_hp, diagnosis);
}

/* No health wins under the cap. In a tower, the reason may be a lock instead.  */
static bool blame_cap_or_locks(Call *call, const Game *game, Span path, Diagnosis *diagnosis) {
  if (!is_tower(game) || game->rules.given & RULE_ROUTE)
    return blame_cap(call, game, path, diagnosis);
  Game uncapped = with_cap(game, NO_CAP);
  Solution relaxed;
  solution_begin(&relaxed, game, LEAST_HEALTH);
  if (game->rules.max_hp != NO_CAP && !solve_game(call, &uncapped, LEAST_HEALTH, true, &relaxed))
    return false;
  if (relaxed.route.ending == ROUTE_WINS)
    return blame_cap(call, game, relaxed.route.moves, diagnosis);
  if (status_of(&relaxed.outcome) != STATUS_UNWINNABLE) return true;
  diagnosis->cause = CAUSE_LOCKED;
  return find_locked_cell(call, game, &diagnosis->cell, &diagnosis->lack);
}

bool diagnose(Call *call, const Game *game, Diagnosis *diagnosis) {
  *diagnosis = (Diagnosis){.cause = CAUSE_UNKNOWN, .cell = NO_CELL, .before = NO_CELL};
  Span path;
  if (!find_any_path(call, game, &path, diagnosis)) return false;
  if (diagnosis->cause != CAUSE_UNKNOWN) return true;
  Solution weakest;
  solution_begin(&weakest, game, LEAST_HEALTH);
  bool could_start_stronger = game->rules.hp != NO_VALUE && game->rules.hp < game->rules.max_hp;
  if (could_start_stronger && !solve_game(call, game, LEAST_HEALTH, true, &weakest)) return false;
  if (status_of(&weakest.outcome) == STATUS_UNWINNABLE)
    return blame_cap_or_locks(call, game, path, diagnosis);
  if (status_of(&weakest.outcome) == STATUS_UNKNOWN) return true;
  diagnosis->cause = CAUSE_HEALTH;
  diagnosis->hp = weakest.outcome.best;
  diagnosis->is_least = is_settled(&weakest.outcome) || diagnosis->hp == game->rules.hp + 1;
  return weakest.route.ending != ROUTE_WINS ||
         find_stop(call, game, weakest.route.moves, game->rules.hp, diagnosis);
}
