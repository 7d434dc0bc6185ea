/* Which cells matter: the least health if one cell did nothing, or were a wall. */
#ifndef DUNGEON_ANALYSIS_IMPACT_H
#define DUNGEON_ANALYSIS_IMPACT_H

#include "analysis/harm_field.h"
#include "analysis/richest_routes.h"
#include "analysis/what_if.h"

typedef struct {
  WhatIf what_if;
  Solution whole; /* of the unchanged level */
  HarmField field;
  AlikeCells alike;
  /* These are found for all cells at once, when the first is needed. */
  i64 *needs_if_empty;
  i64 *needs_if_wall; /* on a field of harm */
  StepRanges *steps;  /* of the right/down route */
  /* What searches have found, by cell. A large thing is emptied under its negative number. */
  NumberMap emptied, walled, wall_bounds;
  i64 harmless_run; /* the cells in a row whose searches have shown that emptying changes nothing */
} Impact;

INTERNAL bool impact_begin(Call *call, const Game *game, Impact *impact);

/* These give the least health, NO_VALUE if nothing wins, or NEED_UNKNOWN if a search runs out. The
** cell must be open. */
#define NEED_UNKNOWN INT64_MAX
INTERNAL bool need_if_empty(Impact *impact, Cell cell, i64 *need);
INTERNAL bool need_if_wall(Impact *impact, Cell cell, i64 *need);

/* NOT_MAPPED is a possible health, so the maps hold each need with some bits flipped. Those turn
** NOT_MAPPED into NOT_SOUGHT, which is none. */
#define NOT_SOUGHT (INT64_MAX - 1)
static inline i64 recall_need(const NumberMap *map, i64 key) {
  return number_map_get(map, key) ^ (NOT_MAPPED ^ NOT_SOUGHT);
}
static inline bool remember_need(Call *call, NumberMap *map, i64 key, i64 need) {
  return number_map_set(call, map, key, need ^ (NOT_MAPPED ^ NOT_SOUGHT));
}

/* Tries to settle `emptied` for a cell and some later ones at once. Play must be free, and the
** unchanged level settled. */
INTERNAL bool test_group_from(Impact *impact, Cell cell);

/* Returns the least health without the harm of each cell, or NULL on a fault. `best` is the exact
** least health of the unchanged level. Play must be right/down, or on a field of harm. */
INTERNAL i64 *solve_without_each_harm(WhatIf *what_if, const HarmField *field, i64 best);

#endif
