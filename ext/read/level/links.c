/*
** Makes the links of a level, along which the move T leads.
**
**     {">": "next_floor", "<": "previous_floor", O: "portal", v: {to: [1, 0, 3]}, i: {to: "o"}}
**
** Stairs and portals are paired, and lead both ways. A tile's `to` leads one way, to a place or to
** the one cell that has some tile.
*/
#include "codec/utf.h"
#include "game/game.h"
#include "read/level/tiles.h"

static ShortText describe_link_end(const Level *level, i64 link) {
  return describe_coords(&level->layout, coords_of(&level->tile_indexes, level->links[link].from));
}

static Role link_role(const Level *level, i64 link) {
  return tile_at(level, level->links[link].from)->role;
}

static i64 floor_at(const Level *level, Cell cell) {
  return location_of(&level->layout, coords_of(&level->tile_indexes, cell)).floor;
}

/* Makes a link for each cell of stairs, a portal or a `to`, in reading order. They lead nowhere
** yet. */
static bool list_link_ends(Call *call, Level *level) {
  i64 capacity = 0;
  for (Cell cell = 0; cell < grid_cells(&level->tile_indexes); cell++) {
    if (!call_work(call, 1)) return false;
    if (!tile_has_link(tile_at(level, cell))) continue;
    level->links = arena_grow(call, level->links, &capacity, level->link_count + 1, sizeof(Link));
    if (!level->links) return false;
    level->links[level->link_count++] = (Link){cell, NO_CELL};
  }
  return true;
}

/* Stairs and portals. */

static void join_link_ends(Level *level, i64 a, i64 b) {
  level->links[a].to = level->links[b].from;
  level->links[b].to = level->links[a].from;
}

static bool refuse_portal(Call *call, const Level *level, i64 link, const char *problem) {
  ShortText buffer = {""};
  return call_fail(call, "%s: the portal %s %s; a portal's tile must appear twice, or not at all",
                   describe_link_end(level, link).text,
                   quoted(cell_name(&level->layout, level->links[link].from, &buffer)).text,
                   problem);
}

/* Joins the two cells of each portal tile. */
static bool pair_portals(Call *call, Level *level) {
  /* For each tile, the first link with that tile plus 1, or 0. */
  i64 *first_ends = arena_zeroed(call, level->tile_count, sizeof *first_ends);
  for (i64 link = 0; first_ends && link < level->link_count && call_work(call, 1); link++) {
    if (link_role(level, link) != IS_PORTAL) continue;
    i64 *first = &first_ends[tile_at(level, level->links[link].from)->number];
    if (*first == 0)
      *first = link + 1;
    else if (level->links[*first - 1].to == NO_CELL)
      join_link_ends(level, *first - 1, link);
    else
      return refuse_portal(call, level, link, "has a third end");
  }
  for (i64 link = 0; link < level->link_count && call_work(call, 1); link++)
    if (link_role(level, link) == IS_PORTAL && level->links[link].to == NO_CELL)
      return refuse_portal(call, level, link, "has no other end");
  return !call->fault;
}

/* Advances `*link` to the next stairs of a role that have a floor to lead to. Returns the lower of
** the two floors, or INT64_MAX at the end. */
static i64 next_stairs(Call *call, const Level *level, Role role, i64 *link) {
  while (++*link < level->link_count && call_work(call, 4)) {
    if (link_role(level, *link) != role) continue;
    i64 lower = floor_at(level, level->links[*link].from) - (role == IS_PREVIOUS_FLOOR);
    if (lower >= 0 && lower < level->layout.floor_count - 1) return lower;
  }
  return INT64_MAX;
}

/* Joins the nth next_floor cell of each floor to the nth previous_floor cell of the next. */
static bool pair_stairs(Call *call, Level *level) {
  for (i64 up = -1, down = -1;; join_link_ends(level, up, down)) {
    i64 up_from = next_stairs(call, level, IS_NEXT_FLOOR, &up);
    i64 down_to = next_stairs(call, level, IS_PREVIOUS_FLOOR, &down);
    if (up_from < down_to)
      return call_fail(call,
                       "%s: this next_floor tile has no previous_floor tile on floor %lld to "
                       "pair with",
                       describe_link_end(level, up).text, up_from + 1);
    if (down_to < up_from)
      return call_fail(call,
                       "%s: this previous_floor tile has no next_floor tile on floor %lld to "
                       "pair with",
                       describe_link_end(level, down).text, down_to);
    if (up_from == INT64_MAX) return !call->fault;
  }
}

