/* The hero's moves, with their letters and offsets. */
#ifndef DUNGEON_GAME_MOVES_H
#define DUNGEON_GAME_MOVES_H

#include "game/grid.h"

/* Each kind of movement allows a prefix of this list: two, four, five with stairs, or all nine. */
typedef enum {
  RIGHT,
  DOWN,
  LEFT,
  UP,
  THROUGH, /* a link: stairs, a portal, or a tile's `to` */
  DOWN_RIGHT,
  DOWN_LEFT,
  UP_LEFT,
  UP_RIGHT,
  DIRECTIONS,
  /* A purchase is a move that stays in its cell. */
  BUY_A = DIRECTIONS,
  BUY_B,
  BUY_C,
  NO_DIRECTION
} Direction;

/* A bit for each Direction. */
typedef uint16_t MoveSet;

typedef struct {
  char letter;
  int8_t row, col;
  int8_t back; /* the opposite direction */
} Move;

HOT Move move_in(Direction direction) {
  static const Move moves[NO_DIRECTION] = {
      {'R', 0, 1, LEFT},      {'D', 1, 0, UP},           {'L', 0, -1, RIGHT},
      {'U', -1, 0, DOWN},     {'T', 0, 0, THROUGH},      {'3', 1, 1, UP_LEFT},
      {'1', 1, -1, UP_RIGHT}, {'7', -1, -1, DOWN_RIGHT}, {'9', -1, 1, DOWN_LEFT},
      {'A', 0, 0, BUY_A},     {'B', 0, 0, BUY_B},        {'C', 0, 0, BUY_C}};
  return moves[direction];
}

HOT Direction opposite(Direction direction) { return (Direction)move_in(direction).back; }

/* Returns the direction that a character of a route stands for, or NO_DIRECTION. */
HOT Direction direction_of(int letter) {
  Direction direction = RIGHT;
  while (direction < NO_DIRECTION && move_in(direction).letter != letter) direction++;
  return direction;
}

HOT bool is_buying(Direction move) { return move >= BUY_A && move <= BUY_C; }

HOT Coords coords_after(Coords place, Direction direction) {
  return (Coords){place.row + move_in(direction).row, place.col + move_in(direction).col};
}

/* The index of a cell in a whole grid, counting row by row. */
typedef int32_t Cell;
#define NO_CELL (-1)

HOT Cell cell_at(const Grid *grid, Coords place) {
  return (Cell)(place.row * grid->cols + place.col);
}

HOT Coords coords_of(const Grid *grid, Cell cell) {
  return (Coords){cell / (Cell)grid->cols, cell % (Cell)grid->cols};
}

#endif
