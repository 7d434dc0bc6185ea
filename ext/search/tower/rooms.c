/*
** Contracts a tower to a graph of rooms. A room is a connected area of ground and of pickups that
** rule 1 of state.c would take at once anyway. With one-way steps it is strongly connected, and has
** no pickups, since the way from one to the next may lead over a third. Every other cell is a node
** of its own, or part of a piece of a large thing.
*/
#include "search/tower/tower.h"

#define MAX_TOWER_NODES 2000000

static const u8 *find_ground(const Problem *problem, const Tower *tower) {
  Call *call = problem->call;
  const Game *game = &problem->game;
  u8 *ground = arena_bitset(call, grid_cells(&game->grid));
  i64 max_healing = game->rules.max_hp == NO_CAP ? INT64_MAX : 0;
  for (Cell cell = 0; ground && cell < grid_cells(&game->grid); cell++) {
    const Tile *tile = tile_at(game->level, cell);
    i64 value = grid_nth(&game->grid, cell);
    bool is_ground = value >= 0 && value <= max_healing && !tile_checks_inventory(tile) &&
                     !tile->shop && !tile->is_shared && !is_goal(game, cell) &&
                     !(problem->is_one_way && acts_once(game, cell));
    if (SHORTCUT("rooms", is_ground && !(tower->defence_can_hurt && gives_defence(tile))))
      bit_set(ground, cell);
    if (!call_work(call, 2)) return NULL;
  }
  return ground;
}

/* Returns a tile that gives everything that these cells give. `sums` must be zeroed, and is left
** so. */
static const Tile *room_tile(Call *call, const Game *game, Cells cells, i64 *sums) {
  i64 count = 0;
  for (i64 i = 0; i < cells.count; i++) {
    Amounts gives = tile_at(game->level, cells.at[i])->gives;
    for (i64 j = 0; j < gives.count; j++) {
      count += sums[gives.at[j].name] == 0;
      sums[gives.at[j].name] += gives.at[j].amount;
    }
    if (!call_work(call, 1 + gives.count)) return NULL;
  }
  if (count == 0) return tile_at(NULL, NO_CELL);
  Tile *tile = arena_zeroed(call, 1, (i64)sizeof *tile + count * (i64)sizeof(Amount));
  if (!tile) return NULL;
  tile->gives.at = (Amount *)(tile + 1);
  for (i64 name = 0; tile->gives.count < count && call_work(call, 1); name++) {
    if (sums[name] > 0) tile->gives.at[tile->gives.count++] = (Amount){name, sums[name]};
    sums[name] = 0;
  }
  return tile;
}

static bool add_tiles(Call *call, const Game *game, const GameGraph *map, Tower *tower) {
  tower->tiles = arena_alloc(call, tower->graph.count, sizeof(Tile *));
  tower->traits = arena_zeroed(call, tower->graph.count, 1);
  i64 *sums = arena_zeroed(call, tower->name_count, sizeof *sums);
  Cells cells = {.at = map->members};
  for (Node node = 0; node < tower->graph.count && call_work(call, 1) && !call->fault; node++) {
    cells = (Cells){.at = cells.at + cells.count};
    while (cells.at + cells.count < map->members + map->member_count &&
           map->nodes[cells.at[cells.count]] == node)
      cells.count++;
    tower->tiles[node] = cells.count == 1 || !bit_is_set(map->ground, cells.at[0])
                             ? tile_at(game->level, cells.at[0])
                             : room_tile(call, game, cells, sums);
    if (is_goal(game, cells.at[0])) tower->traits[node] = TRAIT_GOAL;
  }
  return !call->fault;
}

bool contract_rooms(const Game *game, GameGraph *map, Budget *budget, Tower *tower) {
  if (!build_graph(budget->call, game, map)) return false;
  tower->graph = map->graph;
  return budget_allows_memory(budget, tower->graph.count, MAX_TOWER_NODES) &&
         add_tiles(budget->call, game, map, tower);
}

