/*
** Writes rules as strict JSON, with some of them changed:
**
**     SELECT dungeon_rules('{moves: "any", hp: 5}', '{hp: null, max_hp: 9}');
**
** SQLite's own JSON functions cannot do this: they know JSON5 only from 3.42 on, and in 3.40 a
** trigger of an untrusted schema may not call them.
*/
#include "base/host.h"
#include "codec/tree.h"
#include "codec/utf.h"
#include "read/legend.h"
#include "read/level/rules.h"

static bool write_scalar(Json *json, const Item *item) {
  Call *call = json->call;
  i64 number;
  if (item->kind == ITEM_STRING)
    write_json_string(call, item->text);
  else if (is_in_word_list(item->text, "true false null"))
    output_write(call, (const char *)item->text.at, span_size(item->text));
  else if (item_number(call, item, &number))
    return call_fail(call, "%s%s %s%s", json->subject, quoted(item->text).text,
                     item_number(call, item, &number), bare_word_advice(item));
  else
    output_print(call, "%lld", number);
  return true;
}

static void write_key(Call *call, const Item *member) {
  write_json_string(call, member->key);
  output_write(call, ":", 1);
}

/* Writes the value `open[0]`. The rest of `open` is the stack of the arrays and objects inside
** it. */
static bool write_value(Json *json, Item *open) {
  Call *call = json->call;
  for (int depth = 0; !call->fault;) {
    if (open[depth].kind <= ITEM_STRING)
      write_scalar(json, &open[depth]);
    else if (depth == MAX_NESTING)
      return call_fail(call, "%snested past the limit of %d deep", json->subject, MAX_NESTING);
    else
      output_write(call, open[depth++].kind == ITEM_ARRAY ? "[" : "{", 1);
    for (; depth > 0 && !json_next(json, &open[depth - 1], &open[depth]); depth--)
      output_write(call, open[depth - 1].kind == ITEM_ARRAY ? "]" : "}", 1);
    if (depth == 0) break;
    if (open[depth - 1].count > 1) output_write(call, ",", 1);
    if (open[depth - 1].kind == ITEM_OBJECT) write_key(call, &open[depth]);
  }
  return !call->fault;
}

typedef struct {
  Call *call;
  Legend changed; /* the keys that the changes have */
  Item *open;
  i64 count; /* of the rules written so far */
} RulesWriter;

/* Writes the rule `writer->open[0]`, unless it is a change to null or an old rule that a change
** replaces. The changes are written first. */
static bool write_rule(RulesWriter *writer, Json *json, bool is_change) {
  Call *call = writer->call;
  const Item *rule = writer->open;
  Source skipped;
  if (is_change && !legend_add_text(call, &writer->changed, rule->key, 0)) return false;
  if (is_change ? item_is_word(rule, "null")
                : legend_by_text(call, &writer->changed, rule->key) != NULL)
    return rule->kind <= ITEM_STRING || json_skip(json, rule, &skipped);
  if (writer->count++ > 0) output_write(call, ",", 1);
  write_key(call, rule);
  return write_value(json, writer->open);
}

static bool write_each_rule(RulesWriter *writer, const Source *source, bool is_change) {
  Json json;
  Item object;
  if (!source) return true;
  if (!open_rules(writer->call, is_change ? "changes: " : "rules: ", *source, &json, &object))
    return false;
  while (json_next(&json, &object, writer->open))
    if (!write_rule(writer, &json, is_change)) return false;
  return json_close(&json);
}

bool write_rules(Call *call, const Source *rules, const Source *changes) {
  RulesWriter writer = {.call = call,
                        .changed = {.subject = "changes: "},
                        .open = arena_alloc(call, MAX_NESTING + 1, sizeof(Item))};
  output_write(call, "{", 1);
  if (!writer.open || !write_each_rule(&writer, changes, true) ||
      !write_each_rule(&writer, rules, false))
    return false;
  output_write(call, "}", 1);
  return true;
}
