/* Free movement: picks the searches that a game needs, after what can be seen at once. */
#include "solve/free.h"
#include "solve/easier.h"
#include "solve/free_plain.h"
#include "solve/free_tower.h"
#include "solve/game_graph.h"
#include "solve/replay.h"
#include "solve/right_down.h"
#include "solve/ways.h"

/* Begins a solution that knows only what no play can beat on any level. */
static void open_question(const Rules *rules, Outcome *outcome) {
  outcome->bound = outcome->aim == AIM_LEAST_HEALTH ? rules->alive_at
                   : outcome->aim == AIM_ANY_WIN
                       ? rules->hp
                       : health_after(rules->hp, MAX_WALK_SUM, rules->max_hp);
}

/* No play gains more than all potions less the harm of the cheapest way. Where there are no
** potions, fights or locks, that way gains just so much, and the level is settled. */
static bool take_cheapest_walk(Call *call, const Game *game, i64 healing, Solution *solution) {
  const Rules *rules = &game->rules;
  Outcome *outcome = &solution->outcome;
  Span moves;
  i64 harm;
  outcome->work = 8 * grid_cells(&game->grid);
  if (!find_cheapest_way(call, game, -1, &harm, &moves) ||
      (moves.at && !adopt_moves(call, game, moves, solution)))
    return false;
  bool seeks_hp = outcome->aim == AIM_LEAST_HEALTH;
  i64 need = harm == NO_VALUE ? INT64_MAX : rules->end_hp + harm - healing;
  if (need > (seeks_hp ? rules->max_hp : rules->hp))
    note_bound(outcome, NO_VALUE);
  else if (outcome->aim != AIM_ANY_WIN)
    note_bound(outcome, seeks_hp ? need : rules->hp + healing - harm);
  return true;
}

typedef bool (*Solver)(Call *call, const Game *game, bool wants_route, Solution *solution);

static bool solve_easier(Call *call, const Game *game, Game *easier, Solver solve,
                         Solution *solution) {
  Solution easy;
  easier->rules.effort = (game->rules.effort + 3) / 4;
  solution_begin(&easy, easier, solution->outcome.aim);
  open_question(&easier->rules, &easy.outcome);
  return solve(call, easier, true, &easy) && learn_from(call, game, &easy, solution);
}

static bool solve_as_plain(Call *call, const Game *game, Solution *solution) {
  for (int keys_heal = 0; keys_heal < 2 && !is_settled(&solution->outcome); keys_heal++) {
    const void *mark = call_mark(call);
    Game easier;
    if (!without_locks(call, game, keys_heal, &easier) ||
        !solve_easier(call, game, &easier, solve_plain, solution))
      return false;
    call_release_all_but(call, mark, solution->route.moves.at);
  }
  return true;
}

static bool has_fights(const Level *level) {
  for (i64 i = 0; i < level->tile_count; i++)
    if (level->tiles[i].monster.hp > 0) return true;
  return false;
}

/* The search for towers is weak where harm lies thick. The plain one is strong there, unless
** there are fights, and then it comes last. */
static bool solve_without_tolls(Call *call, const Game *game, bool wants_route,
                                Solution *solution) {
  if (!is_tower(game)) return solve_plain(call, game, wants_route, solution);
  if (has_fights(game->level))
    return solve_tower(call, game, wants_route, solution) && solve_as_plain(call, game, solution);
  Game brief = *game;
  brief.rules.effort = 1;
  return solve_tower(call, &brief, true, solution) && solve_as_plain(call, game, solution) &&
         (is_settled(&solution->outcome) || solve_tower(call, game, wants_route, solution));
}

/* Where tolls are a few tiles, the best play often crosses none twice. Where all harm is a toll,
** the search that knows them is the quicker one too. */
static bool solve_with_tolls(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Game easier;
  if ((is_tower(game) || !game->rules.terrain) &&
      !(without_tolls(call, game, &easier) &&
        solve_easier(call, game, &easier, solve_without_tolls, solution)))
    return false;
  return is_settled(&solution->outcome) || solve_tolls(call, game, wants_route, solution);
}

static bool search_game(Call *call, const Game *game, bool wants_route, Solution *solution) {
  Cell potion;
  i64 healing;
  bool is_too_large = grid_cells(&game->grid) > GRAPH_MAX_CELLS;
  if (!grid_total(call, &game->grid, 1, &healing, &potion) ||
      ((healing == 0 || has_tolls(game) || game->goals || is_too_large) &&
       !take_cheapest_walk(call, game, healing, solution)))
    return false;
  if (is_too_large) solution->outcome.shortage = SHORT_OF_CELLS;
  if (is_too_large || is_settled(&solution->outcome)) return true;
  return (has_tolls(game) ? solve_with_tolls : solve_without_tolls)(call, game, wants_route,
                                                                    solution);
}

/* Where the search for the most health left finds no win, one that asks for less still may. */
static bool search_for_any_win(Call *call, const Game *game, Solution *solution) {
  if (solution->outcome.aim != AIM_MOST_LEFT || status_of(&solution->outcome) != STATUS_UNKNOWN)
    return true;
  Solution any;
  solution_begin(&any, game, AIM_ANY_WIN);
  open_question(&game->rules, &any.outcome);
  if (!search_game(call, game, true, &any)) return false;
  if (any.outcome.bound == NO_VALUE) note_bound(&solution->outcome, NO_VALUE);
  return any.route.ending != ROUTE_WINS || adopt_moves(call, game, any.route.moves, solution);
}

static bool stay_on_goal(Call *call, const Game *game, Solution *solution) {
  if (!adopt_moves(call, game, span_of(""), solution)) return false;
  solution->outcome.bound = solution->outcome.best;
  return true;
}

/* A right/down route is a free walk too, and costs little to find. It stays unless it is beaten. */
bool solve_freely(Call *call, const Game *game, bool wants_route, Solution *solution) {
  if (is_goal(game, start_cell(game))) return stay_on_goal(call, game, solution);
  if (!is_tower(game) && !game->goals && !solve_right_down(call, game, wants_route, solution))
    return false;
  open_question(&game->rules, &solution->outcome);
  if (is_settled(&solution->outcome)) return true;
  const Solution right_down = *solution;
  const void *mark = call_mark(call);
  if (!search_game(call, game, wants_route, solution) || !search_for_any_win(call, game, solution))
    return false;
  if (right_down.route.ending == ROUTE_WINS && solution->outcome.best == right_down.outcome.best)
    solution->route = right_down.route;
  call_release_all_but(call, mark, solution->route.moves.at);
  return true;
}
