/*
** The cheapest ways over a grid, by Dijkstra's algorithm. A cell costs the same from whichever side
** he enters, so the first way to touch it is its cheapest, and no distance has to be kept: a byte
** a cell is enough, with the edge of the flood.
*/
#ifndef DUNGEON_SEARCH_DIJKSTRA_H
#define DUNGEON_SEARCH_DIJKSTRA_H

#include "base/radix_heap.h"
#include "game/step.h"

/* The marks of a cell. The lower bits are the flood's own. */
enum {
  MARK_STOP = 16,   /* a way may end here, but not go on. Goals are so marked from the first. */
  MARK_ENTERED = 32 /* it costs its toll */
};

typedef struct {
  Call *call;
  const Game *game;
  int sign; /* a cell costs its value times this, or nothing if that is negative */
  u8 *marks;
  Cell origin, lowest, highest; /* of the cells that the flood has reached */
  i64 work;                     /* so far */
  i64 *costs; /* if not NULL, receives the cost of the way to each cell that is reached */
  RadixHeap queue;
} Dijkstra;

/* NULL on a fault. */
INTERNAL Dijkstra *dijkstra_create(Call *call, const Game *game, int sign);
INTERNAL void dijkstra_release(Dijkstra *dijkstra);

INTERNAL bool dijkstra_begin(Dijkstra *dijkstra, Cell origin);

/* Floods on to the cheapest stop that has not been given yet. Its cost is that of all cells after
** the origin. False if there is none, or on a fault. */
INTERNAL bool dijkstra_next_stop(Dijkstra *dijkstra, Cell *stop, i64 *cost);

/* Counts the moves to a stop, and writes them before `end` unless that is NULL. */
INTERNAL i64 dijkstra_trace(const Dijkstra *dijkstra, Cell stop, u8 *end);

HOT i64 entry_cost(const Dijkstra *dijkstra, Cell cell, i64 value) {
  return dijkstra->marks[cell] & MARK_ENTERED ? toll_at(dijkstra->game, cell)
                                              : greatest(0, dijkstra->sign * value);
}

/* The cheapest way from the start to a goal, whatever he holds, and its cost with the start's. The
** cost is NO_VALUE if there is no way. `moves` may be NULL. */
INTERNAL bool find_cheapest_path(Call *call, const Game *game, int sign, i64 *cost, Span *moves);

#endif
