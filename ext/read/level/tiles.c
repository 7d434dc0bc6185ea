/*
** Reads the rule `tiles`, which says what each character, number or name in a level does:
**
**     {"#": null, ".": 0, "@": "start", "D": {takes: {key: 1}}, "o": {monster: {hp: 9, attack: 4}}}
**
** A tile is an object, or a short form of one. The keys of the object are the rows of `tile_keys`,
** and those of a monster are the rows of `monster_keys`.
**
** To add a key, give Tile a field and add a row. In an editor's file several things can share a
** cell, so also teach the field to combine_tiles(), does_nothing() and effect_on_covered_cells() in
** stacks.c.
*/
#include "read/level/tiles.h"
#include "base/host.h"
#include "codec/utf.h"

/* The keys that lead to the value being read, as the start of a message. */
typedef struct {
  char text[128];
} KeyPath;

typedef struct {
  Json *json;
  InventoryNames *names;
} TileReader;

/* One key of an object. `read` stores its value in the field at `offset`. A table of keys ends with
** a row without a name. */
typedef struct {
  const char *name, *other_spelling;
  bool (*read)(const TileReader *reader, const KeyPath *path, Item *item, void *field);
  size_t offset;
} TileKey;

/* Values. */

/* Fails with `problem`, unless that is NULL. */
static bool check_tile_value(Call *call, const KeyPath *path, const Item *item,
                             const char *problem) {
  return !problem || call_fail(call, "%s: %s %s", path->text, quoted(item->text).text, problem);
}

static bool read_at_least(i64 low, const TileReader *reader, const KeyPath *path, const Item *item,
                          i64 *number) {
  Call *call = reader->json->call;
  return check_tile_value(call, path, item, item_in_range(call, item, low, number));
}

static bool read_signed(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_at_least(-MAX_RULE_NUMBER, reader, path, item, field);
}
static bool read_non_negative(const TileReader *reader, const KeyPath *path, Item *item,
                              void *field) {
  return read_at_least(0, reader, path, item, field);
}
static bool read_positive(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_at_least(1, reader, path, item, field);
}

