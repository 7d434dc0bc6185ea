/* A copy of a game in which one cell at a time is changed, to ask what would be. */
#ifndef DUNGEON_ANALYSIS_DRAFT_H
#define DUNGEON_ANALYSIS_DRAFT_H

#include "search/solve.h"

typedef struct {
  Call *call;
  const Game *original;
  Game game;    /* as changed. Its searches have a hundredth of the budget. */
  Cell changed; /* or NO_CELL */
  u8 *values, *kinds;
  Tile *spare;    /* the changed cell's tile */
  u8 *is_crossed; /* a bit for each cell that every route given to draft_narrow() enters */
} Draft;

/* Gives the copy of a game a level and tiles of its own, to change, and room for one more tile.
** NULL on a fault. */
INTERNAL Tile *own_tiles(Call *call, Game *game, Level **level);

/* Its cells are at least `width` bytes wide. */
INTERNAL bool draft_begin(Call *call, const Game *game, int width, Draft *draft);

/* Each of these first undoes the last change. The cell is an open one. */
INTERNAL void draft_set_hp(Draft *draft, Cell cell, i64 hp);
/* The cell keeps its role and nothing else. Its value is 0 or WALL. */
INTERNAL void draft_clear(Draft *draft, Cell cell, i64 value);

/* Only a cell that every good route enters can spoil them all. A route that was not found, or is
** too long to spell, tells nothing. */
INTERNAL bool draft_narrow(Draft *draft, const Route *route);
static inline bool is_always_crossed(const Draft *draft, Cell cell) {
  return bit_is_set(draft->is_crossed, cell);
}

/* What the first entry of an open cell does to health, fights and tolls aside. */
static inline i64 cell_hp(const Game *game, Cell cell) {
  return grid_nth(&game->grid, cell) + tile_at(game->level, cell)->toll;
}

static inline bool has_monster(const Game *game, Cell cell) {
  return tile_at(game->level, cell)->monster.hp > 0;
}

#endif
