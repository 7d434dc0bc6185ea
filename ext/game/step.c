/*
** The one definition of what a move does.
**
**     SELECT * FROM dungeon_play(level, '{"route": "RRDD", ...}');
**
** A move has three parts:
**
**   1. step_from() says which cell it leads to, unless a one-way cell or a thin wall bars it.
**   2. step_enter() says whether the hero may enter that cell, updates the inventory, and gives
**      the change in health. A cell acts at its first entry; later entries cost only its toll. The
**      cells of a large thing, an editor's object that covers several, share one first entry.
**   3. health_after(), in health.h, applies the change, up to the cap.
**
** A purchase is a move that stays in its cell. For it, step_buy() replaces the first two parts.
**
** Every route that the extension lists or draws is played by these functions, and a play that a
** search finds counts only once they have replayed it. A new mechanic therefore starts here.
** docs/architecture.md lists what else it touches.
*/
#include "game/step.h"

/* Where a move leads. */

Direction direction_count(const Game *game) {
  if (game->rules.moves == MOVES_EIGHT) return DIRECTIONS;
  return game->level && game->level->link_count > 0 ? THROUGH + 1 : UP + 1;
}

Cell step_target(const Game *game, Cell cell, Direction direction) {
  if (direction == THROUGH) return linked_cell(game->level, cell);
  Coords next = coords_after(coords_of(&game->grid, cell), direction);
  return grid_holds(&game->grid, next) ? cell_at(&game->grid, next) : NO_CELL;
}

Cell barring_cell(const Game *game, Cell from, Direction direction, Cell to) {
  if (!has_barred_steps(game) || is_buying(direction)) return NO_CELL;
  if (meets_thin_wall(game, from, direction)) return to;
  if (tile_at(game->level, from)->barred_out >> direction & 1) return from;
  return tile_at(game->level, to)->barred_in >> direction & 1 ? to : NO_CELL;
}

Cell step_from(const Game *game, Cell cell, Direction direction) {
  Cell next = step_target(game, cell, direction);
  return next == NO_CELL || barring_cell(game, cell, direction, next) != NO_CELL ? NO_CELL : next;
}

u8 letter_of_step(const Game *game, Cell from, Cell to) {
  Direction direction = RIGHT;
  while (step_from(game, from, direction) != to) direction++;
  return (u8)move_in(direction).letter;
}

/* Fights. The hero strikes first, unless the monster has `first_strike`. */

i64 fight_rounds(const Monster *monster, i64 attack) {
  ASSERT(attack > monster->defence);
  i64 hit = monster->solid ? 1 : attack - monster->defence;
  return (monster->hp - 1) / hit + monster->first_strike;
}

i64 fight_blow(const Monster *monster, i64 defence) {
  return greatest(0, monster->attack - (monster->magic ? 0 : defence));
}

/* This is nine tenths of the defence, rounded down, in steps that cannot overflow. */
i64 fight_broken(const Monster *monster, i64 defence) {
  return monster->armour_break ? defence - (defence + 9) / 10 : 0;
}

i64 fight_damage(const Monster *monster, const i64 *inventory) {
  if (monster->hp == 0) return 0;
  i64 blows = fight_rounds(monster, inventory[ATTACK]) * fight_blow(monster, inventory[DEFENCE]);
  i64 damage = blows * monster->blows + fight_broken(monster, inventory[DEFENCE]);
  return greatest(0, damage - inventory[SHIELD]);
}

/* Doors and pickups. A monster that the hero cannot hurt is a door that needs more attack. */

Amount tile_lack(const Tile *tile, const i64 *inventory) {
  for (i64 i = 0; i < tile->takes.count; i++)
    if (inventory[tile->takes.at[i].name] < tile->takes.at[i].amount) return tile->takes.at[i];
  for (i64 i = 0; i < tile->needs.count; i++)
    if (inventory[tile->needs.at[i].name] < tile->needs.at[i].amount) return tile->needs.at[i];
  bool can_win = tile->monster.hp == 0 || inventory[ATTACK] > tile->monster.defence;
  return (Amount){can_win ? NO_NAME : ATTACK, tile->monster.defence + 1};
}

bool tile_admits(const Tile *tile, const i64 *inventory) {
  return tile_lack(tile, inventory).name == NO_NAME;
}