/* The key `to`. */

/* Where a tile stands: in `count` cells, of which `cells` has up to two. */
typedef struct {
  i64 count;
  Cell cells[2];
} Occurrences;

static void add_occurrences(Occurrences *sum, Occurrences more) {
  for (i64 i = 0; i < more.count && sum->count + i < 2; i++)
    sum->cells[sum->count + i] = more.cells[i];
  sum->count += more.count;
}

/* Returns the occurrences of each key, or NULL on a fault. A stack is made after the one below it,
** so one pass from the last hands its cells down to all its things. */
static const Occurrences *find_occurrences(Call *call, const Level *level) {
  const Layout *layout = &level->layout;
  const i64 first_stack = level->tile_count - layout->stack_count;
  Occurrences *of_tiles = arena_zeroed(call, level->tile_count, sizeof *of_tiles);
  if (!of_tiles) return NULL;
  for (Cell cell = 0; cell < grid_cells(&level->tile_indexes) && call_work(call, 1); cell++) {
    i64 index = grid_nth(&level->tile_indexes, cell);
    if (index == WALL) continue;
    add_occurrences(&of_tiles[index < first_stack ? level->tiles[index].number : index],
                    (Occurrences){1, {cell}});
  }
  Occurrences *of_stacks = of_tiles + first_stack;
  for (i64 i = layout->stack_count - 1; i >= 0 && call_work(call, 2); i--) {
    const Stack *stack = &layout->stacks[i];
    if (stack->below >= 0) add_occurrences(&of_stacks[stack->below], of_stacks[i]);
    if (stack->top >= 0) add_occurrences(&of_tiles[stack->top], of_stacks[i]);
  }
  return call->fault ? NULL : of_tiles;
}

static bool find_destination(Call *call, const Game *game, const Occurrences *occurrences,
                             const Destination *to, Cell *cell) {
  if (!to->key.at) {
    Coords place;
    if (!resolve_location(call, game, to->subject, to->place, &place)) return false;
    *cell = cell_at(&game->grid, place);
    return true;
  }
  Occurrences found = occurrences[to->tile];
  *cell = found.cells[0];
  if (found.count == 0)
    return call_fail(call, "%s: %s stands in no cell: it has to stand in exactly one", to->subject,
                     quoted(to->key).text);
  return found.count == 1 || call_fail(call,
                                       "%s: %s stands %lld times, as at %s and %s: give the "
                                       "destination a tile of its own, or name its place",
                                       to->subject, quoted(to->key).text, found.count,
                                       describe_cell(game, found.cells[0]).text,
                                       describe_cell(game, found.cells[1]).text);
}

static bool link_destinations(Call *call, const Game *game, Level *level) {
  const Occurrences *occurrences = find_occurrences(call, level);
  for (i64 i = 0; occurrences && i < level->link_count && call_work(call, 4); i++) {
    Link *link = &level->links[i];
    const Destination *to = tile_at(level, link->from)->to;
    if (!to) continue;
    if (!find_destination(call, game, occurrences, to, &link->to)) return false;
    if (link->to == link->from || grid_nth(&game->grid, link->to) == WALL)
      return call_fail(call, "%s leads to %s, which is %s: name another cell", to->subject,
                       describe_cell(game, link->to).text,
                       link->to == link->from ? "its own cell" : "a wall");
  }
  return !call->fault;
}

/* Stairs that lead nowhere are dropped. */
bool link_level(Call *call, const Game *game, Level *level) {
  if (!list_link_ends(call, level) || !pair_portals(call, level) || !pair_stairs(call, level) ||
      (has_one_way_cells(game) && !link_destinations(call, game, level)))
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
         call_fail(call, "the level has %lld floors, but no stairs or portal joins any two (%s)",
                   level->layout.floor_count,
                   level->layout.world_level_count > 0
                       ? "each depth of a world is a floor, and a tile's \"to\" joins them too"
                       : "an empty line separates the floors of a map, and in JSON each array of "
                         "strings is one");
}
