/* Easier versions of a game. */
#include "analysis/draft.h"
#include "game/solution.h"
#include "search/easier.h"
#include "search/toll_graph.h"

bool without_tolls(Call *call, const Game *game, Game *easier) {
  *easier = *game;
  easier->rules.terrain = false;
  Level *level;
  Tile *tiles = own_tiles(call, easier, &level);
  if (!tiles) return false;
  for (i64 i = 0; i < level->tile_count; i++) tiles[i].toll = 0;
  level->first_toll = NO_CELL;
  return true;
}

/* Of all but the stats, and no more than MAX_WALK_SUM. */
static i64 count_things(Amounts amounts) {
  i64 count = 0;
  for (i64 i = 0; i < amounts.count; i++)
    if (amounts.at[i].name >= STAT_COUNT) count = least(count + amounts.at[i].amount, MAX_WALK_SUM);
  return count;
}

/* More than all harm; or 0, if he starts with keys or the sums could come near overflowing. */
static i64 worth_of_a_key(Call *call, const Game *game, const Grid *values) {
  Hero hero = hero_of(game);
  i64 harm;
  Cell cell;
  i64 things = 1;
  for (i64 name = STAT_COUNT; name < hero.count; name++)
    if (hero.inventory[name] > 0) return 0;
  if (!grid_total(call, values, -1, &harm, &cell)) return 0;
  for (cell = 0;
       cell < grid_cells(values) && call_work(call, 1 + tile_size(tile_at(game->level, cell)));
       cell++) {
    const Tile *tile = tile_at(game->level, cell);
    things = least(things + count_things(tile->gives) + count_things(tile->takes), MAX_WALK_SUM);
  }
  return harm < INT32_MAX && things < INT16_MAX ? harm + 1 : 0;
}

static bool add_worth_of_keys(Call *call, const Game *game, u8 *cells, Game *easier) {
  i64 worth = worth_of_a_key(call, game, &easier->grid);
  for (Cell cell = 0; worth > 0 && cell < grid_cells(&game->grid) && call_work(call, 4); cell++) {
    const Tile *tile = tile_at(game->level, cell);
    i64 change = worth * (count_things(tile->gives) - count_things(tile->takes));
    if (change != 0)
      cell_store(cells + sizeof(i64) * cell, sizeof(i64), grid_nth(&easier->grid, cell) + change);
  }
  easier->rules.max_hp = NO_CAP;
  return !call->fault;
}

bool without_locks(Call *call, const Game *game, bool keys_heal, Game *easier) {
  *easier = *game;
  Level *level;
  Tower bare;
  Tile *tiles = own_tiles(call, easier, &level);
  u8 *cells = arena_alloc(call, grid_cells(&game->grid), sizeof(i64));
  if (!tiles || !cells || !begin_tower(call, game, &bare)) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 4); cell++) {
    i64 value = grid_nth(&game->grid, cell);
    i64 damage = min_damage(&bare, &tile_at(game->level, cell)->monster, bare.most);
    cell_store(cells + sizeof(i64) * cell, sizeof(i64), value == WALL ? WALL : value - damage);
  }
  easier->grid = grid_over(cells, sizeof(i64), game->grid.rows, game->grid.cols);
  for (i64 i = 0; i < level->tile_count; i++) tiles[i] = (Tile){.role = tiles[i].role};
  level->first_check = level->first_pickup = NO_CELL;
  return !call->fault && (!keys_heal || add_worth_of_keys(call, game, cells, easier));
}

/* A walk that was made with no thought of tolls keeps only the order of the cells that act. */
static bool mind_tolls(Call *call, const Game *game, Span *moves) {
  Cells stops = {.at = arena_alloc(call, span_size(*moves) + 1, sizeof(Cell)), .count = 1};
  u8 *is_listed = arena_bitset(call, grid_cells(&game->grid));
  if (!stops.at || !is_listed) return false;
  Cell cell = stops.at[0] = start_cell(game);
  for (const u8 *move = moves->at; move < moves->end && call_work(call, 2); move++) {
    bit_set(is_listed, cell);
    cell = step_from(game, cell, direction_of(*move));
    if (!bit_is_set(is_listed, cell) && (acts_once(game, cell) || is_goal(game, cell)))
      stops.at[stops.count++] = cell;
  }
  return !call->fault && join_stops(call, game, stops, moves);
}

bool learn_from(Call *call, const Game *game, const Solution *easy, Solution *solution) {
  Span moves = easy->route.ending == ROUTE_WINS ? easy->route.moves : (Span){NULL, NULL};
  if (moves.at && has_tolls(game) && !mind_tolls(call, game, &moves)) return false;
  if (moves.at && !offer_moves(call, game, moves, solution)) return false;
  bool is_past_cap =
      easy->outcome.objective == LEAST_HEALTH && easy->outcome.bound > game->rules.max_hp;
  note_bound(&solution->outcome, is_past_cap ? NO_VALUE : easy->outcome.bound);
  solution->outcome.work += easy->outcome.work;
  return true;
}
