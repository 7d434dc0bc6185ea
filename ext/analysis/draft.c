/* A copy of a game in which one cell at a time is changed. */
#include "analysis/draft.h"

/* Gives a grid cells of its own. NULL on a fault. */
static u8 *own_cells(Call *call, Grid *grid, int least_width) {
  int width = (int)greatest(grid->width, least_width);
  u8 *cells = arena_alloc(call, grid_cells(grid), width);
  for (i64 i = 0; cells && i < grid_cells(grid) && call_work(call, 1); i++)
    cell_store(cells + i * width, width, grid_nth(grid, i));
  *grid = grid_over(cells, width, grid->rows, grid->cols);
  return call->fault ? NULL : cells;
}

Tile *own_tiles(Call *call, Game *game, Level **level) {
  const Level *original = game->level;
  Tile *tiles = arena_alloc(call, original->tile_count + 1, sizeof *tiles);
  *level = arena_alloc(call, 1, sizeof **level);
  if (!tiles || !*level) return NULL;
  for (i64 i = 0; i < original->tile_count && call_work(call, 4); i++)
    tiles[i] = original->tiles[i];
  **level = *original;
  (*level)->tiles = tiles;
  game->level = *level;
  return call->fault ? NULL : tiles;
}

static bool own_level(Draft *draft) {
  Level *level;
  Tile *tiles = own_tiles(draft->call, &draft->game, &level);
  if (!tiles) return false;
  draft->spare = &tiles[level->tile_count++];
  *draft->spare = (Tile){.role = IS_GROUND};
  draft->kinds = own_cells(draft->call, &level->kinds, width_for(level->tile_count));
  return draft->kinds != NULL;
}

bool draft_begin(Call *call, const Game *game, int width, Draft *draft) {
  *draft = (Draft){.call = call, .original = game, .game = *game, .changed = NO_CELL};
  draft->game.rules.is_one_of_many = true;
  draft->values = own_cells(call, &draft->game.grid, width);
  i64 size = bit_bytes(grid_cells(&game->grid));
  draft->is_crossed = arena_alloc(call, size, 1);
  if (call->fault) return false;
  memset(draft->is_crossed, 0xFF, (size_t)size);
  return !game->level || own_level(draft);
}

static void put_draft_cell(const Draft *draft, Cell cell, i64 value, i64 kind) {
  int width = draft->game.grid.width;
  cell_store(draft->values + (i64)cell * width, width, value);
  if (!draft->kinds) return;
  width = draft->game.level->kinds.width;
  cell_store(draft->kinds + (i64)cell * width, width, kind);
}

static void change_cell(Draft *draft, Cell cell, Tile tile) {
  const Level *level = draft->original->level;
  Cell last = draft->changed;
  if (last != NO_CELL)
    put_draft_cell(draft, last, grid_nth(&draft->original->grid, last),
                   level ? grid_nth(&level->kinds, last) : 0);
  draft->changed = cell;
  if (level) *draft->spare = tile;
  put_draft_cell(draft, cell, tile.hp - tile.toll, level ? level->tile_count : 0);
}

void draft_set_hp(Draft *draft, Cell cell, i64 hp) {
  Tile tile = *tile_at(draft->original->level, cell);
  tile.hp = hp;
  change_cell(draft, cell, tile);
}

void draft_clear(Draft *draft, Cell cell, i64 value) {
  change_cell(draft, cell,
              (Tile){.hp = value, .role = tile_at(draft->original->level, cell)->role});
}

bool draft_narrow(Draft *draft, const Route *route) {
  Call *call = draft->call;
  const Game *game = draft->original;
  if (route->ending != ROUTE_WINS) return true;
  i64 size = bit_bytes(grid_cells(&game->grid));
  u8 *is_entered = arena_zeroed(call, size, 1);
  if (!is_entered) return false;
  Cell cell = start_cell(game);
  bit_set(is_entered, cell);
  for (const u8 *move = route->moves.at; move < route->moves.end && call_work(call, 1); move++)
    bit_set(is_entered, cell = step_from(game, cell, direction_of(*move)));
  for (i64 i = 0; i < size && call_work(call, 1); i++) draft->is_crossed[i] &= is_entered[i];
  arena_free(call, is_entered);
  return !call->fault;
}
