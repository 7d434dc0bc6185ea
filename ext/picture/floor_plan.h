/*
** Arranges the floors of a level on the page by shelf packing: floors go side by side, in order,
** and a floor that does not fit starts a new shelf below. A grid of numbers is a single floor.
**
**     Floor 0   Floor 1   Floor 2      the first shelf
**     Floor 3   Floor 4                the second
**
** All lengths here are in cells.
*/
#ifndef DUNGEON_PICTURE_FLOOR_PLAN_H
#define DUNGEON_PICTURE_FLOOR_PLAN_H

#include "game/game.h"

typedef struct {
  i64 shelf_width;     /* exceeded only by a shelf with a single floor */
  i64 gap;             /* between floors, and above each shelf for the headings */
  i64 min_floor_width; /* the width that a heading needs */
} FloorSpacing;

typedef struct {
  const Game *game;
  Coords *corners; /* the top left corner of each floor */
  i64 rows, cols;  /* the size of the whole plan */
} FloorPlan;

static inline i64 floors_drawn(const Game *game) {
  return game->level ? game->level->layout.floor_count : 1;
}

static inline Floor floor_drawn(const Game *game, i64 number) {
  return game->level ? game->level->layout.floors[number]
                     : (Floor){.rows = game->grid.rows, .cols = game->grid.cols};
}

INTERNAL bool plan_floors(Call *call, const Game *game, FloorSpacing spacing, FloorPlan *plan);

/* Returns the row and column of the plan at which a cell is drawn. */
INTERNAL Coords coords_in_plan(const FloorPlan *plan, Cell cell);

/* Iterates over the cells that lie on a floor, starting from cell 0, and skips the padding between
** floors. Returns NO_CELL at the end, or if the call has to stop. */
INTERNAL Cell next_drawn_cell(Call *call, const Game *game, Cell cell);

#endif
