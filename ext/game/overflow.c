/* Checks in advance that no sum of a play with free movement can overflow, so that the searches
** need not check as they go. */

#include "codec/utf.h"
#include "game/step.h"

/* Adds what a cell gives, so many times. Returns the name that passes the limit, or NO_NAME. */
static i64 add_gifts(Amounts gives, i64 times, i64 *most) {
  for (const Amount *gift = gives.at; gift && gift < gives.at + gives.count; gift++) {
    most[gift->name] = saturating_sum(most[gift->name], saturating_product(gift->amount, times));
    if (most[gift->name] == TOO_MUCH) return gift->name;
  }
  return NO_NAME;
}

static bool add_pickups(Call *call, const Game *game, i64 *most) {
  for (Cell cell = 0; cell < grid_cells(&game->grid); cell++) {
    const Tile *tile = tile_at(game->level, cell);
    const Shop *shop = tile->shop;
    i64 name = add_gifts(tile->gives, 1, most);
    if (shop && name == NO_NAME) name = add_gifts(shop->most.gives, shop->stock, most);
    if (name != NO_NAME)
      return call_fail(call, "%s: the hero's %s could pass the limit of %lld",
                       describe_cell(game, cell).text, quoted(hero_of(game).names[name]).text,
                       MAX_WALK_SUM);
    if (!call_work(call, 1 + tile->gives.count + (shop ? shop->most.gives.count : 0))) return false;
  }
  return true;
}

i64 *largest_inventory(Call *call, const Game *game) {
  i64 *most = starting_inventory(call, game);
  return most && add_pickups(call, game, most) ? most : NULL;
}

/* The hero fights with at least the starting stats, and with no more defence than the level
** offers. */
static i64 worst_fight(const Monster *monster, const i64 *first, const i64 *most) {
  if (monster->hp == 0) return 0;
  i64 rounds = fight_rounds(monster, greatest(first[ATTACK], monster->defence + 1));
  i64 blows = saturating_product(rounds, fight_blow(monster, first[DEFENCE]));
  return saturating_sum(saturating_product(blows, monster->blows),
                        fight_broken(monster, most[DEFENCE]));
}

static bool add_fights_and_purchases(Call *call, const Game *game, i64 *total) {
  Hero hero = game->rules.details->hero;
  const i64 *most = largest_inventory(call, game);
  if (!most) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid); cell++) {
    const Tile *tile = tile_at(game->level, cell);
    i64 damage = worst_fight(&tile->monster, hero.inventory, most);
    if (damage == TOO_MUCH)
      return call_fail(call, "%s: the damage of the fight could pass the limit of %lld",
                       describe_cell(game, cell).text, MAX_WALK_SUM);
    *total = saturating_sum(*total, damage);
    if (tile->shop)
      *total = saturating_sum(
          *total, saturating_product(greatest(tile->shop->most.hp, tile->shop->most_harm),
                                     tile->shop->stock));
    if (!call_work(call, 1)) return false;
  }
  return true;
}

/* An optimal play is a series of paths, one to each cell that acts and to each purchase, and no
** such path enters a cell twice. A route given by the user may cost more. */
static bool add_tolls(Call *call, const Game *game, i64 *total) {
  i64 tolls = 0;
  i64 highest = 0;
  i64 paths = 1;
  for (Cell cell = 0; cell < grid_cells(&game->grid); cell++) {
    if (!call_work(call, 1)) return false;
    if (grid_nth(&game->grid, cell) == WALL) continue;
    tolls = saturating_sum(tolls, toll_at(game, cell));
    highest = greatest(highest, toll_at(game, cell));
    const Shop *shop = tile_at(game->level, cell)->shop;
    paths += acts_once(game, cell) + (shop ? shop->stock : 0);
  }
  i64 moves = game->rules.given & RULE_ROUTE ? span_size(game->rules.route) : 0;
  *total = saturating_sum(
      *total, greatest(saturating_product(tolls, paths - 1), saturating_product(highest, moves)));
  return true;
}

/* Cells of few bytes cannot come near the limit, unless a walk is extremely long. */
static bool tolls_may_overflow(const Game *game) {
  i64 cells = grid_cells(&game->grid);
  i64 steps = cells * cells + (game->rules.given & RULE_ROUTE ? span_size(game->rules.route) : 0);
  return game->level || saturating_product(steps, width_limit(game->grid.width)) > MAX_WALK_SUM / 2;
}

static bool add_cells(Call *call, const Grid *grid, i64 *total) {
  for (i64 i = 0; i < grid_cells(grid); i++) {
    i64 value = grid_nth(grid, i);
    *total = saturating_sum(*total, value == WALL ? 0 : magnitude(value));
    if (!call_work(call, 1)) return false;
  }
  return true;
}

bool walk_total(Call *call, const Game *game, i64 *total) {
  *total = 0;
  return (!is_tower(game) || add_fights_and_purchases(call, game, total)) &&
         add_tolls(call, game, total) && add_cells(call, &game->grid, total);
}

bool check_overflow(Call *call, const Game *game) {
  const Level *level = game->level;
  i64 total = 0;
  if (level && (is_tower(game) || level->first_pickup != NO_CELL) &&
      !add_fights_and_purchases(call, game, &total))
    return false;
  if (has_tolls(game) && tolls_may_overflow(game) && !add_tolls(call, game, &total)) return false;
  if ((game->grid.width == 8 || total > 0) && !add_cells(call, &game->grid, &total)) return false;
  return total < TOO_MUCH ||
         call_fail(call,
                   "the cells are too large for \"moves\":\"any\": a sum could overflow, so their "
                   "absolute values%s%s may total at most %lld",
                   has_shops(game)  ? ", fights and purchases"
                   : is_tower(game) ? " and fights"
                                    : "",
                   has_tolls(game) ? ", with the tolls of the way to each cell that acts," : "",
                   MAX_WALK_SUM);
}
