/* JSON, JSON5 or JSONB as a Tree. */
#ifndef DUNGEON_CODEC_JSON_TREE_H
#define DUNGEON_CODEC_JSON_TREE_H

#include "codec/tree.h"

/* The source is an object, which becomes the first node. */
INTERNAL bool read_json_tree(Call *call, Source source, Tree *tree);

#endif
