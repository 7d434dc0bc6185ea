/*
** Reads the rules object, which is the second argument of most functions.
**
**     SELECT dungeon_min_hp(grid, '{"moves": "any", "max_hp": 100}');
**
** Each rule is a row of `rule_keys`. game/game.c then validates the rules against a grid.
*/
#include "read/level/rules.h"
#include "codec/jsonb.h"
#include "codec/utf.h"
#include "read/level/tiles.h"
#include "read/read.h"

typedef struct {
  Call *call;
  Json json;
  unsigned taken;
  Rules rules;
  RuleDetails details;
  InventoryNames names;
  Amounts hero;
  Overrides overrides;
  LevelPick world;
} RulesReader;

/* Each reader stores the value in `field`, or returns what is wrong with it. One that has already
** recorded a fault may return anything. */

static const char *read_health_rule(RulesReader *reader, Item *item, void *field) {
  return item_in_range(reader->call, item, -MAX_RULE_NUMBER, field);
}

static bool add_location(RulesReader *reader, Item *array, Item first, Locations *locations,
                         i64 *capacity) {
  locations->at =
      arena_grow(reader->call, locations->at, capacity, locations->count + 1, sizeof(Location));
  return locations->at &&
         read_location(&reader->json, array, first, &locations->at[locations->count++]);
}

static bool read_locations(RulesReader *reader, Item *array, bool may_be_list,
                           Locations *locations) {
  Json *json = &reader->json;
  i64 capacity = 0;
  Item item;
  if (array->kind != ITEM_ARRAY || !json_next(json, array, &item)) return false;
  if (!may_be_list || item.kind != ITEM_ARRAY)
    return add_location(reader, array, item, locations, &capacity);
  do {
    Item first;
    if (item.kind != ITEM_ARRAY || !json_next(json, &item, &first) ||
        !add_location(reader, &item, first, locations, &capacity))
      return false;
  } while (json_next(json, array, &item));
  return true;
}

#define NOT_A_LOCATION "is not [row,col], two whole numbers, or with tiles [floor,row,col]"

static const char *read_location_rule(RulesReader *reader, Item *item, void *field) {
  bool is_goal_rule = field == &reader->details.goals;
  if (*quoted_json_advice(item)) return "is a string, not an array [row,col]: wrap it in json()";
  if (read_locations(reader, item, is_goal_rule, field)) return NULL;
  return is_goal_rule ? NOT_A_LOCATION ", or a list of those" : NOT_A_LOCATION;
}

/* game.c rejects what is not a move. */
static const char *read_route_rule(RulesReader *reader, Item *item, void *field) {
  if (item->kind != ITEM_STRING) return "is not a string of moves such as \"RRDD\"";
  *(Span *)field = read_moves(reader->call, item->text);
  return NULL;
}

static const char *read_effort_rule(RulesReader *reader, Item *item, void *field) {
  i64 *effort = field;
  bool is_valid = !item_in_range(reader->call, item, 1, effort) && *effort <= MAX_EFFORT;
  return is_valid ? NULL : "is not a whole number from 1 to 10000; the usual is 100";
}

#define IS_OMITTED "is not available in this build, which has DUNGEON_OMIT_LEVELS"

static const char *read_moves_rule(RulesReader *reader, Item *item, void *field) {
  static const char *const words[] = {
      [MOVES_RIGHT_DOWN] = "right_down", [MOVES_ANY] = "any", [MOVES_EIGHT] = "eight"};
  (void)reader;
  for (int i = 0; i < COUNT_OF(words); i++) {
    *(Moves *)field = (Moves)i;
    if (item_is_string(item, words[i]))
      return HAS_LEVELS || i == MOVES_RIGHT_DOWN ? NULL : IS_OMITTED;
  }
  return "is not the string \"right_down\", \"any\" or \"eight\"";
}

static const char *read_flag_rule(RulesReader *reader, Item *item, void *field) {
  (void)reader;
  return item_flag(item, field);
}

static const char *read_level_rule(RulesReader *reader, Item *item, void *field) {
  LevelPick *pick = field;
  *pick =
      (LevelPick){item->kind == ITEM_STRING ? PICK_BY_NAME : PICK_BY_NUMBER, item->text, 0, false};
  bool is_valid = pick->way == PICK_BY_NAME || !item_in_range(reader->call, item, 0, &pick->number);
  return is_valid ? NULL : "is not a level's name, or its number from 0";
}

