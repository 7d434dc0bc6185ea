/* Contracts a grid to a graph by a breadth-first search from the start. Each region of ground
** becomes one node, as does every other cell, and each piece of a large thing: see
** tower/triggers.c. */
#include "search/graph.h"
#include "search/shortcut.h"

typedef struct {
  Call *call;
  const Game *game;
  const Grid *grid;
  Direction directions;
  GameGraph *map;
  Graph *graph;
  int32_t *components; /* of each cell, if there are one-way steps; else NULL */
} GraphBuilder;

/* A monster that kills from full health is as good as a wall, unless it may act in another cell. */
static bool can_enter(const GraphBuilder *builder, Cell cell) {
  const Rules *rules = &builder->game->rules;
  i64 value = grid_nth(builder->grid, cell);
  if (value == WALL ||
      SHORTCUT("monsters as walls", rules->max_hp + value < rules->alive_at &&
                                        !shared_thing_at(builder->game->level, cell)))
    return false;
  return builder->map->ground || value == builder->map->goal_value || !is_goal(builder->game, cell);
}

static bool is_ground(const GraphBuilder *builder, Cell cell) {
  if (builder->map->ground) return bit_is_set(builder->map->ground, cell);
  return grid_nth(builder->grid, cell) == 0 && !is_goal(builder->game, cell);
}

/* Returns the adjacent cell in a direction if it has no node yet, else NO_CELL. */
HOT Cell new_cell_beside(const GraphBuilder *builder, Cell cell, Direction direction) {
  Cell beside = step_from(builder->game, cell, direction);
  return beside != NO_CELL && builder->map->nodes[beside] == NO_NODE ? beside : NO_CELL;
}

static void add_cell_to(const GraphBuilder *builder, Node node, Cell cell) {
  GameGraph *map = builder->map;
  map->nodes[cell] = node;
  map->members[map->member_count++] = cell;
}

static bool add_other_goals(const GraphBuilder *builder, Node goal) {
  for (Cell cell = 0; cell < grid_cells(builder->grid) && call_work(builder->call, 1); cell++)
    if (is_goal(builder->game, cell) && builder->map->nodes[cell] == NO_NODE &&
        can_enter(builder, cell))
      add_cell_to(builder, goal, cell);
  return !builder->call->fault;
}

static bool add_region(const GraphBuilder *builder, Node node) {
  const GameGraph *map = builder->map;
  for (i64 next = map->member_count - 1; next < map->member_count; next++) {
    for (Direction direction = RIGHT; direction < builder->directions; direction++) {
      Cell beside = new_cell_beside(builder, map->members[next], direction);
      if (beside == NO_CELL || !is_ground(builder, beside) ||
          (builder->components &&
           builder->components[beside] != builder->components[map->cells[node]]))
        continue;
      add_cell_to(builder, node, beside);
      builder->graph->values[node] += grid_nth(builder->grid, beside);
    }
    if (!call_work(builder->call, builder->directions)) return false;
  }
  return true;
}

static bool can_join_thing(const GraphBuilder *builder, Node node, Cell cell) {
  const Game *game = builder->game;
  return shared_thing_at(game->level, cell) ==
             shared_thing_at(game->level, builder->map->cells[node]) &&
         builder->map->nodes[cell] == NO_NODE && !is_goal(game, cell) &&
         grid_nth(builder->grid, cell) == builder->graph->values[node];
}

/* A *piece* is a set of cells of one large thing that have the same value, and between which the
** hero can walk freely without leaving it. It makes no difference which of them he enters. */
static bool add_piece(const GraphBuilder *builder, Node node) {
  const GameGraph *map = builder->map;
  for (i64 next = map->member_count - 1; next < map->member_count; next++) {
    const Cell cell = map->members[next];
    for (Direction direction = RIGHT; direction < builder->directions; direction++) {
      Cell beside = step_from(builder->game, cell, direction);
      if (beside != NO_CELL && can_join_thing(builder, node, beside) &&
          SHORTCUT("pieces", is_two_way_step(builder->game, cell, direction, beside)))
        add_cell_to(builder, node, beside);
    }
    if (!call_work(builder->call, builder->directions)) return false;
  }
  return true;
}

