/*
** A Problem is what the strategies on graphs work on: a game, perhaps relaxed, contracted to a
** graph, with its incumbent. It is opened from the solution so far, any number of strategies run on
** it, and closing it hands what they have found back to that solution.
*/
#ifndef DUNGEON_SEARCH_PROBLEM_H
#define DUNGEON_SEARCH_PROBLEM_H

#include "search/incumbent.h"

typedef struct Problem Problem;

typedef struct {
  Cell *at;
  i64 count, capacity;
} Cells;

/* A *stop* is a cell that a play enters, or a purchase on a cell, which has its move in the upper
** bits. A grid within MAX_GRAPH_CELLS leaves them free. */
enum { STOP_CELL_BITS = 24 };
HOT Cell purchase_stop(Cell cell, Direction move) { return cell | (Cell)move << STOP_CELL_BITS; }
HOT Cell cell_of_stop(Cell stop) { return stop & ((1 << STOP_CELL_BITS) - 1); }
HOT bool is_purchase_stop(Cell stop) { return stop >> STOP_CELL_BITS; }
HOT Direction move_of_stop(Cell stop) { return (Direction)(stop >> STOP_CELL_BITS); }

/* One way to turn a game into a graph, and an order of that graph back into cells. */
typedef struct {
  /* Builds the graph and the incumbent's order. If the budget runs out, the problem is unusable. */
  bool (*build)(Problem *problem, Budget *budget);
  /* Lists the stops of the incumbent: the start, the cells that act, the purchases and the goal.
  ** Detours are worth trimming only if the stops will become a route. */
  bool (*list_stops)(Problem *problem, bool trims, Cells *stops);
  bool has_tolls; /* its edges are cheapest paths */
} Contraction;

struct Problem {
  /* The caller of problem_open() sets these, and zeroes the rest. */
  Call *call;
  const Game *real;
  Solution *solution; /* of the real game */
  const Contraction *contraction;
  unsigned relaxations;
  bool is_one_way; /* the game has a step that cannot be taken back */
  i64 effort;      /* of the round */

  Game game; /* the real one, relaxed */
  GameGraph map;
  struct Tower *tower; /* for the graphs of tower/ and terrain/ */
  Incumbent incumbent;
  i64 work; /* of which each strategy gets a share; negative if the graph could not be built */
  i64 build_work; /* about what it took to build, or to fail to */
  const void *mark;
};

/* Improves an unsettled incumbent as far as the budget allows. Returns false only on a fault. */
typedef bool (*Method)(Problem *problem, Budget *budget);

INTERNAL bool problem_open(Problem *problem);
/* Runs a method on a percentage of the work. */
INTERNAL bool problem_run(Problem *problem, Method method, int share);
/* Gives the incumbent the order of the best route so far, if it has none. The graph must have kept
** the node of each cell. */
INTERNAL bool problem_recall_play(Problem *problem);
INTERNAL bool problem_close(Problem *problem, bool wants_route);

/* Lists the stops of an order in which each node stands for one cell. A tower's purchases are left
** to the caller. */
static inline bool stops_of_order(const Problem *problem, Cells *stops) {
  Order order = problem->incumbent.order;
  *stops =
      (Cells){.at = arena_alloc(problem->call, order.count, sizeof(Cell)), .count = order.count};
  for (i64 i = 0; stops->at && i < order.count; i++)
    if (!is_purchase(problem->incumbent.graph, order.nodes[i]))
      stops->at[i] = problem->map.cells[order.nodes[i]];
  return stops->at;
}

#endif
