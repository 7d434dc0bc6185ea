/* What both pictures say about a route: where it goes, and a caption. */
#ifndef DUNGEON_PICTURE_TRAIL_H
#define DUNGEON_PICTURE_TRAIL_H

#include "picture/phrase.h"
#include "picture/picture.h"

/* The marks of a cell are a bit for each Direction in which it was left, and this one. */
enum { WAS_ENTERED = 1 << DIRECTIONS };
static inline bool leaves(int marks, Direction direction) { return marks >> direction & 1; }

enum { STEPS_LISTED = 6 };

/* Stairs or a portal that the route takes, in one direction. */
typedef struct {
  Cell from;
  int32_t pair; /* counted from 0 as they are first taken; the way back has the same */
  int32_t count, steps[STEPS_LISTED];
} Transit;

/* What a level's cell is to the route. Both count from 1, and are 0 for none. */
typedef struct {
  int32_t turn;    /* among the fights and locks, as they are first entered */
  int32_t transit; /* that starts here */
} Milestone;

typedef struct {
  uint16_t *marks;
  Milestone *milestones; /* NULL for a grid of numbers */
  Transit *transits;     /* as they are first taken */
  int32_t transit_count, pair_count, turn_count;
  i64 steps; /* moves made, or -1 if there is no route */
  Cell end;
  bool comes_back; /* to a cell that it has entered */
  i64 final_hp, lowest_hp, highest_hp, lowest_step;
  char verdict[96]; /* "Needs 7 health." */
  Phrase story;     /* what came of the play, or why there is none */
} Trail;

INTERNAL bool trail_follow(Call *call, const Scene *scene, Trail *trail);

/* Whether the hero dies on the cell, or dungeon_solve names it as what stops him. */
static inline bool stops_hero(const Scene *scene, const Trail *trail, Cell cell) {
  return (scene->status == STATUS_UNWINNABLE && cell == scene->explanation.crux) ||
         (scene->route.ending == ROUTE_DIES && cell == trail->end);
}

/* A transit that starts or ends at the cell, or NULL. */
INTERNAL const Transit *transit_at(const Trail *trail, const Game *game, Cell cell);

#endif
