/*
** Plays as a sensible hero would who cannot die. He takes all that is free, spends keys on the door
** nearest to a goal, and ends before cells that he cannot enter. The nearest of those is named.
*/
#include "analysis/lock.h"
#include "analysis/flood.h"
#include "game/step.h"
#include "search/budget.h"

#define STROLL_ALLOWANCE 60000000LL /* work, after which no cell is named */

typedef struct {
  const Game *game;
  Budget budget;
  int32_t *ranks; /* of each cell, from 1, by its distance from a goal; negated once it is met */
  Cell *waiting;  /* the cells that he has met, and not entered */
  i64 count;
  i64 *inventory;
} Stroll;

static bool rank_cells(Stroll *stroll) {
  Call *call = stroll->budget.call;
  Flood flood = {.game = stroll->game,
                 .source = FROM_GOAL,
                 .is_free = true,
                 .marks = arena_zeroed(call, grid_cells(&stroll->game->grid), 1),
                 .ranks = stroll->ranks};
  return flood.marks && run_flood(call, &flood);
}

static void meet_cell(Stroll *stroll, Cell cell) {
  if (cell == NO_CELL || stroll->ranks[cell] <= 0) return;
  stroll->ranks[cell] = -stroll->ranks[cell];
  stroll->waiting[stroll->count++] = cell;
}

static const Tile *waiting_tile(const Stroll *stroll, i64 at) {
  return tile_at(stroll->game->level, stroll->waiting[at]);
}

static void enter_waiting(Stroll *stroll, i64 at) {
  Cell cell = stroll->waiting[at];
  tile_trade(waiting_tile(stroll, at), stroll->inventory);
  stroll->waiting[at] = stroll->waiting[--stroll->count];
  for (Direction direction = RIGHT; direction < direction_count(stroll->game); direction++)
    meet_cell(stroll, step_from(stroll->game, cell, direction));
}

/* Says whether there was any. */
static bool enter_free_cells(Stroll *stroll) {
  bool has_entered = false;
  for (i64 at = 0; at < stroll->count &&
                   budget_spend(&stroll->budget, 4 + tile_size(waiting_tile(stroll, at)));) {
    const Tile *tile = waiting_tile(stroll, at);
    bool is_free = tile->takes.count == 0 && tile_admits(tile, stroll->inventory);
    if (is_free)
      enter_waiting(stroll, at);
    else
      at++;
    has_entered |= is_free;
  }
  return has_entered;
}

/* The waiting cell nearest to a goal, of those that admit him or of those that do not; or -1. */
static i64 nearest_waiting(Stroll *stroll, bool admits) {
  i64 nearest = -1;
  for (i64 at = 0; at < stroll->count &&
                   call_work(stroll->budget.call, 1 + tile_size(waiting_tile(stroll, at)));
       at++)
    if (tile_admits(waiting_tile(stroll, at), stroll->inventory) == admits &&
        (nearest < 0 ||
         stroll->ranks[stroll->waiting[at]] > stroll->ranks[stroll->waiting[nearest]]))
      nearest = at;
  return nearest;
}

bool find_shut_cell(Call *call, const Game *game, Cell *cell, Amount *lack) {
  i64 size = grid_cells(&game->grid);
  Stroll stroll = {
      .game = game,
      .budget = {.call = call, .work_left = fixed_limit(game->rules.effort, STROLL_ALLOWANCE)},
      .ranks = arena_zeroed(call, size, sizeof(int32_t)),
      .waiting = arena_alloc(call, size, sizeof(Cell)),
      .inventory = starting_inventory(call, game)};
  *cell = NO_CELL;
  if (!stroll.ranks || !stroll.waiting || !stroll.inventory || !rank_cells(&stroll)) return false;
  meet_cell(&stroll, start_cell(game));
  for (;;) {
    while (enter_free_cells(&stroll)) {}
    if (!budget_spend(&stroll.budget, stroll.count)) return !call->fault;
    i64 door = nearest_waiting(&stroll, true);
    if (door < 0) break;
    enter_waiting(&stroll, door);
  }
  i64 shut = nearest_waiting(&stroll, false);
  if (shut < 0 || call->fault) return !call->fault;
  *cell = stroll.waiting[shut];
  *lack = tile_lack(waiting_tile(&stroll, shut), stroll.inventory);
  return true;
}
