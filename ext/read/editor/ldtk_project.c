/*
** Chooses the levels of an LDtk project that are to be read, and finds their files.
**
** A project has its levels at the root, which then is its one world, or in its "worlds". A level
** file is itself the only level.
*/
#include "read/editor/editor.h"
#include "read/editor/ldtk.h"
#include "read/editor/picking.h"

static bool list_worlds(Call *call, const TreeNode *root, Choices *worlds) {
  const TreeNode *level = NULL;
  return (!next_child(call, member_list(call, root, "levels"), &level) ||
          add_choice(call, root, "identifier", worlds)) &&
         add_choices(call, member_list(call, root, "worlds"), "identifier", worlds);
}

static bool list_levels(Call *call, const Choices *worlds, Choices *levels) {
  for (i64 i = 0; i < worlds->count; i++)
    if (!add_choices(call, member_list(call, worlds->at[i].node, "levels"), "identifier", levels))
      return false;
  return levels->count > 0 || call_fail(call, "the project has no levels");
}

static bool pick_world(Call *call, LevelPick pick, Choices *worlds) {
  if (!pick_choices(call, pick, worlds)) return false;
  const Span layout = member_text(call, worlds->at->node, "worldLayout");
  return !is_in_word_list(layout, "LinearHorizontal LinearVertical") ||
         call_fail(call,
                   "the world's layout is %s, in which levels have no positions: play one at a "
                   "time with the rule level",
                   quoted(layout).text);
}

static bool pick_project_levels(Call *call, const TreeNode *root, LevelPick pick, Choices *worlds,
                                Choices *levels) {
  return list_worlds(call, root, worlds) &&
         (!pick.is_world || worlds->count == 0 || pick_world(call, pick, worlds)) &&
         list_levels(call, worlds, levels) && (pick.is_world || pick_choices(call, pick, levels));
}

/* Finds the project that has the definitions for a level file. It has to list the level, by its
** unique id as well as its name, since most projects have a Level_0. */
static bool find_project(Bundle *bundle, Choice level, Document *project) {
  Call *call = bundle->call;
  Choices worlds = {NULL, 0, 0};
  Choices levels = {NULL, 0, 0};
  Span id = member_text(call, level.node, "iid");
  if (!open_enclosing_project(bundle, project)) return false;
  if (project->root &&
      !pick_project_levels(call, project->root, (LevelPick){.way = PICK_ALL}, &worlds, &levels))
    return add_file_to_error(call, project->path);
  for (i64 i = 0; i < levels.count && call_work(call, 4); i++)
    if (span_equals(levels.at[i].name, level.name) &&
        (span_is_empty(id) || span_equals(member_text(call, levels.at[i].node, "iid"), id)))
      return true;
  if (project->root) *project = (Document){.index = NOT_IN_BUNDLE};
  return !call->fault;
}

static bool read_embedded_or_external_level(Bundle *bundle, Ldtk *ldtk, const TreeNode *level) {
  Call *call = bundle->call;
  Span path = member_text(call, level, "externalRelPath");
  Document document;
  if (member_list(call, level, "layerInstances") || span_is_empty(path))
    return read_ldtk_level(ldtk, level);
  if (!open_reference(bundle, bundle->main.path, path, LDTK_LEVEL, &document)) return false;
  if (!document.root)
    return call_fail(call, "it is kept in the file %s, which is not at hand: %s",
                     quoted_path(path).text, missing_file_advice(bundle->has_files));
  return read_ldtk_level(ldtk, document.root) || add_file_to_error(call, document.path);
}

static bool read_place_in_world(Call *call, const TreeNode *node, EditorLevel *level) {
  level->position.x = member_whole(call, node, "worldX", -MAX_TREE_NUMBER, REQUIRED);
  level->position.y = member_whole(call, node, "worldY", -MAX_TREE_NUMBER, REQUIRED);
  level->depth = member_whole(call, node, "worldDepth", -MAX_TREE_NUMBER, 0);
  level->size.x = member_whole(call, node, "pxWid", 1, 0);
  level->size.y = member_whole(call, node, "pxHei", 1, 0);
  return !call->fault;
}

/* Returns the iid of the world that has a level. The root has none. Nodes are stored in
** pre-order. */
static Span iid_of_world(Call *call, const Choices *worlds, const TreeNode *root,
                         const TreeNode *level) {
  for (const Choice *world = worlds->at;
       world && world < worlds->at + worlds->count && call_work(call, 1); world++)
    if (world->node != root && level > world->node && level < world->node + world->node->size)
      return member_text(call, world->node, "iid");
  return span_of("");
}

bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file) {
  Call *call = bundle->call;
  Document project = bundle->main;
  const bool is_level_file = kind_of_document(call, project.root) == LDTK_LEVEL;
  Choices worlds = {NULL, 0, 0};
  Choices levels = {NULL, 0, 0};
  Ldtk ldtk;
  file->is_ldtk = true;
  file->is_world = pick.is_world && !is_level_file;
  if (!(is_level_file
            ? add_choice(call, project.root, "identifier", &levels) &&
                  pick_choices(call, pick, &levels) && find_project(bundle, *levels.at, &project)
            : pick_project_levels(call, project.root, pick, &worlds, &levels)))
    return false;
  if (!index_ldtk_definitions(call, project, file, &ldtk))
    return is_level_file && add_file_to_error(call, project.path);
  for (const Choice *level = levels.at; level < levels.at + levels.count; level++) {
    ldtk.level_iid = member_text(call, level->node, "iid");
    ldtk.world_iid = iid_of_world(call, &worlds, project.root, level->node);
    if (!add_editor_level(call, file, level->name) ||
        (file->is_world && !read_place_in_world(call, level->node, last_level(file))) ||
        !read_embedded_or_external_level(bundle, &ldtk, level->node))
      return call_fail_within(call, "level %s", quoted(level->name).text);
  }
  return true;
}
