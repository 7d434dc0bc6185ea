/*
** A Route is the moves that a hero plays, and a Walker follows it one step at a time.
**
**     walker_start(call, game, route.moves, route.hp, &walker);
**     do use(walker.place, walker.hp_after); while (walker_next(&walker));
*/
#ifndef DUNGEON_ROUTE_H
#define DUNGEON_ROUTE_H

#include "base/game.h"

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
  const Game *game;
  Span moves;  /* those still to play */
  u8 *entered; /* a bit for each cell, if the hero can come back to one */
  i64 step;
  Place place;
  Direction move; /* NO_DIRECTION at the start */
  i64 value;      /* WALL if he has walked into one, which leaves his health as it was */
  i64 hp_before, hp_after;
} Walker;

/* Enters the start cell with `hp`. */
INTERNAL bool walker_start(Call *call, const Game *game, Span moves, i64 hp, Walker *walker);
/* Plays one move, or returns false if none is left. */
INTERNAL bool walker_next(Walker *walker);

#endif
