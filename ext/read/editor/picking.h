/* Picks among the levels or the worlds of a file, as the rules `level` and `world` say. */
#ifndef DUNGEON_READ_EDITOR_PICKING_H
#define DUNGEON_READ_EDITOR_PICKING_H

#include "read/editor/things.h"

typedef struct {
  Span name;
  const TreeNode *node;
} Choice;

/* It starts zeroed. */
typedef struct {
  Choice *at;
  i64 count, capacity;
} Choices;

/* Appends a node, whose member `key` is its name. */
INTERNAL bool add_choice(Call *call, const TreeNode *node, const char *key, Choices *choices);
/* Does so for each item of a list, which may be NULL. */
INTERNAL bool add_choices(Call *call, const TreeNode *list, const char *key, Choices *choices);

/* Narrows the choices, of which there must be one, to those that are picked. */
INTERNAL bool pick_choices(Call *call, LevelPick pick, Choices *choices);

#endif
