/* Finds the cause of a loss by solving the game again with one rule after another eased. */
#include "solve/cause.h"
#include "search/budget.h"
#include "solve/reach.h"
#include "solve/replay.h"
#include "solve/solve.h"

/* Plays moves that do not win from `hp`, to see where they fail. */
static bool find_stop(Call *call, const Game *game, Span moves, i64 hp, Diagnosis *diagnosis) {
  Replay replay;
  if (!replay_moves(call, game, moves, hp, &replay)) return false;
  if (replay.route.ending == ROUTE_NONE) diagnosis->cause = CAUSE_WALL;
  diagnosis->cell = cell_at(&game->grid, replay.stop);
  return true;
}

static Game with_cap(const Game *game, i64 max_hp) {
  Game eased = *game;
  eased.rules.max_hp = eased.rules.hp = max_hp;
  return eased;
}

/* Finds a way that enough health and no cap would win, or else the cause that there is none. */
static bool find_way(Call *call, const Game *game, Span *way, Diagnosis *diagnosis) {
  const Rules *rules = &game->rules;
  if (rules->given & RULE_ROUTE) {
    *way = rules->route;
    return find_stop(call, game, *way, rules->max_hp, diagnosis);
  }
  if (!rules->moves_freely) {
    Game uncapped = with_cap(game, NO_CAP);
    Solution solution;
    if (!solve_game(call, &uncapped, AIM_LEAST_HEALTH, true, &solution)) return false;
    *way = solution.route.moves;
    if (solution.route.ending == ROUTE_WINS) return true;
  }
  if (!find_shortest_way(call, game, way)) return false;
  if (way->at && !rules->moves_freely) diagnosis->cause = CAUSE_MOVES;
  if (way->at) return true;
  diagnosis->cause = CAUSE_WALL;
  return find_parting_wall(call, game, &diagnosis->cell);
}

/* Takes the cap and the health that a way needs as the remedy, and where it fails as the place. */
static bool take_remedy_from(Call *call, const Game *game, Span way, Diagnosis *diagnosis) {
  Replay replay;
  if (!replay_moves(call, game, way, game->rules.max_hp, &replay)) return false;
  diagnosis->max_hp = replay.tally.least_cap;
  diagnosis->hp = replay.tally.least_hp;
  diagnosis->cell = cell_at(&game->grid, replay.stop);
  return true;
}

/* Solves under another cap, with a tenth of the effort. A win becomes the remedy. */
static bool try_cap(Call *call, const Game *game, i64 max_hp, Aim aim, Outcome *outcome,
                    Diagnosis *diagnosis) {
  const void *mark = call_mark(call);
  Game eased = with_cap(game, max_hp);
  eased.rules.effort = (game->rules.effort + 9) / 10;
  Solution solution;
  if (!solve_game(call, &eased, aim, true, &solution)) return false;
  if (solution.route.ending == ROUTE_WINS &&
      !take_remedy_from(call, game, solution.route.moves, diagnosis))
    return false;
  *outcome = solution.outcome;
  call_release(call, mark);
  return true;
}

/* A cap wins if it does from full health, and then so does every higher one. Bisects, until the
** tries together have taken the work of one search, and last finds the least health for that cap.
*/
static bool find_least_cap(Call *call, const Game *game, Span way, Diagnosis *diagnosis) {
  if (!take_remedy_from(call, game, way, diagnosis)) return false;
  diagnosis->cause = CAUSE_CAP;
  i64 low = game->rules.max_hp + 1;
  i64 proven = low; /* no less wins */
  Outcome outcome;
  for (i64 work = 0; low < diagnosis->max_hp && work < work_for(game->rules.effort);
       work += outcome.work) {
    i64 max_hp = low + (diagnosis->max_hp - low) / 2;
    if (!try_cap(call, game, max_hp, AIM_ANY_WIN, &outcome, diagnosis)) return false;
    if (diagnosis->max_hp > max_hp) low = max_hp + 1;
    if (status_of(&outcome) == STATUS_UNWINNABLE) proven = low;
  }
  if (!try_cap(call, game, diagnosis->max_hp, AIM_LEAST_HEALTH, &outcome, diagnosis)) return false;
  diagnosis->is_least = diagnosis->max_hp == proven;
  return true;
}

bool diagnose(Call *call, const Game *game, Diagnosis *diagnosis) {
  *diagnosis = (Diagnosis){.cause = CAUSE_UNKNOWN, .cell = NO_CELL};
  Span way;
  if (!find_way(call, game, &way, diagnosis)) return false;
  if (diagnosis->cause != CAUSE_UNKNOWN) return true;
  Solution least = no_solution(game, AIM_LEAST_HEALTH);
  bool could_start_stronger = game->rules.hp != NO_VALUE && game->rules.hp < game->rules.max_hp;
  if (could_start_stronger && !solve_game(call, game, AIM_LEAST_HEALTH, true, &least)) return false;
  if (status_of(&least.outcome) == STATUS_UNWINNABLE)
    return find_least_cap(call, game, way, diagnosis);
  if (status_of(&least.outcome) == STATUS_UNKNOWN) return true;
  diagnosis->cause = CAUSE_HEALTH;
  diagnosis->hp = least.outcome.best;
  diagnosis->is_least = is_settled(&least.outcome) || diagnosis->hp == game->rules.hp + 1;
  return least.route.ending != ROUTE_WINS ||
         find_stop(call, game, least.route.moves, game->rules.hp, diagnosis);
}
