/* Pairs off the stairs and the portals of a level. */
#include "read/level/links.h"
#include "codec/utf.h"

static ShortText link_words(const Level *level, i64 link) {
  return describe_coords(&level->layout, coords_of(&level->kinds, level->links[link].from));
}

static Role link_role(const Level *level, i64 link) {
  return tile_at(level, level->links[link].from)->role;
}

static i64 floor_at(const Level *level, Cell cell) {
  return location_of(&level->layout, coords_of(&level->kinds, cell)).floor;
}

/* Lists every end, in reading order, as leading nowhere. */
static bool list_ends(Call *call, Level *level) {
  i64 capacity = 0;
  for (Cell cell = 0; cell < grid_cells(&level->kinds); cell++) {
    if (!call_work(call, 1)) return false;
    if (tile_at(level, cell)->role < IS_NEXT_FLOOR) continue;
    level->links = arena_grow(call, level->links, &capacity, level->link_count + 1, sizeof(Link));
    if (!level->links) return false;
    level->links[level->link_count++] = (Link){cell, NO_CELL};
  }
  return true;
}

static void join_ends(Level *level, i64 a, i64 b) {
  level->links[a].to = level->links[b].from;
  level->links[b].to = level->links[a].from;
}

static bool refuse_portal(Call *call, const Level *level, i64 link, const char *problem) {
  ShortText buffer = {""};
  return call_fail(call, "%s: the portal %s %s; a portal's tile stands twice, or not at all",
                   link_words(level, link).text,
                   quoted(cell_name(&level->layout, level->links[link].from, &buffer)).text,
                   problem);
}

static bool pair_portals(Call *call, Level *level) {
  i64 *firsts =
      arena_zeroed(call, level->tile_count, sizeof *firsts); /* of each tile, counted from 1 */
  for (i64 link = 0; firsts && link < level->link_count && call_work(call, 1); link++) {
    if (link_role(level, link) != IS_PORTAL) continue;
    i64 *first = &firsts[tile_at(level, level->links[link].from)->number];
    if (*first == 0)
      *first = link + 1;
    else if (level->links[*first - 1].to == NO_CELL)
      join_ends(level, *first - 1, link);
    else
      return refuse_portal(call, level, link, "has a third end");
  }
  for (i64 link = 0; link < level->link_count && call_work(call, 1); link++)
    if (link_role(level, link) == IS_PORTAL && level->links[link].to == NO_CELL)
      return refuse_portal(call, level, link, "has no other end");
  return !call->fault;
}

/* Moves on to the next stairs of a role that lead somewhere, and returns the lower of the two
** floors that they join; or INT64_MAX at the end. */
static i64 next_stairs(Call *call, const Level *level, Role role, i64 *link) {
  while (++*link < level->link_count && call_work(call, 4)) {
    if (link_role(level, *link) != role) continue;
    i64 lower = floor_at(level, level->links[*link].from) - (role == IS_PREVIOUS_FLOOR);
    if (lower >= 0 && lower < level->layout.floor_count - 1) return lower;
  }
  return INT64_MAX;
}

static bool pair_stairs(Call *call, Level *level) {
  for (i64 up = -1, down = -1;; join_ends(level, up, down)) {
    i64 up_from = next_stairs(call, level, IS_NEXT_FLOOR, &up);
    i64 down_to = next_stairs(call, level, IS_PREVIOUS_FLOOR, &down);
    if (up_from < down_to)
      return call_fail(call,
                       "%s: this next_floor tile has no previous_floor tile on floor %lld to "
                       "pair with",
                       link_words(level, up).text, up_from + 1);
    if (down_to < up_from)
      return call_fail(call,
                       "%s: this previous_floor tile has no next_floor tile on floor %lld to "
                       "pair with",
                       link_words(level, down).text, down_to);
    if (up_from == INT64_MAX) return !call->fault;
  }
}

bool link_level(Call *call, Level *level) {
  if (!list_ends(call, level) || !pair_portals(call, level) || !pair_stairs(call, level))
    return false;
  bool joins_floors = false;
  i64 kept = 0;
  for (i64 i = 0; i < level->link_count; i++) {
    Link link = level->links[i];
    if (!call_work(call, 4)) return false;
    if (link.to == NO_CELL) continue;
    level->links[kept++] = link;
    joins_floors |= floor_at(level, link.from) != floor_at(level, link.to);
  }
  level->link_count = kept;
  return joins_floors || !has_floors(level) ||
         call_fail(call,
                   "the level has %lld floors, but no stairs or portal joins any two (an empty "
                   "line parts the floors of a map, and in JSON each array of strings is one)",
                   level->layout.floor_count);
}
