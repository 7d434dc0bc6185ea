/* Combines the things in each cell of an editor's file into one Stack. */
#ifndef DUNGEON_READ_LEVEL_STACKS_H
#define DUNGEON_READ_LEVEL_STACKS_H

#include "game/game.h"

/* For each floor that is an editor's file, replaces its entry in `grids` by a grid of indexes into
** `layout->stacks`, which it also sets. Each of those files holds exactly one level. */
INTERNAL bool stack_things(Call *call, const Rules *rules, Layout *layout, Grid *grids);

#endif