static const char *read_world_rule(RulesReader *reader, Item *item, void *field) {
  LevelPick *pick = field;
  if (item_is_word(item, "false")) return NULL;
  const bool is_valid = item_is_word(item, "true") || !read_level_rule(reader, item, pick);
  pick->is_world = true;
  return is_valid ? NULL : "is not true, or a world's name or its number from 0";
}

static const char *read_title_rule(RulesReader *reader, Item *item, void *field) {
  *(Span *)field = item->text;
  if (item->kind != ITEM_STRING) return "is not a string";
  return is_utf8(reader->call, item->text) ? NULL : "is not UTF-8";
}

static const char *read_show_rule(RulesReader *reader, Item *item, void *field) {
  (void)reader;
  *(bool *)field = item_is_string(item, "need");
  return *(bool *)field || item_is_string(item, "value")
             ? NULL
             : "is not the string \"value\" or \"need\"";
}

static const char *read_tiles_rule(RulesReader *reader, Item *item, void *field) {
  TileTable *tile_table = arena_alloc(reader->call, 1, sizeof *tile_table);
  if (HAS_LEVELS && tile_table)
    read_tile_table(&(TileReader){&reader->json, &reader->names, NULL}, "rules: tiles: ", item,
                    tile_table);
  *(TileTable **)field = tile_table;
  return NULL;
}

static const char *read_overrides_rule(RulesReader *reader, Item *item, void *field) {
  if (HAS_LEVELS) read_overrides(&(TileReader){&reader->json, &reader->names, NULL}, item, field);
  return NULL;
}

static const char *read_hero_rule(RulesReader *reader, Item *item, void *field) {
  if (HAS_LEVELS)
    read_amounts(&(TileReader){&reader->json, &reader->names, NULL}, item, "rules: hero", IN_HERO,
                 field);
  return NULL;
}

static const struct RuleKey {
  const char *name;
  Rule rule;
  const char *(*read)(RulesReader *reader, Item *item, void *field);
  size_t offset;
} rule_keys[] = {
    {"start", RULE_START, read_location_rule, offsetof(RulesReader, details.starts)},
    {"goal", RULE_GOAL, read_location_rule, offsetof(RulesReader, details.goals)},
    {"max_hp", RULE_MAX_HP, read_health_rule, offsetof(RulesReader, rules.max_hp)},
    {"alive_at", RULE_ALIVE_AT, read_health_rule, offsetof(RulesReader, rules.alive_at)},
    {"end_hp", RULE_END_HP, read_health_rule, offsetof(RulesReader, rules.end_hp)},
    {"hp", RULE_HP, read_health_rule, offsetof(RulesReader, rules.hp)},
    {"route", RULE_ROUTE, read_route_rule, offsetof(RulesReader, rules.route)},
    {"moves", RULE_MOVES, read_moves_rule, offsetof(RulesReader, rules.moves)},
    {"effort", RULE_EFFORT, read_effort_rule, offsetof(RulesReader, rules.effort)},
    {"terrain", RULE_TERRAIN, read_flag_rule, offsetof(RulesReader, rules.terrain)},
    {"as_text", RULE_AS_TEXT, read_flag_rule, offsetof(RulesReader, rules.as_text)},
    {"tiles", RULE_TILES, read_tiles_rule, offsetof(RulesReader, details.tile_table)},
    {"hero", RULE_HERO, read_hero_rule, offsetof(RulesReader, hero)},
    {"overrides", RULE_OVERRIDES, read_overrides_rule, offsetof(RulesReader, overrides)},
    {"level", RULE_LEVEL, read_level_rule, offsetof(RulesReader, details.level)},
    {"world", RULE_WORLD, read_world_rule, offsetof(RulesReader, world)},
    {"title", RULE_TITLE, read_title_rule, offsetof(RulesReader, details.title)},
    {"show", RULE_SHOW, read_show_rule, offsetof(RulesReader, details.shows_need)},
};

