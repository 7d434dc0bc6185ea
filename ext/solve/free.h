/*
** Free movement. Walking over empty and cleared cells costs nothing, so a play is an order in
** which to clear cells, each beside one that is cleared already. Finding the best is NP-hard.
**
**     free_floor.c    the grid as a graph
**     free_bound.c    how much health can at best still be gained
**     free_search.c   whether a given health wins, and by which order
**     free_trim.c     the order without what it does not need
**     free_walk.c     the order as moves
**     free.c          the least health, by asking the search
*/
#ifndef DUNGEON_FREE_H
#define DUNGEON_FREE_H

#include "solve/heap.h"
#include "solve/solve.h"

#define FREE_MAX_CELLS 4000000LL
#define FREE_WORK_BUDGET 600000000LL  /* nodes and edges looked at */
#define FREE_STATE_BUDGET 300000000LL /* bytes of states and of moves yet to try */
#define FREE_MAX_MOVES 16000000LL
/* The work that may go into shortening a walk, which then stays as it is. */
#define FREE_POLISH_ALLOWANCE 100000000LL

INTERNAL bool free_health(Call *call, const Game *game, i64 *hp);
/* Finds the moves for route->hp, if there are any that win. */
INTERNAL bool free_route(Call *call, const Game *game, Route *route);

/* A monster, a potion, the goal, or a whole region of empty cells. The start is node 0. */
typedef int32_t Node;
#define NO_NODE (-1)

typedef struct {
  Call *call;
  const Game *game;
  Node count, goal; /* `goal` is NO_NODE if no walk reaches it */
  i64 *values;
  int32_t *cells;       /* the index of a cell of each node */
  int32_t *first_edges; /* where each node's neighbours begin in `edges`, and the last end */
  Node *edges;
  i64 goal_need; /* the health with which to enter the goal */
  i64 work;
} Floor;

INTERNAL bool floor_build(Call *call, const Game *game, Floor *floor);

/* Counts work. False with no fault means that the budget has run out. */
static inline bool floor_work(Floor *floor, i64 work) {
  floor->work += work;
  return call_work(floor->call, work) && floor->work <= FREE_WORK_BUDGET;
}

/* The index of the cell one move away, or -1. Directions are numbered as in FREE_MOVES. */
#define FREE_MOVES "RDLU"
static inline int32_t cell_beside(const Grid *grid, int32_t cell, int direction) {
  int32_t cols = (int32_t)grid->cols;
  if (direction == 0) return (cell + 1) % cols != 0 ? cell + 1 : -1;
  if (direction == 1) return cell + cols < grid_cells(grid) ? cell + cols : -1;
  if (direction == 2) return cell % cols != 0 ? cell - 1 : -1;
  return cell >= cols ? cell - cols : -1;
}

static inline int32_t cell_index(const Grid *grid, Place place) {
  return (int32_t)(place.row * grid->cols + place.col);
}

/* Bounds for one position. Any walk on from it that fights monster m gains at most
** `gain - toll - unpaid[m]` before the goal, and at most `gain` at any moment. */
typedef struct {
  i64 gain, toll;
  i64 largest_potion;
  i64 *unpaid;
  Node gate;     /* an open node on the cheapest way to the goal, or NO_NODE if there is no way */
  Node *onwards; /* that way: the node after each */
  /* Room to work in. */
  i64 *distances;
  Node *touched;
  Heap heap;
} Bound;

INTERNAL bool bound_create(Floor *floor, Bound *bound);
/* `open` holds the nodes that are cleared or beside one that is. A hasty bound takes every
** potion to be free. */
INTERNAL bool bound_compute(Floor *floor, const u8 *cleared, const u8 *open, bool is_hasty,
                            Bound *bound);

/* The nodes that a play clears, from the start to the goal. */
typedef struct {
  Node *nodes;
  i64 count;
} Order;

typedef struct Search Search;
typedef struct {
  bool wins;
  Order order;   /* if it wins; valid until the next search */
  i64 shortfall; /* if not: at least this much more health is needed */
} Verdict;

INTERNAL Search *search_create(Floor *floor);
INTERNAL bool search_from(Search *search, i64 hp, Verdict *verdict);

/* Whether the order wins from `hp`, under the rules' cap. */
INTERNAL bool order_wins(const Floor *floor, Order order, i64 hp);
INTERNAL bool trim_order(const Floor *floor, i64 hp, Order *order);
INTERNAL bool walk_order(Floor *floor, Order order, Route *route);

#endif
