/* The one table of moves. */
#ifndef DUNGEON_MOVES_H
#define DUNGEON_MOVES_H

#include "base/grid.h"

/* The moves that the textbook game allows come first. */
typedef enum { RIGHT, DOWN, LEFT, UP, DIRECTIONS, NO_DIRECTION = DIRECTIONS } Direction;

typedef struct {
  char letter;
  int8_t row, col;
} Move;

HOT Move move_in(Direction direction) {
  static const Move moves[DIRECTIONS] = {{'R', 0, 1}, {'D', 1, 0}, {'L', 0, -1}, {'U', -1, 0}};
  return moves[direction];
}

HOT Direction opposite(Direction direction) { return (Direction)(direction ^ 2); }

/* The direction that a capital letter stands for, or NO_DIRECTION. */
HOT Direction direction_of(int letter) {
  Direction direction = RIGHT;
  while (direction < DIRECTIONS && move_in(direction).letter != letter) direction++;
  return direction;
}

HOT Place place_after(Place place, Direction direction) {
  return (Place){place.row + move_in(direction).row, place.col + move_in(direction).col};
}

/* A cell of a whole grid, counting row by row. */
typedef int32_t Cell;
#define NO_CELL (-1)

HOT Cell cell_at(const Grid *grid, Place place) {
  return (Cell)(place.row * grid->cols + place.col);
}

HOT Place place_of(const Grid *grid, Cell cell) {
  return (Place){cell / (Cell)grid->cols, cell % (Cell)grid->cols};
}

/* The cell one move away, or NO_CELL. */
HOT Cell cell_beside(const Grid *grid, Cell cell, Direction direction) {
  Place place = place_after(place_of(grid, cell), direction);
  return grid_holds(grid, place) ? cell_at(grid, place) : NO_CELL;
}

#endif
