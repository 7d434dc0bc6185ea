/* Finds what both pictures show: the best play known, whether or not it is settled. */
#include "picture/picture.h"

static bool check_picture(Call *call, const Game *game) {
  const Grid *grid = &game->grid;
  if (shows_needs(game) && moves_freely(game))
    return call_fail(call, "rules: show \"need\" is for right/down play: with free movement, what "
                           "a cell needs depends on where the hero has been");
  if (grid_cells(grid) > MAX_PICTURE_CELLS)
    return call_fail(call, "a %lld x %lld grid is past the budget of a picture, %lld cells",
                     grid->rows, grid->cols, MAX_PICTURE_CELLS);
  return true;
}

/* With `hp` the play says little of the least health, which takes a search of its own. */
static bool find_need(Call *call, const Game *game, const Outcome *played, Outcome *need) {
  *need = *played;
  if (played->objective == LEAST_HEALTH) return true;
  Solution weakest;
  if (!solve_game(call, game, LEAST_HEALTH, false, &weakest)) return false;
  *need = weakest.outcome;
  if (played->best != NO_VALUE) need->best = better_of(need->objective, need->best, game->rules.hp);
  return true;
}

/* A walk that the search found is left out if it is too long, and the level is still drawn. */
static bool check_walk(Call *call, const Game *game, Route *route) {
  i64 steps = span_size(route->moves);
  if (route->ending == ROUTE_NONE || steps <= MAX_PICTURE_STEPS) return true;
  route->ending = ROUTE_NONE;
  return !(game->rules.given & RULE_ROUTE) ||
         call_fail(call, "a route of %lld moves is past the budget of a picture, %lld", steps,
                   MAX_PICTURE_STEPS);
}

bool set_scene(Call *call, const Game *game, Scene *scene) {
  Solution played;
  if (!check_picture(call, game) || !solve_game(call, game, objective_of(game), true, &played))
    return false;
  *scene = (Scene){.game = game, .route = played.route, .status = status_of(&played.outcome)};
  return check_walk(call, game, &scene->route) &&
         find_need(call, game, &played.outcome, &scene->need) &&
         explain(call, game, &played, &scene->explanation) &&
         (!shows_needs(game) || dp_table(call, game, &scene->table));
}
