/* Turns the losing steps between nodes into moves between cells, and finds a play that leads to
** each. */
#include "analysis/check/soft_locks.h"

/* Maps each pair of nodes with a losing step to the edge of its witness. */
static bool index_witnesses(const SoftLocks *locks, NumberMap *edges) {
  Call *call = locks->positions.budget.call;
  const Graph *graph = &locks->positions.tower.graph;
  const GameGraph *map = &locks->positions.map;
  for (Node node = 0; node < graph->count && call_work(call, 1 + degree_of(graph, node)); node++)
    for (i64 edge = graph->first_edges[node]; edge < graph->first_edges[node + 1]; edge++)
      if (locks->witnesses[edge].kind != NO_LOSS &&
          !number_map_set(
              call, edges,
              pair_key(node_of_same_cells(map, graph->edges[edge]), node_of_same_cells(map, node)),
              edge))
        return false;
  return !call->fault;
}

/* Of several moves for one cell, the one with the earliest witness tends to have the shortest
** route. */
static void keep_earliest(LosingMove *by_cell, LosingMove move) {
  const Witness *kept = &by_cell[move.cell].witness;
  if (move.witness.kind != NO_LOSS && (kept->kind == NO_LOSS || move.witness.entry < kept->entry))
    by_cell[move.cell] = move;
}

