/* Picks the searches that a game needs, and the easier games that are worth solving first. */
#include "search/searches.h"
#include "search/easier.h"
#include "search/free_plain.h"
#include "search/free_tower.h"

typedef bool (*Solver)(Call *call, const Game *game, bool wants_route, Solution *solution);

static bool solve_easier(Call *call, const Game *game, Game *easier, Solver solve,
                         Solution *solution) {
  Solution easy;
  easier->rules.effort = (game->rules.effort + 3) / 4;
  solution_begin(&easy, easier, solution->outcome.objective);
  solution_open(&easy, easier);
  return solve(call, easier, true, &easy) && learn_from(call, game, &easy, solution);
}

static bool solve_as_plain(Call *call, const Game *game, Solution *solution) {
  for (int keys_heal = 0; keys_heal < 2 && !is_settled(&solution->outcome); keys_heal++) {
    const void *mark = arena_mark(call);
    Game easier;
    if (!without_locks(call, game, keys_heal, &easier) ||
        !solve_easier(call, game, &easier, solve_plain, solution))
      return false;
    arena_release_all_but(call, mark, solution->route.moves.at);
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

bool run_searches(Call *call, const Game *game, bool wants_route, Solution *solution) {
  return (has_tolls(game) ? solve_with_tolls : solve_without_tolls)(call, game, wants_route,
                                                                    solution);
}
