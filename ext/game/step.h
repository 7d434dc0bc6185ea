/*
** A Route is the moves that a hero plays, and a Walker follows it one step at a time.
**
**     walker_start(call, game, route.moves, route.hp, &walker);
**     do use(walker.cell, walker.hp_after); while (walker_next(&walker));
*/
#ifndef DUNGEON_GAME_STEP_H
#define DUNGEON_GAME_STEP_H

#include "game/game.h"

typedef enum {
  ROUTE_NONE, /* there are no steps to show */
  ROUTE_WINS,
  ROUTE_DIES,       /* a replay, cut after the step that kills */
  ROUTE_FALLS_SHORT /* a replay that reaches the goal alive, but below end_hp */
} Ending;

typedef struct {
  Ending ending;
  i64 hp;     /* the health that it starts with, or NO_VALUE */
  Span moves; /* in upper case */
} Route;

typedef struct {
  Call *call;
  const Game *game;
  Span moves;     /* those still to play */
  u8 *entered;    /* a bit for each cell, if the hero can come back to one */
  i64 *inventory; /* after the step, in a level of tiles */
  i64 step;
  Cell cell;
  Direction move; /* NO_DIRECTION at the start */
  i64 value;      /* WALL if the cell did not let him in, which leaves him as he was */
  i64 hp_before, hp_after;
} Walker;

/* Enters the start cell with `hp`. */
INTERNAL bool walker_start(Call *call, const Game *game, Span moves, i64 hp, Walker *walker);
/* Plays one move, or returns false if none is left. The caller looks for a fault. */
INTERNAL bool walker_next(Walker *walker);
INTERNAL void walker_release(Walker *walker);

/* A copy of what the hero starts with, for arena_free(). */
INTERNAL i64 *starting_inventory(Call *call, const Game *game);

/* Enters a cell for the first time, and returns what that does to health; or WALL, and nothing
** happens. `inventory` may be NULL for a grid of numbers. */
HOT i64 first_entry(const Game *game, Cell cell, i64 *inventory) {
  i64 value = grid_nth(&game->grid, cell);
  if (!game->level || value == WALL) return value;
  const Tile *tile = tile_at(game->level, cell);
  if (!tile_admits(tile, inventory)) return WALL;
  value -= fight_damage(&tile->monster, inventory);
  tile_trade(tile, inventory);
  return value;
}

#endif
