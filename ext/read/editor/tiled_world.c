/*
** Reads Tiled's .world file, whose maps come with it in a bundle:
**
**     {"type": "world", "maps": [{"fileName": "yard.tmx", "x": 0, "y": -320}]}
**
** Each map becomes a level that is named by its "fileName".
*/
#include "read/editor/editor.h"
#include "read/editor/picking.h"

static bool read_map_of_world(Bundle *bundle, Choice entry, EditorFile *file) {
  Call *call = bundle->call;
  Document map;
  if (span_is_empty(entry.name)) return call_fail(call, "a map of the world has no \"fileName\"");
  if (!open_reference(bundle, bundle->main.path, entry.name, TILED_MAP, &map)) return false;
  if (!map.root)
    return call_fail(call, "the map %s is not at hand: %s", quoted_path(entry.name).text,
                     missing_file_advice(bundle->has_files));
  if (!read_tiled(bundle, map, entry.name, file)) return add_file_to_error(call, map.path);
  last_level(file)->position.x = member_whole(call, entry.node, "x", -MAX_TREE_NUMBER, 0);
  last_level(file)->position.y = member_whole(call, entry.node, "y", -MAX_TREE_NUMBER, 0);
  return !call->fault || call_fail_within(call, "the entry of %s", quoted_path(entry.name).text);
}

bool read_tiled_world(Bundle *bundle, LevelPick pick, EditorFile *file) {
  Call *call = bundle->call;
  const TreeNode *pattern = NULL;
  Choices maps = {NULL, 0, 0};
  if (next_child(call, member_list(call, bundle->main.root, "patterns"), &pattern))
    return call_fail(call, "the world places its maps by a pattern, which is not read: list them "
                           "under \"maps\", or play one level at a time by passing its map");
  if (!add_choices(call, member_list(call, bundle->main.root, "maps"), "fileName", &maps))
    return false;
  if (maps.count == 0) return call_fail(call, "the world has no maps");
  file->is_world = pick.is_world || pick.way == PICK_THE_ONLY || pick.way == PICK_ALL;
  if (!file->is_world && !pick_choices(call, pick, &maps)) return false;
  for (i64 i = 0; i < maps.count; i++)
    if (!read_map_of_world(bundle, maps.at[i], file)) return false;
  return true;
}