bool list_losing_moves(const SoftLocks *locks, LosingMove **moves, i64 *count) {
  Call *call = locks->positions.budget.call;
  const Game *game = locks->positions.game;
  const GameGraph *map = &locks->positions.map;
  NumberMap edges = {.capacity = 0};
  *count = 0;
  if (!locks->witnesses) return true;
  LosingMove *by_cell = *moves = arena_zeroed(call, grid_cells(&game->grid), sizeof *by_cell);
  if (!by_cell || !index_witnesses(locks, &edges)) return false;
  for (const Cell *from = map->members;
       from < map->members + map->member_count && call_work(call, 16); from++) {
    for (Direction direction = RIGHT; direction < direction_count(game); direction++) {
      Cell cell = step_from(game, *from, direction);
      i64 edge = cell == NO_CELL || map->nodes[cell] == map->nodes[*from]
                     ? NOT_MAPPED
                     : number_map_get(&edges, pair_key(map->nodes[*from], map->nodes[cell]));
      if (edge != NOT_MAPPED)
        keep_earliest(by_cell, (LosingMove){*from, cell, locks->witnesses[edge]});
    }
  }
  for (i64 i = 0; i < locks->positions.tower.shops.count; i++) {
    const Cell cell = map->cells[locks->positions.tower.shops.at[i].node];
    keep_earliest(by_cell, (LosingMove){cell, cell, locks->shop_witnesses[i]});
  }
  for (const Cell *cell = map->members;
       has_shops(game) && cell < map->members + map->member_count && call_work(call, 2); cell++) {
    const LosingMove *first = &by_cell[map->cells[map->nodes[*cell]]]; /* of a large shop */
    if (first->witness.kind == LOSS_BY_BUYING)
      keep_earliest(by_cell, (LosingMove){*cell, *cell, first->witness});
  }
  for (Cell cell = 0; cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (by_cell[cell].witness.kind != NO_LOSS) by_cell[(*count)++] = by_cell[cell];
  return !call->fault;
}

/* A route is a series of shortest paths, each over the nodes that are cleared by then. Many losing
** moves may have one witness, so the way to its position is kept, with the tree of all paths from
** there. */
typedef struct RouteBuilder {
  Call *call;
  const Game *game;
  const Node *nodes; /* of each cell */
  int32_t entry;     /* of that position, or -1 */
  u64 *cleared, *targets;
  Cell cell;    /* where the hero is */
  Cell *before; /* for each cell that the last search has reached, 1 + the cell before it */
  Cell *queue;  /* those cells */
  i64 queued;
  u8 *letters; /* the first `count` lead to `cell` */
  i64 count, capacity;
} RouteBuilder;

/* Searches breadth first from the hero. Returns the first cell of a target, or NO_CELL once it has
** reached all that it can. */
static Cell search_paths(RouteBuilder *route) {
  while (route->queued > 0) route->before[route->queue[--route->queued]] = 0;
  route->queue[route->queued++] = route->cell;
  route->before[route->cell] = route->cell + 1;
  for (const Cell *from = route->queue;
       from < route->queue + route->queued && call_work(route->call, 8); from++) {
    if (has_node(route->targets, route->nodes[*from])) return *from;
    for (Direction direction = RIGHT; direction < direction_count(route->game); direction++) {
      Cell cell = step_from(route->game, *from, direction);
      if (cell == NO_CELL || route->before[cell] || route->nodes[cell] == NO_NODE ||
          !has_node(route->cleared, route->nodes[cell]))
        continue;
      route->queue[route->queued++] = cell;
      route->before[cell] = *from + 1;
    }
  }
  return NO_CELL;
}

/* Writes the moves of the last search's path to a cell behind the others, with room for one more.
** Returns their end, or NULL on a fault. */
static u8 *spell_path(RouteBuilder *route, Cell end) {
  i64 count = route->count;
  for (Cell cell = end; cell != route->cell; cell = route->before[cell] - 1) count++;
  route->letters = arena_grow(route->call, route->letters, &route->capacity, count + 1, 1);
  if (!route->letters) return NULL;
  u8 *out = route->letters + count;
  for (Cell cell = end; cell != route->cell && call_work(route->call, 4);
       cell = route->before[cell] - 1)
    *--out = letter_of_step(route->game, route->before[cell] - 1, cell);
  return route->call->fault ? NULL : route->letters + count;
}

/* Walks to the nearest of the targets, until none is left. */
static bool walk_to_targets(RouteBuilder *route, i64 count) {
  for (; count > 0; count--) {
    const Cell cell = search_paths(route);
    ASSERT(cell != NO_CELL || route->call->fault);
    const u8 *end = cell == NO_CELL ? NULL : spell_path(route, cell);
    if (!end) return false;
    drop_node(route->targets, route->nodes[cell]);
    route->cell = cell;
    route->count = end - route->letters;
  }
  return true;
}

/* A run of pickups is collected nearest first, which is much shorter than in the order of the
** nodes. */
static bool walk_to_entry(SoftLocks *locks, RouteBuilder *route, int32_t entry) {
  const Tower *tower = &locks->positions.tower;
  Events log = {.count = 0};
  if (!replay_to_entry(locks, entry, &log)) return false;
  memset(route->cleared, 0, (size_t)tower->words * sizeof(u64));
  route->entry = entry;
  route->cell = start_cell(route->game);
  route->count = 0;
  for (i64 i = 0, targets = 0; i < log.count; i++) {
    const Event *event = &log.at[i];
    const Node site = node_of_same_cells(&locks->positions.map, site_of(tower, event->node));
    put_node(route->cleared, site);
    if (event->kind == BECOMES_GROUND) continue;
    put_node(route->targets, site);
    targets++;
    if (event->kind == IS_PICKED_UP && i + 1 < log.count && event[1].kind == IS_PICKED_UP) continue;
    if (!walk_to_targets(route, targets)) return false;
    if (is_purchase(&tower->graph, event->node))
      route->letters[route->count++] =
          (u8)move_in((Direction)(BUY_A + offer_of(tower, event->node))).letter;
    targets = 0;
  }
  arena_free(route->call, log.at);
  arena_free(route->call, log.real_nodes);
  search_paths(route);
  return !route->call->fault;
}

static RouteBuilder *create_route_builder(const Positions *positions) {
  Call *call = positions->budget.call;
  const i64 size = grid_cells(&positions->game->grid);
  RouteBuilder *route = arena_alloc(call, 1, sizeof *route);
  if (!route) return NULL;
  *route = (RouteBuilder){.call = call,
                          .game = positions->game,
                          .nodes = positions->map.nodes,
                          .entry = -1,
                          .cleared = arena_alloc(call, positions->tower.words, sizeof(u64)),
                          .targets = arena_zeroed(call, positions->tower.words, sizeof(u64)),
                          .before = arena_zeroed(call, size, sizeof(Cell)),
                          .queue = arena_alloc(call, size, sizeof(Cell))};
  return call->fault ? NULL : route;
}

bool route_to_loss(SoftLocks *locks, const LosingMove *move, Span *moves) {
  if (!locks->route) locks->route = create_route_builder(&locks->positions);
  RouteBuilder *route = locks->route;
  if (!route ||
      (route->entry != move->witness.entry && !walk_to_entry(locks, route, move->witness.entry)))
    return false;
  u8 *end = spell_path(route, move->from);
  if (!end) return false;
  *end++ = move->witness.kind == LOSS_BY_BUYING
               ? (u8)move_in(move->witness.move).letter
               : letter_of_step(route->game, move->from, move->cell);
  *moves = (Span){route->letters, end};
  return true;
}