static bool build_rooms(Problem *problem, Budget *budget) {
  Call *call = problem->call;
  const Game *game = &problem->game;
  GameGraph *map = &problem->map;
  Tower *tower = arena_alloc(call, 1, sizeof *tower);
  if (!tower || !begin_tower(call, game, tower)) return false;
  map->ground = find_ground(problem, tower);
  map->is_one_way = problem->is_one_way;
  if (!map->ground || !contract_rooms(game, map, budget, tower)) return !call->fault;
  if (tower->graph.goal != NO_NODE) return prepare_tower(problem, budget, tower);
  offer_bound(&problem->incumbent, NO_VALUE);
  return true;
}

/* A flood fill over the nodes of a play, one after another. */
typedef struct {
  const Game *game;
  const GameGraph *map;
  Cell *doorways; /* for each node, a cell next to the nodes filled so far */
  u8 *is_listed;  /* a bit for each cell */
  Cells cells;
} Spread;

static void list_cell(Spread *spread, Cell cell) {
  bit_set(spread->is_listed, cell);
  spread->cells.at[spread->cells.count++] = cell;
}

static bool spread_over(Call *call, Spread *spread, Node node) {
  i64 at = spread->cells.count;
  for (list_cell(spread, spread->doorways[node]); at < spread->cells.count; at++) {
    for (Direction direction = RIGHT; direction < direction_count(spread->game); direction++) {
      Cell cell = step_from(spread->game, spread->cells.at[at], direction);
      Node other = cell == NO_CELL ? NO_NODE : spread->map->nodes[cell];
      if (other == node && !bit_is_set(spread->is_listed, cell)) list_cell(spread, cell);
      if (other != node && other != NO_NODE) spread->doorways[other] = cell;
    }
    if (!call_work(call, 8)) return false;
  }
  return true;
}

/* Whether a cell is the first of its large thing to be listed, or has none. */
static bool is_first_of_thing(const Game *game, Cell stop, u8 *is_listed) {
  const i64 thing = is_purchase_stop(stop) ? 0 : shared_thing_at(game->level, stop);
  const bool is_first = thing == 0 || !bit_is_set(is_listed, thing);
  bit_set(is_listed, thing);
  return is_first;
}

/* Lists the cells that act in each room, in an order in which the hero can reach them. Trimming
** would drop only whole rooms, so it is left to the walk. */
static bool list_room_stops(Problem *problem, bool trims, Cells *stops) {
  (void)trims;
  Call *call = problem->call;
  const Game *game = &problem->game;
  const GameGraph *map = &problem->map;
  Order play = problem->incumbent.order;
  Spread spread = {game,
                   map,
                   arena_alloc(call, map->graph.count, sizeof(Cell)),
                   arena_bitset(call, grid_cells(&game->grid)),
                   {.at = arena_alloc(call, map->member_count + play.count, sizeof(Cell))}};
  u8 *listed_things = arena_bitset(call, 1 + count_large_things(game));
  if (call->fault) return false;
  spread.doorways[START_NODE] = start_cell(game);
  for (i64 i = 0; i < play.count; i++)
    if (is_purchase(&problem->tower->graph, play.nodes[i]))
      spread.cells.at[spread.cells.count++] = stop_of_purchase(problem, play.nodes[i]);
    else if (!spread_over(call, &spread, node_of_same_cells(map, play.nodes[i])))
      return false;
  *stops = (Cells){.at = spread.cells.at};
  for (i64 i = 0; i < spread.cells.count && call_work(call, 1); i++) {
    const Cell stop = spread.cells.at[i];
    if ((is_first_of_thing(game, stop, listed_things) && acts_once(game, cell_of_stop(stop))) ||
        i == 0 || i == spread.cells.count - 1)
      stops->at[stops->count++] = stop;
  }
  return !call->fault;
}

const Contraction *room_graph(void) {
  static const Contraction contraction = {build_rooms, list_room_stops, .has_tolls = false};
  return &contraction;
}
