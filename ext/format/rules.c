/* Reads the rules object. */
#include "base/utf8.h"
#include "format/format.h"
#include "text/object.h"
#include "text/text.h"

/* Each reader stores the value in `field`, or returns what is wrong with it. */

static const char *read_rule_number(Call *call, Item item, i64 *number) {
  const char *problem = item_number(call, item, number);
  return problem || magnitude(*number) <= MAX_RULE_NUMBER
             ? problem
             : "is too large: the limit is +/-2000000000000000000";
}

static const char *read_health_rule(Call *call, const Member *member, void *field) {
  return read_rule_number(call, member->value, field);
}

static const char *read_place_rule(Call *call, const Member *member, void *field) {
  Place *place = field;
  if (member->value.kind == ITEM_STRING && span_peek(member->value.text) == '[')
    return "is a string, not an array [row,col]: wrap it in json()";
  bool is_place = member->value.kind == ITEM_PAIR &&
                  !read_rule_number(call, member->pair[0], &place->row) &&
                  !read_rule_number(call, member->pair[1], &place->col);
  return is_place ? NULL : "is not [row,col], two whole numbers";
}

/* Drops what parts the moves, and writes them in capitals. The game refuses the rest. */
static const char *read_route_rule(Call *call, const Member *member, void *field) {
  if (member->value.kind != ITEM_STRING) return "is not a string of moves such as \"RRDD\"";
  Span typed = member->value.text;
  u8 *moves = call_alloc(call, span_size(typed), 1);
  if (!moves) return "is too long";
  u8 *out = moves;
  while (!span_is_empty(typed) && call_work(call, 1)) {
    if (take_space(&typed) || take_line_end(&typed) || take_comma(&typed)) continue;
    int capital = *typed.at & ~0x20;
    *out++ = direction_of(capital) == NO_DIRECTION ? *typed.at : (u8)capital;
    typed.at++;
  }
  *(Span *)field = (Span){moves, out};
  return NULL;
}

static const char *read_effort_rule(Call *call, const Member *member, void *field) {
  i64 *effort = field;
  bool is_valid =
      !item_number(call, member->value, effort) && *effort >= 1 && *effort <= MOST_EFFORT;
  return is_valid ? NULL : "is not a whole number from 1 to 10000; the usual is 100";
}

static const char *read_moves_rule(Call *call, const Member *member, void *field) {
  (void)call;
  Item item = member->value;
  *(bool *)field = span_is(item.text, "any");
  bool known = span_is(item.text, "any") || span_is(item.text, "right_down");
  return item.kind == ITEM_STRING && known ? NULL : "is not the string \"right_down\" or \"any\"";
}

static const char *read_flag_rule(Call *call, const Member *member, void *field) {
  (void)call;
  *(bool *)field = item_is_word(member->value, "true");
  if (*(bool *)field || item_is_word(member->value, "false")) return NULL;
  return "is not true or false (in json_object(), write json('true'))";
}

static const struct RuleKey {
  const char *name;
  Rule rule;
  const char *(*read)(Call *call, const Member *member, void *field);
  size_t offset;
} rule_keys[] = {
    {"start", RULE_START, read_place_rule, offsetof(Rules, start)},
    {"goal", RULE_GOAL, read_place_rule, offsetof(Rules, goal)},
    {"max_hp", RULE_MAX_HP, read_health_rule, offsetof(Rules, max_hp)},
    {"alive_at", RULE_ALIVE_AT, read_health_rule, offsetof(Rules, alive_at)},
    {"end_hp", RULE_END_HP, read_health_rule, offsetof(Rules, end_hp)},
    {"hp", RULE_HP, read_health_rule, offsetof(Rules, hp)},
    {"route", RULE_ROUTE, read_route_rule, offsetof(Rules, route)},
    {"moves", RULE_MOVES, read_moves_rule, offsetof(Rules, moves_freely)},
    {"effort", RULE_EFFORT, read_effort_rule, offsetof(Rules, effort)},
    {"as_text", RULE_AS_TEXT, read_flag_rule, offsetof(Rules, as_text)},
};

typedef struct {
  Rules *rules;
  unsigned taken;
} RulesTarget;

static bool refuse_rule(Call *call, Span key, const char *problem, unsigned taken) {
  char names[COUNT_OF(rule_keys) * sizeof ", alive_at"] = "";
  size_t used = 0;
  for (int i = 0; i < COUNT_OF(rule_keys); i++) {
    if (!(taken & rule_keys[i].rule)) continue;
    for (const char *c = used > 0 ? ", " : ""; *c; c++) names[used++] = *c;
    for (const char *c = rule_keys[i].name; *c; c++) names[used++] = *c;
  }
  return call_fail(call, "rules: %s %s; this function takes %s", quoted(key).text, problem, names);
}

static bool set_rule(Call *call, const Member *member, void *target) {
  Rules *rules = ((RulesTarget *)target)->rules;
  unsigned taken = ((RulesTarget *)target)->taken;
  const struct RuleKey *key = rule_keys;
  while (!span_is(member->key, key->name))
    if (++key == rule_keys + COUNT_OF(rule_keys))
      return refuse_rule(call, member->key, "is not a rule", taken);
  if (!(taken & key->rule)) return refuse_rule(call, member->key, "does not apply here", taken);
  if (rules->given & key->rule) return call_fail(call, "rules: %s is given twice", key->name);
  if (item_is_word(member->value, "null"))
    return call_fail(call, "rules: %s is null; for its default, leave the key out", key->name);
  rules->given |= key->rule;
  const char *problem = key->read(call, member, (char *)rules + key->offset);
  return !problem ||
         call_fail(call, "rules: %s: %s %s", key->name, quoted(member->value.text).text, problem);
}

bool read_rules(Call *call, Source source, unsigned taken, Rules *rules) {
  RulesTarget target = {rules, taken};
  return read_object(call, "rules: ", source, set_rule, &target);
}
