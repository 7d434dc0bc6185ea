/* A copy of a game in which one cell at a time is changed, for dungeon_impact and dungeon_tune. */
#ifndef DUNGEON_ANALYSIS_WHAT_IF_H
#define DUNGEON_ANALYSIS_WHAT_IF_H

#include "analysis/cut_cells.h"
#include "search/solve.h"

/* Test builds keep few, so that small levels replace some. */
#ifdef DUNGEON_STRESS
enum { KEPT_ROUTES = 3 };
#else
enum { KEPT_ROUTES = 16 };
#endif

typedef struct {
  Call *call;
  const Game *original;
  Game game;    /* as changed; its searches get a hundredth of the usual work */
  Cell changed; /* or NO_CELL */
  u8 *values, *tile_indexes;
  Tile *tiles; /* the level's, and then a spare one for the changed cell */
  /* A bit for each cell that every route given to narrow_to_route() enters, and then for each large
  ** thing. */
  u8 *is_crossed;
  CutTree cuts;
  /* The first route that was kept, and then the latest. Each has won with some change. */
  Span routes[KEPT_ROUTES];
  int route_count;
} WhatIf;

/* The copy's cells are at least `width` bytes wide. */
INTERNAL bool what_if_begin(Call *call, const Game *game, int width, WhatIf *what_if);

/* Each of these first undoes the previous change. The cell must be open. A large thing changes as
** a whole, unless the cell becomes a wall. */
INTERNAL void what_if_set_hp(WhatIf *what_if, Cell cell, i64 hp);
/* The cell keeps its role and its `to`, and nothing else. `value` is 0 or WALL. */
INTERNAL void what_if_clear(WhatIf *what_if, Cell cell, i64 value);

/* The first empties several cells that have no role, `to` or large thing. The second must undo that
** before any other change. */
INTERNAL void what_if_clear_all(WhatIf *what_if, CellRange cells);
INTERNAL void what_if_restore_all(WhatIf *what_if, CellRange cells);

/* Releases the arena to the mark, but keeps a winning route, which the next change may leave
** intact. The route stays valid until the next call. */
INTERNAL void keep_route(WhatIf *what_if, const void *mark, const Route *route);
/* Finds whether one of those routes wins the changed game from `hp`. */
INTERNAL bool try_kept_routes(const WhatIf *what_if, i64 hp, bool *wins);

/* Intersects `is_crossed` with a winning route, since only a cell that every good route enters can
** spoil them all. A missing route changes nothing. */
INTERNAL bool narrow_to_route(WhatIf *what_if, const Route *route);
static inline bool is_always_crossed(const WhatIf *what_if, Cell cell) {
  return bit_is_set(what_if->is_crossed, cell);
}
/* The same for a change to what a cell does, which a route meets in any cell of a large thing. */
static inline bool is_always_met(const WhatIf *what_if, Cell cell) {
  const i64 thing = shared_thing_at(what_if->original->level, cell);
  return bit_is_set(what_if->is_crossed,
                    thing > 0 ? grid_cells(&what_if->game.grid) + thing : cell);
}

/* Returns what the first entry of an open cell does to health, apart from fights and tolls. */
static inline i64 cell_hp(const Game *game, Cell cell) {
  return grid_nth(&game->grid, cell) + tile_at(game->level, cell)->toll;
}

static inline bool has_monster(const Game *game, Cell cell) {
  return tile_at(game->level, cell)->monster.hp > 0;
}

#endif
