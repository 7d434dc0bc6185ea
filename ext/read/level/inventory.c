/*
** Reads the hero's inventory: the rule `hero`, and the `needs`, `takes` and `gives` of tiles.
**
**     {hero: {attack: 10}, tiles: {k: {gives: {key: 1}}, D: {takes: {key: 1}}}}
**
** Each name gets an index in the inventory when it is first mentioned, after the stats attack,
** defence and shield. Users choose their own names, so a misspelt one would silently become a new
** item. To catch that, each name records where it appears, and make_hero() refuses the combinations
** that make no sense.
*/
#include "base/host.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/level/tile_reader.h"

#define MAX_NAMES 1000

typedef struct NameUse {
  Span text;
  int contexts;    /* the IN_ flags of all its mentions */
  i64 last_object; /* the last object of amounts that had it */
} NameUse;

static const char *const stat_names[STAT_COUNT] = {"attack", "defence", "shield"};

const char *item_in_range(Call *call, const Item *item, i64 low, i64 *number) {
  const char *problem = item_number(call, item, number);
  if (problem) return problem;
  if (magnitude(*number) > MAX_RULE_NUMBER)
    return "is too large: the limit is +/-2000000000000000000";
  return *number >= low ? NULL : low == 0 ? "is negative" : "is not 1 or more";
}

static bool add_name_use(Call *call, InventoryNames *names, Span text) {
  if (names->count == MAX_NAMES)
    return call_fail(call, "rules: what the hero can hold is past the limit of %d names%s",
                     MAX_NAMES, text.at ? "" : ", of which each thing that is opened takes one");
  names->uses = arena_grow(call, names->uses, &names->capacity, names->count + 1, sizeof(NameUse));
  if (!names->uses) return false;
  names->uses[names->count++] = (NameUse){.text = text};
  return true;
}

static bool add_name(Call *call, InventoryNames *names, Span text) {
  return add_name_use(call, names, text) &&
         legend_add_text(call, &names->indexes, text, names->count - 1);
}

/* Gives the stats the first indexes, unless that has been done. */
static bool add_stat_names(Call *call, InventoryNames *names) {
  if (names->count > 0) return true;
  for (int stat = 0; stat < STAT_COUNT; stat++)
    if (!add_name(call, names, span_of(stat_names[stat]))) return false;
  return legend_add_text(call, &names->indexes, span_of("defense"), DEFENCE);
}

/* Returns why a new name is not allowed, or NULL. These were surely meant as a rule or a stat, and
** as items they would have no effect. */
static const char *new_name_problem(Call *call, Span text) {
  if (is_word(text, "hp")) return "is not held like a key: use the rule hp, or a tile's key hp";
  if (is_word(text, "max_hp") || is_word(text, "end_hp") || is_word(text, "alive_at"))
    return "is a rule of its own, not a thing to hold";
  if (is_word(text, "atk") || is_word(text, "attack")) return "must be written attack";
  if (is_word(text, "def") || is_word(text, "defence") || is_word(text, "defense"))
    return "must be written defence";
  if (is_word(text, "shield")) return "must be written shield";
  if (field_named_by(&(Item){.kind = ITEM_STRING, .text = text}).at)
    return "looks like a field, which can stand for an amount or for the whole object, but not for "
           "a name";
  return is_utf8(call, text) ? NULL : "is not UTF-8";
}

/* Returns the index of a name, or NO_NAME on a fault. */
static i64 find_or_add_name(Call *call, InventoryNames *names, const char *where, Span text) {
  const i64 *known = legend_by_text(call, &names->indexes, text);
  if (known) return *known;
  const char *problem = new_name_problem(call, text);
  if (problem) call_describe(call, "%s: %s %s", where, quoted(text).text, problem);
  return !problem && add_name(call, names, text) ? names->count - 1 : NO_NAME;
}

