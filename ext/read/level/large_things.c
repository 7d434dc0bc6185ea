/* Lists the cells of each large thing, once walls and overrides have taken some of them away. */
#include "game/game.h"
#include "read/level/tiles.h"

typedef struct {
  int32_t cells, goals;
} ThingCount;

/* Some large things need no sharing after all: one that has only one cell left, and a goal, since
** the play ends in the first of its cells. */
static void end_needless_sharing(const Game *game, const ThingCount *counts, Tile *tile) {
  const ThingCount count = counts[tile->large_thing];
  if (count.cells < 2 || (count.goals == count.cells && !(game->rules.given & RULE_GOAL)))
    tile->is_shared = false;
}

/* A counting sort. */
bool list_large_things(Call *call, const Game *game, Tile *tiles, Level *level) {
  const i64 things = level->large_thing_count = level->layout.large_thing_count;
  const i64 size = grid_cells(&level->tile_indexes);
  ThingCount *counts = arena_zeroed(call, things + 1, sizeof *counts);
  int32_t *ends = arena_zeroed(call, things + 2, sizeof *ends);
  if (!counts || !ends) return false;
  for (Cell cell = 0; cell < size && call_work(call, 1); cell++) {
    const Tile *tile = tile_at(level, cell);
    counts[tile->large_thing].cells += tile->large_thing > 0;
    counts[tile->large_thing].goals += tile->role == IS_GOAL;
  }
  for (i64 i = 0; i < level->tile_count && call_work(call, 1); i++)
    end_needless_sharing(game, counts, &tiles[i]);
  for (i64 thing = 1; thing <= things; thing++) ends[thing + 1] = ends[thing] + counts[thing].cells;
  Cell *cells = arena_alloc(call, ends[things + 1], sizeof *cells);
  for (Cell cell = 0; cells && cell < size && call_work(call, 1); cell++) {
    const Tile *tile = tile_at(level, cell);
    if (tile->large_thing > 0) cells[ends[tile->large_thing]++] = cell;
    if (tile->is_shared && level->first_shared == NO_CELL) level->first_shared = cell;
  }
  level->thing_cells = cells;
  level->thing_ends = ends;
  return !call->fault;
}
