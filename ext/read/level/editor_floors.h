/* Shared by the steps that turn an editor's files into floors, which editor_floors.c lists. */
#ifndef DUNGEON_READ_LEVEL_EDITOR_FLOORS_H
#define DUNGEON_READ_LEVEL_EDITOR_FLOORS_H

#include "read/editor/geometry.h"
#include "read/level/stacks.h"

enum { STACK_BYTES = 4 };

/* Visits the editors' levels of a layout, floor by floor. To begin, zero it and set `layout`. */
typedef struct {
  const Layout *layout;
  i64 floor;
  EditorFile *file;
  EditorLevel *level;
} LevelCursor;

static inline bool next_level(LevelCursor *cursor) {
  if (cursor->level) {
    cursor->level = cursor->level->next_on_floor;
    cursor->floor += !cursor->level;
  }
  for (; !cursor->level && cursor->floor < cursor->layout->floor_count;
       cursor->floor += !cursor->level) {
    const Floor *floor = &cursor->layout->floors[cursor->floor];
    cursor->file = floor->file;
    cursor->level = floor->file ? floor->file->floors[floor->depth] : NULL;
  }
  return cursor->level;
}

/* The types of a level's layers are consecutive. */
static inline IndexRange types_of_level(const EditorFile *file, const EditorLevel *level) {
  if (level->layers.count == 0) return (IndexRange){0, 0};
  const IndexRange first = file->layers[level->layers.first].types;
  const IndexRange last = file->layers[level->layers.first + level->layers.count - 1].types;
  return (IndexRange){first.first, last.first + last.count - first.first};
}

/* Prefixes the error with the level of a world, or else with the floor if there are several, and
** returns false. */
static inline bool add_level_to_error(Call *call, const LevelCursor *cursor) {
  if (cursor->file->is_world)
    return call_fail_within(call, "level %s", quoted(cursor->level->name).text);
  return cursor->layout->floor_count > 1 && call_fail_within(call, "floor %lld", cursor->floor);
}

/* editor_floors.c */

/* For each floor that is an editor's, replaces its entry in `grids` by a grid of indexes into
** `layout->stacks`, which it also sets. If fields add to the hero's items, the rules get new
** details. */
INTERNAL bool read_editor_floors(Call *call, Rules *rules, Layout *layout, Grid *grids);
/* Sets `layout->thin_walls`, once the floors have been joined. */
INTERNAL bool join_thin_walls(Call *call, Layout *layout);

/* matching.c. Sets the tile of each ThingType. */
INTERNAL bool match_things(Call *call, const TileTable *tile_table, const Layout *layout);

/* fields.c. Replaces those tiles that refer to fields, and those of the things that are opened. */
INTERNAL bool apply_fields(Call *call, const Layout *layout, RuleDetails *details);

/* placing.c */

typedef struct {
  Stacks *stacks;
  Coverage coverage; /* its total is that of all levels */
  /* The cells of this floor with a tile of their own, once they are asked for. */
  NumberMap overridden;
} Placer;

/* Gives the stack of each cell of a level, and sets its `thin_walls`. */
INTERNAL bool place_things(Placer *placer, const LevelCursor *at, Grid *cells);

#endif
