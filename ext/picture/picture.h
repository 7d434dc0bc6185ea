/* A game and what is known of it, as text or SVG. */
#ifndef DUNGEON_PICTURE_PICTURE_H
#define DUNGEON_PICTURE_PICTURE_H

#include "analysis/explain.h"
#include "analysis/reachable.h"
#include "search/solve.h"

#define MAX_PICTURE_CELLS 1000000LL
#define MAX_PICTURE_STEPS 2000000LL

typedef struct {
  const Game *game;
  Route route; /* this and the next two are as in dungeon_solve */
  Status status;
  Explanation explanation;
  Outcome need;  /* what is known of the least health */
  DpTable table; /* if shows_needs() */
} Scene;

static inline bool shows_needs(const Game *game) {
  return game->rules.details && game->rules.details->shows_need;
}

static inline Span title_of(const Game *game) {
  return game->rules.given & RULE_TITLE ? game->rules.details->title : span_of("");
}

/* Solves the game. A budget that runs out is no fault. */
INTERNAL bool set_scene(Call *call, const Game *game, Scene *scene);

/* These append to the call's output. */
INTERNAL bool draw_text(Call *call, const Scene *scene);
INTERNAL bool draw_svg(Call *call, const Scene *scene);

#endif
