/*
** Answers for small levels by trying everything, fast enough for thousands in each run. Like
** support/oracle.tcl it follows the manual's words, and it knows no pruning rule.
*/
#ifndef TEST_ORACLE_H
#define TEST_ORACLE_H

#include <stdbool.h>
#include <string.h>

enum { MOST_CELLS = 64, MOST_OPEN = 14, WALL = 9999, NONE = -9999, PLENTY = 4000 };

/* Cells are numbered row by row. PLENTY stands for no cap, and NONE for no `hp` or no answer. */
typedef struct {
  int rows, cols, cells[MOST_CELLS];
  int start, goal, max_hp, alive_at, end_hp, hp;
  bool moves_freely;
} Level;

static inline int larger(int a, int b) { return a > b ? a : b; }
static inline int smaller(int a, int b) { return a < b ? a : b; }

/* The cell after a move, or NONE. */
static inline int moved(const Level *level, int cell, char move) {
  int row = cell / level->cols + (move == 'D') - (move == 'U');
  int col = cell % level->cols + (move == 'R') - (move == 'L');
  bool is_inside = row >= 0 && row < level->rows && col >= 0 && col < level->cols;
  return is_inside && level->cells[row * level->cols + col] != WALL ? row * level->cols + col
                                                                    : NONE;
}

/* Health after a cell, or NONE for the dead. */
static inline int entering(const Level *level, int hp, int value) {
  if (hp == NONE || value == WALL || hp + value < level->alive_at) return NONE;
  return smaller(hp + value, level->max_hp);
}

static inline int most_left_right_and_down(const Level *level, int hp) {
  int left[MOST_CELLS] = {0};
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    int before = cell == level->start ? hp : NONE;
    for (const char *back = "LU"; *back; back++)
      if (moved(level, cell, *back) != NONE)
        before = larger(before, left[moved(level, cell, *back)]);
    left[cell] = entering(level, before, level->cells[cell]);
  }
  return left[level->goal];
}

/* The open cells, numbered so that a set of them is a small number. */
typedef struct {
  int count, cells[MOST_OPEN], numbers[MOST_CELLS], neighbours[MOST_OPEN];
} OpenCells;

static inline OpenCells open_cells(const Level *level) {
  OpenCells open = {0};
  for (int cell = 0; cell < level->rows * level->cols; cell++)
    if (level->cells[cell] != WALL) open.cells[open.numbers[cell] = open.count++] = cell;
  for (int i = 0; i < open.count; i++)
    for (const char *move = "RDLU"; *move; move++)
      if (moved(level, open.cells[i], *move) != NONE)
        open.neighbours[i] |= 1 << open.numbers[moved(level, open.cells[i], *move)];
  return open;
}

/* The most health with which he can have entered each set of cells, in any order. */
static inline int most_left_freely(const Level *level, int hp) {
  static int most[1 << MOST_OPEN];
  hp = entering(level, hp, level->cells[level->start]);
  if (hp == NONE || level->start == level->goal) return hp;
  OpenCells open = open_cells(level);
  for (int set = 0; set < 1 << open.count; set++) most[set] = NONE;
  most[1 << open.numbers[level->start]] = hp;
  int left = NONE;
  for (int set = 1; set < 1 << open.count; set++) {
    for (int i = 0; most[set] != NONE && i < open.count; i++) {
      if (set >> i & 1 || !(set & open.neighbours[i])) continue;
      int *after = open.cells[i] == level->goal ? &left : &most[set | 1 << i];
      *after = larger(*after, entering(level, most[set], level->cells[open.cells[i]]));
    }
  }
  return left;
}

/* The most health that a win from `hp` leaves. */
static inline int most_left(const Level *level, int hp) {
  int left = (level->moves_freely ? most_left_freely : most_left_right_and_down)(level, hp);
  return left >= level->end_hp ? left : NONE;
}

static inline int least_health(const Level *level) {
  int low = level->alive_at;
  int high = smaller(level->max_hp, PLENTY / 4);
  if (most_left(level, high) == NONE) return NONE;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (most_left(level, middle) != NONE)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static inline const char *cause_of_loss(const Level *level) {
  Level eased = *level;
  eased.max_hp = PLENTY;
  bool has_way = least_health(&eased) != NONE;
  eased.moves_freely = true;
  if (least_health(&eased) == NONE) return "wall";
  return !has_way ? "moves" : least_health(level) != NONE ? "health" : "cap";
}

/* The health that a route leaves if it wins. `crux` is the first cell with the lowest. */
static inline int played(Level level, const char *route, int hp, int *crux) {
  if (!route) return NONE;
  int lowest = PLENTY + 1;
  for (int cell = level.start; cell != NONE; cell = moved(&level, cell, *route++)) {
    hp = entering(&level, hp, level.cells[cell]);
    level.cells[cell] = 0;
    if (hp < lowest) *crux = cell;
    lowest = smaller(lowest, hp);
    if (cell == level.goal || !*route)
      return cell == level.goal && !*route && hp >= level.end_hp ? hp : NONE;
    if (!strchr(level.moves_freely ? "RDLU" : "RD", *route)) break;
  }
  return NONE;
}

#endif
