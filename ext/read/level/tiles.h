/* Reads the rules `tiles`, `overrides` and `hero`, which share the names of the hero's
** inventory. */
#ifndef DUNGEON_READ_LEVEL_TILES_H
#define DUNGEON_READ_LEVEL_TILES_H

#include "codec/json.h"
#include "game/game.h"
#include "read/legend.h"

/* inventory.c */

/* Where a name can appear: in the rule `hero`, in a tile, implicitly in a fight, or in a field of
** an editor's thing. */
enum { IN_HERO = 1, IN_GIVES = 2, IN_NEEDS = 4, IN_TAKES = 8, IN_FIGHT = 16, IN_FIELD = 32 };

/* The inventory names that the rules have mentioned so far. It starts zeroed. */
typedef struct {
  Legend indexes; /* name -> its index in the inventory, and in `uses` */
  struct NameUse *uses;
  i64 count, capacity;
  i64 objects_read;     /* numbers the objects of amounts, to find a name that is twice in one */
  Legend groups;        /* the name of a group of shops -> its number */
  i64 shops_size;       /* the purchases of all shops, and their amounts */
  bool has_field_names; /* some tile takes names from a field */
} InventoryNames;

typedef struct {
  Json *json;
  InventoryNames *names;
  struct FieldReader *fields; /* NULL outside a tile */
} TileReader;

/* Reads an object such as {"key": 1}, whose `context` is one of the IN_ flags. Error messages begin
** with `where`. An amount of 0 is left out of `amounts`, but its name counts as mentioned. */
INTERNAL bool read_amounts(const TileReader *reader, Item *object, const char *where, int context,
                           Amounts *amounts);

/* The parts of that, for an object whose amounts may be lists. The second returns the index of a
** member's name, or NO_NAME on a fault. */
INTERNAL bool begin_amounts(Call *call, const Item *object, const char *where,
                            InventoryNames *names);
INTERNAL i64 mention_name(Call *call, Span text, const char *where, int context,
                          InventoryNames *names);

/* These return the index of an item that a field names, and of a new item without a name; or
** NO_NAME on a fault. */
INTERNAL i64 mention_field_name(Call *call, Span text, const char *where, InventoryNames *names);
INTERNAL i64 add_unnamed_item(Call *call, InventoryNames *names);
/* Once the fields have named their items, this refuses rules that spell one in other capitals. */
INTERNAL bool check_capitals_of_items(Call *call, const InventoryNames *names);

/* Copies the names of the rules, which many levels share, so that the fields of one can add to
** them. */
INTERNAL bool copy_inventory_names(Call *call, const InventoryNames *names, InventoryNames *copy);
/* Gives a hero the items that have been added so, with none of each. */
INTERNAL bool extend_hero(Call *call, const InventoryNames *names, Hero *hero);

/* Records that some tile has a monster, and so uses the hero's attack. */
INTERNAL bool note_fight(Call *call, InventoryNames *names);

/* Builds the hero, who starts with `initial`. Fails if a name looks like a typing mistake. */
INTERNAL bool make_hero(Call *call, InventoryNames *names, Amounts initial, Hero *hero);

/* Returns true if two texts of UTF-8 differ by at most one character that is missing, added,
** changed, or swapped with the next. */
INTERNAL bool is_one_edit_from(Span text, Span word);

/* Reads a whole number from `low` to MAX_RULE_NUMBER. Returns NULL, or what is wrong with it. */
INTERNAL const char *item_in_range(Call *call, const Item *item, i64 low, i64 *number);

/* tiles.c */

#define HAS_NO_FIELDS                                                                              \
  "has a tile that refers to a field, but only a thing in an editor's file has fields"

/* Reads [row, col] or [floor, row, col], of which `first` has been taken. Returns false if the
** array is anything else. */
INTERNAL bool read_location(Json *json, Item *array, Item first, Location *location);

/* Drops the separators between moves, and writes the moves in capitals. Other text is kept. */
INTERNAL Span read_moves(Call *call, Span typed);

/* overrides.c */

typedef struct {
  const char *subject; /* the keys that lead to its place in the rules, for messages */
  Location place;
  Tile tile;
} CellOverride;

typedef struct {
  i64 first, last;
} FloorRange;

typedef struct {
  FloorRange floors;
  struct TileTable *tiles;
  i64 first_tile; /* where those begin in the merged table */
} FloorsOverride;

/* The two kinds of entry, each in the order of the rule. It starts zeroed. */
typedef struct {
  CellOverride *cells;
  FloorsOverride *floors;
  i64 cell_count, cell_capacity, floors_count, floors_capacity;
} Overrides;

INTERNAL bool read_overrides(const TileReader *reader, Item *array, Overrides *overrides);

/* tile_table.c */

/* The rule `tiles`. It has nothing to do with a tileset of Tiled or LDtk. */
typedef struct TileTable {
  Legend legend; /* key -> its number. A name that is not listed has the key "default". */
  Tile *tiles;
  i64 key_count, count, capacity;
  Overrides overrides;
  unsigned roles;        /* a bit for each Role that some tile has */
  bool has_destinations; /* some tile has `to` */
  bool has_fields;       /* some tile refers to a field */
  InventoryNames names;
} TileTable;

/* Error messages begin with `subject`. The table can be used once it has been finished. */
INTERNAL bool read_tile_table(const TileReader *reader, const char *subject, Item *object,
                              TileTable *tile_table);
INTERNAL bool finish_tile_table(Call *call, TileTable *tile_table, Overrides overrides);

/* What the keys stand for on one floor. The caller sets `table`, and zeroes the rest. */
typedef struct {
  const TileTable *table;
  i64 *indexes;     /* of each key's tile; NULL if no floor has tiles of its own */
  i64 next_change;  /* the first floor that may differ */
  bool has_changed; /* this floor may differ from the last, or is the first */
} FloorTiles;

/* The floors must be visited upwards. */
INTERNAL bool go_to_floor(Call *call, i64 floor, FloorTiles *tiles);
/* Takes what a look-up in the legend gave. Returns NULL unless the floor lists that key. */
INTERNAL const Tile *tile_of_key(const FloorTiles *tiles, const i64 *number);
/* Returns the tile "", which an empty cell has, or NULL if that is unlisted or "ignore". */
INTERNAL const Tile *empty_cell_tile(Call *call, const FloorTiles *tiles);

/* shops.c */

/* Gives each shop of a level its counter, once the cells have their tiles. */
INTERNAL bool assign_counters(Call *call, Level *level);

/* large_things.c. `tiles` are the level's, whose cells must have them by now. */
INTERNAL bool list_large_things(Call *call, const Game *game, Tile *tiles, Level *level);

/* links.c */

/* Gives the level its links, once the game has its grid. */
INTERNAL bool link_level(Call *call, const Game *game, Level *level);

#endif
