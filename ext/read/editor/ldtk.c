/* Finds the levels of an LDtk project, and picks among them. */
#include "read/editor/ldtk.h"
#include "base/host.h"
#include "read/editor/ldtk_level.h"

typedef struct {
  Span name;
  const TreeNode *node;
} LdtkLevel;

typedef struct {
  LdtkLevel *at;
  i64 count, capacity;
} LdtkLevels;

static bool list_level(Call *call, const TreeNode *level, LdtkLevels *levels) {
  levels->at =
      arena_grow(call, levels->at, &levels->capacity, levels->count + 1, sizeof(LdtkLevel));
  if (!levels->at) return false;
  levels->at[levels->count++] = (LdtkLevel){member_text(call, level, "identifier"), level};
  return !call->fault;
}

static bool list_world(Call *call, const TreeNode *world, LdtkLevels *levels) {
  const TreeNode *list = member_list(call, world, "levels");
  for (const TreeNode *level = NULL; next_child(call, list, &level);)
    if (!list_level(call, level, levels)) return false;
  return !call->fault;
}

/* A project has its levels at the root, or in its worlds. A level file is a level. */
static bool list_levels(Call *call, const TreeNode *root, LdtkLevels *levels) {
  if (find_member(call, root, "layerInstances")) return list_level(call, root, levels);
  const TreeNode *worlds = member_list(call, root, "worlds");
  if (!list_world(call, root, levels)) return false;
  for (const TreeNode *world = NULL; next_child(call, worlds, &world);)
    if (!list_world(call, world, levels)) return false;
  return levels->count > 0 || call_fail(call, "the project has no levels");
}

static bool refuse_pick(Call *call, const LdtkLevels *levels, const char *problem) {
  enum { SHOWN = 4 };
  char names[SHOWN * (sizeof(Quoted) + 2)] = "";
  for (i64 i = 0; i < least(levels->count, SHOWN); i++) {
    size_t used = strlen(names);
    format_text(names + used, (int)(sizeof names - used), "%s%s", i > 0 ? ", " : "",
                quoted(levels->at[i].name).text);
  }
  return call_fail(call, "%s: give the rule level a number from 0 to %lld, or a name: %s%s",
                   problem, levels->count - 1, names,
                   levels->count > SHOWN ? ", and more that dungeon_tiles() lists" : "");
}

static bool pick_by_name(Call *call, const LdtkLevels *levels, Span name, i64 *number) {
  i64 matches = 0;
  for (i64 i = 0; i < levels->count && call_work(call, 4); i++) {
    if (!span_equals(levels->at[i].name, name)) continue;
    matches++;
    *number = i;
  }
  char problem[sizeof(Quoted) + 40];
  format_text(problem, sizeof problem, "%s level is named %s",
              matches == 0 ? "no" : "more than one", quoted(name).text);
  if (matches > 1)
    return call_fail(call,
                     "%s, in different worlds: give the rule level its number, counted from 0 "
                     "through all worlds",
                     problem);
  if (matches == 1) return true;
  return refuse_pick(call, levels, problem);
}

static bool pick_levels(Call *call, const LdtkLevels *levels, LevelPick pick, Slice *picked) {
  *picked = (Slice){pick.number, pick.way == PICK_ALL ? levels->count : 1};
  if (pick.way == PICK_BY_NAME) return pick_by_name(call, levels, pick.name, &picked->first);
  if (pick.way == PICK_THE_ONLY && levels->count > 1)
    return refuse_pick(call, levels, "the project has several levels");
  if (pick.number < levels->count) return true;
  return refuse_pick(call, levels, "the file has no level of that number");
}

/* A level file has no definitions. A project that lists it gives them. Most projects have a
** Level_0, so its unique id has to match too. */
static bool find_project(Bundle *bundle, LdtkLevel level, Document *project) {
  Call *call = bundle->call;
  LdtkLevels levels = {NULL, 0, 0};
  Span id = member_text(call, level.node, "iid");
  if (!open_own_project(bundle, project)) return false;
  if (project->root && !list_levels(call, project->root, &levels))
    return add_file_to_error(call, project->path);
  for (i64 i = 0; i < levels.count && call_work(call, 4); i++)
    if (span_equals(levels.at[i].name, level.name) &&
        (span_is_empty(id) || span_equals(member_text(call, levels.at[i].node, "iid"), id)))
      return true;
  if (project->root) *project = (Document){.number = NOT_AT_HAND};
  return !call->fault;
}

static bool read_listed_level(Bundle *bundle, Ldtk *ldtk, const TreeNode *level) {
  Call *call = bundle->call;
  Span path = member_text(call, level, "externalRelPath");
  Document document;
  if (member_list(call, level, "layerInstances") || span_is_empty(path))
    return read_ldtk_level(ldtk, level);
  if (!open_reference(bundle, bundle->own.path, path, LDTK_LEVEL, &document)) return false;
  if (!document.root)
    return call_fail(call, "it is kept in the file %s, which is not at hand: %s",
                     quoted_path(path).text, bundle_advice(bundle->has_files));
  return read_ldtk_level(ldtk, document.root) || add_file_to_error(call, document.path);
}

bool read_ldtk(Bundle *bundle, LevelPick pick, EditorFile *file) {
  Call *call = bundle->call;
  Document project = bundle->own;
  bool is_level_file = kind_of_document(call, project.root) == LDTK_LEVEL;
  LdtkLevels levels = {NULL, 0, 0};
  Ldtk ldtk;
  Slice picked;
  if (!list_levels(call, project.root, &levels) || !pick_levels(call, &levels, pick, &picked) ||
      (is_level_file && !find_project(bundle, *levels.at, &project)))
    return false;
  if (!begin_ldtk(call, project, file, &ldtk))
    return is_level_file && add_file_to_error(call, project.path);
  for (const LdtkLevel *level = levels.at + picked.first; picked.count-- > 0; level++)
    if (!add_stage(call, file, level->name) || !read_listed_level(bundle, &ldtk, level->node))
      return call_fail_within(call, "level %s", quoted(level->name).text);
  return true;
}
