/* What both pictures say about a route: where it goes, and a caption. */
#ifndef DUNGEON_TRAIL_H
#define DUNGEON_TRAIL_H

#include "picture/picture.h"

/* The marks of a cell are a bit for each Direction in which it was left, and this one. */
enum { WAS_ENTERED = 1 << DIRECTIONS };
static inline bool leaves(int marks, Direction direction) { return marks >> direction & 1; }

typedef struct {
  uint16_t *marks;
  i64 steps; /* moves made, or -1 if there is no route */
  Place end;
  i64 final_hp, lowest_hp, highest_hp, lowest_step;
  char verdict[96]; /* "Needs 7 health." */
  char story[224];  /* what came of the play */
} Trail;

INTERNAL bool trail_follow(Call *call, const Scene *scene, Trail *trail);

/* The characters in a number, with its sign. */
static inline int number_width(i64 number) {
  int width = 1 + (number < 0);
  for (; magnitude(number) >= 10; number /= 10) width++;
  return width;
}

#endif
