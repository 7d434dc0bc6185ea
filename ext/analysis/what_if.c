/* A copy of a game in which one cell at a time is changed. */
#include "analysis/what_if.h"

/* Gives a grid its own copy of the cells, and returns them; or NULL on a fault. */
static u8 *copy_cells(Call *call, Grid *grid, int least_width) {
  int width = (int)greatest(grid->width, least_width);
  u8 *cells = arena_alloc(call, grid_cells(grid), width);
  if (!cells) return NULL;
  for (i64 i = 0; i < grid_cells(grid) && call_work(call, 1); i++)
    cell_store(cells + i * width, width, grid_nth(grid, i));
  *grid = grid_over(cells, width, grid->rows, grid->cols);
  return call->fault ? NULL : cells;
}

static bool copy_tiles(WhatIf *what_if) {
  Level *level = copy_level(what_if->call, what_if->game.level, &what_if->tiles);
  if (!level) return false;
  what_if->game.level = level;
  what_if->tiles[level->tile_count++] = (Tile){.role = IS_GROUND};
  what_if->tile_indexes =
      copy_cells(what_if->call, &level->tile_indexes, width_for(level->tile_count));
  return what_if->tile_indexes != NULL;
}

bool what_if_begin(Call *call, const Game *game, int width, WhatIf *what_if) {
  *what_if = (WhatIf){.call = call, .original = game, .game = *game, .changed = NO_CELL};
  what_if->game.rules.is_one_of_many = true;
  what_if->values = copy_cells(call, &what_if->game.grid, width);
  i64 size = bit_bytes(grid_cells(&game->grid) + count_large_things(game));
  what_if->is_crossed = arena_alloc(call, size, 1);
  if (call->fault) return false;
  memset(what_if->is_crossed, 0xFF, (size_t)size);
  return find_cut_tree(call, game, &what_if->cuts) && (!game->level || copy_tiles(what_if));
}

static void store_cell(const WhatIf *what_if, Cell cell, i64 value, i64 kind) {
  int width = what_if->game.grid.width;
  cell_store(what_if->values + (i64)cell * width, width, value);
  if (!what_if->tile_indexes) return;
  width = what_if->game.level->tile_indexes.width;
  cell_store(what_if->tile_indexes + (i64)cell * width, width, kind);
}

/* Returns the cells that act together with one, itself included. */
static CellRange cells_with(const Level *level, const Cell *cell) {
  const i64 thing = shared_thing_at(level, *cell);
  return thing > 0 ? cells_of_thing(level, thing) : (CellRange){cell, cell + 1};
}

void what_if_restore_all(WhatIf *what_if, CellRange cells) {
  const Game *game = what_if->original;
  for (; cells.at < cells.end; cells.at++) {
    const i64 index = game->level ? grid_nth(&game->level->tile_indexes, *cells.at) : 0;
    if (game->level) what_if->tiles[index] = game->level->tiles[index];
    store_cell(what_if, *cells.at, grid_nth(&game->grid, *cells.at), index);
  }
}

static void undo_change(WhatIf *what_if) {
  if (what_if->changed != NO_CELL)
    what_if_restore_all(what_if, cells_with(what_if->original->level, &what_if->changed));
}

/* The tiles of a large thing are its own, so they are changed in place. */
static void change_cell(WhatIf *what_if, Cell cell, Tile tile, bool in_place) {
  const Level *level = what_if->original->level;
  ASSERT(grid_nth(&what_if->original->grid, cell) != WALL);
  const i64 index = !level     ? 0
                    : in_place ? grid_nth(&level->tile_indexes, cell)
                               : level->tile_count;
  if (level) what_if->tiles[index] = tile;
  store_cell(what_if, cell, tile.hp - tile.toll, index);
}

/* Under the rule `terrain` the cells of one thing may differ, and all change by as much. */
void what_if_set_hp(WhatIf *what_if, Cell cell, i64 hp) {
  const Game *game = what_if->original;
  undo_change(what_if);
  what_if->changed = cell;
  for (CellRange cells = cells_with(game->level, &cell); cells.at < cells.end; cells.at++) {
    Tile tile = *tile_at(game->level, *cells.at);
    tile.hp = hp + (cell_hp(game, *cells.at) - cell_hp(game, cell));
    change_cell(what_if, *cells.at, tile, tile.is_shared);
  }
}

/* The other cells of a large thing keep what holds at every entry. */
void what_if_clear(WhatIf *what_if, Cell cell, i64 value) {
  const Game *game = what_if->original;
  undo_change(what_if);
  what_if->changed = cell;
  for (CellRange cells = cells_with(game->level, &cell); value != WALL && cells.at < cells.end;
       cells.at++) {
    const Tile *tile = tile_at(game->level, *cells.at);
    if (*cells.at != cell)
      change_cell(what_if, *cells.at,
                  (Tile){.toll = toll_at(game, *cells.at),
                         .role = tile->role,
                         .barred_in = tile->barred_in,
                         .barred_out = tile->barred_out,
                         .to = tile->to},
                  true);
  }
  const Tile *tile = tile_at(game->level, cell);
  change_cell(what_if, cell, (Tile){.hp = value, .role = tile->role, .to = tile->to}, false);
}

void what_if_clear_all(WhatIf *what_if, CellRange cells) {
  undo_change(what_if);
  for (; cells.at < cells.end; cells.at++)
    change_cell(what_if, *cells.at, (Tile){.role = IS_GROUND}, false);
}

void keep_route(WhatIf *what_if, const void *mark, const Route *route) {
  Span *routes = what_if->routes;
  const bool is_kept = route->ending == ROUTE_WINS && !span_is_empty(route->moves);
  arena_release_all_but(what_if->call, mark, is_kept ? route->moves.at : NULL);
  if (!is_kept) return;
  if (what_if->route_count == KEPT_ROUTES)
    arena_free(what_if->call, (void *)routes[--what_if->route_count].at);
  int i = what_if->route_count++;
  for (; i > 1; i--) routes[i] = routes[i - 1];
  routes[i] = route->moves;
}

bool try_kept_routes(const WhatIf *what_if, i64 hp, bool *wins) {
  *wins = false;
  for (int i = 0; i < what_if->route_count && !*wins; i++) {
    Replay replay;
    if (!replay_moves(what_if->call, &what_if->game, what_if->routes[i], hp, &replay)) return false;
    *wins = replay.route.ending == ROUTE_WINS;
  }
  return true;
}

static void mark_entered(const Game *game, Cell cell, u8 *is_entered) {
  bit_set(is_entered, cell);
  bit_set(is_entered, grid_cells(&game->grid) + shared_thing_at(game->level, cell));
}

bool narrow_to_route(WhatIf *what_if, const Route *route) {
  Call *call = what_if->call;
  const Game *game = what_if->original;
  if (route->ending != ROUTE_WINS) return true;
  i64 size = bit_bytes(grid_cells(&game->grid) + count_large_things(game));
  u8 *is_entered = arena_zeroed(call, size, 1);
  if (!is_entered) return false;
  Cell cell = start_cell(game);
  mark_entered(game, cell, is_entered);
  for (const u8 *move = route->moves.at; move < route->moves.end && call_work(call, 1); move++)
    mark_entered(game, cell = step_from(game, cell, direction_of(*move)), is_entered);
  for (i64 i = 0; i < size && call_work(call, 1); i++) what_if->is_crossed[i] &= is_entered[i];
  arena_free(call, is_entered);
  return !call->fault;
}
