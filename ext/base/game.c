/* Checks rules against each other and against the grid. */
#include "base/game.h"
#include "base/utf8.h"

static bool check_place(Call *call, const Grid *grid, const char *rule, Place place) {
  if (grid_holds(grid, place)) return true;
  return call_fail(call,
                   "rules: %s [%lld,%lld] is outside the %lld x %lld grid, which counts from 0",
                   rule, place.row, place.col, grid->rows, grid->cols);
}

static bool check_health(Call *call, const Rules *rules) {
  if (rules->max_hp < rules->alive_at)
    return call_fail(call, "rules: max_hp %lld is below alive_at %lld", rules->max_hp,
                     rules->alive_at);
  if (rules->hp == NO_VALUE) return true;
  if (rules->hp < rules->alive_at)
    return call_fail(call, "rules: hp %lld is below alive_at %lld", rules->hp, rules->alive_at);
  if (rules->hp > rules->max_hp)
    return call_fail(call, "rules: hp %lld is above max_hp %lld", rules->hp, rules->max_hp);
  return true;
}

/* What is wrong with making `move` from `place`, or NULL. */
static const char *move_problem(const Game *game, Place place, Direction move) {
  bool freely = game->rules.moves_freely;
  if (move == NO_DIRECTION) return freely ? "is not R, D, L or U" : "is not R or D";
  if (move > DOWN && !freely) return "needs \"moves\":\"any\"";
  if (!grid_holds(&game->grid, place_after(place, move))) return "leaves the grid";
  return same_place(place, game->rules.goal) ? "goes on from the goal" : NULL;
}

static bool check_route(Call *call, const Game *game) {
  const Rules *rules = &game->rules;
  Place place = rules->start;
  for (const u8 *move = rules->route.at; move < rules->route.end; move++) {
    const char *problem = move_problem(game, place, direction_of(*move));
    if (problem) {
      Span rest = {move, rules->route.end};
      utf8_take(&rest);
      return call_fail(call, "rules: route: step %lld, %s from row %lld, col %lld, %s",
                       (i64)(move - rules->route.at) + 1, quoted((Span){move, rest.at}).text,
                       place.row, place.col, problem);
    }
    place = place_after(place, direction_of(*move));
    if (!call_work(call, 1)) return false;
  }
  if (same_place(place, rules->goal)) return true;
  return call_fail(call, "rules: route ends at row %lld, col %lld, not on the goal [%lld,%lld]",
                   place.row, place.col, rules->goal.row, rules->goal.col);
}

/* A free walk may enter every cell, so the grid's own limit is not enough. */
static bool check_walk_sum(Call *call, const Grid *grid) {
  i64 total = 0;
  for (i64 i = 0; grid->width == 8 && i < grid_cells(grid); i++) {
    i64 value = grid_nth(grid, i);
    total += value == WALL ? 0 : magnitude(value);
    if (total > MAX_WALK_SUM)
      return call_fail(call,
                       "the cells are too large for \"moves\":\"any\": a sum could overflow, so "
                       "their absolute values may total at most %lld",
                       MAX_WALK_SUM);
    if (!call_work(call, 1)) return false;
  }
  return true;
}

bool game_settle(Call *call, Game *game) {
  Rules *rules = &game->rules;
  if (!(rules->given & RULE_GOAL)) rules->goal = grid_corner(&game->grid);
  if (!(rules->given & RULE_END_HP) || rules->end_hp < rules->alive_at)
    rules->end_hp = rules->alive_at;
  if (!rules->given) return true;
  return check_place(call, &game->grid, "start", rules->start) &&
         check_place(call, &game->grid, "goal", rules->goal) && check_health(call, rules) &&
         (!rules->moves_freely || check_walk_sum(call, &game->grid)) &&
         (!(rules->given & RULE_ROUTE) || check_route(call, game));
}
