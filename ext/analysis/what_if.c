/* A copy of a game in which one cell at a time is changed. */
#include "analysis/what_if.h"

/* Gives a grid its own copy of the cells, and returns them; or NULL on a fault. */
static u8 *copy_cells(Call *call, Grid *grid, int least_width) {
  int width = (int)greatest(grid->width, least_width);
  u8 *cells = arena_alloc(call, grid_cells(grid), width);
  for (i64 i = 0; cells && i < grid_cells(grid) && call_work(call, 1); i++)
    cell_store(cells + i * width, width, grid_nth(grid, i));
  *grid = grid_over(cells, width, grid->rows, grid->cols);
  return call->fault ? NULL : cells;
}

static bool copy_tiles(WhatIf *what_if) {
  Tile *tiles;
  Level *level = copy_level(what_if->call, what_if->game.level, &tiles);
  if (!level) return false;
  what_if->game.level = level;
  what_if->spare = &tiles[level->tile_count++];
  *what_if->spare = (Tile){.role = IS_GROUND};
  what_if->tile_indexes =
      copy_cells(what_if->call, &level->tile_indexes, width_for(level->tile_count));
  return what_if->tile_indexes != NULL;
}

bool what_if_begin(Call *call, const Game *game, int width, WhatIf *what_if) {
  *what_if = (WhatIf){.call = call, .original = game, .game = *game, .changed = NO_CELL};
  what_if->game.rules.is_one_of_many = true;
  what_if->values = copy_cells(call, &what_if->game.grid, width);
  i64 size = bit_bytes(grid_cells(&game->grid));
  what_if->is_crossed = arena_alloc(call, size, 1);
  if (call->fault) return false;
  memset(what_if->is_crossed, 0xFF, (size_t)size);
  return !game->level || copy_tiles(what_if);
}

static void store_cell(const WhatIf *what_if, Cell cell, i64 value, i64 kind) {
  int width = what_if->game.grid.width;
  cell_store(what_if->values + (i64)cell * width, width, value);
  if (!what_if->tile_indexes) return;
  width = what_if->game.level->tile_indexes.width;
  cell_store(what_if->tile_indexes + (i64)cell * width, width, kind);
}

static void change_cell(WhatIf *what_if, Cell cell, Tile tile) {
  const Level *level = what_if->original->level;
  Cell last = what_if->changed;
  ASSERT(grid_nth(&what_if->original->grid, cell) != WALL);
  if (last != NO_CELL)
    store_cell(what_if, last, grid_nth(&what_if->original->grid, last),
               level ? grid_nth(&level->tile_indexes, last) : 0);
  what_if->changed = cell;
  if (level) *what_if->spare = tile;
  store_cell(what_if, cell, tile.hp - tile.toll, level ? level->tile_count : 0);
}

void what_if_set_hp(WhatIf *what_if, Cell cell, i64 hp) {
  Tile tile = *tile_at(what_if->original->level, cell);
  tile.hp = hp;
  change_cell(what_if, cell, tile);
}

void what_if_clear(WhatIf *what_if, Cell cell, i64 value) {
  const Tile *tile = tile_at(what_if->original->level, cell);
  change_cell(what_if, cell, (Tile){.hp = value, .role = tile->role, .to = tile->to});
}

bool narrow_to_route(WhatIf *what_if, const Route *route) {
  Call *call = what_if->call;
  const Game *game = what_if->original;
  if (route->ending != ROUTE_WINS) return true;
  i64 size = bit_bytes(grid_cells(&game->grid));
  u8 *is_entered = arena_zeroed(call, size, 1);
  if (!is_entered) return false;
  Cell cell = start_cell(game);
  bit_set(is_entered, cell);
  for (const u8 *move = route->moves.at; move < route->moves.end && call_work(call, 1); move++)
    bit_set(is_entered, cell = step_from(game, cell, direction_of(*move)));
  for (i64 i = 0; i < size && call_work(call, 1); i++) what_if->is_crossed[i] &= is_entered[i];
  arena_free(call, is_entered);
  return !call->fault;
}
