/* A game and its route, as text or SVG. Only numbers are drawn, never text from the user. */
#ifndef DUNGEON_PICTURE_H
#define DUNGEON_PICTURE_H

#include "base/route.h"

#define MAX_PICTURE_CELLS 1000000LL
#define MAX_PICTURE_STEPS 2000000LL

typedef struct {
  const Game *game;
  Route route;
  i64 need; /* the least health, or NO_VALUE */
  bool knows_need;
} Scene;

INTERNAL bool picture_check_size(Call *call, const Grid *grid);

/* These append to the call's output. */
INTERNAL bool draw_text(Call *call, const Scene *scene);
INTERNAL bool draw_svg(Call *call, const Scene *scene);

#endif
