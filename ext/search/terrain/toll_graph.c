/* A game with tolls as a Tower, and the walk through its nodes. */
#include "search/toll_graph.h"
#include "search/dijkstra.h"
#include "search/question.h"

#define MOST_TOLL_EDGES 2000000

typedef struct {
  Node from, to;
  i64 length;
} TollEdge;

typedef struct {
  const Game *game;
  Budget *budget;
  Dijkstra *dijkstra;
  Node *nodes; /* of each cell, counted from 1 */
  Cells cells; /* of each node */
  TollEdge *edges;
  i64 edge_count, edge_capacity;
} TollMapping;

static Dijkstra *ways_between_stops(Call *call, const Game *game) {
  Dijkstra *dijkstra = dijkstra_create(call, game, -1);
  for (Cell cell = 0; dijkstra && cell < grid_cells(&game->grid) && call_work(call, 1); cell++)
    if (grid_nth(&game->grid, cell) != WALL && acts_once(game, cell))
      dijkstra->marks[cell] = MARK_STOP;
  if (dijkstra) dijkstra->marks[start_cell(game)] = MARK_STOP;
  return call->fault ? NULL : dijkstra;
}

/* NO_NODE on a fault. */
static Node toll_node(TollMapping *mapping, Cell cell) {
  Cells *cells = &mapping->cells;
  if (mapping->nodes[cell] == 0) {
    cells->at = arena_grow(mapping->budget->call, cells->at, &cells->capacity, cells->count + 1,
                           sizeof cell);
    if (!cells->at) return NO_NODE;
    cells->at[cells->count++] = cell;
    mapping->nodes[cell] = (Node)cells->count;
  }
  return mapping->nodes[cell] - 1;
}

static bool add_toll_edge(TollMapping *mapping, TollEdge edge) {
  if (!budget_allows_memory(mapping->budget, mapping->edge_count + 1, MOST_TOLL_EDGES))
    return false;
  mapping->edges = arena_grow(mapping->budget->call, mapping->edges, &mapping->edge_capacity,
                              mapping->edge_count + 1, sizeof edge);
  if (!mapping->edges) return false;
  mapping->edges[mapping->edge_count++] = edge;
  return true;
}

/* No flood begins on a goal, so its edges are those that lead to it, turned round. */
static bool add_edges_from(TollMapping *mapping, Node from) {
  const Game *game = mapping->game;
  Dijkstra *dijkstra = mapping->dijkstra;
  dijkstra->work = 0;
  if (!dijkstra_begin(dijkstra, mapping->cells.at[from])) return false;
  Cell cell;
  for (i64 cost; dijkstra_next_stop(dijkstra, &cell, &cost);) {
    TollEdge edge = {from, toll_node(mapping, cell),
                     cost - entry_cost(dijkstra, cell, grid_nth(&game->grid, cell))};
    if (edge.to == NO_NODE || !add_toll_edge(mapping, edge) ||
        (is_goal(game, cell) && !add_toll_edge(mapping, (TollEdge){edge.to, from, edge.length})))
      return false;
  }
  return budget_spend(mapping->budget, dijkstra->work);
}

/* A counting sort, which keeps each node's edges in their order, the shortest first. */
static bool sort_toll_edges(Call *call, const TollMapping *mapping, Tower *tower) {
  Graph *graph = &tower->graph;
  int32_t *firsts = graph->first_edges = arena_zeroed(call, graph->count + 2, sizeof(int32_t));
  i64 *lengths = arena_alloc(call, mapping->edge_count, sizeof *lengths);
  graph->edges = arena_alloc(call, mapping->edge_count, sizeof(Node));
  if (!firsts || !lengths || !graph->edges) return false;
  for (i64 i = 0; i < mapping->edge_count; i++) firsts[mapping->edges[i].from + 2]++;
  for (Node node = 0; node < graph->count; node++) firsts[node + 2] += firsts[node + 1];
  for (i64 i = 0; i < mapping->edge_count && call_work(call, 2); i++) {
    int32_t at = firsts[mapping->edges[i].from + 1]++;
    graph->edges[at] = mapping->edges[i].to;
    lengths[at] = mapping->edges[i].length;
  }
  tower->lengths = lengths;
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

bool build_toll_tower(const Game *game, Budget *budget, GameTower *result) {
  Call *call = budget->call;
  Tower *tower = &result->tower;
  TollMapping mapping = {.game = game,
                         .budget = budget,
                         .dijkstra = ways_between_stops(call, game),
                         .nodes = arena_zeroed(call, grid_cells(&game->grid), sizeof(Node))};
  if (!mapping.dijkstra || !mapping.nodes || !begin_tower(call, game, tower) ||
      toll_node(&mapping, start_cell(game)) == NO_NODE)
    return false;
  for (Node node = 0; node < mapping.cells.count; node++)
    if (!is_goal(game, mapping.cells.at[node]) && !add_edges_from(&mapping, node))
      return !call->fault;
  dijkstra_release(mapping.dijkstra);
  arena_free(call, mapping.nodes);
  result->plan.cells = mapping.cells.at;
  if (!describe_toll_nodes(call, game, mapping.cells, tower) ||
      !sort_toll_edges(call, &mapping, tower))
    return false;
  arena_free(call, mapping.edges);
  return tower_analyse(call, tower);
}

bool join_stops(Call *call, const Game *game, Cells stops, Span *moves) {
  Dijkstra *dijkstra = ways_between_stops(call, game);
  if (!dijkstra) return false;
  u8 *letters = NULL;
  i64 count = 0;
  i64 capacity = 0;
  *moves = (Span){NULL, NULL};
  for (i64 next = 1; next < stops.count; next++) {
    Cell cell = NO_CELL;
    i64 cost;
    dijkstra->marks[stops.at[next - 1]] ^= MARK_STOP | MARK_ENTERED;
    if (!dijkstra_begin(dijkstra, stops.at[next - 1])) return false;
    while (cell != stops.at[next])
      if (!dijkstra_next_stop(dijkstra, &cell, &cost)) return false;
    count += dijkstra_trace(dijkstra, cell, NULL);
    if (count > fixed_limit(game->rules.effort, WALK_MAX_MOVES) ||
        dijkstra->work > 4 * walk_work(&game->rules))
      return !call->fault;
    letters = arena_grow(call, letters, &capacity, count, 1);
    if (!letters) return false;
    dijkstra_trace(dijkstra, cell, letters + count);
  }
  dijkstra_release(dijkstra);
  *moves = (Span){letters, letters + count};
  return !call->fault;
}
