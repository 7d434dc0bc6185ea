/*
** Reads the rule `tiles` into a table, which gives each key its tile, and merges the tiles of the
** rule `overrides` into it.
**
** The table has one legend, with the keys of all floors. A key's *number* is its index in `tiles`,
** where its usual tile is. The tiles that replace it on some floors come after all those, and have
** the same number. So a portal or a `to` knows a key on every floor.
*/
#include "base/host.h"
#include "codec/utf.h"
#include "read/level/tile_reader.h"

/* Returns the new tile, or NULL on a fault. */
static Tile *append_tile(Call *call, TileTable *tile_table, Tile tile) {
  tile_table->tiles = arena_grow(call, tile_table->tiles, &tile_table->capacity,
                                 tile_table->count + 1, sizeof tile);
  if (!tile_table->tiles) return NULL;
  tile_table->roles |= 1U << tile.role;
  tile_table->has_destinations |= tile.to != NULL;
  tile_table->has_fields |= tile.source != NULL;
  tile_table->tiles[tile_table->count] = tile;
  return &tile_table->tiles[tile_table->count++];
}

/* Reads one member of the rule, and lists its key. */
static bool add_tile(const TileReader *reader, Item *member, TileTable *tile_table) {
  Call *call = reader->json->call;
  Legend *legend = &tile_table->legend;
  KeyPath path;
  format_text(path.text, sizeof path.text, "%s%s", legend->subject, quoted(member->key).text);
  const bool is_default = span_is(member->key, "default");
  Tile tile = {.number = tile_table->count,
               .keeps_number = is_default && item_is_string(member, "keep")};
  if ((!tile.keeps_number && !read_tile(reader, &path, member, &tile)) ||
      !append_tile(call, tile_table, tile))
    return false;
  if (!is_default) return legend_add_key(call, legend, member->key, tile.number);
  if (tile.role == IS_PORTAL)
    return call_fail(call, "%s cannot be a portal, whose two ends are one listed tile", path.text);
  return legend_set_default(
      call, legend, tile.keeps_number ? UNLISTED_IS_KEPT : UNLISTED_IS_DEFAULT, tile.number);
}

bool read_tile_table(const TileReader *reader, const char *subject, Item *object,
                     TileTable *tile_table) {
  Call *call = reader->json->call;
  *tile_table = (TileTable){.legend = {.subject = subject, .keys = KEYS_ARE_TILES}};
  if (object->kind != ITEM_OBJECT)
    return call_fail(call, "%s%s is not an object such as {\"#\":null,\".\":0}%s", subject,
                     quoted(object->text).text, quoted_json_advice(object));
  for (Item member; json_next(reader->json, object, &member);)
    if (!add_tile(reader, &member, tile_table)) return false;
  return !call->fault;
}

/* Returns the number of a key, in any spelling if it is itself a number; or NULL. */
static const i64 *number_of_key(Call *call, const Legend *legend, Span key) {
  i64 value;
  return read_number(call, key, ALLOW_LEADING_ZEROS, &value) == NUMBER_WHOLE
             ? legend_by_number(legend, value)
             : legend_by_text(call, legend, key);
}

/* Gives a tile of an override the number of its key, which is added as unlisted if it is new. */
static bool adopt_key(Call *call, TileTable *tile_table, Span key, Tile *tile) {
  const i64 *known = number_of_key(call, &tile_table->legend, key);
  tile->number = known ? *known : tile_table->count;
  return known ||
         (legend_add_key(call, &tile_table->legend, key, tile->number) &&
          append_tile(call, tile_table, (Tile){.number = tile->number, .is_unlisted = true}));
}

static bool adopt_default(Call *call, TileTable *tile_table, Tile *tile) {
  Legend *legend = &tile_table->legend;
  const bool is_new = !legend->has_default;
  if (is_new) legend->default_cell = tile_table->count;
  legend->has_default = true;
  if (legend->unlisted != UNLISTED_IS_KEPT)
    legend->unlisted = tile->keeps_number ? UNLISTED_IS_KEPT : UNLISTED_IS_DEFAULT;
  tile->number = legend->default_cell;
  return !is_new ||
         append_tile(call, tile_table, (Tile){.number = tile->number, .is_unlisted = true});
}