bool begin_amounts(Call *call, const Item *object, const char *where, InventoryNames *names) {
  if (object->kind != ITEM_OBJECT)
    return call_fail(call, "%s: %s is not an object of amounts by name, such as {\"key\":1}%s",
                     where, quoted(object->text).text, quoted_json_advice(object));
  names->objects_read++;
  return add_stat_names(call, names);
}

i64 mention_name(Call *call, Span text, const char *where, int context, InventoryNames *names) {
  const i64 name = find_or_add_name(call, names, where, text);
  if (name == NO_NAME) return NO_NAME;
  NameUse *use = &names->uses[name];
  if (use->last_object == names->objects_read)
    call_describe(call, "%s: %s is given twice", where, quoted(use->text).text);
  else if (context == IN_TAKES && name < STAT_COUNT)
    call_describe(call, "%s: %s cannot be taken", where, stat_names[name]);
  use->last_object = names->objects_read;
  use->contexts |= context;
  return call->fault ? NO_NAME : name;
}

i64 mention_field_name(Call *call, Span text, const char *where, InventoryNames *names) {
  const i64 *known = legend_by_text(call, &names->indexes, text);
  if (known ? *known < STAT_COUNT : new_name_problem(call, text) != NULL) {
    call_describe(call,
                  "%s: its field holds %s, which is a stat or a reserved word, and cannot name an "
                  "item: give this thing a tile of its own",
                  where, quoted(text).text);
    return NO_NAME;
  }
  const i64 name = find_or_add_name(call, names, where, text);
  if (name != NO_NAME) names->uses[name].contexts |= IN_FIELD;
  return name;
}

i64 add_unnamed_item(Call *call, InventoryNames *names) {
  return add_name_use(call, names, (Span){NULL, NULL}) ? names->count - 1 : NO_NAME;
}

bool note_fight(Call *call, InventoryNames *names) {
  if (!add_stat_names(call, names)) return false;
  names->uses[ATTACK].contexts |= IN_FIGHT;
  return true;
}

/* Catching typing mistakes. */

static bool continues_character(Span text) { return (span_peek(text) & 0xC0) == 0x80; }

bool is_one_edit_from(Span text, Span word) {
  const Span whole = text;
  for (; !span_is_empty(text) && span_peek(text) == span_peek(word); text.at++) word.at++;
  for (; continues_character(text); text.at--) word.at--;
  for (; !span_is_empty(text) && !span_is_empty(word) && text.end[-1] == word.end[-1]; text.end--)
    word.end--;
  for (; continues_character((Span){text.end, whole.end}); text.end++) word.end++;
  int32_t rests[2][3] = {{0}}; /* the characters that differ */
  int counts[2] = {0, 0};
  Span *texts[] = {&text, &word};
  for (int i = 0; i < 2; i++)
    while (counts[i] < 3 && !span_is_empty(*texts[i])) rests[i][counts[i]++] = utf8_take(texts[i]);
  if (counts[0] == 2 && counts[1] == 2)
    return rests[0][0] == rests[1][1] && rests[0][1] == rests[1][0];
  return counts[0] <= 1 && counts[1] <= 1;
}

/* Fails if a name that only the hero has is one edit from a stat that the hero lacks. The name
** would do nothing, and the stat would count as 0 in fights. */
static bool check_misspelt_stat(Call *call, const InventoryNames *names, Span text) {
  for (int stat = 0; stat < STAT_COUNT; stat++)
    if (!(names->uses[stat].contexts & IN_HERO) &&
        (is_one_edit_from(text, span_of(stat_names[stat])) ||
         (stat == DEFENCE && is_one_edit_from(text, span_of("defense")))))
      return call_fail(
          call,
          "rules: hero: %s is used by no tile: write %s, or if it is another thing, give %s too",
          quoted(text).text, stat_names[stat], stat_names[stat]);
  return true;
}

