/* For all harmful cells at once: the least health if that one did nothing. */
#ifndef DUNGEON_ANALYSIS_RELIEF_H
#define DUNGEON_ANALYSIS_RELIEF_H

#include "analysis/draft.h"

/* `best` is the exact least health of the level as it is. `*reliefs` has a result for each cell
** that does not heal. It is NULL unless play is right/down, or the level has only harm and one
** goal. */
INTERNAL bool find_reliefs(Draft *draft, i64 best, i64 **reliefs);

#endif
