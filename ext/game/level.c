/* Finds the links, the floor and the name of a cell in a level. */
#include "game/level.h"
#include "base/host.h"
#include "codec/utf.h"

Cell linked_cell(const Level *level, Cell cell) {
  if (!level || !tile_has_link(tile_at(level, cell))) return NO_CELL;
  for (i64 low = 0, high = level->link_count; low < high;) {
    i64 middle = (low + high) / 2;
    if (level->links[middle].from == cell) return level->links[middle].to;
    if (level->links[middle].from < cell)
      low = middle + 1;
    else
      high = middle;
  }
  return NO_CELL;
}

Location location_of(const Layout *layout, Coords place) {
  if (!layout) return (Location){0, place.row, place.col};
  i64 floor = 0;
  for (i64 past = layout->floor_count; past - floor > 1;) {
    i64 middle = (floor + past) / 2;
    *(layout->floors[middle].top <= place.row ? &floor : &past) = middle;
  }
  return (Location){floor, place.row - layout->floors[floor].top, place.col};
}

bool is_on_a_floor(const Layout *layout, Coords place) {
  Location location = location_of(layout, place);
  return !layout || (location.row < layout->floors[location.floor].rows &&
                     location.col < layout->floors[location.floor].cols);
}

static bool is_in_world_level(const WorldLevel *level, Location location) {
  return location.floor == level->floor && location.row >= level->corner.row &&
         location.col >= level->corner.col && location.row < level->corner.row + level->size.row &&
         location.col < level->corner.col + level->size.col;
}

ShortText describe_place_in_world(const Layout *layout, Location location) {
  ShortText result = {""};
  for (i64 i = 0; layout && i < layout->world_level_count && !*result.text; i++) {
    const WorldLevel *level = &layout->world_levels[i];
    if (is_in_world_level(level, location))
      format_text(result.text, sizeof result.text, " (row %lld, col %lld of level %s)",
                  location.row - level->corner.row + level->first.row,
                  location.col - level->corner.col + level->first.col, quoted(level->name).text);
  }
  if (!*result.text && layout && layout->floors[location.floor].is_in_world)
    return (ShortText){" (outside every level)"};
  return result;
}

ShortText describe_coords(const Layout *layout, Coords place) {
  ShortText result = {""};
  Location location = location_of(layout, place);
  char floor[32] = "";
  if (layout && layout->floor_count > 1)
    format_text(floor, sizeof floor, "floor %lld, ", location.floor);
  format_text(result.text, sizeof result.text, "%srow %lld, col %lld%s", floor, location.row,
              location.col, describe_place_in_world(layout, location).text);
  return result;
}

Span cell_name(const Layout *layout, Cell cell, ShortText *buffer) {
  i64 name = grid_nth(&layout->names, cell);
  u8 *text = (u8 *)buffer->text;
  const Floor *floor = &layout->floors[location_of(layout, coords_of(&layout->names, cell)).floor];
  if (name == WALL) return span_of("null");
  if (floor->file) return layout->stacks[name].key;
  if (floor->is_map) return (Span){text, utf8_put(text, (int32_t)name)};
  format_text(buffer->text, sizeof buffer->text, "%lld", name);
  return span_of(buffer->text);
}

Level *copy_level(Call *call, const Level *original, Tile **tiles) {
  Level *level = arena_alloc(call, 1, sizeof *level);
  *tiles = arena_alloc(call, original->tile_count + 1, sizeof **tiles);
  if (!level || !*tiles) return NULL;
  for (i64 i = 0; i < original->tile_count && call_work(call, 4); i++)
    (*tiles)[i] = original->tiles[i];
  *level = *original;
  level->tiles = *tiles;
  return call->fault ? NULL : level;
}

Shop *copy_shop(Call *call, Tile *tiles, i64 index, NumberMap *copied) {
  Tile *tile = &tiles[index];
  const i64 address = (i64)(intptr_t)tile->shop;
  const i64 earlier = number_map_get(copied, address);
  if (earlier != NOT_MAPPED) tile->shop = tiles[earlier].shop;
  if (!tile->shop || earlier != NOT_MAPPED) return NULL;
  const i64 count = tile->shop->row_count * tile->shop->offer_count;
  Shop *shop = arena_alloc(call, 1, sizeof *shop);
  Tile *purchases = arena_alloc(call, count, sizeof *purchases);
  if (!shop || !purchases || !number_map_set(call, copied, address, index) ||
      !call_work(call, 4 * count))
    return NULL;
  *shop = *tile->shop;
  shop->purchases = memcpy(purchases, shop->purchases, (size_t)count * sizeof *purchases);
  tile->shop = shop;
  return shop;
}
