/* Makes a floor of an editor's level: each cell gets the number of its stack of things. */
#ifndef DUNGEON_STACKS_H
#define DUNGEON_STACKS_H

#include "base/game.h"
#include "editor/things.h"
#include "format/tiles.h"

/* The stacks of all the floors so far. It starts zeroed. */
typedef struct {
  Stack *at;
  i64 count, capacity;
  NumberMap above;      /* from a stack and what is put on it, to the stack that results */
  i64 amounts, covered; /* so far, for the limits */
} Stacks;

/* The file has one stage. */
INTERNAL bool stack_things(Call *call, const Rules *rules, const EditorFile *file, Stacks *stacks,
                           Grid *floor);

#endif
