/* Floods a grid from the start. Each empty region becomes one node, as does each other cell. */
#include "solve/game_graph.h"

typedef struct {
  Call *call;
  const Game *game;
  const Grid *grid;
  Graph *graph;
  Cell *cells;
  Cell goal;
  Node *nodes; /* of each cell, or NO_NODE */
  Cell *queue; /* the cells reached; those of a node are together, and nodes are in order */
  i64 reached;
} Mapping;

/* A monster that kills from full health is as good as a wall. */
static bool can_enter(const Mapping *mapping, Cell cell) {
  const Rules *rules = &mapping->game->rules;
  i64 value = grid_nth(mapping->grid, cell);
  return value != WALL && rules->max_hp + value >= rules->alive_at;
}

static bool is_empty_cell(const Mapping *mapping, Cell cell) {
  return grid_nth(mapping->grid, cell) == 0 && cell != mapping->goal;
}

/* The cell in a direction if no node has it yet, else NO_CELL. */
HOT Cell new_cell_beside(const Mapping *mapping, Cell cell, Direction direction) {
  Cell beside = cell_beside(mapping->grid, cell, direction);
  return beside != NO_CELL && mapping->nodes[beside] == NO_NODE ? beside : NO_CELL;
}

static void add_cell_to(Mapping *mapping, Node node, Cell cell) {
  mapping->nodes[cell] = node;
  mapping->queue[mapping->reached++] = cell;
}

static bool add_node(Mapping *mapping, Cell cell) {
  Graph *graph = mapping->graph;
  Node node = graph->count++;
  if (cell == mapping->goal) graph->goal = node;
  graph->values[node] = grid_nth(mapping->grid, cell);
  mapping->cells[node] = cell;
  i64 next = mapping->reached;
  add_cell_to(mapping, node, cell);
  for (; is_region(graph, node) && next < mapping->reached; next++) {
    for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
      Cell beside = new_cell_beside(mapping, mapping->queue[next], direction);
      if (beside != NO_CELL && is_empty_cell(mapping, beside)) add_cell_to(mapping, node, beside);
    }
    if (!call_work(mapping->call, DIRECTIONS)) return false;
  }
  return true;
}

/* Nothing lies beyond the goal, but its own edges lead back to the nodes before it. */
static bool add_nodes(Mapping *mapping) {
  for (i64 next = 0; next < mapping->reached; next++) {
    if (mapping->queue[next] == mapping->goal) continue;
    for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
      Cell beside = new_cell_beside(mapping, mapping->queue[next], direction);
      if (beside != NO_CELL && can_enter(mapping, beside) && !add_node(mapping, beside))
        return false;
    }
    if (!call_work(mapping->call, DIRECTIONS)) return false;
  }
  return true;
}

static Node *no_nodes(Call *call, i64 count) {
  Node *nodes = call_alloc(call, count, sizeof *nodes);
  for (i64 i = 0; nodes && i < count; i++) nodes[i] = NO_NODE;
  return nodes;
}

static bool add_edges(Mapping *mapping) {
  Graph *graph = mapping->graph;
  Node *listed_by = no_nodes(mapping->call, graph->count);
  graph->first_edges = call_zeroed(mapping->call, graph->count + 1, sizeof(int32_t));
  graph->edges = call_alloc(mapping->call, DIRECTIONS * mapping->reached, sizeof(Node));
  if (!listed_by || !graph->first_edges || !graph->edges) return false;
  int32_t count = 0;
  for (i64 next = 0; next < mapping->reached; next++) {
    Node from = mapping->nodes[mapping->queue[next]];
    for (Direction direction = RIGHT; direction < DIRECTIONS; direction++) {
      Cell beside = cell_beside(mapping->grid, mapping->queue[next], direction);
      Node to = beside == NO_CELL ? NO_NODE : mapping->nodes[beside];
      if (to == NO_NODE || to == from || listed_by[to] == from) continue;
      listed_by[to] = from;
      graph->edges[count++] = to;
    }
    graph->first_edges[from + 1] = count;
    if (!call_work(mapping->call, DIRECTIONS)) return false;
  }
  call_free(mapping->call, listed_by);
  return true;
}

bool build_graph(Call *call, const Game *game, GameGraph *result) {
  const Grid *grid = &game->grid;
  i64 size = grid_cells(grid);
  *result = (GameGraph){.graph = {.goal = NO_NODE, .values = call_alloc(call, size, sizeof(i64))},
                        .cells = call_alloc(call, size, sizeof(Cell))};
  Mapping mapping = {.call = call,
                     .game = game,
                     .grid = grid,
                     .graph = &result->graph,
                     .cells = result->cells,
                     .goal = cell_at(grid, game->rules.goal),
                     .nodes = no_nodes(call, size),
                     .queue = call_alloc(call, size, sizeof(Cell))};
  if (!result->graph.values || !result->cells || !mapping.nodes || !mapping.queue) return false;
  Cell start = cell_at(grid, game->rules.start);
  if (!can_enter(&mapping, start)) return true;
  if (!add_node(&mapping, start) || !add_nodes(&mapping) || !add_edges(&mapping)) return false;
  call_free(call, mapping.nodes);
  call_free(call, mapping.queue);
  return true;
}
