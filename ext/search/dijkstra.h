/*
** Dijkstra's algorithm on a grid. A cell costs the same from every side, so the first path to touch
** it is its cheapest and no distances need to be stored. It takes one byte for each cell, and the
** queue.
**
** A path may cross several cells of one large thing, which harms only once. So those cost only
** their tolls, and with such things a cost is a lower bound.
*/
#ifndef DUNGEON_SEARCH_DIJKSTRA_H
#define DUNGEON_SEARCH_DIJKSTRA_H

#include "base/radix_heap.h"
#include "game/step.h"

/* The marks of a cell. The lower bits record the direction from which it was reached. */
enum {
  MARK_STOP = 16,   /* a path may end here, but not go on; goals always have this mark */
  MARK_ENTERED = 32 /* it has been entered before, and costs only its toll */
};

typedef struct {
  Call *call;
  const Game *game;
  int sign; /* a cell costs its value times this, or nothing if that is negative */
  u8 *marks;
  Cell origin, lowest, highest; /* the first cell, and the range of those reached */
  i64 work;                     /* so far */
  i64 *costs;         /* if not NULL, receives the cost of the path to each cell that is reached */
  Cell *link_origins; /* with one-way cells, where each arrival through a link came from */
  RadixHeap queue;
} Dijkstra;

/* NULL on a fault. */
INTERNAL Dijkstra *dijkstra_create(Call *call, const Game *game, int sign);
INTERNAL void dijkstra_release(Dijkstra *dijkstra);

INTERNAL bool dijkstra_begin(Dijkstra *dijkstra, Cell origin);

/* Goes on to the cheapest stop that has not yet been returned. Its cost is that of all cells after
** the origin. Returns false if there is none, or on a fault. */
INTERNAL bool dijkstra_next_stop(Dijkstra *dijkstra, Cell *stop, i64 *cost);

/* Counts the moves to a stop, and writes them before `end` unless that is NULL. */
INTERNAL i64 dijkstra_trace(const Dijkstra *dijkstra, Cell stop, u8 *end);

HOT i64 entry_cost(const Dijkstra *dijkstra, Cell cell, i64 value) {
  return dijkstra->marks[cell] & MARK_ENTERED ? toll_at(dijkstra->game, cell)
                                              : greatest(0, dijkstra->sign * value);
}

/* Finds the cheapest path from the start to a goal, ignoring the inventory. Its cost includes the
** start's, and is NO_VALUE if there is no path. `moves` may be NULL. */
INTERNAL bool find_cheapest_path(Call *call, const Game *game, int sign, i64 *cost, Span *moves);

#endif
