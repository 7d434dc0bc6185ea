/* A *field of harm* is a level with free movement and one goal, on which no cell heals, locks or is
** one-way. A walk on it needs as much health as it costs, so shortest paths answer for all cells at
** once. */
#ifndef DUNGEON_ANALYSIS_HARM_FIELD_H
#define DUNGEON_ANALYSIS_HARM_FIELD_H

#include "game/step.h"

typedef struct {
  Call *call;
  const Game *game;
  /* For each cell, the least harm before entering it, and after leaving it; or NO_VALUE if there is
  ** no way. Both are NULL if the level is no field of harm. */
  i64 *before, *after;
} HarmField;

INTERNAL bool measure_harm_field(Call *call, const Game *game, HarmField *field);

/* Returns the least harm of a walk through a cell, without the cell's own, or NO_VALUE. */
static inline i64 harm_around(const HarmField *field, Cell cell) {
  return field->before[cell] == NO_VALUE || field->after[cell] == NO_VALUE
             ? NO_VALUE
             : field->before[cell] + field->after[cell];
}

/* Returns the least health for a walk with so much harm, or NO_VALUE. */
static inline i64 health_for_harm(const Rules *rules, i64 harm) {
  return harm == NO_VALUE || harm > rules->max_hp - rules->end_hp ? NO_VALUE : rules->end_hp + harm;
}

/* Returns the least health of the unchanged level, or NO_VALUE. */
INTERNAL i64 need_of_field(const HarmField *field);

/* Whether find_passing_values() applies. */
INTERNAL bool has_passing_values(const HarmField *field);

/* These two return a number for each cell, or NULL on a fault. */

/* replacement_paths.c: the least health if the cell were a wall. */
INTERNAL i64 *find_needs_if_wall(const HarmField *field);
/* The least value of the cell with which a walk through it wins from `hp`, or NO_VALUE. It holds
 *for
 ** the cells that no win avoids. */
INTERNAL i64 *find_passing_values(const HarmField *field, i64 hp);

#endif
