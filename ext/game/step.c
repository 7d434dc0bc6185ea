/* Follows a route step by step. */
#include "game/step.h"

static void enter_cell(Walker *walker) {
  const Game *game = walker->game;
  Cell cell = walker->cell;
  bool is_first = !walker->entered || !bit_is_set(walker->entered, cell);
  walker->value = is_first ? first_entry(game, cell, walker->inventory) : -toll_at(game, cell);
  if (game->level) call_work(walker->call, tile_size(tile_at(game->level, cell)));
  if (walker->entered) bit_set(walker->entered, cell);
  walker->hp_before = walker->hp_after;
  if (walker->value != WALL)
    walker->hp_after = health_after(walker->hp_before, walker->value, game->rules.max_hp);
}

i64 *starting_inventory(Call *call, const Game *game) {
  Hero hero = hero_of(game);
  i64 *inventory = arena_alloc(call, hero.count, sizeof *inventory);
  for (i64 i = 0; inventory && i < hero.count; i++) inventory[i] = hero.inventory[i];
  return inventory;
}

bool walker_start(Call *call, const Game *game, Span moves, i64 hp, Walker *walker) {
  *walker = (Walker){.call = call,
                     .game = game,
                     .moves = moves,
                     .inventory = starting_inventory(call, game),
                     .move = NO_DIRECTION,
                     .cell = start_cell(game),
                     .hp_after = hp};
  if (moves_freely(game)) walker->entered = arena_bitset(call, grid_cells(&game->grid));
  if (call->fault) return false;
  enter_cell(walker);
  return true;
}

bool walker_next(Walker *walker) {
  if (span_is_empty(walker->moves)) return false;
  walker->step++;
  walker->move = direction_of(*walker->moves.at++);
  walker->cell = step_from(walker->game, walker->cell, walker->move);
  enter_cell(walker);
  return true;
}

void walker_release(Walker *walker) {
  arena_free(walker->call, walker->entered);
  arena_free(walker->call, walker->inventory);
}
