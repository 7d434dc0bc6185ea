/* Reads the objects inside the rules `tiles` and `overrides` by tables of their keys. */
#include "read/level/tile_reader.h"
#include "base/host.h"
#include "codec/utf.h"

bool check_tile_value(Call *call, const KeyPath *path, const Item *item, const char *problem) {
  return !problem || call_fail(call, "%s: %s %s", path->text, quoted(item->text).text, problem);
}

bool read_at_least(i64 low, const TileReader *reader, const KeyPath *path, const Item *item,
                   i64 *number) {
  Call *call = reader->json->call;
  bool is_field = false;
  if (reader->fields && !read_field_number(low, reader, path, item, number, &is_field))
    return false;
  return is_field || check_tile_value(call, path, item, item_in_range(call, item, low, number));
}

bool read_amounts(const TileReader *reader, Item *object, const char *where, int context,
                  Amounts *amounts) {
  Call *call = reader->json->call;
  i64 capacity = 0;
  if (!begin_amounts(call, object, where, reader->names)) return false;
  for (Item member; json_next(reader->json, object, &member);) {
    Amount amount = {mention_name(call, member.key, where, context, reader->names), 0};
    KeyPath path;
    format_text(path.text, sizeof path.text, "%s: %s", where, quoted(member.key).text);
    if (amount.name == NO_NAME || !read_at_least(0, reader, &path, &member, &amount.amount))
      return false;
    if (amount.amount == 0) continue;
    amounts->at = arena_grow(call, amounts->at, &capacity, amounts->count + 1, sizeof amount);
    if (!amounts->at) return false;
    amounts->at[amounts->count++] = amount;
  }
  return !call->fault;
}

bool check_item_kind(Call *call, const KeyPath *path, const Item *item, ItemKind kind,
                     const char *example) {
  return item->kind == kind ||
         call_fail(call, "%s: %s is not %s such as %s%s", path->text, quoted(item->text).text,
                   kind == ITEM_ARRAY ? "a list" : "an object", example, quoted_json_advice(item));
}

static bool matches_tile_key(const TileKey *key, Span text) {
  return span_is(text, key->name) || (key->other_spelling && span_is(text, key->other_spelling));
}

static bool refuse_tile_key(Call *call, const KeyPath *path, const TileKey *keys, Span unknown) {
  char list[160] = "";
  for (const TileKey *key = keys; key->name; key++) {
    size_t used = strlen(list);
    const char *separator = key == keys ? "" : key[1].name ? ", " : " and ";
    format_text(list + used, (int)(sizeof list - used), "%s%s", separator, key->name);
  }
  return call_fail(call, "%s: %s is not one of its keys, which are %s", path->text,
                   quoted(unknown).text, list);
}

bool read_tile_keys(const TileReader *reader, const KeyPath *path, Item *object,
                    const TileKey *keys, void *target) {
  Call *call = reader->json->call;
  unsigned given = 0; /* a bit for each row of the table */
  for (Item member; json_next(reader->json, object, &member);) {
    const TileKey *key = keys;
    while (key->name && !matches_tile_key(key, member.key)) key++;
    if (!key->name) return refuse_tile_key(call, path, keys, member.key);
    KeyPath inner;
    format_text(inner.text, sizeof inner.text, "%s: %s", path->text, key->name);
    if (given >> (key - keys) & 1) return call_fail(call, "%s is given twice", inner.text);
    given |= 1U << (key - keys);
    if (!key->read(reader, &inner, &member, (char *)target + key->offset)) return false;
  }
  return !call->fault;
}