static bool read_tile_flag(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return check_tile_value(reader->json->call, path, item, item_flag(item, field));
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

Span read_moves(Call *call, Span typed) {
  u8 *moves = arena_alloc(call, span_size(typed), 1);
  u8 *out = moves;
  while (moves && !span_is_empty(typed) && call_work(call, 1)) {
    if (take_space(&typed) || take_line_end(&typed) || take_comma(&typed)) continue;
    int capital = *typed.at & ~0x20;
    *out++ = direction_of(capital) == NO_DIRECTION ? *typed.at : (u8)capital;
    typed.at++;
  }
  return (Span){moves, out};
}

/* Reads `enter` or `leave`, and stores the moves that it does not list. */
static bool read_barred_moves(const TileReader *reader, const KeyPath *path, Item *item,
                              void *field) {
  Call *call = reader->json->call;
  unsigned listed = item->kind == ITEM_STRING ? 0 : 1U << NO_DIRECTION;
  for (Span moves = read_moves(call, item->text); !span_is_empty(moves); take_byte(call, &moves))
    listed |= 1U << direction_of(*moves.at);
  *(MoveSet *)field = (MoveSet)~listed;
  if (!(listed >> NO_DIRECTION)) return !call->fault;
  return call_fail(call,
                   "%s: %s is not a string of moves such as \"RD\": they are R, D, L, U, T, and "
                   "the diagonals 1, 3, 7 and 9%s",
                   path->text, quoted(item->text).text, bare_word_advice(item));
}

bool read_location(Json *json, Item *array, Item first, Location *location) {
  i64 numbers[3] = {0};
  do
    if (array->count > 3 ||
        item_in_range(json->call, &first, -MAX_RULE_NUMBER, &numbers[array->count - 1]))
      return false;
  while (json_next(json, array, &first));
  *location = array->count == 3 ? (Location){numbers[0], numbers[1], numbers[2]}
                                : (Location){NO_FLOOR, numbers[0], numbers[1]};
  return array->count == 2 || (array->count == 3 && location->floor >= 0);
}

/* The tile that a key names may come later, so find_destination_tile() looks it up at the end. */
static bool read_destination(const TileReader *reader, const KeyPath *path, Item *item,
                             void *field) {
  Call *call = reader->json->call;
  Destination *to = arena_zeroed(call, 1, sizeof *to);
  KeyPath *subject = arena_alloc(call, 1, sizeof *subject);
  if (!to || !subject) return false;
  *subject = *path;
  to->subject = subject->text;
  *(Destination **)field = to;
  Item first;
  i64 number;
  const bool is_key = item->kind == ITEM_STRING || !item_number(call, item, &number);
  if (is_key) to->key = item->text;
  if (is_key || (item->kind == ITEM_ARRAY && json_next(reader->json, item, &first) &&
                 read_location(reader->json, item, first, &to->place)))
    return true;
  return call_fail(call, "%s: %s is not [row,col], [floor,row,col] or the key of a tile%s",
                   path->text, quoted(item->text).text, bare_word_advice(item));
}

#define ROLE_WORDS "\"start\", \"goal\", \"next_floor\", \"previous_floor\" or \"portal\""

static bool parse_role(const Item *item, Role *role) {
  static const char *const words[] = {"",           "start",          "goal",
                                      "next_floor", "previous_floor", "portal"};
  for (*role = IS_PORTAL; *role > IS_GROUND; (*role)--)
    if (item_is_string(item, words[*role])) return true;
  return false;
}

static bool read_role(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return check_tile_value(reader->json->call, path, item,
                          parse_role(item, field) ? NULL : "is not " ROLE_WORDS);
}

/* Objects. */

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

/* Reads the members of an object into `target`, as a table of keys directs. */
static bool read_tile_keys(const TileReader *reader, const KeyPath *path, Item *object,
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

static const TileKey monster_keys[] = {
    {"hp", NULL, read_positive, offsetof(Monster, hp)},
    {"attack", NULL, read_non_negative, offsetof(Monster, attack)},
    {"defence", "defense", read_non_negative, offsetof(Monster, defence)},
    {"blows", NULL, read_positive, offsetof(Monster, blows)},
    {"first_strike", NULL, read_tile_flag, offsetof(Monster, first_strike)},
    {"magic", NULL, read_tile_flag, offsetof(Monster, magic)},
    {"solid", NULL, read_tile_flag, offsetof(Monster, solid)},
    {"armour_break", "armor_break", read_tile_flag, offsetof(Monster, armour_break)},
    {.name = NULL},
};

static bool read_monster(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  Call *call = reader->json->call;
  Monster *monster = field;
  monster->blows = 1;
  if (item->kind != ITEM_OBJECT)
    return call_fail(call, "%s: %s is not an object such as {\"hp\":40,\"attack\":9}%s", path->text,
                     quoted(item->text).text, quoted_json_advice(item));
  return read_tile_keys(reader, path, item, monster_keys, monster) &&
         note_fight(call, reader->names) &&
         (monster->hp > 0 || call_fail(call, "%s has no hp", path->text));
}

static const TileKey tile_keys[] = {
    {"is", NULL, read_role, offsetof(Tile, role)},
    {"hp", NULL, read_signed, offsetof(Tile, hp)},
    {"toll", NULL, read_non_negative, offsetof(Tile, toll)},
    {"monster", NULL, read_monster, offsetof(Tile, monster)},
    {"needs", NULL, read_needs, offsetof(Tile, needs)},
    {"takes", NULL, read_takes, offsetof(Tile, takes)},
    {"gives", NULL, read_gives, offsetof(Tile, gives)},
    {"enter", NULL, read_barred_moves, offsetof(Tile, barred_in)},
    {"leave", NULL, read_barred_moves, offsetof(Tile, barred_out)},
    {"to", NULL, read_destination, offsetof(Tile, to)},
    {.name = NULL},
};

/* Tiles. */

static bool check_tile(Call *call, const KeyPath *path, const Tile *tile) {
  if (tile->monster.hp > 0 && tile->hp > 0)
    return call_fail(call,
                     "%s has a monster and a positive hp: put the potion on a cell of its own",
                     path->text);
  return !tile->to || tile->role < IS_NEXT_FLOOR ||
         call_fail(call,
                   "%s: to cannot be given for stairs or a portal, where the move T already leads "
                   "to the other end: leave out \"to\"",
                   path->text);
}

/* Reads an object, or a short form: null for a wall, "ignore", a role, or a number for `hp`. */
static bool read_tile(const TileReader *reader, const KeyPath *path, Item *item, Tile *tile) {
  Call *call = reader->json->call;
  if (item->kind == ITEM_OBJECT)
    return read_tile_keys(reader, path, item, tile_keys, tile) && check_tile(call, path, tile);
  if (item_is_word(item, "null")) tile->hp = WALL;
  tile->is_ignored = item_is_string(item, "ignore");
  if (tile->hp == WALL || tile->is_ignored || parse_role(item, &tile->role)) return true;
  if (item->kind != ITEM_ARRAY && read_number(call, item->text, 0, &tile->hp) != NUMBER_WORD)
    return read_signed(reader, path, item, &tile->hp);
  return call_fail(
      call, "%s: %s is not a whole number, null, an object, \"ignore\", " ROLE_WORDS "%s%s",
      path->text, quoted(item->text).text, quoted_json_advice(item), bare_word_advice(item));
}

/* Reads one member of the rule, and lists its key. */
static bool add_tile(const TileReader *reader, Item *member, TileTable *tile_table) {
  Call *call = reader->json->call;
  Legend *legend = &tile_table->legend;
  tile_table->tiles = arena_grow(call, tile_table->tiles, &tile_table->capacity,
                                 tile_table->count + 1, sizeof(Tile));
  if (!tile_table->tiles) return false;
  i64 number = tile_table->count++;
  Tile *tile = &tile_table->tiles[number];
  *tile = (Tile){.role = IS_GROUND, .number = number};
  KeyPath path;
  format_text(path.text, sizeof path.text, "%s%s", legend->subject, quoted(member->key).text);
  bool is_default = span_is(member->key, "default");
  bool keeps = is_default && item_is_string(member, "keep");
  if (!keeps && !read_tile(reader, &path, member, tile)) return false;
  tile_table->roles |= 1U << tile->role;
  tile_table->has_destinations |= tile->to != NULL;
  if (!is_default) return legend_add_key(call, legend, member->key, number);
  if (tile->role == IS_PORTAL)
    return call_fail(call, "%s cannot be a portal, whose two ends are one listed tile", path.text);
  return legend_set_default(call, legend, keeps ? UNLISTED_IS_KEPT : UNLISTED_IS_DEFAULT, number);
}

static bool find_destination_tile(Call *call, const TileTable *tile_table, Destination *to) {
  if (!to || !to->key.at) return call_work(call, 1);
  i64 number;
  const i64 *tile = read_number(call, to->key, ALLOW_LEADING_ZEROS, &number) == NUMBER_WHOLE
                        ? legend_by_number(&tile_table->legend, number)
                        : legend_by_text(call, &tile_table->legend, to->key);
  if (!tile)
    return call_fail(call,
                     "%s: %s is not a key of tiles: name a tile that stands exactly once, or give "
                     "an array [row,col]",
                     to->subject, quoted(to->key).text);
  to->tile = *tile;
  return !tile_table->tiles[*tile].is_ignored ||
         call_fail(call, "%s: %s is ignored, and so stands nowhere: give it the tile 0",
                   to->subject, quoted(to->key).text);
}

bool read_tile_table(Json *json, Item *object, InventoryNames *names, TileTable *tile_table) {
  const TileReader reader = {json, names};
  *tile_table = (TileTable){.legend = {.subject = "rules: tiles: ", .keys = KEYS_ARE_TILES}};
  if (object->kind != ITEM_OBJECT)
    return call_fail(json->call, "rules: tiles: %s is not an object such as {\"#\":null,\".\":0}%s",
                     quoted(object->text).text, quoted_json_advice(object));
  for (Item member; json_next(json, object, &member);)
    if (!add_tile(&reader, &member, tile_table)) return false;
  for (i64 i = 0; !json->call->fault && i < tile_table->count; i++)
    find_destination_tile(json->call, tile_table, tile_table->tiles[i].to);
  return !json->call->fault && legend_check_tile_keys(json->call, &tile_table->legend);
}

const Tile *empty_cell_tile(Call *call, const TileTable *tile_table) {
  const i64 *listed = legend_by_text(call, &tile_table->legend, span_of(""));
  return listed && !tile_table->tiles[*listed].is_ignored ? &tile_table->tiles[*listed] : NULL;
}
