/*
** Relaxations: easier versions of a game, for strategies that support fewer mechanics. Every play
** of the real game is also a play of the relaxed one, with at least as much health at every step.
*/
#include "search/mechanics.h"
#include "search/tower/tower.h"

unsigned effective_relaxations(unsigned relaxations, unsigned mechanics) {
  if (!(mechanics & MECHANIC_TOLLS)) relaxations &= ~RELAX_TOLLS;
  if (!(mechanics & MECHANIC_ONE_WAY)) relaxations &= ~RELAX_ONE_WAY;
  if (!(mechanics & MECHANIC_LOCKS)) relaxations &= ~(RELAX_DOORS | RELAX_KEYS);
  if (!(mechanics & MECHANIC_LARGE_THINGS)) relaxations &= ~RELAX_LARGE_THINGS;
  return relaxations;
}

unsigned relaxed_mechanics(unsigned relaxations, unsigned mechanics) {
  if (relaxations) mechanics |= MECHANIC_HARM | MECHANIC_POTIONS;
  if (relaxations & RELAX_ONE_WAY) mechanics &= ~MECHANIC_ONE_WAY;
  if (relaxations & RELAX_LARGE_THINGS) mechanics &= ~MECHANIC_LARGE_THINGS;
  if (relaxations & RELAX_TOLLS) mechanics &= ~MECHANIC_TOLLS;
  if (relaxations & (RELAX_DOORS | RELAX_KEYS)) mechanics &= ~(MECHANIC_LOCKS | MECHANIC_FIGHTS);
  return mechanics;
}

/* The grid already includes each toll in the first entry, so only later entries change. */
static bool relax_tolls(Call *call, Game *game) {
  game->rules.terrain = false;
  if (!game->level) return true;
  Tile *tiles;
  Level *level = copy_level(call, game->level, &tiles);
  if (!level) return false;
  for (i64 i = 0; i < level->tile_count; i++) tiles[i].toll = 0;
  level->first_toll = NO_CELL;
  game->level = level;
  return true;
}

static bool relax_one_way(Call *call, Game *game) {
  Tile *tiles;
  Level *level = copy_level(call, game->level, &tiles);
  if (!level) return false;
  for (i64 i = 0; i < level->tile_count; i++) tiles[i].barred_in = tiles[i].barred_out = 0;
  game->level = level;
  return true;
}

/* Adds up the amounts of all items but the stats, up to MAX_WALK_SUM. */
static i64 count_keys(Amounts amounts) {
  i64 count = 0;
  for (i64 i = 0; i < amounts.count; i++)
    if (amounts.at[i].name >= STAT_COUNT) count = least(count + amounts.at[i].amount, MAX_WALK_SUM);
  return count;
}

/* Returns the health that a key stands for, which is more than all harm. It is 0 if the hero starts
** with keys, or if the sums could come near overflowing. */
static i64 worth_of_a_key(Call *call, const Game *game, const Grid *values) {
  Hero hero = hero_of(game);
  i64 harm;
  Cell cell;
  i64 keys = 1;
  for (i64 name = STAT_COUNT; name < hero.count; name++)
    if (hero.inventory[name] > 0) return 0;
  if (!grid_total(call, values, -1, &harm, &cell)) return 0;
  for (cell = 0; cell < grid_cells(values); cell++) {
    const Tile *tile = tile_at(game->level, cell);
    keys = least(keys + count_keys(tile->gives) + count_keys(tile->takes), MAX_WALK_SUM);
    if (!call_work(call, 1 + tile_size(tile))) return 0;
  }
  return harm < INT32_MAX && keys < INT16_MAX ? harm + 1 : 0;
}

/* The hero never holds a negative number of keys, so counting them as health only ever adds to it.
** The bound is tight if every key is needed. If no door takes a key the bound is weak, but the best
** play still fetches the keys. */
static bool count_keys_as_health(Call *call, const Game *real, u8 *cells, Game *game) {
  i64 worth = worth_of_a_key(call, real, &game->grid);
  for (Cell cell = 0; worth > 0 && cell < grid_cells(&game->grid) && call_work(call, 4); cell++) {
    const Tile *tile = tile_at(real->level, cell);
    i64 change = worth * (count_keys(tile->gives) - count_keys(tile->takes));
    if (change != 0)
      cell_store(cells + sizeof(i64) * cell, sizeof(i64), grid_nth(&game->grid, cell) + change);
  }
  game->rules.max_hp = NO_CAP;
  return !call->fault;
}

