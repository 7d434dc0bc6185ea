/* read_json_tree() is declared in tree.h. */
#ifndef DUNGEON_CODEC_JSON_TREE_H
#define DUNGEON_CODEC_JSON_TREE_H

#include "codec/tree.h"

#endif
