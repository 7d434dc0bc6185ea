/*
** Easier versions of a game, for a search that knows fewer rules. No play does better in the real
** game than there, so their bounds hold, and their best routes are worth a try.
*/
#ifndef DUNGEON_SEARCH_EASIER_H
#define DUNGEON_SEARCH_EASIER_H

#include "game/solution.h"

/* For a game with tiles: each toll is paid only at the first entry. */
INTERNAL bool without_tolls(Call *call, const Game *game, Game *easier);
/* For a game without tolls: every door is open, and each fight is as cheap as it can ever be. If
** `keys_heal`, there is no cap, keys are very large potions, and doors are as large monsters. He
** never holds less than no key, so that is easier too, and close if every key is needed. Where
** no door takes a key its bound is weak, but its route still fetches the keys. */
INTERNAL bool without_locks(Call *call, const Game *game, bool keys_heal, Game *easier);

/* Takes from the solution of an easier game what holds in the real one. */
INTERNAL bool learn_from(Call *call, const Game *game, const Solution *easy, Solution *solution);

#endif
