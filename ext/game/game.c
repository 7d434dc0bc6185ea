/* Validates the rules of a game against each other and against its grid, and finds the start and
** the goals. */
#include "game/game.h"
#include "codec/utf.h"
#include "game/step.h"

static Floor floor_of(const Game *game, i64 number) {
  if (game->level) return game->level->layout.floors[number];
  return (Floor){.rows = game->grid.rows, .cols = game->grid.cols};
}

static i64 floor_count(const Game *game) {
  return game->level ? game->level->layout.floor_count : 1;
}

bool resolve_location(Call *call, const Game *game, const char *subject, Location location,
                      Coords *place) {
  i64 floors = floor_count(game);
  if (location.floor != NO_FLOOR && !game->level)
    return call_fail(call,
                     "%s: [%lld,%lld,%lld] is not [row,col]: only a level with the "
                     "rule tiles has floors",
                     subject, location.floor, location.row, location.col);
  if (location.floor == NO_FLOOR && floors > 1)
    return call_fail(call,
                     "%s [%lld,%lld] names none of the %lld floors: write "
                     "[floor,row,col]",
                     subject, location.row, location.col, floors);
  if (location.floor >= floors)
    return call_fail(call, "%s is on floor %lld, but the last floor is %lld", subject,
                     location.floor, floors - 1);
  Floor floor = floor_of(game, greatest(0, location.floor));
  *place = (Coords){floor.top + location.row, location.col};
  if (location.row >= 0 && location.row < floor.rows && location.col >= 0 &&
      location.col < floor.cols)
    return true;
  if (floors > 1)
    return call_fail(call,
                     "%s [%lld,%lld,%lld] is outside its %lld x %lld floor, which "
                     "counts from 0",
                     subject, location.floor, location.row, location.col, floor.rows, floor.cols);
  return call_fail(call, "%s [%lld,%lld] is outside the %lld x %lld grid, which counts from 0",
                   subject, location.row, location.col, floor.rows, floor.cols);
}

/* Returns the index of the only tile with a role, or -1 if there is none, if there are several, or
** if the indexes are wider than a byte. memchr() can then find its cells. */
static int byte_of_role(const Level *level, Role role) {
  if (level->tile_count > INT8_MAX) return -1;
  ASSERT(level->tile_indexes.width == 1);
  int found = -1;
  for (int kind = 0; kind < level->tile_count; kind++) {
    if (level->tiles[kind].role != role) continue;
    if (found >= 0) return -1;
    found = kind;
  }
  return found;
}

/* Returns the next cell after `cell` whose tile has the role, or NO_CELL. */
static Cell next_mark(Call *call, const Game *game, Role role, Cell cell) {
  const Grid *tile_indexes = &game->level->tile_indexes;
  int byte = byte_of_role(game->level, role);
  for (cell++; cell < grid_cells(tile_indexes);) {
    i64 count = byte < 0 ? 1 : least(grid_cells(tile_indexes) - cell, WORK_BETWEEN_POLLS);
    const u8 *found = byte < 0 ? NULL : memchr(tile_indexes->origin + cell, byte, (size_t)count);
    if (!call_work(call, 1 + count / 32)) break;
    if (found) return (Cell)(found - tile_indexes->origin);
    if (tile_at(game->level, cell)->role == role) return cell;
    cell += (Cell)count;
  }
  return NO_CELL;
}

static bool refuse_unmarked(Call *call, const char *rule) {
  return call_fail(call, "no cell is a %s tile: add one, or give the rule %s", rule, rule);
}

static bool check_corner(Call *call, Floor floor, const char *rule) {
  return !floor.is_infinite ||
         call_fail(call,
                   "an infinite map has no corner for the %s: give a thing the tile \"%s\", or "
                   "give the rule %s",
                   rule, rule, rule);
}

static bool find_start(Call *call, Game *game) {
  Rules *rules = &game->rules;
  if (rules->given & RULE_START)
    return resolve_location(call, game, "rules: start", rules->details->starts.at[0],
                            &rules->start);
  if (!game->level || !game->level->has_start_tile)
    return check_corner(call, floor_of(game, 0), "start");
  Cell first = next_mark(call, game, IS_START, NO_CELL);
  if (first == NO_CELL) return refuse_unmarked(call, "start");
  rules->start = coords_of(&game->grid, first);
  Cell second = next_mark(call, game, IS_START, first);
  if (second == NO_CELL) return !call->fault;
  return call_fail(call,
                   "more than one cell is a start tile, at %s and %s: the rule start picks one",
                   describe_cell(game, first).text, describe_cell(game, second).text);
}

/* The set of goals is allocated only when there is a second goal. */
static bool add_goal(Call *call, Game *game, bool is_first, Coords place) {
  if (is_first) game->rules.goal = place;
  if (same_coords(place, game->rules.goal)) return true;
  u8 *goals = game->goals ? (u8 *)game->goals : arena_bitset(call, grid_cells(&game->grid));
  if (!goals) return false;
  bit_set(goals, cell_at(&game->grid, game->rules.goal));
  bit_set(goals, cell_at(&game->grid, place));
  game->goals = goals;
  return call_work(call, 1);
}

static bool find_marked_goals(Call *call, Game *game) {
  Cell first = next_mark(call, game, IS_GOAL, NO_CELL);
  if (first == NO_CELL) return refuse_unmarked(call, "goal");
  for (Cell cell = first; cell != NO_CELL; cell = next_mark(call, game, IS_GOAL, cell))
    if (!add_goal(call, game, cell == first, coords_of(&game->grid, cell))) return false;
  return !call->fault;
}

