/* Reads legends and looks cells up in them. */
#include "format/legend.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "text/number.h"
#include "text/object.h"

#define MAX_LEGEND_KEYS 1000000

/* A key that spells a number has a second entry, for the number, so that 7 also lists 07. */
typedef struct LegendEntry {
  Span text; /* as written */
  bool is_number;
  i64 number;
  i64 cell;
} LegendEntry;

static bool same_key(const LegendEntry *a, const LegendEntry *b) {
  if (a->is_number != b->is_number) return false;
  return a->is_number ? a->number == b->number : span_equals(a->text, b->text);
}

/* The slot that holds the key, or the empty one where it belongs. */
static int32_t *legend_slot(const Legend *legend, const LegendEntry *key) {
  u64 hash = key->is_number ? mix_bits((u64)key->number) : hash_bytes(0, key->text);
  for (;; hash++) {
    int32_t *slot = &legend->slots[hash & ((1ULL << legend->slot_bits) - 1)];
    if (*slot == 0 || same_key(&legend->entries[*slot - 1], key)) return slot;
  }
}

static const i64 *listed_cell(const Legend *legend, const LegendEntry *key) {
  int32_t found = legend->count > 0 ? *legend_slot(legend, key) : 0;
  return found ? &legend->entries[found - 1].cell : NULL;
}

const i64 *legend_by_text(const Legend *legend, Span text) {
  return listed_cell(legend, &(LegendEntry){.text = text});
}

const i64 *legend_by_number(const Legend *legend, i64 number) {
  return listed_cell(legend, &(LegendEntry){.is_number = true, .number = number});
}

static bool grow_slots(Call *call, Legend *legend) {
  call_free(call, legend->slots);
  legend->slot_bits = legend->slot_bits ? legend->slot_bits + 1 : 5;
  legend->slots = call_zeroed(call, 1LL << legend->slot_bits, sizeof *legend->slots);
  if (!legend->slots) return false;
  for (int32_t i = 0; i < legend->count; i++) {
    *legend_slot(legend, &legend->entries[i]) = i + 1;
    if (!call_work(call, 8)) return false;
  }
  return true;
}

static bool add_entry(Call *call, Legend *legend, LegendEntry entry) {
  if (legend->count == 2LL * MAX_LEGEND_KEYS)
    return call_fail(call, "a legend or a header is past the limit of %d names", MAX_LEGEND_KEYS);
  if (2 * legend->count + 2 > 1LL << legend->slot_bits && !grow_slots(call, legend)) return false;
  legend->entries =
      call_grow(call, legend->entries, &legend->capacity, legend->count + 1, sizeof entry);
  if (!legend->entries) return false;
  int32_t *slot = legend_slot(legend, &entry);
  if (*slot != 0) return call_fail(call, "legend: %s is listed twice", quoted(entry.text).text);
  legend->entries[legend->count++] = entry;
  *slot = (int32_t)legend->count;
  return call_work(call, 8);
}

bool legend_list(Call *call, Legend *legend, Span text, i64 cell) {
  return add_entry(call, legend, (LegendEntry){.text = text, .cell = cell});
}

static bool is_one_character(Span text) {
  return !span_is_empty(text) && utf8_take(&text) != NOT_A_CHARACTER && span_is_empty(text);
}

/* A key that could match nothing is a mistake, which a default would hide. */
static bool add_key(Call *call, Legend *legend, Span key, i64 cell) {
  LegendEntry entry = {.text = key, .is_number = true, .cell = cell};
  NumberKind kind = read_number(call, key, ALLOW_LEADING_ZEROS, &entry.number);
  if (legend->keys == KEYS_ARE_CHARACTERS && !is_one_character(key))
    return call_fail(call, "legend: the key %s is not one Unicode character", quoted(key).text);
  if (legend->keys == KEYS_ARE_NUMBERS && kind != NUMBER_WHOLE)
    return call_fail(call, "legend: the key %s is not a whole number", quoted(key).text);
  bool is_number = kind == NUMBER_WHOLE && !(legend->keys == KEYS_ARE_FIELDS && doubtful_mark(key));
  return legend_list(call, legend, key, cell) && (!is_number || add_entry(call, legend, entry));
}

static bool add_member(Call *call, const Member *member, void *target) {
  Legend *legend = target;
  bool is_default = span_is(member->key, "default");
  bool keeps =
      is_default && member->value.kind == ITEM_STRING && span_is(member->value.text, "keep");
  i64 cell = WALL;
  if (!keeps && !item_is_word(member->value, "null") && item_number(call, member->value, &cell))
    return call_fail(call, "legend: %s: %s is not a whole number%s", quoted(member->key).text,
                     quoted(member->value.text).text,
                     is_default ? ", null or \"keep\"" : " or null");
  if (!is_default) return add_key(call, legend, member->key, cell);
  if (legend->has_default) return call_fail(call, "legend: \"default\" is listed twice");
  legend->has_default = true;
  legend->unlisted = keeps ? UNLISTED_IS_KEPT : UNLISTED_IS_DEFAULT;
  legend->default_cell = cell;
  return true;
}

bool read_legend(Call *call, const Source *source, KeyKind keys, Legend *legend) {
  *legend = (Legend){.keys = keys, .unlisted = source ? UNLISTED_FAILS : UNLISTED_IS_KEPT};
  return !source || read_object(call, "legend: ", *source, add_member, legend);
}

/* Why text must not take the default: the legend may well list what the user sees there. */
static const char *hidden_flaw(Call *call, Span text) {
  for (bool is_first = true; !span_is_empty(text) && call_work(call, 1); is_first = false) {
    int32_t c = utf8_take(&text);
    if (c == NOT_A_CHARACTER) return "is not UTF-8: save the file as UTF-8";
    bool joins = c == 0x200D || (c >= 0x300 && c <= 0x36F) || (c >= 0xFE00 && c <= 0xFE0F);
    if (joins && is_first)
      return "is a mark that joins the character before it: use plain characters";
  }
  return NULL;
}

bool legend_translate(Call *call, const Legend *legend, Span text, unsigned allowances, Place place,
                      i64 *cell) {
  const i64 *listed = legend_by_text(legend, text);
  NumberKind kind = listed ? NUMBER_WORD : read_number(call, text, allowances, cell);
  if (kind == NUMBER_WHOLE) listed = legend_by_number(legend, *cell);
  const char *flaw = listed ? NULL : hidden_flaw(call, text);
  if (flaw)
    return call_fail(call, "row %lld, col %lld: %s %s", place.row, place.col, quoted(text).text,
                     flaw);
  if (!listed && legend->unlisted == UNLISTED_IS_DEFAULT) listed = &legend->default_cell;
  if (listed) *cell = *listed;
  if (listed || (legend->unlisted == UNLISTED_IS_KEPT && kind == NUMBER_WHOLE)) return true;
  if (legend->unlisted == UNLISTED_FAILS)
    return call_fail(call, "row %lld, col %lld: %s is not in the legend, which has no \"default\"",
                     place.row, place.col, quoted(text).text);
  bool may_be_symbol = kind == NUMBER_WORD || kind == NUMBER_EMPTY || kind == NUMBER_NOT_FINITE;
  return call_fail(call, "row %lld, col %lld: %s %s%s", place.row, place.col, quoted(text).text,
                   number_problem(kind), may_be_symbol ? "; the legend can give it a value" : "");
}
