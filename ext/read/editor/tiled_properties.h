/* The properties and the class of anything in Tiled, as names. */
#ifndef DUNGEON_READ_EDITOR_TILED_PROPERTIES_H
#define DUNGEON_READ_EDITOR_TILED_PROPERTIES_H

#include "read/editor/things.h"

/* Adds a name for each scalar, also within classes and lists. */
INTERNAL bool name_by_properties(Call *call, EditorFile *file, const TreeNode *properties);

/* Only Tiled 1.9 calls it "class" on a tile or an object. */
static inline Span class_of(Call *call, const TreeNode *owner) {
  Span name = member_text(call, owner, "class");
  return span_is_empty(name) ? member_text(call, owner, "type") : name;
}

#endif
