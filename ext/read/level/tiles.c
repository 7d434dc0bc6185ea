/* Reads the rule `tiles`. */
#include "read/level/tiles.h"
#include "base/host.h"
#include "codec/utf.h"

/* The keys that lead to the value being read, for messages. */
typedef struct {
  char text[128];
} KeyPath;

typedef struct {
  Json *json;
  Names *names;
} TileReader;

/* Each reader stores the value in `field`. */
typedef struct {
  const char *name, *other_spelling;
  bool (*read)(const TileReader *reader, const KeyPath *path, Item *item, void *field);
  size_t offset;
} TileKey;

static bool accept_value(Call *call, const KeyPath *path, const Item *item, const char *problem) {
  return !problem || call_fail(call, "%s: %s %s", path->text, quoted(item->text).text, problem);
}

static bool read_from(i64 low, const TileReader *reader, const KeyPath *path, const Item *item,
                      i64 *number) {
  Call *call = reader->json->call;
  return accept_value(call, path, item, item_in_range(call, item, low, number));
}

static bool read_signed(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_from(-MAX_RULE_NUMBER, reader, path, item, field);
}
static bool read_from_0(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_from(0, reader, path, item, field);
}
static bool read_from_1(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_from(1, reader, path, item, field);
}

static bool read_trait(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return accept_value(reader->json->call, path, item, item_flag(item, field));
}

static bool read_needs(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_amounts(reader->json, item, path->text, IN_NEEDS, reader->names, field);
}
static bool read_takes(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_amounts(reader->json, item, path->text, IN_TAKES, reader->names, field);
}
static bool read_gives(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_amounts(reader->json, item, path->text, IN_GIVES, reader->names, field);
}

#define ROLE_WORDS "\"start\", \"goal\", \"next_floor\", \"previous_floor\" or \"portal\""

static bool is_role(const Item *item, Role *role) {
  static const char *const words[] = {"",           "start",          "goal",
                                      "next_floor", "previous_floor", "portal"};
  for (*role = IS_PORTAL; *role > IS_GROUND; (*role)--)
    if (item_is_string(item, words[*role])) return true;
  return false;
}

static bool read_role(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return accept_value(reader->json->call, path, item,
                      is_role(item, field) ? NULL : "is not " ROLE_WORDS);
}

/* The keys of an object, up to one with no name, and all of them in words. */
typedef struct {
  TileKey keys[9];
  const char *list;
} TileKeys;

static bool is_key(const TileKey *key, Span text) {
  return span_is(text, key->name) || (key->other_spelling && span_is(text, key->other_spelling));
}

static bool read_keys(const TileReader *reader, const KeyPath *path, Item *object,
                      const TileKeys *keys, void *target) {
  Call *call = reader->json->call;
  unsigned given = 0;
  for (Item member; json_next(reader->json, object, &member);) {
    const TileKey *key = keys->keys;
    while (key->name && !is_key(key, member.key)) key++;
    if (!key->name)
      return call_fail(call, "%s: %s is not one of its keys, which are %s", path->text,
                       quoted(member.key).text, keys->list);
    KeyPath deeper;
    format_text(deeper.text, sizeof deeper.text, "%s: %s", path->text, key->name);
    if (given >> (key - keys->keys) & 1) return call_fail(call, "%s is given twice", deeper.text);
    given |= 1U << (key - keys->keys);
    if (!key->read(reader, &deeper, &member, (char *)target + key->offset)) return false;
  }
  return !call->fault;
}

static bool read_monster(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  static const TileKeys keys = {
      {{"hp", NULL, read_from_1, offsetof(Monster, hp)},
       {"attack", NULL, read_from_0, offsetof(Monster, attack)},
       {"defence", "defense", read_from_0, offsetof(Monster, defence)},
       {"blows", NULL, read_from_1, offsetof(Monster, blows)},
       {"first_strike", NULL, read_trait, offsetof(Monster, first_strike)},
       {"magic", NULL, read_trait, offsetof(Monster, magic)},
       {"solid", NULL, read_trait, offsetof(Monster, solid)},
       {"armour_break", "armor_break", read_trait, offsetof(Monster, armour_break)}},
      "hp, attack, defence, blows, first_strike, magic, solid and armour_break"};
  Call *call = reader->json->call;
  Monster *monster = field;
  monster->blows = 1;
  if (item->kind != ITEM_OBJECT)
    return call_fail(call, "%s: %s is not an object such as {\"hp\":40,\"attack\":9}%s", path->text,
                     quoted(item->text).text, quoted_json_advice(item));
  return read_keys(reader, path, item, &keys, monster) && note_fight(call, reader->names) &&
         (monster->hp > 0 || call_fail(call, "%s has no hp", path->text));
}