/* The plain searches get large things only in a relaxed game, which may join their pieces. */
static bool add_whole_thing(const GraphBuilder *builder, Node node, i64 thing) {
  for (CellRange cells = cells_of_thing(builder->game->level, thing);
       cells.at < cells.end && call_work(builder->call, 2); cells.at++)
    if (can_join_thing(builder, node, *cells.at)) add_cell_to(builder, node, *cells.at);
  return !builder->call->fault;
}

static bool add_rest_of_node(const GraphBuilder *builder, Node node, Cell cell) {
  const i64 thing = shared_thing_at(builder->game->level, cell);
  if (is_ground(builder, cell)) return add_region(builder, node);
  if (thing == 0) return true;
  return builder->map->ground ? add_piece(builder, node) : add_whole_thing(builder, node, thing);
}

static bool add_node(const GraphBuilder *builder, Cell cell) {
  Graph *graph = builder->graph;
  Node node = graph->count++;
  graph->values[node] = grid_nth(builder->grid, cell);
  builder->map->cells[node] = cell;
  add_cell_to(builder, node, cell);
  if (!is_goal(builder->game, cell)) return add_rest_of_node(builder, node, cell);
  graph->goal = node;
  return !builder->game->goals || builder->map->ground || add_other_goals(builder, node);
}

/* No play goes on from a goal, so nothing is explored from one. */
static bool add_nodes(const GraphBuilder *builder) {
  const GameGraph *map = builder->map;
  for (i64 next = 0; next < map->member_count; next++) {
    if (is_goal(builder->game, map->members[next])) continue;
    for (Direction direction = RIGHT; direction < builder->directions; direction++) {
      Cell beside = new_cell_beside(builder, map->members[next], direction);
      if (beside != NO_CELL && can_enter(builder, beside) && !add_node(builder, beside))
        return false;
    }
    if (!call_work(builder->call, builder->directions)) return false;
  }
  return true;
}

static Node *no_nodes(Call *call, i64 count) {
  Node *nodes = arena_alloc(call, count, sizeof *nodes);
  for (i64 i = 0; nodes && i < count; i++) nodes[i] = NO_NODE;
  return nodes;
}

static bool add_edges(const GraphBuilder *builder) {
  const GameGraph *map = builder->map;
  Graph *graph = builder->graph;
  Node *listed_by = no_nodes(builder->call, graph->count);
  graph->first_edges = arena_zeroed(builder->call, graph->count + 1, sizeof(int32_t));
  graph->edges = arena_alloc(builder->call, builder->directions * map->member_count, sizeof(Node));
  if (!listed_by || !graph->first_edges || !graph->edges) return false;
  int32_t count = 0;
  for (i64 next = 0; next < map->member_count; next++) {
    Node from = map->nodes[map->members[next]];
    for (Direction direction = RIGHT; direction < builder->directions; direction++) {
      Cell beside = step_from(builder->game, map->members[next], direction);
      Node to = beside == NO_CELL ? NO_NODE : map->nodes[beside];
      if (to == NO_NODE || to == from || listed_by[to] == from) continue;
      ASSERT(!graph->has_regions || !is_region(graph, from) || !is_region(graph, to));
      listed_by[to] = from;
      graph->edges[count++] = to;
    }
    graph->first_edges[from + 1] = count;
    if (!call_work(builder->call, builder->directions)) return false;
  }
  arena_free(builder->call, listed_by);
  return true;
}

bool build_graph(Call *call, const Game *game, GameGraph *map) {
  i64 size = grid_cells(&game->grid);
  map->graph = (Graph){
      .goal = NO_NODE, .has_regions = !map->ground, .values = arena_alloc(call, size, sizeof(i64))};
  map->cells = arena_alloc(call, size, sizeof(Cell));
  map->nodes = no_nodes(call, size);
  map->members = arena_alloc(call, size, sizeof(Cell));
  map->member_count = 0;
  const GraphBuilder builder = {call,
                                game,
                                &game->grid,
                                direction_count(game),
                                map,
                                &map->graph,
                                map->is_one_way ? find_components(call, game, map->ground) : NULL};
  if (call->fault) return false;
  if (!can_enter(&builder, start_cell(game))) return true;
  if (!add_node(&builder, start_cell(game)) || !add_nodes(&builder) || !add_edges(&builder))
    return false;
  arena_free(call, builder.components);
  if (map->ground) return true;
  arena_free(call, map->nodes);
  arena_free(call, map->members);
  return true;
}
