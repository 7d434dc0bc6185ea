/*
** Mends a walk that was found with `enter` and `leave` relaxed. It keeps the order of the potions
** and pickups, and joins them by paths that obey the arrows. This is a heuristic: the result counts
** only once it has been replayed.
*/
#include "search/dijkstra.h"
#include "search/walk.h"

typedef struct {
  Cell end;
  u8 *letters;
  i64 count, capacity;
} GrowingWalk;

/* Extends a walk by the cheapest path to a cell, if there is one. What it enters is cheaper from
** then on. */
static bool extend_walk(Dijkstra *dijkstra, GrowingWalk *walk, Cell target) {
  Cell stop = NO_CELL;
  i64 cost;
  const u8 was_stop = dijkstra->marks[target] & MARK_STOP;
  dijkstra->marks[target] |= MARK_STOP;
  if (!dijkstra_begin(dijkstra, walk->end)) return false;
  while (stop != target && dijkstra_next_stop(dijkstra, &stop, &cost)) {}
  dijkstra->marks[target] &= (u8)(~MARK_STOP | was_stop);
  if (stop != target) return !dijkstra->call->fault;
  const i64 count = walk->count + dijkstra_trace(dijkstra, target, NULL);
  walk->letters = arena_grow(dijkstra->call, walk->letters, &walk->capacity, count, 1);
  if (!walk->letters) return false;
  dijkstra_trace(dijkstra, target, walk->letters + count);
  while (walk->count < count && call_work(dijkstra->call, 2)) {
    walk->end = step_target(dijkstra->game, walk->end, direction_of(walk->letters[walk->count++]));
    dijkstra->marks[walk->end] |= MARK_ENTERED;
  }
  return !dijkstra->call->fault;
}

bool reroute_for_one_way(Call *call, const Game *game, Span *moves) {
  Dijkstra *dijkstra = dijkstra_create(call, game, -1);
  GrowingWalk walk = {.end = start_cell(game)};
  if (!dijkstra) return false;
  Cell cell = walk.end;
  dijkstra->marks[cell] |= MARK_ENTERED;
  for (const u8 *move = moves->at;
       move < moves->end && dijkstra->work < work_for(game->rules.effort) && call_work(call, 2);
       move++) {
    cell = step_target(game, cell, direction_of(*move));
    bool is_target = grid_nth(&game->grid, cell) > 0 ||
                     tile_at(game->level, cell)->gives.count > 0 || is_goal(game, cell);
    if (is_target && !(dijkstra->marks[cell] & MARK_ENTERED) && !extend_walk(dijkstra, &walk, cell))
      return false;
  }
  *moves = is_goal(game, walk.end) ? (Span){walk.letters, walk.letters + walk.count}
                                   : (Span){NULL, NULL};
  dijkstra_release(dijkstra);
  return !call->fault;
}