/* Each monster becomes a plain cell that does the damage that it would to the strongest hero. */
static bool relax_locks(Call *call, bool keys_heal, Game *game) {
  const Game real = *game;
  Tile *tiles;
  Tower tower;
  Level *level = copy_level(call, real.level, &tiles);
  u8 *cells = arena_alloc(call, grid_cells(&real.grid), sizeof(i64));
  if (!level || !cells || !begin_tower(call, &real, &tower)) return false;
  for (Cell cell = 0; cell < grid_cells(&real.grid) && call_work(call, 4); cell++) {
    i64 value = grid_nth(&real.grid, cell);
    i64 damage = min_damage(&tower, &tile_at(real.level, cell)->monster, tower.max_inventory);
    cell_store(cells + sizeof(i64) * cell, sizeof(i64), value == WALL ? WALL : value - damage);
  }
  for (i64 i = 0; i < level->tile_count; i++)
    tiles[i] = (Tile){.role = tiles[i].role,
                      .barred_in = tiles[i].barred_in,
                      .barred_out = tiles[i].barred_out,
                      .to = tiles[i].to,
                      .large_thing = tiles[i].large_thing,
                      .is_shared = tiles[i].is_shared};
  level->first_lock = level->first_pickup = NO_CELL;
  game->level = level;
  game->grid = grid_over(cells, sizeof(i64), real.grid.rows, real.grid.cols);
  game->rules.terrain = false; /* a fight is no toll */
  return !call->fault && (!keys_heal || count_keys_as_health(call, &real, cells, game));
}

/* The plain searches take a large thing for one node, which joins its cells even across a wall. So
** it gets the best of their values. A goal among them stays apart, and may be entered after the
** thing has acted, so it does no harm. */
static void level_large_thing(const Game *game, i64 thing, u8 *values) {
  const CellRange cells = cells_of_thing(game->level, thing);
  i64 best = WALL;
  for (const Cell *cell = cells.at; cell < cells.end; cell++)
    if (shared_thing_at(game->level, *cell) > 0 && !is_goal(game, *cell))
      best = greatest(best, grid_nth(&game->grid, *cell));
  for (const Cell *cell = cells.at; best != WALL && cell < cells.end; cell++) {
    const i64 value = grid_nth(&game->grid, *cell);
    if (value != WALL && shared_thing_at(game->level, *cell) > 0)
      cell_store(values + sizeof(i64) * *cell, sizeof(i64),
                 is_goal(game, *cell) ? greatest(value, 0) : best);
  }
}

static bool relax_large_things(Call *call, Game *game) {
  Level *level = arena_alloc(call, 1, sizeof *level);
  u8 *values = arena_alloc(call, grid_cells(&game->grid), sizeof(i64));
  if (!level || !values) return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    cell_store(values + sizeof(i64) * cell, sizeof(i64), grid_nth(&game->grid, cell));
  *level = *game->level;
  level->first_shared = NO_CELL;
  for (i64 thing = 1; thing <= level->large_thing_count && call_work(call, 16); thing++)
    level_large_thing(game, thing, values);
  game->level = level;
  game->grid = grid_over(values, sizeof(i64), game->grid.rows, game->grid.cols);
  return !call->fault;
}

bool relax_game(Call *call, unsigned relaxations, Game *game) {
  if ((relaxations & RELAX_TOLLS && !relax_tolls(call, game)) ||
      (relaxations & RELAX_ONE_WAY && !relax_one_way(call, game)))
    return false;
  if (relaxations & (RELAX_DOORS | RELAX_KEYS) &&
      !relax_locks(call, relaxations & RELAX_KEYS, game))
    return false;
  return !(relaxations & RELAX_LARGE_THINGS) || relax_large_things(call, game);
}

/* A monster that does no harm still keeps out a hero who cannot hurt it. */
static bool make_tiles_harmless(Call *call, Game *game) {
  Tile *tiles;
  NumberMap copied_shops = {.capacity = 0};
  game->level = copy_level(call, game->level, &tiles);
  for (i64 i = 0; !call->fault && i < game->level->tile_count; i++) {
    tiles[i].monster =
        (Monster){.hp = tiles[i].monster.hp > 0, .defence = tiles[i].monster.defence};
    Shop *shop = copy_shop(call, tiles, i, &copied_shops);
    if (!shop) continue;
    shop->most.hp = shop->most_harm = 0;
    for (i64 j = 0; j < shop->row_count * shop->offer_count; j++) shop->purchases[j].hp = 0;
  }
  return !call->fault;
}

bool ignore_health(Call *call, Game *game) {
  const Grid real = game->grid;
  Rules *rules = &game->rules;
  u8 *cells = arena_alloc(call, grid_cells(&real), 1);
  for (Cell cell = 0; cells && cell < grid_cells(&real) && call_work(call, 1); cell++)
    cell_store(cells + cell, 1, grid_nth(&real, cell) == WALL ? WALL : 0);
  game->grid = grid_over(cells, 1, real.rows, real.cols);
  rules->hp = rules->alive_at = rules->end_hp = 1;
  rules->max_hp = NO_CAP;
  return !call->fault && relax_tolls(call, game) &&
         (!game->level || make_tiles_harmless(call, game));
}
