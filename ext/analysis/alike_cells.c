/*
** Cells that are alike need only one search between them. There are four kinds.
**
** 1. A *corridor* is a chain of cells that have at most two neighbours, and are no destinations. A
**    wall on any of them turns the rest into dead ends, which no best play has to enter.
**
** 2. If the cells of a corridor are *bare*, and so do nothing, any other change is alike too. The
**    changed cell blocks the way, and is reached for free from either end. That fails among cells
**    that act: under a cap, the hero may take one harm, go back for a potion, and take the next.
**
** 3. Without a cap, healing and items are never worse for coming early. A hero who enters a
**    connected area of cells that cost nothing may as well walk over all of it at once. So it makes
**    no difference which of them heals more.
**
** 4. Under a cap, it matters whether the hero can put off a potion. He can wherever it stands on a
**    bypassed cell, and he can then fetch it for free from all the bare ground around. So the
**    bypassed cells of one area of bare ground are alike.
*/
#include "analysis/alike_cells.h"
#include "analysis/what_if.h"
#include "search/shortcut.h"

bool is_destination(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  return cell == start_cell(game) || is_goal(game, cell) || cell_hp(game, cell) > 0 ||
         tile->gives.count > 0 || tile->shop || tile->is_shared;
}

static bool is_bare(const Game *game, Cell cell) {
  return !acts_once(game, cell) && toll_at(game, cell) == 0 && !is_goal(game, cell);
}

static bool costs_nothing(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  return cell_hp(game, cell) >= 0 && tile->toll == 0 && !tile_checks_inventory(tile) &&
         !gives_defence(tile) && !tile->is_shared && !is_goal(game, cell);
}

/* This many cells of bare ground are enough to lead round a cell and a pillar beside it. */
enum { BYPASS_CELLS = 24 };

typedef struct {
  Cell at[BYPASS_CELLS];
  int count;
} FewCells;

static int find_among(const FewCells *cells, Cell cell) {
  int i = 0;
  while (i < cells->count && cells->at[i] != cell) i++;
  return i;
}

static void add_if_new(FewCells *cells, Cell cell) {
  if (cells->count < BYPASS_CELLS && find_among(cells, cell) == cells->count)
    cells->at[cells->count++] = cell;
}

static void remove_if_there(FewCells *cells, Cell cell) {
  const int i = find_among(cells, cell);
  if (i < cells->count) cells->at[i] = cells->at[--cells->count];
}

static FewCells neighbours_of_cell(const Game *game, Cell cell) {
  FewCells neighbours = {.count = 0};
  for (Direction direction = RIGHT; direction < direction_count(game); direction++) {
    const Cell next = open_neighbour(game, cell, direction);
    if (next != NO_CELL) add_if_new(&neighbours, next);
  }
  return neighbours;
}

/* Floods the bare ground from one neighbour, until it has touched all the others. */
bool is_bypassed(const Game *game, Cell cell) {
  if (!has_two_way_map(game) || !is_bare(game, cell) || cell == start_cell(game)) return false;
  FewCells untouched = neighbours_of_cell(game, cell);
  FewCells ground = {.count = 0};
  for (int i = 0; i < untouched.count && ground.count == 0; i++)
    if (is_bare(game, untouched.at[i])) add_if_new(&ground, untouched.at[i]);
  for (int i = 0; i < ground.count; i++) {
    const FewCells around = neighbours_of_cell(game, ground.at[i]);
    remove_if_there(&untouched, ground.at[i]);
    for (const Cell *next = around.at; next < around.at + around.count; next++) {
      remove_if_there(&untouched, *next);
      if (*next != cell && is_bare(game, *next)) add_if_new(&ground, *next);
    }
    if (untouched.count == 0) return true;
  }
  return false;
}

bool is_end_of_corridor(const Game *game, Cell cell) {
  return has_two_way_map(game) && cell != start_cell(game) && !is_goal(game, cell) &&
         neighbours_of_cell(game, cell).count == 1;
}

static bool is_in_corridor(const Game *game, Cell cell) {
  return !is_destination(game, cell) && neighbours_of_cell(game, cell).count <= 2;
}

static bool is_in_bare_corridor(const Game *game, Cell cell) {
  return is_bare(game, cell) && is_in_corridor(game, cell);
}

typedef bool (*CellTest)(const Game *game, Cell cell);

/* Adds to the list, which has one cell, those that are connected to it by cells that pass. */
static i64 flood_alike(AlikeCells *alike, CellTest passes) {
  const Game *game = alike->game;
  i64 count = 1;
  if (!passes(game, alike->cells[0])) return count;
  bit_set(alike->is_listed, alike->cells[0]);
  for (i64 i = 0; i < count && call_work(alike->call, 16); i++) {
    const FewCells around = neighbours_of_cell(game, alike->cells[i]);
    for (const Cell *next = around.at; next < around.at + around.count; next++) {
      if (bit_is_set(alike->is_listed, *next) || !passes(game, *next)) continue;
      bit_set(alike->is_listed, *next);
      alike->cells[count++] = *next;
    }
  }
  for (i64 i = 0; i < count; i++) alike->is_listed[alike->cells[i] / 8] = 0;
  return count;
}

static i64 list_bypassed(AlikeCells *alike) {
  const i64 area = flood_alike(alike, is_bare);
  i64 count = 0;
  for (i64 i = 0; i < area && call_work(alike->call, 64); i++)
    if (is_bypassed(alike->game, alike->cells[i])) alike->cells[count++] = alike->cells[i];
  return count;
}

static i64 count_alike(AlikeCells *alike) {
  const Game *game = alike->game;
  if (!has_two_way_map(game)) return 1;
  const bool heals = alike->change == ADDS_HEALING;
  if (alike->change == ADDS_WALL)
    return SHORTCUT_VALUE("cells of a corridor", flood_alike(alike, is_in_corridor), 1);
  if (heals && game->rules.max_hp == NO_CAP)
    return SHORTCUT_VALUE("cells of a free area", flood_alike(alike, costs_nothing), 1);
  if (heals && is_bypassed(game, alike->cells[0]))
    return SHORTCUT_VALUE("bypassed cells of an area", list_bypassed(alike), 1);
  return SHORTCUT_VALUE("cells of a bare corridor", flood_alike(alike, is_in_bare_corridor), 1);
}

bool list_alike_cells(AlikeCells *alike, Cell cell, CellRange *list) {
  if (!alike->cells) {
    const i64 most = has_two_way_map(alike->game) ? grid_cells(&alike->game->grid) : 1;
    alike->is_listed = arena_bitset(alike->call, most);
    alike->cells = alike->is_listed ? arena_alloc(alike->call, most, sizeof(Cell)) : NULL;
    if (!alike->cells) return false;
  }
  alike->cells[0] = cell;
  *list = (CellRange){alike->cells, alike->cells + count_alike(alike)};
  return !alike->call->fault;
}
