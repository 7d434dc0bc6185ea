/* Finds the mechanics and the items of a level. A tile that is listed in the rules but stands in no
** cell adds none. */
#include "search/mechanics.h"

static bool is_first_of_its_thing(const Level *level, Cell cell) {
  const i64 thing = shared_thing_at(level, cell);
  return thing == 0 || *cells_of_thing(level, thing).at == cell;
}

/* A plain level has no tolls to look up, and `is_plain` is a constant. */
HOT bool count_cells(Call *call, const Game *game, bool is_plain, Census *census) {
  const Cell start = start_cell(game);
  Census found = *census;
  for (Cell cell = 0; cell < found.cells; cell++) {
    i64 value = grid_nth(&game->grid, cell);
    if (!call_work(call, 1)) return false;
    if (value == WALL) continue;
    i64 toll = is_plain ? 0 : toll_at(game, cell);
    bool is_between = cell != start && !is_goal(game, cell);
    found.open_cells++;
    found.healing += greatest(0, value);
    found.toll_cells += toll > 0;
    found.potions +=
        is_between & (value > -toll) & (is_plain || is_first_of_its_thing(game->level, cell));
    found.harm_cells += is_between & (value < -toll);
    const Tile *tile = tile_at(is_plain ? NULL : game->level, cell);
    found.fights += tile->monster.hp > 0;
    if (tile->shop) found.healing += tile->shop->stock * tile->shop->most.hp;
  }
  *census = found;
  return true;
}

/* Cells that bar a step both ways only remove an edge from the graph, which every search
** supports. */
static bool has_one_way_step(Call *call, const Game *game) {
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 8); cell++) {
    for (Direction direction = RIGHT;
         direction < direction_count(game) && grid_nth(&game->grid, cell) != WALL; direction++) {
      Cell next = step_from(game, cell, direction);
      if (next != NO_CELL && grid_nth(&game->grid, next) != WALL &&
          !is_two_way_step(game, cell, direction, next))
        return true;
    }
  }
  return false;
}

bool take_census(Call *call, const Game *game, Census *census) {
  *census = (Census){.cells = grid_cells(&game->grid)};
  if (!(has_tolls(game) || is_tower(game) ? count_cells(call, game, false, census)
                                          : count_cells(call, game, true, census)))
    return false;
  if (census->potions > 0) census->mechanics |= MECHANIC_POTIONS;
  if (census->harm_cells > 0) census->mechanics |= MECHANIC_HARM;
  if (census->fights > 0) census->mechanics |= MECHANIC_FIGHTS;
  if (census->toll_cells > 0) census->mechanics |= MECHANIC_TOLLS;
  if (game->rules.max_hp != NO_CAP) census->mechanics |= MECHANIC_CAP;
  if (game->goals) census->mechanics |= MECHANIC_GOALS;
  if (has_locks(game)) census->mechanics |= MECHANIC_LOCKS;
  if (has_shared_things(game)) census->mechanics |= MECHANIC_LARGE_THINGS;
  if (has_shops(game)) census->mechanics |= MECHANIC_SHOPS;
  if (!has_one_way_cells(game) || !has_one_way_step(call, game)) return !call->fault;
  census->mechanics |= MECHANIC_ONE_WAY;
  for (i64 i = 0; i < game->level->link_count && call_work(call, 8); i++)
    if (linked_cell(game->level, game->level->links[i].to) != game->level->links[i].from)
      census->mechanics |= MECHANIC_TELEPORTS;
  return !call->fault;
}

typedef struct {
  Call *call;
  Hero old, hero;
  i64 *numbers; /* the new number of each item, or 0 if it has none yet */
} Renumbering;

static bool renumber_items(Renumbering *renumbering, Amounts *amounts) {
  Hero *hero = &renumbering->hero;
  const Amount *old = amounts->at;
  if (amounts->count == 0) return true;
  amounts->at = arena_alloc(renumbering->call, amounts->count, sizeof(Amount));
  for (i64 i = 0; amounts->at && i < amounts->count; i++) {
    i64 name = old[i].name;
    if (name >= STAT_COUNT && renumbering->numbers[name] == 0) {
      hero->inventory[hero->count] = renumbering->old.inventory[name];
      renumbering->numbers[name] = hero->count++;
    }
    amounts->at[i] = (Amount){name < STAT_COUNT ? name : renumbering->numbers[name], old[i].amount};
  }
  return amounts->at && call_work(renumbering->call, amounts->count);
}

static bool renumber_tile(Renumbering *renumbering, Tile *tile) {
  return renumber_items(renumbering, &tile->needs) && renumber_items(renumbering, &tile->takes) &&
         renumber_items(renumbering, &tile->gives);
}

static bool renumber_shop(Renumbering *renumbering, Shop *shop) {
  for (i64 i = 0; i < shop->row_count * shop->offer_count; i++)
    if (!renumber_tile(renumbering, &shop->purchases[i])) return false;
  return renumber_tile(renumbering, &shop->most);
}

/* No search looks at the names of items, or at the tiles that stand nowhere, so those are left
** out. */
bool drop_unused_items(Call *call, Game *game) {
  if (!game->level || game->rules.details->hero.count == STAT_COUNT) return true;
  Tile *tiles;
  Level *level = copy_level(call, game->level, &tiles);
  RuleDetails *details = arena_alloc(call, 1, sizeof *details);
  u8 *is_done = arena_bitset(call, game->level->tile_count);
  NumberMap copied_shops = {.capacity = 0};
  Renumbering renumbering = {
      .call = call,
      .old = game->rules.details->hero,
      .hero = {.count = STAT_COUNT, .inventory = starting_inventory(call, game)},
      .numbers = arena_zeroed(call, hero_of(game).count, sizeof(i64))};
  if (!level || !details || !is_done || !renumbering.hero.inventory || !renumbering.numbers)
    return false;
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++) {
    i64 index = grid_nth(&level->tile_indexes, cell);
    if (index == WALL || bit_is_set(is_done, index)) continue;
    bit_set(is_done, index);
    Shop *shop = copy_shop(call, tiles, index, &copied_shops);
    if (!renumber_tile(&renumbering, &tiles[index]) || (shop && !renumber_shop(&renumbering, shop)))
      return false;
  }
  *details = *game->rules.details;
  details->hero = renumbering.hero;
  game->level = level;
  game->rules.details = details;
  return !call->fault;
}
