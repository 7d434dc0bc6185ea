/* Floods a grid from the start. Each region becomes one node, as does each other cell. */
#include "search/graph.h"

typedef struct {
  Call *call;
  const Game *game;
  const Grid *grid;
  Direction directions;
  GameGraph *plan;
  Graph *graph;
} Mapping;

/* A monster that kills from full health is as good as a wall. */
static bool can_enter(const Mapping *mapping, Cell cell) {
  const Rules *rules = &mapping->game->rules;
  i64 value = grid_nth(mapping->grid, cell);
  if (value == WALL || rules->max_hp + value < rules->alive_at) return false;
  return mapping->plan->ground || value == mapping->plan->goal_value ||
         !is_goal(mapping->game, cell);
}

static bool is_ground(const Mapping *mapping, Cell cell) {
  if (mapping->plan->ground) return bit_is_set(mapping->plan->ground, cell);
  return grid_nth(mapping->grid, cell) == 0 && !is_goal(mapping->game, cell);
}

/* The cell in a direction if no node has it yet, else NO_CELL. */
HOT Cell new_cell_beside(const Mapping *mapping, Cell cell, Direction direction) {
  Cell beside = step_from(mapping->game, cell, direction);
  return beside != NO_CELL && mapping->plan->nodes[beside] == NO_NODE ? beside : NO_CELL;
}

static void add_cell_to(const Mapping *mapping, Node node, Cell cell) {
  GameGraph *plan = mapping->plan;
  plan->nodes[cell] = node;
  plan->members[plan->member_count++] = cell;
}

static bool add_other_goals(const Mapping *mapping, Node goal) {
  for (Cell cell = 0; cell < grid_cells(mapping->grid) && call_work(mapping->call, 1); cell++)
    if (is_goal(mapping->game, cell) && mapping->plan->nodes[cell] == NO_NODE &&
        can_enter(mapping, cell))
      add_cell_to(mapping, goal, cell);
  return !mapping->call->fault;
}

static bool add_region(const Mapping *mapping, Node node) {
  const GameGraph *plan = mapping->plan;
  for (i64 next = plan->member_count - 1; next < plan->member_count; next++) {
    for (Direction direction = RIGHT; direction < mapping->directions; direction++) {
      Cell beside = new_cell_beside(mapping, plan->members[next], direction);
      if (beside == NO_CELL || !is_ground(mapping, beside)) continue;
      add_cell_to(mapping, node, beside);
      mapping->graph->values[node] += grid_nth(mapping->grid, beside);
    }
    if (!call_work(mapping->call, mapping->directions)) return false;
  }
  return true;
}

static bool add_node(const Mapping *mapping, Cell cell) {
  Graph *graph = mapping->graph;
  Node node = graph->count++;
  graph->values[node] = grid_nth(mapping->grid, cell);
  mapping->plan->cells[node] = cell;
  add_cell_to(mapping, node, cell);
  if (!is_goal(mapping->game, cell)) return !is_ground(mapping, cell) || add_region(mapping, node);
  graph->goal = node;
  return !mapping->game->goals || mapping->plan->ground || add_other_goals(mapping, node);
}

/* Nothing lies beyond a goal, but its own edges lead back to the nodes before it. */
static bool add_nodes(const Mapping *mapping) {
  const GameGraph *plan = mapping->plan;
  for (i64 next = 0; next < plan->member_count; next++) {
    if (is_goal(mapping->game, plan->members[next])) continue;
    for (Direction direction = RIGHT; direction < mapping->directions; direction++) {
      Cell beside = new_cell_beside(mapping, plan->members[next], direction);
      if (beside != NO_CELL && can_enter(mapping, beside) && !add_node(mapping, beside))
        return false;
    }
    if (!call_work(mapping->call, mapping->directions)) return false;
  }
  return true;
}

static Node *no_nodes(Call *call, i64 count) {
  Node *nodes = arena_alloc(call, count, sizeof *nodes);
  for (i64 i = 0; nodes && i < count; i++) nodes[i] = NO_NODE;
  return nodes;
}

static bool add_edges(const Mapping *mapping) {
  const GameGraph *plan = mapping->plan;
  Graph *graph = mapping->graph;
  Node *listed_by = no_nodes(mapping->call, graph->count);
  graph->first_edges = arena_zeroed(mapping->call, graph->count + 1, sizeof(int32_t));
  graph->edges = arena_alloc(mapping->call, mapping->directions * plan->member_count, sizeof(Node));
  if (!listed_by || !graph->first_edges || !graph->edges) return false;
  int32_t count = 0;
  for (i64 next = 0; next < plan->member_count; next++) {
    Node from = plan->nodes[plan->members[next]];
    for (Direction direction = RIGHT; direction < mapping->directions; direction++) {
      Cell beside = step_from(mapping->game, plan->members[next], direction);
      Node to = beside == NO_CELL ? NO_NODE : plan->nodes[beside];
      if (to == NO_NODE || to == from || listed_by[to] == from) continue;
      listed_by[to] = from;
      graph->edges[count++] = to;
    }
    graph->first_edges[from + 1] = count;
    if (!call_work(mapping->call, mapping->directions)) return false;
  }
  arena_free(mapping->call, listed_by);
  return true;
}

bool build_graph(Call *call, const Game *game, GameGraph *plan) {
  i64 size = grid_cells(&game->grid);
  plan->graph = (Graph){.goal = NO_NODE, .values = arena_alloc(call, size, sizeof(i64))};
  plan->cells = arena_alloc(call, size, sizeof(Cell));
  plan->nodes = no_nodes(call, size);
  plan->members = arena_alloc(call, size, sizeof(Cell));
  plan->member_count = 0;
  const Mapping mapping = {call, game, &game->grid, direction_count(game), plan, &plan->graph};
  if (!plan->graph.values || !plan->cells || !plan->nodes || !plan->members) return false;
  if (!can_enter(&mapping, start_cell(game))) return true;
  if (!add_node(&mapping, start_cell(game)) || !add_nodes(&mapping) || !add_edges(&mapping))
    return false;
  if (plan->ground) return true;
  arena_free(call, plan->nodes);
  arena_free(call, plan->members);
  return true;
}