static bool refuse_rule(const RulesReader *reader, Span key, const char *problem) {
  char names[COUNT_OF(rule_keys) * sizeof ", overrides"] = "";
  size_t used = 0;
  for (int i = 0; i < COUNT_OF(rule_keys); i++) {
    if (!(reader->taken & rule_keys[i].rule)) continue;
    for (const char *c = used > 0 ? ", " : ""; *c; c++) names[used++] = *c;
    for (const char *c = rule_keys[i].name; *c; c++) names[used++] = *c;
  }
  return call_fail(reader->call, "rules: %s %s; this function takes %s%s", quoted(key).text,
                   problem, names,
                   is_one_character(key) ? " (what a character does goes inside tiles)" : "");
}

static bool set_rule(RulesReader *reader, Item *member) {
  Call *call = reader->call;
  const struct RuleKey *key = rule_keys;
  while (!span_is(member->key, key->name))
    if (++key == rule_keys + COUNT_OF(rule_keys))
      return refuse_rule(reader, member->key, "is not a rule");
  if (!(reader->taken & key->rule)) return refuse_rule(reader, member->key, "does not apply here");
  if (!HAS_LEVELS && key->rule & RULES_OF_TILES)
    return call_fail(call, "rules: %s " IS_OMITTED, key->name);
  if (reader->rules.given & key->rule)
    return call_fail(call, "rules: %s is given twice", key->name);
  if (item_is_word(member, "null"))
    return call_fail(call, "rules: %s is null; for its default, leave the key out", key->name);
  reader->rules.given |= key->rule;
  const char *problem = key->read(reader, member, (char *)reader + key->offset);
  if (!problem || call->fault) return !call->fault;
  bool takes_string =
      key->rule & (RULE_MOVES | RULE_LEVEL | RULE_WORLD | RULE_TITLE | RULE_SHOW | RULE_ROUTE);
  return call_fail(call, "rules: %s: %s %s%s", key->name, quoted(member->text).text, problem,
                   takes_string ? bare_word_advice(member) : "");
}

/* An ORM stores the absence of a JSON value as the text null. */
static bool is_json_null(Call *call, Source source) {
  Span text = without_leading_space(call, source.bytes);
  if (source.is_blob && span_size(text) == 1 && *text.at == JSONB_NULL) return true;
  return span_take(&text, "null") && span_is_empty(without_leading_space(call, text));
}

bool open_rules(Call *call, const char *subject, Source source, Json *json, Item *object) {
  if (is_json_null(call, source)) source = (Source){span_of("{}"), false};
  *object = (Item){.kind = ITEM_OBJECT};
  return json_open(call, subject, source, json, object);
}

/* The rules about tiles may come in any order, so they are joined only at the end. */
static bool finish_rules_of_tiles(RulesReader *reader) {
  Call *call = reader->call;
  TileTable *tile_table = reader->details.tile_table;
  if (!tile_table && reader->rules.given & RULE_OVERRIDES)
    return call_fail(call, "rules: overrides needs the rule tiles too: for a grid of numbers, add "
                           "\"tiles\":{\"default\":\"keep\"}");
  if ((tile_table && !finish_tile_table(call, tile_table, reader->overrides)) ||
      !make_hero(call, &reader->names, reader->hero, &reader->details.hero))
    return false;
  if (tile_table) tile_table->names = reader->names;
  const bool has_level = reader->rules.given & RULE_LEVEL;
  if (has_level && reader->world.is_world)
    return call_fail(
        call,
        "rules: level plays one level, and world all of them as one: give only one of the two");
  if (reader->world.is_world) reader->details.level = reader->world;
  return tile_table || !(reader->taken & RULE_TILES) || !(has_level || reader->world.is_world) ||
         call_fail(call, "rules: %s of an LDtk project, which needs the rule tiles too",
                   has_level ? "level picks a level" : "world joins the levels");
}

bool read_rules(Call *call, Source source, unsigned taken, Rules *rules) {
  RulesReader reader = {.call = call, .taken = taken, .rules = default_rules()};
  Item object;
  if (!open_rules(call, "rules: ", source, &reader.json, &object)) return false;
  for (Item member; json_next(&reader.json, &object, &member);)
    if (!set_rule(&reader, &member)) return false;
  if (!json_close(&reader.json) ||
      (HAS_LEVELS && reader.rules.given & RULES_OF_TILES && !finish_rules_of_tiles(&reader)))
    return false;
  RuleDetails *details = arena_alloc(call, 1, sizeof *details);
  if (!details) return false;
  *details = reader.details;
  *rules = reader.rules;
  rules->may_stop_short = taken & TAKES_UNFINISHED_ROUTES;
  rules->details = details;
  return true;
}
