/* Checks rules against each other and against the grid. */
#include "game/game.h"
#include "codec/utf.h"
#include "game/ends.h"
#include "game/totals.h"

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

#define NEEDS_FREE_MOVES "needs the rule \"moves\":\"any\", in a function that takes it"

static bool refuse_tile(Call *call, const Game *game, Cell cell, const char *what) {
  ShortText buffer = {""};
  return call_fail(call, "%s: %s %s, which " NEEDS_FREE_MOVES, describe_cell(game, cell).text,
                   quoted(cell_name(layout_of(game), cell, &buffer)).text, what);
}

/* The sweep knows health, one start and one goal, and nothing else. */
static bool check_right_down(Call *call, const Game *game) {
  const Level *level = game->level;
  if (game->goals) return call_fail(call, "a level with several goals " NEEDS_FREE_MOVES);
  if (!level) return true;
  if (has_floors(level)) return call_fail(call, "a level with several floors " NEEDS_FREE_MOVES);
  if (level->link_count > 0) return refuse_tile(call, game, level->links[0].from, "is a portal");
  if (is_tower(game)) return refuse_tile(call, game, level->first_check, "is a fight or a lock");
  if (level->first_pickup == NO_CELL) return true;
  return refuse_tile(call, game, level->first_pickup, "gives something");
}

/* What is wrong with making `move` from `cell`, or NULL. */
static const char *move_problem(const Game *game, Cell cell, Direction move) {
  bool has_diagonals = game->rules.moves == MOVES_EIGHT;
  if (move == NO_DIRECTION && !moves_freely(game)) return "is not R or D";
  if (move == NO_DIRECTION && has_diagonals) return "is not R, D, L, U, T, 1, 3, 7 or 9";
  if (move == NO_DIRECTION) return game->level ? "is not R, D, L, U or T" : "is not R, D, L or U";
  if (move > THROUGH && !has_diagonals) return "is a diagonal, which needs \"moves\":\"eight\"";
  Cell next = step_from(game, cell, move);
  if (move == THROUGH && next == NO_CELL) return "is not on stairs or a portal that lead anywhere";
  if (move > DOWN && !moves_freely(game)) return "needs \"moves\":\"any\"";
  if (next == NO_CELL || !is_on_a_floor(layout_of(game), coords_of(&game->grid, next)))
    return has_floors(game->level) ? "leaves its floor" : "leaves the grid";
  return is_goal(game, cell) ? "goes on from the goal" : NULL;
}

static bool check_route(Call *call, const Game *game) {
  const Rules *rules = &game->rules;
  Cell cell = start_cell(game);
  for (const u8 *move = rules->route.at; move < rules->route.end; move++) {
    const char *problem = move_problem(game, cell, direction_of(*move));
    if (problem) {
      Span rest = {move, rules->route.end};
      utf8_take(&rest);
      return call_fail(call, "rules: route: step %lld, %s from %s, %s",
                       (i64)(move - rules->route.at) + 1, quoted((Span){move, rest.at}).text,
                       describe_cell(game, cell).text, problem);
    }
    cell = step_from(game, cell, direction_of(*move));
    if (!call_work(call, 1)) return false;
  }
  if (is_goal(game, cell)) return true;
  if (game->goals || has_floors(game->level))
    return call_fail(call, "rules: route ends at %s, not on a goal",
                     describe_cell(game, cell).text);
  return call_fail(call, "rules: route ends at %s, not on the goal [%lld,%lld]",
                   describe_cell(game, cell).text, rules->goal.row, rules->goal.col);
}

static bool check_given_rules(Call *call, Game *game) {
  return find_ends(call, game) && check_health(call, &game->rules) &&
         (moves_freely(game) ? check_totals(call, game) : check_right_down(call, game)) &&
         (!(game->rules.given & RULE_ROUTE) || check_route(call, game));
}

bool game_validate(Call *call, Game *game) {
  Rules *rules = &game->rules;
  game->goals = NULL;
  rules->goal = grid_corner(&game->grid);
  if (!(rules->given & RULE_END_HP) || rules->end_hp < rules->alive_at)
    rules->end_hp = rules->alive_at;
  return !rules->given || check_given_rules(call, game);
}
