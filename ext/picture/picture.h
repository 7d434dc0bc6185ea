/* A game and its route, as text or SVG. */
#ifndef DUNGEON_PICTURE_H
#define DUNGEON_PICTURE_H

#include "base/outcome.h"
#include "base/route.h"

#define MAX_PICTURE_CELLS 1000000LL
#define MAX_PICTURE_STEPS 2000000LL

typedef struct {
  const Game *game;
  Route route;
  Outcome need;      /* what is known of the least health */
  bool may_be_won;   /* from the route's health, though no route was found */
  const char *cause; /* a sentence on why the level cannot be won, or "" */
} Scene;

INTERNAL bool picture_check_size(Call *call, const Grid *grid);

/* These append to the call's output. */
INTERNAL bool draw_text(Call *call, const Scene *scene);
INTERNAL bool draw_svg(Call *call, const Scene *scene);

#endif
