/*
** Parses legends, and converts text to cells with them.
**
**     SELECT dungeon_from_map('.m#', '{"#": null, "m": -4, "default": 0}');   -- [[0,-4,null]]
**
** The entries lie in one array with two hash indexes: one by text, and one by value for keys that
** are numbers, so that the key "7" also matches 07 and 7.0.
*/
#include "read/legend.h"
#include "codec/json.h"
#include "codec/number.h"
#include "codec/utf.h"

#define MAX_LEGEND_NAMES 2000000

typedef struct LegendEntry {
  Span text; /* as written */
  i64 number;
  i64 cell;
} LegendEntry;

static Lookup look_up_text(Call *call, const Legend *legend, Span text) {
  Lookup lookup = hash_look_up(&legend->texts, hash_bytes(call, legend->texts.seed, text));
  while (hash_next(&lookup) && !span_equals(legend->entries[lookup.item].text, text)) {}
  return lookup;
}

static Lookup look_up_number(const Legend *legend, i64 number) {
  Lookup lookup = hash_look_up(&legend->numbers, mix_bits(legend->numbers.seed ^ (u64)number));
  while (hash_next(&lookup) && legend->entries[lookup.item].number != number) {}
  return lookup;
}

const i64 *legend_by_text(Call *call, const Legend *legend, Span text) {
  int32_t found = legend->texts.count > 0 ? look_up_text(call, legend, text).item : -1;
  return found < 0 ? NULL : &legend->entries[found].cell;
}

const i64 *legend_by_number(const Legend *legend, i64 number) {
  int32_t found = legend->numbers.count > 0 ? look_up_number(legend, number).item : -1;
  return found < 0 ? NULL : &legend->entries[found].cell;
}

Span legend_key(const Legend *legend, i64 nth) { return legend->entries[nth].text; }

/* Inserts the newest entry into an index, at the slot where `lookup` for its key ended. Fails if
** the look-up found a duplicate. */
static bool index_last_entry(Call *call, const Legend *legend, HashTable *index, Lookup lookup) {
  i64 last = legend->count - 1;
  if (lookup.item >= 0)
    return call_fail(call, "%s%s is listed twice", legend->subject,
                     quoted(legend->entries[last].text).text);
  hash_put(index, &lookup, last);
  return call_work(call, 8);
}

bool legend_add_text(Call *call, Legend *legend, Span text, i64 cell) {
  if (legend->count == MAX_LEGEND_NAMES)
    return call_fail(call, "a legend or a header is past the limit of %d names", MAX_LEGEND_NAMES);
  legend->entries =
      arena_grow(call, legend->entries, &legend->capacity, legend->count + 1, sizeof(LegendEntry));
  if (!legend->entries || !hash_reserve(call, &legend->texts, 1)) return false;
  legend->entries[legend->count++] = (LegendEntry){.text = text, .cell = cell};
  return index_last_entry(call, legend, &legend->texts, look_up_text(call, legend, text));
}

static bool index_last_as_number(Call *call, Legend *legend, i64 number) {
  legend->entries[legend->count - 1].number = number;
  legend->has_long_numbers |= number < 0 || number > 9;
  return hash_reserve(call, &legend->numbers, 1) &&
         index_last_entry(call, legend, &legend->numbers, look_up_number(legend, number));
}

bool legend_add_key(Call *call, Legend *legend, Span key, i64 cell) {
  i64 number;
  NumberKind kind = read_number(call, key, ALLOW_LEADING_ZEROS, &number);
  if (legend->keys == KEYS_ARE_CHARACTERS && !is_one_character(key))
    return call_fail(call, "legend: the key %s is not one Unicode character", quoted(key).text);
  if (legend->keys == KEYS_ARE_NUMBERS && kind != NUMBER_WHOLE)
    return call_fail(call, "legend: the key %s is not a whole number", quoted(key).text);
  bool is_number =
      kind == NUMBER_WHOLE && !(legend->keys == KEYS_ARE_FIELDS && ambiguous_separator(key));
  return legend_add_text(call, legend, key, cell) &&
         (!is_number || index_last_as_number(call, legend, number));
}

bool legend_set_default(Call *call, Legend *legend, Unlisted unlisted, i64 cell) {
  if (legend->has_default) return call_fail(call, "%s\"default\" is listed twice", legend->subject);
  legend->has_default = true;
  legend->unlisted = unlisted;
  legend->default_cell = cell;
  return true;
}

bool lists_characters(Call *call, const Legend *legend, Span text) {
  for (Span rest = text; !span_is_empty(rest); text = rest) {
    utf8_take(&rest);
    if (!legend || !legend_by_text(call, legend, (Span){text.at, rest.at})) return false;
  }
  return true;
}