/* Fails for a name that is used but never given, given but never used, or a misspelt stat. Where
** fields name items, those of some level may give or use any. */
static bool check_name_use(Call *call, const InventoryNames *names, i64 name) {
  const NameUse *use = &names->uses[name];
  bool is_stat = name < STAT_COUNT;
  if (!is_stat && use->contexts == IN_HERO && names->uses[ATTACK].contexts & IN_FIGHT)
    return check_misspelt_stat(call, names, use->text);
  if (!is_stat && names->has_field_names) return true;
  if (use->contexts && !(use->contexts & (IN_HERO | IN_GIVES)))
    return call_fail(call,
                     "rules: tiles: %s is used by a %s but never given: give it in hero, "
                     "even as 0, or by a tile",
                     quoted(use->text).text, use->contexts & IN_FIGHT ? "monster" : "tile");
  return is_stat || use->contexts != IN_GIVES ||
         call_fail(call,
                   "rules: tiles: %s is given but never used: correct its spelling, or to count "
                   "it, put it in hero as 0",
                   quoted(use->text).text);
}

static bool equals_but_for_case(Call *call, Span a, Span b) {
  while (!span_is_empty(a) && !span_is_empty(b) && call_work(call, 2))
    if (to_lower_case(utf8_take(&a)) != to_lower_case(utf8_take(&b))) return false;
  return span_is_empty(a) && span_is_empty(b);
}

/* Fails if the rules only give a name or only use it, and a field has it in other capitals. */
static bool check_capitals_of_name(Call *call, const InventoryNames *names, const NameUse *use) {
  const int given = use->contexts & (IN_HERO | IN_GIVES);
  if (use->contexts & IN_FIELD || (given && given != use->contexts)) return true;
  for (const NameUse *other = names->uses; other < names->uses + names->count; other++)
    if (other->contexts & IN_FIELD && equals_but_for_case(call, use->text, other->text))
      return call_fail(call,
                       "rules: no field names the item %s, but one names %s, which differs only in "
                       "capitals: write it as the editor does",
                       quoted(use->text).text, quoted(other->text).text);
  return call_work(call, names->count);
}

bool check_capitals_of_items(Call *call, const InventoryNames *names) {
  for (i64 name = STAT_COUNT; name < names->count; name++)
    if (names->uses[name].contexts && !check_capitals_of_name(call, names, &names->uses[name]))
      return false;
  return true;
}

/* The hero. */

bool copy_inventory_names(Call *call, const InventoryNames *names, InventoryNames *copy) {
  *copy = (InventoryNames){.shops_size = names->shops_size};
  if (!add_stat_names(call, copy)) return false;
  for (i64 name = 0; name < names->count; name++) {
    if (name >= STAT_COUNT && !add_name(call, copy, names->uses[name].text)) return false;
    copy->uses[name].contexts = names->uses[name].contexts;
  }
  for (i64 group = 0; group < names->groups.count; group++)
    if (!legend_add_text(call, &copy->groups, legend_key(&names->groups, group), group))
      return false;
  return true;
}

bool extend_hero(Call *call, const InventoryNames *names, Hero *hero) {
  const Hero old = *hero;
  *hero = (Hero){.count = names->count,
                 .names = arena_zeroed(call, names->count, sizeof(Span)),
                 .inventory = arena_zeroed(call, names->count, sizeof(i64))};
  if (!hero->names || !hero->inventory) return false;
  for (i64 name = 0; name < names->count; name++) {
    if (names->uses[name].contexts) hero->names[name] = names->uses[name].text;
    if (name < old.count) hero->inventory[name] = old.inventory[name];
  }
  return true;
}

bool make_hero(Call *call, InventoryNames *names, Amounts initial, Hero *hero) {
  *hero = (Hero){.count = 0};
  if (!add_stat_names(call, names) || !extend_hero(call, names, hero)) return false;
  for (i64 name = 0; name < names->count; name++)
    if (!check_name_use(call, names, name)) return false;
  for (i64 i = 0; i < initial.count; i++)
    hero->inventory[initial.at[i].name] = initial.at[i].amount;
  return true;
}