static bool adopt_keys(Call *call, TileTable *tile_table, const TileTable *other) {
  const Legend *legend = &other->legend;
  for (i64 i = 0, nth = 0; i < other->count && !call->fault; i++) {
    if (legend->has_default && i == legend->default_cell)
      adopt_default(call, tile_table, &other->tiles[i]);
    else
      adopt_key(call, tile_table, legend_key(legend, nth++), &other->tiles[i]);
  }
  return !call->fault;
}

static bool merge_overrides(Call *call, TileTable *tile_table) {
  const Overrides *overrides = &tile_table->overrides;
  for (i64 i = 0; i < overrides->floors_count; i++)
    if (!adopt_keys(call, tile_table, overrides->floors[i].tiles)) return false;
  tile_table->key_count = tile_table->count;
  for (i64 i = 0; i < overrides->floors_count; i++) {
    FloorsOverride *entry = &overrides->floors[i];
    entry->first_tile = tile_table->count;
    for (i64 j = 0; j < entry->tiles->count; j++)
      if (!append_tile(call, tile_table, entry->tiles->tiles[j]) || !call_work(call, 4))
        return false;
  }
  for (i64 i = 0; i < overrides->cell_count; i++) {
    CellOverride *entry = &overrides->cells[i];
    entry->tile.number = tile_table->count;
    if (!append_tile(call, tile_table, entry->tile) || !call_work(call, 4)) return false;
  }
  return true;
}

static bool find_destination_tile(Call *call, const TileTable *tile_table, Destination *to) {
  if (!to || !to->key.at) return call_work(call, 1);
  const i64 *tile = number_of_key(call, &tile_table->legend, to->key);
  if (!tile)
    return call_fail(call,
                     "%s: %s is not a key of tiles: name a tile that stands exactly once, or give "
                     "an array [row,col]",
                     to->subject, quoted(to->key).text);
  to->tile = *tile;
  return !tile_table->tiles[*tile].is_ignored || tile_table->overrides.floors_count > 0 ||
         call_fail(call, "%s: %s is ignored, and so stands nowhere: give it the tile 0",
                   to->subject, quoted(to->key).text);
}

bool finish_tile_table(Call *call, TileTable *tile_table, Overrides overrides) {
  tile_table->overrides = overrides;
  if (!merge_overrides(call, tile_table)) return false;
  for (i64 i = 0; i < tile_table->count; i++)
    if (!find_destination_tile(call, tile_table, tile_table->tiles[i].to)) return false;
  return legend_check_tile_keys(call, &tile_table->legend);
}

/* The tiles of one floor. They are worked out again only where an override begins or ends. */

static bool apply_floors_override(Call *call, const FloorsOverride *entry, FloorTiles *tiles) {
  for (i64 i = entry->first_tile; i < entry->first_tile + entry->tiles->count; i++)
    tiles->indexes[tiles->table->tiles[i].number] = i;
  return call_work(call, entry->tiles->count);
}

bool go_to_floor(Call *call, i64 floor, FloorTiles *tiles) {
  const TileTable *tile_table = tiles->table;
  const Overrides *overrides = &tile_table->overrides;
  tiles->has_changed = floor >= tiles->next_change;
  if (!tiles->has_changed) return true;
  tiles->next_change = INT64_MAX;
  if (overrides->floors_count == 0) return true;
  if (!tiles->indexes) tiles->indexes = arena_alloc(call, tile_table->key_count, sizeof(i64));
  if (!tiles->indexes) return false;
  for (i64 key = 0; key < tile_table->key_count; key++) tiles->indexes[key] = key;
  for (i64 i = 0; i < overrides->floors_count; i++) {
    const FloorsOverride *entry = &overrides->floors[i];
    if (floor > entry->floors.last) continue;
    const bool applies = floor >= entry->floors.first;
    if (applies && !apply_floors_override(call, entry, tiles)) return false;
    tiles->next_change =
        least(tiles->next_change, applies ? entry->floors.last + 1 : entry->floors.first);
  }
  return call_work(call, tile_table->key_count + overrides->floors_count);
}

const Tile *tile_of_key(const FloorTiles *tiles, const i64 *number) {
  if (!number) return NULL;
  const Tile *tile = &tiles->table->tiles[tiles->indexes ? tiles->indexes[*number] : *number];
  return tile->is_unlisted ? NULL : tile;
}

const Tile *empty_cell_tile(Call *call, const FloorTiles *tiles) {
  const Tile *tile = tile_of_key(tiles, legend_by_text(call, &tiles->table->legend, span_of("")));
  return tile && !tile->is_ignored ? tile : NULL;
}
