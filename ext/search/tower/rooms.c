/* A game as a Tower, and a play in that as cells. */
#include "game/overflow.h"
#include "search/tower_graph.h"

static bool can_defence_hurt(Call *call, const Game *game, const Tower *tower) {
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (defence_hurts_in(&tile_at(game->level, cell)->monster, tower->first, tower->most))
      return true;
  return false;
}

static const u8 *find_ground(Call *call, const Game *game, const Tower *tower) {
  u8 *ground = arena_bitset(call, grid_cells(&game->grid));
  i64 most_healing = game->rules.max_hp == NO_CAP ? INT64_MAX : 0;
  for (Cell cell = 0; ground && cell < grid_cells(&game->grid); cell++) {
    const Tile *tile = tile_at(game->level, cell);
    i64 value = grid_nth(&game->grid, cell);
    if (value >= 0 && value <= most_healing && !tile_checks_inventory(tile) &&
        !is_goal(game, cell) && !(tower->defence_can_hurt && gives_defence(tile)))
      bit_set(ground, cell);
    if (!call_work(call, 2)) return NULL;
  }
  return ground;
}

/* A tile that gives all that some cells do. `sums` is zeroed, and is left so. */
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

static bool add_tiles(Call *call, const Game *game, const GameGraph *plan, Tower *tower) {
  tower->tiles = arena_alloc(call, tower->graph.count, sizeof(Tile *));
  tower->traits = arena_zeroed(call, tower->graph.count, 1);
  i64 *sums = arena_zeroed(call, tower->name_count, sizeof *sums);
  Cells cells = {.at = plan->members};
  for (Node node = 0; node < tower->graph.count && call_work(call, 1) && !call->fault; node++) {
    cells = (Cells){.at = cells.at + cells.count};
    while (cells.at + cells.count < plan->members + plan->member_count &&
           plan->nodes[cells.at[cells.count]] == node)
      cells.count++;
    tower->tiles[node] =
        cells.count == 1 ? tile_at(game->level, cells.at[0]) : room_tile(call, game, cells, sums);
    if (is_goal(game, cells.at[0])) tower->traits[node] = TRAIT_GOAL;
  }
  return !call->fault;
}

bool begin_tower(Call *call, const Game *game, Tower *tower) {
  static const i64 nothing[STAT_COUNT] = {0};
  *tower = (Tower){.name_count = STAT_COUNT, .first = nothing, .most = nothing};
  if (!game->level) return true;
  Hero hero = hero_of(game);
  *tower = (Tower){
      .name_count = hero.count, .first = hero.inventory, .most = largest_inventory(call, game)};
  tower->defence_can_hurt = tower->most && can_defence_hurt(call, game, tower);
  return !call->fault;
}

bool build_tower(Call *call, const Game *game, GameTower *result) {
  Tower *tower = &result->tower;
  if (!begin_tower(call, game, tower)) return false;
  result->plan = (GameGraph){.ground = find_ground(call, game, tower)};
  if (!result->plan.ground || !build_graph(call, game, &result->plan)) return false;
  tower->graph = result->plan.graph;
  return tower->graph.goal == NO_NODE ||
         (add_tiles(call, game, &result->plan, tower) && tower_analyse(call, tower));
}

/* A walk that spreads over the nodes of a play, one after another. */
typedef struct {
  const Game *game;
  const GameGraph *plan;
  Cell *doorways; /* of each node: a cell beside the nodes so far */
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
      Node other = cell == NO_CELL ? NO_NODE : spread->plan->nodes[cell];
      if (other == node && !bit_is_set(spread->is_listed, cell)) list_cell(spread, cell);
      if (other != node && other != NO_NODE) spread->doorways[other] = cell;
    }
    if (!call_work(call, 8)) return false;
  }
  return true;
}

bool tower_stops(Call *call, const Game *game, const GameGraph *plan, Order play, Cells *stops) {
  Spread spread = {game,
                   plan,
                   arena_alloc(call, plan->graph.count, sizeof(Cell)),
                   arena_bitset(call, grid_cells(&game->grid)),
                   {.at = arena_alloc(call, plan->member_count, sizeof(Cell))}};
  if (call->fault) return false;
  spread.doorways[START_NODE] = start_cell(game);
  for (i64 i = 0; i < play.count; i++)
    if (!spread_over(call, &spread, play.nodes[i])) return false;
  *stops = (Cells){.at = spread.cells.at, .count = 1};
  for (i64 i = 1; i < spread.cells.count && call_work(call, 1); i++)
    if (acts_once(game, spread.cells.at[i]) || i == spread.cells.count - 1)
      stops->at[stops->count++] = spread.cells.at[i];
  return !call->fault;
}
