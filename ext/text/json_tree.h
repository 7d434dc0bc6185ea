/* JSON, JSON5 or JSONB as a Tree. */
#ifndef DUNGEON_JSON_TREE_H
#define DUNGEON_JSON_TREE_H

#include "text/tree.h"

/* The source is an object, which becomes the first node. */
INTERNAL bool read_json_tree(Call *call, Source source, Tree *tree);

#endif
