/* What a strategy works on: a game, perhaps relaxed, as a graph with its incumbent. */
#ifndef DUNGEON_SEARCH_PROBLEM_H
#define DUNGEON_SEARCH_PROBLEM_H

#include "search/incumbent.h"

typedef struct {
  Call *call;
  Game game;
  GameGraph map;
  struct Tower *tower; /* for the graphs of tower/ and terrain/ */
  Incumbent incumbent;
} Problem;

typedef struct {
  Cell *at;
  i64 count, capacity;
} Cells;

/* One way to turn a game into a graph, and an order of that graph back into cells. */
typedef struct {
  /* Builds the graph and the incumbent's order. If the budget runs out, the problem is unusable. */
  bool (*build)(Problem *problem, Budget *budget);
  /* Lists the *stops* of the incumbent: the start, the cells that act, and the goal. Detours are
  ** worth trimming only if the stops will become a route. */
  bool (*list_stops)(Problem *problem, bool trims, Cells *stops);
} Contraction;

/* The stops of an order in which each node stands for one cell. */
static inline bool stops_of_order(const Problem *problem, Cells *stops) {
  Order order = problem->incumbent.order;
  *stops =
      (Cells){.at = arena_alloc(problem->call, order.count, sizeof(Cell)), .count = order.count};
  for (i64 i = 0; stops->at && i < order.count; i++)
    stops->at[i] = problem->map.cells[order.nodes[i]];
  return stops->at;
}

#endif