static bool find_goals(Call *call, Game *game) {
  Floor last = floor_of(game, floor_count(game) - 1);
  game->rules.goal = (Coords){last.top + last.rows - 1, last.cols - 1};
  if (!(game->rules.given & RULE_GOAL))
    return game->level && game->level->has_goal_tile ? find_marked_goals(call, game)
                                                     : check_corner(call, last, "goal");
  Locations goals = game->rules.details->goals;
  for (i64 i = 0; i < goals.count; i++) {
    Coords place;
    if (!resolve_location(call, game, "rules: goal", goals.at[i], &place) ||
        !add_goal(call, game, i == 0, place))
      return false;
  }
  return true;
}

/* The start and the goals come from the rules, else from the tiles that mark them, else from the
** corners. */
static bool find_ends(Call *call, Game *game) {
  return find_start(call, game) && find_goals(call, game);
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

#define NEEDS_FREE_MOVES "needs the rule \"moves\":\"any\", in a function that takes it"

static bool refuse_tile(Call *call, const Game *game, Cell cell, const char *what) {
  ShortText buffer = {""};
  return call_fail(call, "%s: %s %s, which " NEEDS_FREE_MOVES, describe_cell(game, cell).text,
                   quoted(cell_name(layout_of(game), cell, &buffer)).text, what);
}

/* The dynamic program for right/down play knows only health, one start and one goal. */
static bool check_right_down(Call *call, const Game *game) {
  const Level *level = game->level;
  if (game->goals) return call_fail(call, "a level with several goals " NEEDS_FREE_MOVES);
  if (!level) return true;
  if (has_floors(level)) return call_fail(call, "a level with several floors " NEEDS_FREE_MOVES);
  if (has_one_way_cells(game))
    return refuse_tile(call, game, level->first_one_way, "is a one-way cell");
  if (has_thin_walls(game))
    return call_fail(call, "%s lies beside a thin wall, which " NEEDS_FREE_MOVES,
                     describe_cell(game, level->first_thin_wall).text);
  if (level->link_count > 0) return refuse_tile(call, game, level->links[0].from, "is a portal");
  if (has_shops(game)) return refuse_tile(call, game, level->first_shop, "is a shop");
  if (level->first_lock != NO_CELL)
    return refuse_tile(call, game, level->first_lock, "is a fight or a lock");
  if (has_shared_things(game))
    return refuse_tile(call, game, level->first_shared, "acts once for several cells");
  if (level->first_pickup == NO_CELL) return true;
  return refuse_tile(call, game, level->first_pickup, "gives something");
}

/* A play ends on a goal, so nothing could be bought there. */
static bool check_shops(Call *call, const Game *game) {
  for (Cell cell = 0; has_shops(game) && cell < grid_cells(&game->grid) && call_work(call, 1);
       cell++)
    if (tile_at(game->level, cell)->shop && is_goal(game, cell))
      return call_fail(
          call, "%s: this shop is on a goal, where the play ends before the hero can buy: move one",
          describe_cell(game, cell).text);
  return !call->fault;
}

static const char *purchase_problem(const Game *game, Cell cell, Direction move) {
  const Shop *shop = tile_at(game->level, cell)->shop;
  if (!shop) return "is a purchase, but that cell has no shop";
  if (move - BUY_A < shop->offer_count) return NULL;
  return shop->offer_count == 1 ? "is not on offer: that shop has only A"
                                : "is not on offer: that shop has only A and B";
}

/* Returns what is wrong with making `move` from `cell`, or NULL. */
static const char *move_problem(const Game *game, Cell cell, Direction move) {
  bool has_diagonals = game->rules.moves == MOVES_EIGHT;
  if (is_buying(move) && has_shops(game)) return purchase_problem(game, cell, move);
  if (move >= DIRECTIONS && has_shops(game)) return "is neither a move nor a purchase, A, B or C";
  if (move >= DIRECTIONS && !moves_freely(game)) return "is not R or D";
  if (move >= DIRECTIONS && has_diagonals) return "is not R, D, L, U, T, 1, 3, 7 or 9";
  if (move >= DIRECTIONS) return game->level ? "is not R, D, L, U or T" : "is not R, D, L or U";
  if (move > THROUGH && !has_diagonals) return "is a diagonal, which needs \"moves\":\"eight\"";
  Cell next = step_target(game, cell, move);
  if (move == THROUGH && next == NO_CELL)
    return "is not on stairs, a portal or a tile with \"to\" that leads anywhere";
  if (move > DOWN && !moves_freely(game)) return "needs \"moves\":\"any\"";
  if (next == NO_CELL || !is_on_a_floor(layout_of(game), coords_of(&game->grid, next)))
    return has_floors(game->level) ? "leaves its floor" : "leaves the grid";
  return is_goal(game, cell) ? "goes on from the goal" : NULL;
}

static bool check_route(Call *call, Game *game) {
  Rules *rules = &game->rules;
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
    cell = step_target(game, cell, direction_of(*move));
    if (!call_work(call, 1)) return false;
  }
  rules->stops_short = !is_goal(game, cell);
  if (!rules->stops_short || rules->may_stop_short) return true;
  if (game->goals || has_floors(game->level))
    return call_fail(call, "rules: route ends at %s, not on a goal",
                     describe_cell(game, cell).text);
  return call_fail(call, "rules: route ends at %s, not on the goal [%lld,%lld]",
                   describe_cell(game, cell).text, rules->goal.row, rules->goal.col);
}

static bool check_given_rules(Call *call, Game *game) {
  return find_ends(call, game) && check_health(call, &game->rules) &&
         (moves_freely(game) ? check_shops(call, game) && check_overflow(call, game)
                             : check_right_down(call, game)) &&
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
