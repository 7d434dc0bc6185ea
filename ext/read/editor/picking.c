/* Picks among the levels or the worlds of a file. An error lists what there is to pick. */
#include "read/editor/picking.h"
#include "base/host.h"

bool add_choice(Call *call, const TreeNode *node, const char *key, Choices *choices) {
  choices->at =
      arena_grow(call, choices->at, &choices->capacity, choices->count + 1, sizeof(Choice));
  if (!choices->at) return false;
  choices->at[choices->count++] = (Choice){member_text(call, node, key), node};
  return !call->fault;
}

bool add_choices(Call *call, const TreeNode *list, const char *key, Choices *choices) {
  for (const TreeNode *node = NULL; next_child(call, list, &node);)
    if (!add_choice(call, node, key, choices)) return false;
  return !call->fault;
}

static const char *rule_of(LevelPick pick) { return pick.is_world ? "world" : "level"; }

/* Fails with `problem`, followed by the first few names that the rule could give. */
static bool refuse_pick(Call *call, LevelPick pick, const Choices *choices, const char *problem) {
  enum { SHOWN = 4 };
  if (pick.is_world && choices->count == 1)
    return call_fail(call, "%s: it has only one, so give the rule world the value true", problem);
  char names[SHOWN * (sizeof(Quoted) + 2)] = "";
  for (i64 i = 0; i < least(choices->count, SHOWN); i++) {
    size_t used = strlen(names);
    format_text(names + used, (int)(sizeof names - used), "%s%s", i > 0 ? ", " : "",
                quoted(choices->at[i].name).text);
  }
  const char *more = pick.is_world ? ", and more" : ", and more that dungeon_tiles() lists";
  const bool may_mean_all = !pick.is_world && pick.way == PICK_THE_ONLY;
  return call_fail(call, "%s: give the rule %s a number from 0 to %lld, or a name: %s%s%s", problem,
                   rule_of(pick), choices->count - 1, names, choices->count > SHOWN ? more : "",
                   may_mean_all ? "; or play them all with the rule world" : "");
}

static bool pick_by_name(Call *call, LevelPick pick, const Choices *choices, i64 *number) {
  i64 matches = 0;
  for (i64 i = 0; i < choices->count && call_work(call, 4); i++) {
    if (!span_equals(choices->at[i].name, pick.name)) continue;
    matches++;
    *number = i;
  }
  char problem[sizeof(Quoted) + 40];
  format_text(problem, sizeof problem, "%s %s is named %s", matches == 0 ? "no" : "more than one",
              rule_of(pick), quoted(pick.name).text);
  if (matches > 1)
    return call_fail(call, "%s: give the rule %s its number, counted from 0 through the whole file",
                     problem, rule_of(pick));
  return matches == 1 || refuse_pick(call, pick, choices, problem);
}

bool pick_choices(Call *call, LevelPick pick, Choices *choices) {
  if (pick.way == PICK_ALL) return true;
  if (pick.way == PICK_BY_NAME && !pick_by_name(call, pick, choices, &pick.number)) return false;
  if (pick.way == PICK_THE_ONLY && choices->count > 1)
    return refuse_pick(call, pick, choices,
                       pick.is_world ? "the project has several worlds"
                                     : "the project has several levels");
  if (pick.number >= choices->count)
    return refuse_pick(call, pick, choices,
                       pick.is_world ? "the file has no world of that number"
                                     : "the file has no level of that number");
  choices->at[0] = choices->at[pick.number];
  choices->count = 1;
  return true;
}
