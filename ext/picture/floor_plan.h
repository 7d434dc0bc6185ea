/* Where the floors lie in a picture: side by side, in bands. A grid of numbers is one floor. */
#ifndef DUNGEON_PICTURE_FLOOR_PLAN_H
#define DUNGEON_PICTURE_FLOOR_PLAN_H

#include "game/game.h"

/* All lengths here are in cells. */
typedef struct {
  i64 across;    /* the most that a band takes, unless it has only one floor */
  i64 gap;       /* between floors, and above each for its heading */
  i64 narrowest; /* the room that a heading needs */
} FloorSpacing;

typedef struct {
  const Game *game;
  Coords *corners; /* of each floor, in the picture */
  i64 rows, cols;
} FloorPlan;

static inline i64 floors_drawn(const Game *game) {
  return game->level ? game->level->layout.floor_count : 1;
}

static inline Floor floor_drawn(const Game *game, i64 number) {
  return game->level ? game->level->layout.floors[number]
                     : (Floor){.rows = game->grid.rows, .cols = game->grid.cols};
}

INTERNAL bool plan_floors(Call *call, const Game *game, FloorSpacing spacing, FloorPlan *plan);

/* Where a cell is drawn. */
INTERNAL Coords planned_place(const FloorPlan *plan, Cell cell);

/* The next cell of the grid that is not padding, or NO_CELL at the end or if the call has to stop.
** The first is cell 0. */
INTERNAL Cell next_drawn_cell(Call *call, const Game *game, Cell cell);

#endif