void tile_trade(const Tile *tile, i64 *inventory) {
  for (i64 i = 0; i < tile->takes.count; i++)
    inventory[tile->takes.at[i].name] -= tile->takes.at[i].amount;
  for (i64 i = 0; i < tile->gives.count; i++)
    inventory[tile->gives.at[i].name] += tile->gives.at[i].amount;
}

/* Entering a cell. */

static i64 index_of_thing(const Game *game, i64 thing) { return inventory_size(game) - thing; }

bool has_acted_elsewhere(const Game *game, Cell cell, const i64 *inventory) {
  const i64 thing = shared_thing_at(game->level, cell);
  return thing > 0 && inventory[index_of_thing(game, thing)];
}

i64 step_enter(const Game *game, Cell cell, i64 *inventory) {
  i64 value = grid_nth(&game->grid, cell); /* the tile's hp less its toll */
  if (!game->level || value == WALL) return value;
  const Tile *tile = tile_at(game->level, cell);
  if (has_acted_elsewhere(game, cell, inventory)) return -toll_at(game, cell);
  if (!tile_admits(tile, inventory)) return WALL;
  if (tile->is_shared) inventory[index_of_thing(game, tile->large_thing)] = 1;
  value -= fight_damage(&tile->monster, inventory);
  tile_trade(tile, inventory);
  return value;
}

/* Under the rule `terrain`, all of a cell's harm is a toll. */
i64 toll_at(const Game *game, Cell cell) {
  ASSERT(grid_nth(&game->grid, cell) != WALL);
  i64 toll = tile_at(game->level, cell)->toll;
  return game->rules.terrain ? greatest(toll, -grid_nth(&game->grid, cell)) : toll;
}

/* A pickup counts only if some cell of the level checks the inventory. */
bool acts_once(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  return grid_nth(&game->grid, cell) != -toll_at(game, cell) ||
         (is_tower(game) &&
          (tile_checks_inventory(tile) || tile->gives.count > 0 || tile->shop || tile->is_shared));
}

/* Buying. */

static i64 index_of_count(const Game *game, Cell shop) {
  return hero_of(game).count + number_map_get(&game->level->counters, shop);
}

/* The cell may have no shop, since dungeon_impact replays routes after it has emptied a cell. */
const Tile *next_purchase(const Game *game, Cell cell, Direction move, const i64 *inventory) {
  const Shop *shop = tile_at(game->level, cell)->shop;
  return shop ? purchase_of(shop, move - BUY_A, inventory[index_of_count(game, cell)]) : NULL;
}

i64 step_buy(const Game *game, Cell cell, Direction move, i64 *inventory) {
  const Tile *purchase = next_purchase(game, cell, move, inventory);
  if (!purchase || !tile_admits(purchase, inventory)) return WALL;
  tile_trade(purchase, inventory);
  inventory[index_of_count(game, cell)]++;
  return purchase->hp;
}

/* Following a route. */

static i64 enter_cell(Walker *walker) {
  const Game *game = walker->game;
  Cell cell = walker->cell;
  bool is_first = !walker->entered || !bit_is_set(walker->entered, cell);
  if (game->level) call_work(walker->call, tile_size(tile_at(game->level, cell)));
  if (walker->entered) bit_set(walker->entered, cell);
  walker->has_met_tile = is_first && !has_acted_elsewhere(game, cell, walker->inventory);
  if (walker->barred_by != NO_CELL) return WALL;
  return is_first ? step_enter(game, cell, walker->inventory) : -toll_at(game, cell);
}

static i64 buy_in_cell(Walker *walker) {
  walker->purchase = next_purchase(walker->game, walker->cell, walker->move, walker->inventory);
  if (walker->purchase) call_work(walker->call, tile_size(walker->purchase));
  return step_buy(walker->game, walker->cell, walker->move, walker->inventory);
}

static void finish_move(Walker *walker) {
  const Game *game = walker->game;
  walker->purchase = NULL;
  walker->value = is_buying(walker->move) ? buy_in_cell(walker) : enter_cell(walker);
  walker->hp_before = walker->hp_after;
  if (walker->value != WALL)
    walker->hp_after = health_after(walker->hp_before, walker->value, game->rules.max_hp);
}

i64 *starting_inventory(Call *call, const Game *game) {
  Hero hero = hero_of(game);
  const i64 size = inventory_size(game);
  i64 *inventory = arena_alloc(call, size, sizeof *inventory);
  for (i64 i = 0; inventory && i < size; i++) inventory[i] = i < hero.count ? hero.inventory[i] : 0;
  return inventory;
}

