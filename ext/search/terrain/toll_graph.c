/*
** Contracts a level with tolls to a graph. Its nodes are the start, the goals and the cells that
** act once. An edge is the cheapest path between two of them that passes no third.
**
**     SELECT dungeon_min_hp(raster, '{"moves": "eight", "terrain": true}');
*/
#include "search/dijkstra.h"
#include "search/terrain/terrain.h"
#include "search/walk.h"

#define MAX_TOLL_EDGES 2000000

typedef struct {
  Node from, to;
  i64 length;
} TollEdge;

typedef struct {
  const Game *game;
  Budget *budget;
  Dijkstra *dijkstra;
  Node *nodes; /* the node of each cell, counted from 1 */
  Cells cells; /* the cell of each node */
  TollEdge *edges;
  i64 edge_count, edge_capacity;
} TollGraphBuilder;

static Dijkstra *dijkstra_between_stops(Call *call, const Game *game) {
  Dijkstra *dijkstra = dijkstra_create(call, game, -1);
  for (Cell cell = 0; dijkstra && cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (grid_nth(&game->grid, cell) != WALL && acts_once(game, cell))
      dijkstra->marks[cell] |= MARK_STOP;
  if (dijkstra) dijkstra->marks[start_cell(game)] |= MARK_STOP;
  return call->fault ? NULL : dijkstra;
}

/* Returns a cell's node, adding it if it is new. NO_NODE on a fault. */
static Node toll_node(TollGraphBuilder *builder, Cell cell) {
  Cells *cells = &builder->cells;
  if (builder->nodes[cell] == 0) {
    cells->at = arena_grow(builder->budget->call, cells->at, &cells->capacity, cells->count + 1,
                           sizeof cell);
    if (!cells->at) return NO_NODE;
    cells->at[cells->count++] = cell;
    builder->nodes[cell] = (Node)cells->count;
  }
  return builder->nodes[cell] - 1;
}

static bool add_toll_edge(TollGraphBuilder *builder, TollEdge edge) {
  if (!budget_allows_memory(builder->budget, builder->edge_count + 1, MAX_TOLL_EDGES)) return false;
  builder->edges = arena_grow(builder->budget->call, builder->edges, &builder->edge_capacity,
                              builder->edge_count + 1, sizeof edge);
  if (!builder->edges) return false;
  builder->edges[builder->edge_count++] = edge;
  return true;
}

/* No search starts from a goal, so its edges are those that lead to it, reversed. */
static bool add_edges_from(TollGraphBuilder *builder, Node from) {
  const Game *game = builder->game;
  Dijkstra *dijkstra = builder->dijkstra;
  dijkstra->work = 0;
  if (!dijkstra_begin(dijkstra, builder->cells.at[from])) return false;
  Cell cell;
  for (i64 cost; dijkstra_next_stop(dijkstra, &cell, &cost);) {
    TollEdge edge = {from, toll_node(builder, cell),
                     cost - entry_cost(dijkstra, cell, grid_nth(&game->grid, cell))};
    if (edge.to == NO_NODE || !add_toll_edge(builder, edge) ||
        (is_goal(game, cell) && !add_toll_edge(builder, (TollEdge){edge.to, from, edge.length})))
      return false;
  }
  return budget_spend(builder->budget, dijkstra->work);
}

/* A counting sort, which keeps each node's edges in their order, the shortest first. */
static bool sort_toll_edges(Call *call, const TollGraphBuilder *builder, Tower *tower) {
  Graph *graph = &tower->graph;
  int32_t *firsts = graph->first_edges = arena_zeroed(call, graph->count + 2, sizeof(int32_t));
  i64 *lengths = arena_alloc(call, builder->edge_count, sizeof *lengths);
  graph->edges = arena_alloc(call, builder->edge_count, sizeof(Node));
  if (!firsts || !lengths || !graph->edges) return false;
  for (i64 i = 0; i < builder->edge_count; i++) firsts[builder->edges[i].from + 2]++;
  for (Node node = 0; node < graph->count; node++) firsts[node + 2] += firsts[node + 1];
  for (i64 i = 0; i < builder->edge_count && call_work(call, 2); i++) {
    int32_t at = firsts[builder->edges[i].from + 1]++;
    graph->edges[at] = builder->edges[i].to;
    lengths[at] = builder->edges[i].length;
  }
  tower->lengths = tower->back_lengths = lengths;
  return !call->fault;
}

static bool describe_toll_nodes(Call *call, const Game *game, Cells cells, Tower *tower) {
  Graph *graph = &tower->graph;
  i64 *tolls = arena_alloc(call, cells.count, sizeof *tolls);
  *graph = (Graph){.count = (Node)cells.count,
                   .goal = NO_NODE,
                   .values = arena_alloc(call, cells.count, sizeof(i64))};
  tower->tiles = arena_alloc(call, cells.count, sizeof(Tile *));
  tower->traits = arena_zeroed(call, cells.count, 1);
  tower->tolls = tolls;
  for (Node node = 0; node < graph->count && call_work(call, 4) && !call->fault; node++) {
    graph->values[node] = grid_nth(&game->grid, cells.at[node]);
    tolls[node] = toll_at(game, cells.at[node]);
    tower->tiles[node] = tile_at(game->level, cells.at[node]);
    if (!is_goal(game, cells.at[node])) continue;
    tower->traits[node] = TRAIT_GOAL;
    graph->goal = node;
  }
  return !call->fault;
}

static bool build_toll_graph(Problem *problem, Budget *budget) {
  Call *call = problem->call;
  const Game *game = &problem->game;
  Tower *tower = arena_alloc(call, 1, sizeof *tower);
  TollGraphBuilder builder = {.game = game,
                              .budget = budget,
                              .dijkstra = dijkstra_between_stops(call, game),
                              .nodes = arena_zeroed(call, grid_cells(&game->grid), sizeof(Node))};
  if (!tower || !builder.dijkstra || !builder.nodes || !begin_tower(call, game, tower) ||
      toll_node(&builder, start_cell(game)) == NO_NODE)
    return false;
  for (Node node = 0; node < builder.cells.count; node++)
    if (!is_goal(game, builder.cells.at[node]) && !add_edges_from(&builder, node))
      return !call->fault;
  dijkstra_release(builder.dijkstra);
  for (Cell cell = 0; cell < grid_cells(&game->grid); cell++) builder.nodes[cell]--;
  problem->map.nodes = builder.nodes;
  problem->map.cells = builder.cells.at;
  if (!describe_toll_nodes(call, game, builder.cells, tower) ||
      !sort_toll_edges(call, &builder, tower))
    return false;
  arena_free(call, builder.edges);
  if (tower->graph.goal != NO_NODE) return prepare_tower(problem, budget, tower);
  offer_bound(&problem->incumbent, NO_VALUE);
  return true;
}

static bool list_toll_stops(Problem *problem, bool trims, Cells *stops) {
  (void)trims; /* with tolls, every play becomes a route */
  const Order *order = &problem->incumbent.order;
  if (!trim_order(problem->call, problem->game.rules.effort, &problem->incumbent) ||
      !stops_of_order(problem, stops))
    return false;
  for (i64 i = 0; i < order->count; i++)
    if (is_purchase(&problem->tower->graph, order->nodes[i]))
      stops->at[i] = stop_of_purchase(problem, order->nodes[i]);
  return true;
}

const Contraction *toll_graph(void) {
  static const Contraction contraction = {build_toll_graph, list_toll_stops, .has_tolls = true};
  return &contraction;
}

/* Goes on to a cell that is a stop, or that has been entered and is made one for this path. */
static bool find_leg(Dijkstra *dijkstra, Cell from, Cell to) {
  Cell cell = NO_CELL;
  i64 cost;
  dijkstra->marks[from] = (dijkstra->marks[from] & ~MARK_STOP) | MARK_ENTERED;
  dijkstra->marks[to] |= MARK_STOP;
  if (!dijkstra_begin(dijkstra, from)) return false;
  while (cell != to)
    if (!dijkstra_next_stop(dijkstra, &cell, &cost)) return false;
  return true;
}

bool join_stops(Call *call, const Game *game, Cells stops, Span *moves) {
  Dijkstra *dijkstra = dijkstra_between_stops(call, game);
  if (!dijkstra) return false;
  u8 *letters = NULL;
  i64 count = 0;
  i64 capacity = 0;
  *moves = (Span){NULL, NULL};
  for (i64 next = 1; next < stops.count; next++) {
    const Cell from = cell_of_stop(stops.at[next - 1]);
    const Cell to = cell_of_stop(stops.at[next]);
    if (from != to && !find_leg(dijkstra, from, to)) return false;
    if (from != to) count += dijkstra_trace(dijkstra, to, NULL);
    if (count > fixed_limit(game->rules.effort, MAX_WALK_MOVES) ||
        dijkstra->work > 4 * walk_work(&game->rules))
      return !call->fault;
    letters = arena_grow(call, letters, &capacity, count + 1, 1);
    if (!letters) return false;
    if (from != to) dijkstra_trace(dijkstra, to, letters + count);
    if (is_purchase_stop(stops.at[next]))
      letters[count++] = (u8)move_in(move_of_stop(stops.at[next])).letter;
  }
  dijkstra_release(dijkstra);
  *moves = (Span){letters, letters + count};
  return !call->fault;
}

bool reroute_for_tolls(Call *call, const Game *game, Span *moves) {
  Cells stops = {.at = arena_alloc(call, span_size(*moves) + 1, sizeof(Cell)), .count = 1};
  u8 *is_listed = arena_bitset(call, grid_cells(&game->grid));
  if (!stops.at || !is_listed) return false;
  Cell cell = stops.at[0] = start_cell(game);
  for (const u8 *move = moves->at; move < moves->end && call_work(call, 2); move++) {
    bit_set(is_listed, cell);
    const Direction direction = direction_of(*move);
    cell = step_from(game, cell, direction);
    if (is_buying(direction)) stops.at[stops.count++] = purchase_stop(cell, direction);
    if (!bit_is_set(is_listed, cell) && (acts_once(game, cell) || is_goal(game, cell)))
      stops.at[stops.count++] = cell;
  }
  return !call->fault && join_stops(call, game, stops, moves);
}