bool legend_check_tile_keys(Call *call, Legend *legend) {
  for (i64 i = 0; i < legend->count && call_work(call, 8); i++) {
    Span key = legend->entries[i].text;
    i64 number;
    if (is_one_character(key)) continue;
    if (legend->has_default && read_number(call, key, ALLOW_LEADING_ZEROS, &number) != NUMBER_WHOLE)
      return call_fail(call,
                       "%sthe key %s is not one Unicode character or a whole number, "
                       "and " NO_DEFAULT_FOR_EDITORS,
                       legend->subject, quoted(key).text);
    if (span_size(key) >= 64 || lists_characters(call, legend, key)) continue;
    legend->long_key_sizes |= 1ULL << span_size(key);
    bit_set(legend->long_key_starts, *key.at);
  }
  return !call->fault;
}

static bool add_scaling_default(Json *json, Item *object, Legend *legend) {
  Call *call = json->call;
  Item member;
  i64 times;
  if (!json_next(json, object, &member) || !span_is(member.key, "times") ||
      item_number(call, &member, &times) || magnitude(times) > MAX_SCALE_FACTOR ||
      json_next(json, object, &member))
    return call_fail(call,
                     "legend: \"default\": an object has to be {\"times\":n}, with a whole number "
                     "n of at most +/-%lld",
                     MAX_SCALE_FACTOR);
  return legend_set_default(call, legend, UNLISTED_IS_SCALED, times);
}

static bool add_member(Json *json, Item *member, Legend *legend) {
  Call *call = json->call;
  bool is_default = span_is(member->key, "default");
  if (is_default && member->kind == ITEM_OBJECT) return add_scaling_default(json, member, legend);
  bool keeps = is_default && item_is_string(member, "keep");
  i64 cell = WALL;
  if (!keeps && !item_is_word(member, "null") && item_number(call, member, &cell))
    return call_fail(call, "legend: %s: %s is not a whole number%s", quoted(member->key).text,
                     quoted(member->text).text,
                     is_default ? ", null, \"keep\" or {\"times\":n}" : " or null");
  if (!is_default) return legend_add_key(call, legend, member->key, cell);
  return legend_set_default(call, legend, keeps ? UNLISTED_IS_KEPT : UNLISTED_IS_DEFAULT, cell);
}

bool read_legend(Call *call, const Source *source, KeyKind keys, Legend *legend) {
  *legend = (Legend){
      .subject = "legend: ", .keys = keys, .unlisted = source ? UNLISTED_FAILS : UNLISTED_IS_KEPT};
  if (!source) return true;
  Json json;
  Item object = {.kind = ITEM_OBJECT};
  if (!json_open(call, legend->subject, *source, &json, &object)) return false;
  for (Item member; json_next(&json, &object, &member);)
    if (!add_member(&json, &member, legend)) return false;
  return json_close(&json);
}

const char *invisible_text_problem(Call *call, Span text, NumberKind kind) {
  if (kind == NUMBER_INVISIBLE_GAP) return number_problem(kind);
  for (bool is_first = true; !span_is_empty(text) && call_work(call, 1); is_first = false) {
    int32_t c = utf8_take(&text);
    if (c == NOT_A_CHARACTER) return "is not UTF-8: save the file as UTF-8";
    if (c == 0) return "has a NUL, as UTF-16 without its byte-order mark does: save it as UTF-8";
    bool joins = c == 0x200D || (c >= 0x300 && c <= 0x36F) || (c >= 0xFE00 && c <= 0xFE0F);
    if (joins && is_first)
      return "is a mark that joins the character before it: use plain characters";
    if (is_first && (c < ' ' || is_invisible_character(c)))
      return "has a character that does not show: take it out, or list it";
  }
  return NULL;
}

bool legend_translate(Call *call, const Legend *legend, Span text, unsigned syntax_flags,
                      Coords place, i64 *cell) {
  const i64 *listed = legend_by_text(call, legend, text);
  NumberKind kind = listed ? NUMBER_WORD : read_number(call, text, syntax_flags, cell);
  if (kind == NUMBER_WHOLE) listed = legend_by_number(legend, *cell);
  const char *flaw = listed ? NULL : invisible_text_problem(call, text, kind);
  if (flaw)
    return call_fail(call, "row %lld, col %lld: %s %s", place.row, place.col, quoted(text).text,
                     flaw);
  if (!listed && legend->unlisted == UNLISTED_IS_DEFAULT) listed = &legend->default_cell;
  if (!listed && legend->unlisted == UNLISTED_IS_SCALED)
    kind = read_scaled(call, text, syntax_flags, legend->default_cell, cell);
  if (listed) *cell = *listed;
  if (listed || (legend->unlisted >= UNLISTED_IS_KEPT && kind == NUMBER_WHOLE)) return true;
  if (legend->unlisted == UNLISTED_FAILS)
    return call_fail(
        call, "row %lld, col %lld: %s is not in the legend, which has no \"default\"%s", place.row,
        place.col, quoted(text).text,
        kind == NUMBER_WHOLE ? ": \"default\":\"keep\" keeps numbers as they are" : "");
  bool may_be_symbol = kind == NUMBER_WORD || kind == NUMBER_EMPTY || kind == NUMBER_NOT_FINITE;
  return call_fail(call, "row %lld, col %lld: %s %s%s", place.row, place.col, quoted(text).text,
                   number_problem(kind), may_be_symbol ? "; the legend can give it a value" : "");
}
