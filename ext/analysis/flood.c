/* Floods a level from its start or from its goals, one front after another. */
#include "analysis/flood.h"

typedef struct {
  Cell *cells;
  i64 count, capacity;
} FloodFront;

static bool floods_towards(const Flood *flood, Direction direction) {
  return flood->moves != FLOOD_RIGHT_DOWN ||
         (flood->source == FROM_START ? direction : opposite(direction)) <= DOWN;
}

static bool is_origin(const Flood *flood, Cell cell) {
  return flood->source == FROM_START ? cell == start_cell(flood->game) : is_goal(flood->game, cell);
}

/* Adds a cell to the front, if it is open and new. */
HOT bool flood_cell(Call *call, Flood *flood, FloodFront *front, Cell cell) {
  if (flood->marks[cell] || grid_nth(&flood->game->grid, cell) == WALL) return true;
  flood->marks[cell] = (u8)flood->source;
  if (flood->visit_order) flood->visit_order[cell] = ++flood->count;
  front->cells = arena_grow(call, front->cells, &front->capacity, front->count + 1, sizeof cell);
  if (front->cells) front->cells[front->count++] = cell;
  return front->cells;
}

/* Whether the flood may spread from a cell to the next. */
HOT bool floods_across(const Flood *flood, Cell cell, Direction direction, Cell next) {
  return flood->moves == FLOOD_FREELY ? barring_cell(flood->game, cell, direction, next) == NO_CELL
                                      : !meets_thin_wall(flood->game, cell, direction);
}

static bool flood_back_along_links(Call *call, Flood *flood, FloodFront *front, Cell cell) {
  for (i64 link = number_map_get(&flood->last_link_to, cell);
       link != NOT_MAPPED && call_work(call, 1); link = flood->earlier_links[link])
    if (!flood_cell(call, flood, front, flood->game->level->links[link].from)) return false;
  return true;
}

static bool widen_flood(Call *call, Flood *flood, const FloodFront *inner, FloodFront *outer) {
  const Direction directions = direction_count(flood->game);
  outer->count = 0;
  for (const Cell *cell = inner->cells; cell < inner->cells + inner->count; cell++) {
    for (Direction direction = RIGHT; direction < directions; direction++) {
      Cell next =
          floods_towards(flood, direction) ? step_target(flood->game, *cell, direction) : NO_CELL;
      if (next != NO_CELL && floods_across(flood, *cell, direction, next) &&
          !flood_cell(call, flood, outer, next))
        return false;
    }
    if ((flood->earlier_links && !flood_back_along_links(call, flood, outer, *cell)) ||
        !call_work(call, 4))
      return false;
  }
  return true;
}

/* A `to` has no link back, and many may lead to one cell. So the links are chained by their
** ends. */
static bool index_links(Call *call, Flood *flood) {
  const Level *level = flood->game->level;
  if (flood->moves != FLOOD_BOTH_WAYS || !has_one_way_cells(flood->game)) return true;
  flood->earlier_links = arena_alloc(call, level->link_count, sizeof(int32_t));
  for (i64 link = 0; flood->earlier_links && link < level->link_count; link++) {
    flood->earlier_links[link] =
        (int32_t)number_map_get(&flood->last_link_to, level->links[link].to);
    if (!number_map_set(call, &flood->last_link_to, level->links[link].to, link) ||
        !call_work(call, 8))
      return false;
  }
  return flood->earlier_links;
}

bool run_flood(Call *call, Flood *flood) {
  FloodFront fronts[2] = {{.count = 0}};
  if (!index_links(call, flood)) return false;
  for (Cell cell = 0; cell < grid_cells(&flood->game->grid) && call_work(call, 1); cell++)
    if (is_origin(flood, cell) && !flood_cell(call, flood, &fronts[0], cell)) return false;
  for (int inner = 0; fronts[inner].count > 0; inner = !inner)
    if (!widen_flood(call, flood, &fronts[inner], &fronts[!inner])) return false;
  for (int i = 0; i < 2; i++) arena_free(call, fronts[i].cells);
  return !call->fault;
}

bool would_flood(const Flood *flood, Cell wall) {
  for (Direction direction = RIGHT; direction < direction_count(flood->game); direction++) {
    Cell before = floods_towards(flood, direction)
                      ? step_target(flood->game, wall, opposite(direction))
                      : NO_CELL;
    if (before != NO_CELL && flood->marks[before] == flood->source &&
        !meets_thin_wall(flood->game, before, direction))
      return true;
  }
  return is_origin(flood, wall);
}