static bool read_tile(const TileReader *reader, const KeyPath *path, Item *item, Tile *tile) {
  static const TileKeys keys = {{{"is", NULL, read_role, offsetof(Tile, role)},
                                 {"hp", NULL, read_signed, offsetof(Tile, hp)},
                                 {"toll", NULL, read_from_0, offsetof(Tile, toll)},
                                 {"monster", NULL, read_monster, offsetof(Tile, monster)},
                                 {"needs", NULL, read_needs, offsetof(Tile, needs)},
                                 {"takes", NULL, read_takes, offsetof(Tile, takes)},
                                 {"gives", NULL, read_gives, offsetof(Tile, gives)}},
                                "is, hp, toll, monster, needs, takes and gives"};
  Call *call = reader->json->call;
  if (item->kind == ITEM_OBJECT)
    return read_keys(reader, path, item, &keys, tile) &&
           (tile->monster.hp == 0 || tile->hp <= 0 ||
            call_fail(call,
                      "%s has a monster and a positive hp: put the potion on a cell of its own",
                      path->text));
  if (item_is_word(item, "null")) tile->hp = WALL;
  tile->is_ignored = item_is_string(item, "ignore");
  if (tile->hp == WALL || tile->is_ignored || is_role(item, &tile->role)) return true;
  if (item->kind != ITEM_ARRAY && read_number(call, item->text, 0, &tile->hp) != NUMBER_WORD)
    return read_signed(reader, path, item, &tile->hp);
  return call_fail(
      call, "%s: %s is not a whole number, null, an object, \"ignore\", " ROLE_WORDS "%s%s",
      path->text, quoted(item->text).text, quoted_json_advice(item), bare_word_advice(item));
}

static bool add_tile(const TileReader *reader, Item *member, Tileset *tileset) {
  Call *call = reader->json->call;
  Legend *legend = &tileset->legend;
  tileset->tiles =
      arena_grow(call, tileset->tiles, &tileset->capacity, tileset->count + 1, sizeof(Tile));
  if (!tileset->tiles) return false;
  i64 number = tileset->count++;
  Tile *tile = &tileset->tiles[number];
  *tile = (Tile){.role = IS_GROUND, .number = number};
  KeyPath path;
  format_text(path.text, sizeof path.text, "%s%s", legend->subject, quoted(member->key).text);
  bool is_default = span_is(member->key, "default");
  bool keeps = is_default && item_is_string(member, "keep");
  if (!keeps && !read_tile(reader, &path, member, tile)) return false;
  tileset->roles |= 1U << tile->role;
  if (!is_default) return legend_add_key(call, legend, member->key, number);
  if (tile->role == IS_PORTAL)
    return call_fail(call, "%s cannot be a portal, whose two ends are one listed tile", path.text);
  return legend_set_default(call, legend, keeps ? UNLISTED_IS_KEPT : UNLISTED_IS_DEFAULT, number);
}

bool read_tileset(Json *json, Item *object, Names *names, Tileset *tileset) {
  const TileReader reader = {json, names};
  *tileset = (Tileset){.legend = {.subject = "rules: tiles: ", .keys = KEYS_ARE_TILES}};
  if (object->kind != ITEM_OBJECT)
    return call_fail(json->call, "rules: tiles: %s is not an object such as {\"#\":null,\".\":0}%s",
                     quoted(object->text).text, quoted_json_advice(object));
  for (Item member; json_next(json, object, &member);)
    if (!add_tile(&reader, &member, tileset)) return false;
  return !json->call->fault && legend_check_tile_keys(json->call, &tileset->legend);
}

const Tile *empty_cell_tile(Call *call, const Tileset *tileset) {
  const i64 *listed = legend_by_text(call, &tileset->legend, span_of(""));
  return listed && !tileset->tiles[*listed].is_ignored ? &tileset->tiles[*listed] : NULL;
}
