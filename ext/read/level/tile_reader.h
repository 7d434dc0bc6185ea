/* What the readers of tiles, shops and overrides share. */
#ifndef DUNGEON_READ_LEVEL_TILE_READER_H
#define DUNGEON_READ_LEVEL_TILE_READER_H

#include "read/editor/things.h"
#include "read/level/tiles.h"

/* tile_reader.c */

/* The keys that lead to the value being read, as the start of a message. */
typedef struct {
  char text[192];
} KeyPath;

/* One key of an object. `read` stores its value in the field at `offset`. A table of keys ends with
** a row without a name. */
typedef struct {
  const char *name, *other_spelling;
  bool (*read)(const TileReader *reader, const KeyPath *path, Item *item, void *field);
  size_t offset;
} TileKey;

/* Reads the members of an object into `target`, as a table of keys directs. */
INTERNAL bool read_tile_keys(const TileReader *reader, const KeyPath *path, Item *object,
                             const TileKey *keys, void *target);

/* Fails with `problem`, unless that is NULL. */
INTERNAL bool check_tile_value(Call *call, const KeyPath *path, const Item *item,
                               const char *problem);
/* Fails unless an item is an array or an object, as `kind` says. The message shows the example. */
INTERNAL bool check_item_kind(Call *call, const KeyPath *path, const Item *item, ItemKind kind,
                              const char *example);
/* Inside a tile, the item may stand for the number in a field. */
INTERNAL bool read_at_least(i64 low, const TileReader *reader, const KeyPath *path,
                            const Item *item, i64 *number);

/* field_values.c. A tile that has "{field}" in it is read once with the rules, where the fields
** give stand-ins, and again for each thing that has the tile. */

/* What such a tile is read from again. */
typedef struct TileSource {
  Json json;
  Item item;
  KeyPath path;
} TileSource;

/* The keys for which a field may be missing. */
typedef enum { FOR_NEEDS, FOR_TAKES, FOR_GIVES, FOR_TO, FOR_OPENS, OPTIONAL_KEYS } OptionalKey;

typedef struct FieldReader {
  const EditorFile *file;
  const ThingType *thing; /* NULL while the rules are read */
  /* The rest starts zeroed, and says what the tile has asked for. */
  bool has_fields;
  Span fields[OPTIONAL_KEYS]; /* the names of those that it has for these keys */
  u8 *values;                 /* all that it has read from the thing, joined */
  i64 size, capacity;
} FieldReader;

/* Returns the name in "{name}", or a NULL span for any other item. */
static inline Span field_named_by(const Item *item) {
  const Span text = item->text;
  const bool is_field =
      item->kind == ITEM_STRING && span_size(text) > 2 && *text.at == '{' && text.end[-1] == '}' &&
      !memchr(text.at, ':', (size_t)span_size(text)); /* that would be JSON in a string */
  return is_field ? (Span){text.at + 1, text.end - 1} : (Span){NULL, NULL};
}

/* Iterates over the values in one field of a thing: one, or those of a list. Null and "" are
** none. */
typedef struct {
  const EditorFile *file;
  Span field;
  i64 next, end;
  bool is_present; /* so far, the thing has been seen to have the field */
  ThingName name;  /* the entry of the present value */
  Span value; /* empty for a member of a class, and for what is neither a scalar nor a reference */
} FieldValues;
INTERNAL FieldValues values_of_field(const EditorFile *file, const ThingType *thing, Span field);
INTERNAL bool next_field_value(Call *call, FieldValues *values);

/* Fails for the present value, which is not what is `wanted`. */
INTERNAL bool refuse_field_value(Call *call, const KeyPath *path, const FieldValues *values,
                                 const char *wanted);

/* If an item is "{field}" or "-{field}", sets `*is_field` and reads that number. */
INTERNAL bool read_field_number(i64 low, const TileReader *reader, const KeyPath *path,
                                const Item *item, i64 *number, bool *is_field);
/* Reads one of each item that a field names. */
INTERNAL bool read_field_items(const TileReader *reader, const KeyPath *path, Span field,
                               Amounts *amounts);

/* shops.c. The field is a pointer to a Shop. */
INTERNAL bool read_shop(const TileReader *reader, const KeyPath *path, Item *item, void *field);

/* tiles.c. A tile is an object, or a short form: null for a wall, "ignore", a role, or a number for
** `hp`. */
INTERNAL bool read_tile(const TileReader *reader, const KeyPath *path, Item *item, Tile *tile);
/* Reads one again, with the fields of a thing. */
INTERNAL bool read_tile_for_thing(Call *call, const TileSource *source, InventoryNames *names,
                                  FieldReader *fields, Tile *tile);

#endif
