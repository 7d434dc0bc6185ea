/* Makes floors of editors' levels: each cell gets the number of its stack of things. */
#ifndef DUNGEON_READ_LEVEL_STACKS_H
#define DUNGEON_READ_LEVEL_STACKS_H

#include "game/game.h"
#include "read/level/floors.h"

/* Gives a grid to each floor that is an editor's file, with one stage. */
INTERNAL bool stack_things(Call *call, const Rules *rules, Floors *floors);

#endif
