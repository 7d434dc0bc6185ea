/* The part of a grid that the hero can reach, as a graph with each empty region as one node. */
#include "solve/free.h"

typedef struct {
  Floor *floor;
  const Grid *grid;
  int32_t goal_cell;
  Node *nodes;    /* of each cell, counted from 1 so that 0 is "not reached" */
  int32_t *queue; /* the cells reached; those of a node are together, and nodes are in order */
  int32_t reached;
} Flood;

/* A monster that kills from full health is as good as a wall. */
static bool can_enter(const Flood *flood, int32_t cell) {
  const Rules *rules = &flood->floor->game->rules;
  i64 value = grid_nth(flood->grid, cell);
  return value != WALL && rules->max_hp + value >= rules->alive_at;
}

static bool is_empty_cell(const Flood *flood, int32_t cell) {
  return grid_nth(flood->grid, cell) == 0 && cell != flood->goal_cell;
}

static void reach_cell(Flood *flood, int32_t cell) {
  flood->nodes[cell] = flood->floor->count;
  flood->queue[flood->reached++] = cell;
}

static bool add_node(Flood *flood, int32_t cell) {
  Floor *floor = flood->floor;
  if (cell == flood->goal_cell) floor->goal = floor->count;
  floor->values[floor->count] = grid_nth(flood->grid, cell);
  floor->cells[floor->count++] = cell;
  int32_t next = flood->reached;
  reach_cell(flood, cell);
  for (; is_empty_cell(flood, cell) && next < flood->reached; next++) {
    for (int direction = 0; direction < 4; direction++) {
      int32_t beside = cell_beside(flood->grid, flood->queue[next], direction);
      if (beside >= 0 && !flood->nodes[beside] && is_empty_cell(flood, beside))
        reach_cell(flood, beside);
    }
    if (!call_work(floor->call, 4)) return false;
  }
  return true;
}

/* Nothing lies beyond the goal, but its own edges lead back to the nodes before it. */
static bool add_nodes(Flood *flood) {
  for (int32_t next = 0; next < flood->reached; next++) {
    for (int direction = 0; direction < 4 && flood->queue[next] != flood->goal_cell; direction++) {
      int32_t beside = cell_beside(flood->grid, flood->queue[next], direction);
      if (beside >= 0 && !flood->nodes[beside] && can_enter(flood, beside) &&
          !add_node(flood, beside))
        return false;
    }
    if (!call_work(flood->floor->call, 4)) return false;
  }
  return true;
}

static bool add_edges(Flood *flood) {
  Floor *floor = flood->floor;
  Node *listed_by = call_zeroed(floor->call, floor->count, sizeof(Node));
  floor->first_edges = call_zeroed(floor->call, floor->count + 1, sizeof(int32_t));
  floor->edges = call_alloc(floor->call, 4LL * flood->reached, sizeof(Node));
  if (!listed_by || !floor->first_edges || !floor->edges) return false;
  int32_t count = 0;
  for (int32_t next = 0; next < flood->reached; next++) {
    Node from = flood->nodes[flood->queue[next]];
    for (int direction = 0; direction < 4; direction++) {
      int32_t beside = cell_beside(flood->grid, flood->queue[next], direction);
      Node to = beside >= 0 ? flood->nodes[beside] : 0;
      if (to == 0 || to == from || listed_by[to - 1] == from) continue;
      listed_by[to - 1] = from;
      floor->edges[count++] = to - 1;
    }
    floor->first_edges[from] = count;
    if (!call_work(floor->call, 4)) return false;
  }
  call_free(floor->call, listed_by);
  return true;
}

bool floor_build(Call *call, const Game *game, Floor *floor) {
  const Grid *grid = &game->grid;
  i64 cells = grid_cells(grid);
  if (cells > FREE_MAX_CELLS)
    return call_fail(call, "a %lld x %lld grid is past the budget of free movement, %lld cells",
                     grid->rows, grid->cols, FREE_MAX_CELLS);
  *floor = (Floor){.call = call,
                   .game = game,
                   .goal = NO_NODE,
                   .values = call_alloc(call, cells, sizeof(i64)),
                   .cells = call_alloc(call, cells, sizeof(int32_t))};
  Flood flood = {.floor = floor,
                 .grid = grid,
                 .goal_cell = cell_index(grid, game->rules.goal),
                 .nodes = call_zeroed(call, cells, sizeof(Node)),
                 .queue = call_alloc(call, cells, sizeof(int32_t))};
  if (!floor->values || !floor->cells || !flood.nodes || !flood.queue) return false;
  int32_t start = cell_index(grid, game->rules.start);
  if (!can_enter(&flood, start)) return true;
  if (!add_node(&flood, start) || !add_nodes(&flood) || !add_edges(&flood)) return false;
  if (floor->goal != NO_NODE)
    floor->goal_need =
        greatest(game->rules.alive_at, game->rules.end_hp - floor->values[floor->goal]);
  call_free(call, flood.nodes);
  call_free(call, flood.queue);
  return true;
}
