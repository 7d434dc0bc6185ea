/*
** Reads the rule `overrides`, which gives one cell a tile of its own, or some floors other tiles:
**
**     overrides: [{at: [1, 4, 4], tile: {needs: {guard: 2}}}, {floors: [10, 19], tiles: {p: 400}}]
**
** tile_table.c merges these with the rule `tiles`, which may come later in the rules.
*/
#include "base/host.h"
#include "codec/utf.h"
#include "read/level/tile_reader.h"

#define MAX_FLOORS_OVERRIDES 1000

#define OVERRIDE_FORMS "{\"at\":[0,2],\"tile\":-5} or {\"floors\":[3,9],\"tiles\":{\"m\":-7}}"

enum { HAS_AT = 1, HAS_TILE = 2, HAS_FLOORS = 4, HAS_TILES = 8 };

/* An entry as it is being read. Its readers are given all of it. */
typedef struct {
  unsigned keys; /* the HAS_ flags */
  CellOverride cell;
  FloorsOverride floors;
} OverrideEntry;

/* Returns a copy of a path that outlasts the reader, or NULL on a fault. */
static const char *saved_path(Call *call, const KeyPath *path, const char *ending) {
  const int size = (int)(strlen(path->text) + strlen(ending)) + 1;
  char *text = arena_alloc(call, size, 1);
  if (text) format_text(text, size, "%s%s", path->text, ending);
  return text;
}

static bool read_override_place(const TileReader *reader, const KeyPath *path, Item *item,
                                void *field) {
  Call *call = reader->json->call;
  OverrideEntry *entry = field;
  Item first;
  entry->keys |= HAS_AT;
  entry->cell.subject = saved_path(call, path, "");
  return (item->kind == ITEM_ARRAY && json_next(reader->json, item, &first) &&
          read_location(reader->json, item, first, &entry->cell.place) && !call->fault) ||
         call_fail(call, "%s: %s is not [row,col] or [floor,row,col]%s", path->text,
                   quoted(item->text).text, quoted_json_advice(item));
}

static bool read_override_tile(const TileReader *reader, const KeyPath *path, Item *item,
                               void *field) {
  Call *call = reader->json->call;
  OverrideEntry *entry = field;
  Tile *tile = &entry->cell.tile;
  entry->keys |= HAS_TILE;
  tile->is_override = true;
  if (!read_tile(reader, path, item, tile)) return false;
  if (tile->source)
    return call_fail(
        call,
        "%s cannot refer to a field, since it replaces all things in its cell: write the value",
        path->text);
  if (tile->role == IS_PORTAL)
    return call_fail(call, "%s cannot be a portal, whose two ends are one listed tile: use \"to\"",
                     path->text);
  return !tile->is_ignored ||
         call_fail(call, "%s cannot be \"ignore\": write 0 for empty ground, or null for a wall",
                   path->text);
}

static bool read_override_floors(const TileReader *reader, const KeyPath *path, Item *item,
                                 void *field) {
  Json *json = reader->json;
  OverrideEntry *entry = field;
  FloorRange *range = &entry->floors.floors;
  Item end;
  entry->keys |= HAS_FLOORS;
  return (item->kind == ITEM_ARRAY && json_next(json, item, &end) &&
          !item_in_range(json->call, &end, 0, &range->first) && json_next(json, item, &end) &&
          !item_in_range(json->call, &end, range->first, &range->last) &&
          !json_next(json, item, &end) && !json->call->fault) ||
         call_fail(json->call,
                   "%s: %s is not [first,last], two floors from 0 of which the lower comes first: "
                   "write one floor as [3,3]%s",
                   path->text, quoted(item->text).text, quoted_json_advice(item));
}

static bool read_override_tiles(const TileReader *reader, const KeyPath *path, Item *item,
                                void *field) {
  Call *call = reader->json->call;
  OverrideEntry *entry = field;
  const char *subject = saved_path(call, path, ": ");
  entry->keys |= HAS_TILES;
  entry->floors.tiles = arena_alloc(call, 1, sizeof(TileTable));
  return subject && entry->floors.tiles &&
         read_tile_table(reader, subject, item, entry->floors.tiles);
}

static const TileKey override_keys[] = {
    {"at", NULL, read_override_place, 0},
    {"tile", NULL, read_override_tile, 0},
    {"floors", NULL, read_override_floors, 0},
    {"tiles", NULL, read_override_tiles, 0},
    {.name = NULL},
};

static bool add_override(Call *call, const KeyPath *path, const OverrideEntry *entry,
                         Overrides *overrides) {
  if (entry->keys == (HAS_AT | HAS_TILE)) {
    overrides->cells = arena_grow(call, overrides->cells, &overrides->cell_capacity,
                                  overrides->cell_count + 1, sizeof entry->cell);
    if (overrides->cells) overrides->cells[overrides->cell_count++] = entry->cell;
    return overrides->cells;
  }
  if (entry->keys != (HAS_FLOORS | HAS_TILES))
    return call_fail(call, "%s needs either at and tile, or floors and tiles: " OVERRIDE_FORMS,
                     path->text);
  if (overrides->floors_count == MAX_FLOORS_OVERRIDES)
    return call_fail(call, "rules: overrides is past the limit of %d entries with floors",
                     MAX_FLOORS_OVERRIDES);
  overrides->floors = arena_grow(call, overrides->floors, &overrides->floors_capacity,
                                 overrides->floors_count + 1, sizeof entry->floors);
  if (overrides->floors) overrides->floors[overrides->floors_count++] = entry->floors;
  return overrides->floors;
}

bool read_overrides(const TileReader *reader, Item *array, Overrides *overrides) {
  Call *call = reader->json->call;
  KeyPath path = {"rules: overrides"};
  if (!check_item_kind(call, &path, array, ITEM_ARRAY, "[{\"at\":[0,2],\"tile\":-5}]"))
    return false;
  for (Item item; json_next(reader->json, array, &item);) {
    OverrideEntry entry = {.keys = 0};
    format_text(path.text, sizeof path.text, "rules: overrides[%lld]", array->count - 1);
    if (!check_item_kind(call, &path, &item, ITEM_OBJECT, OVERRIDE_FORMS) ||
        !read_tile_keys(reader, &path, &item, override_keys, &entry) ||
        !add_override(call, &path, &entry, overrides))
      return false;
  }
  return !call->fault;
}
