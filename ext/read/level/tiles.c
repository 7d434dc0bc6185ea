/*
** Reads a tile, which says what a character, number or name in a level does:
**
**     {"#": null, ".": 0, "@": "start", "D": {takes: {key: 1}}, "o": {monster: {hp: 9, attack: 4}}}
**
** A tile is an object, or a short form of one. The keys of the object are the rows of `tile_keys`,
** and those of a monster are the rows of `monster_keys`.
**
** To add a key, give Tile a field and add a row. In an editor's file several things can share a
** cell, so also teach it to combine_tiles() and to the functions at the top of stacks.c.
*/
#include "codec/utf.h"
#include "read/level/tile_reader.h"

/* Values. */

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

/* Returns whether an item is "{field}", and notes the field if so. */
static bool refers_to_field(const TileReader *reader, OptionalKey key, const Item *item) {
  const Span field = reader->fields->fields[key] = field_named_by(item);
  reader->fields->has_fields |= field.at != NULL;
  return field.at;
}

static bool read_items(const TileReader *reader, const KeyPath *path, Item *item, OptionalKey key,
                       Amounts *amounts) {
  static const int contexts[] = {
      [FOR_NEEDS] = IN_NEEDS, [FOR_TAKES] = IN_TAKES, [FOR_GIVES] = IN_GIVES};
  return refers_to_field(reader, key, item)
             ? read_field_items(reader, path, field_named_by(item), amounts)
             : read_amounts(reader, item, path->text, contexts[key], amounts);
}

static bool read_needs(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_items(reader, path, item, FOR_NEEDS, field);
}
static bool read_takes(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_items(reader, path, item, FOR_TAKES, field);
}
static bool read_gives(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  return read_items(reader, path, item, FOR_GIVES, field);
}

static bool read_opens(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  (void)field;
  return refers_to_field(reader, FOR_OPENS, item) ||
         check_tile_value(
             reader->json->call, path, item,
             "is not a field in braces, such as \"{targets}\", that refers to what is opened");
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
  if (!(listed >> DIRECTIONS)) return !call->fault;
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

/* The tile that a key names may come later, so find_destination_tile() looks it up at the end.
** references.c sets the place that a field refers to. */
static bool read_destination(const TileReader *reader, const KeyPath *path, Item *item,
                             void *field) {
  Call *call = reader->json->call;
  Destination *to = arena_zeroed(call, 1, sizeof *to);
  KeyPath *subject = arena_alloc(call, 1, sizeof *subject);
  if (!to || !subject) return false;
  *subject = *path;
  to->subject = subject->text;
  *(Destination **)field = to;
  if (refers_to_field(reader, FOR_TO, item)) return true;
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
  return check_item_kind(call, path, item, ITEM_OBJECT, "{\"hp\":40,\"attack\":9}") &&
         read_tile_keys(reader, path, item, monster_keys, monster) &&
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
    {"opens", NULL, read_opens, 0},
    {"shop", NULL, read_shop, offsetof(Tile, shop)},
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

static bool read_tile_object(const TileReader *reader, const KeyPath *path, Item *item,
                             Tile *tile) {
  const Span *fields = reader->fields->fields;
  if (!read_tile_keys(reader, path, item, tile_keys, tile)) return false;
  tile->is_door = tile->needs.count > 0 || tile->takes.count > 0 || fields[FOR_NEEDS].at ||
                  fields[FOR_TAKES].at;
  return check_tile(reader->json->call, path, tile);
}

static bool read_tile_value(const TileReader *reader, const KeyPath *path, Item *item, Tile *tile) {
  Call *call = reader->json->call;
  bool is_field;
  if (item->kind == ITEM_OBJECT) return read_tile_object(reader, path, item, tile);
  if (!read_field_number(-MAX_RULE_NUMBER, reader, path, item, &tile->hp, &is_field) || is_field)
    return !call->fault;
  if (item_is_word(item, "null")) tile->hp = WALL;
  tile->is_ignored = item_is_string(item, "ignore");
  if (tile->hp == WALL || tile->is_ignored || parse_role(item, &tile->role)) return true;
  if (item->kind != ITEM_ARRAY && read_number(call, item->text, 0, &tile->hp) != NUMBER_WORD)
    return read_signed(reader, path, item, &tile->hp);
  return call_fail(
      call, "%s: %s is not a whole number, null, an object, \"ignore\", " ROLE_WORDS "%s%s",
      path->text, quoted(item->text).text, quoted_json_advice(item), bare_word_advice(item));
}

bool read_tile(const TileReader *reader, const KeyPath *path, Item *item, Tile *tile) {
  const TileSource source = {*reader->json, *item, *path};
  FieldReader fields = {.thing = NULL};
  if (!read_tile_value(&(TileReader){reader->json, reader->names, &fields}, path, item, tile))
    return false;
  TileSource *kept = fields.has_fields ? arena_alloc(reader->json->call, 1, sizeof *kept) : NULL;
  if (kept) *kept = source;
  tile->source = kept;
  return !reader->json->call->fault;
}

bool read_tile_for_thing(Call *call, const TileSource *source, InventoryNames *names,
                         FieldReader *fields, Tile *tile) {
  Json json = source->json;
  Item item = source->item;
  json.call = call;
  return read_tile_value(&(TileReader){&json, names, fields}, &source->path, &item, tile);
}