bool walker_start(Call *call, const Game *game, Span moves, i64 hp, Walker *walker) {
  *walker = (Walker){.call = call,
                     .game = game,
                     .moves = moves,
                     .inventory = starting_inventory(call, game),
                     .move = NO_DIRECTION,
                     .cell = start_cell(game),
                     .barred_by = NO_CELL,
                     .hp_after = hp};
  if (moves_freely(game)) walker->entered = arena_bitset(call, grid_cells(&game->grid));
  if (!walker->inventory || call->fault) return false;
  finish_move(walker);
  return true;
}

bool walker_next(Walker *walker) {
  if (span_is_empty(walker->moves)) return false;
  walker->step++;
  walker->move = direction_of(*walker->moves.at++);
  const Cell from = walker->cell;
  walker->cell = step_target(walker->game, from, walker->move);
  ASSERT(walker->cell != NO_CELL);
  walker->barred_by = barring_cell(walker->game, from, walker->move, walker->cell);
  finish_move(walker);
  return true;
}

static void walker_release(Walker *walker) {
  arena_free(walker->call, walker->entered);
  arena_free(walker->call, walker->inventory);
}

static void replay_step(const Walker *walker, Replay *replay) {
  Route *route = &replay->route;
  if (route->ending == ROUTE_WINS) {
    route->moves.end = walker->moves.at;
    replay->stop = walker->cell;
  }
  if (!tally_step(&replay->tally, walker->value)) route->ending = ROUTE_DIES;
}

/* Returns the cell from which the walker has come through a thin wall, or NO_CELL. */
static Cell cell_before_thin_wall(const Walker *walker) {
  const Game *game = walker->game;
  const bool is_through =
      walker->barred_by != NO_CELL && meets_thin_wall(game, walker->cell, opposite(walker->move));
  return is_through ? step_target(game, walker->cell, opposite(walker->move)) : NO_CELL;
}

/* Records what has blocked the walker, unless the rest of the route meets a barrier of a higher
** kind. */
static void find_barrier(Call *call, Walker *walker, Replay *replay) {
  const Game *game = walker->game;
  replay->route.ending = ROUTE_NONE;
  replay->is_at_purchase = is_buying(walker->move);
  const Tile *tile = replay->is_at_purchase ? walker->purchase : tile_at(game->level, walker->cell);
  replay->lack = tile ? tile_lack(tile, walker->inventory) : (Amount){NO_NAME, 0};
  do {
    const bool is_wall = grid_nth(&game->grid, walker->cell) == WALL;
    const Cell before = is_wall ? NO_CELL : cell_before_thin_wall(walker);
    Barrier barrier = is_wall || before != NO_CELL   ? BARRIER_WALL
                      : walker->barred_by != NO_CELL ? BARRIER_ONE_WAY
                                                     : BARRIER_LOCK;
    if (barrier <= replay->barrier) continue;
    replay->before = before;
    replay->barrier = barrier;
    replay->stop = barrier == BARRIER_ONE_WAY ? walker->barred_by : walker->cell;
  } while (replay->barrier != BARRIER_WALL && call_work(call, 1) && walker_next(walker));
}

bool replay_moves(Call *call, const Game *game, Span moves, i64 hp, Replay *replay) {
  Limits limits = limits_of(&game->rules);
  if (game->rules.stops_short) limits.end_hp = limits.alive_at;
  *replay = (Replay){
      .route = {ROUTE_WINS, hp, moves}, .before = NO_CELL, .tally = tally_from(limits, hp)};
  Walker walker;
  if (!walker_start(call, game, moves, hp, &walker)) return false;
  i64 lowest = INT64_MAX;
  while (walker.value != WALL && call_work(call, 1)) {
    replay_step(&walker, replay);
    if (walker.hp_after < lowest) replay->crux = walker.cell;
    lowest = least(lowest, walker.hp_after);
    if (!walker_next(&walker)) break;
  }
  if (!tally_finish(&replay->tally) && replay->route.ending == ROUTE_WINS)
    replay->route.ending = ROUTE_FALLS_SHORT;
  if (walker.value == WALL) find_barrier(call, &walker, replay);
  walker_release(&walker);
  return !call->fault;
}
