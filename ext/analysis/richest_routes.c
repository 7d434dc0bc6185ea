/*
** The *richest* way to a cell has the greatest sum. A route through the cell needs at least the
** health needed from there on, less that sum. The richest way, followed by the best way on, is one
** such route. Unless health is lowest before the cell, or the cap binds, it needs no more than
** that, and so settles the cell. Where harm outweighs healing, nearly all cells are settled so.
**
** A route avoids a cell exactly if it passes another cell of the same diagonal.
*/
#include "analysis/richest_routes.h"
#include "search/shortcut.h"

/* The sums of a Tally. `need` is NO_VALUE if the way loses under the cap. */
typedef struct {
  i64 total, peak, need;
} RichestWay;

#define NO_WAY ((RichestWay){NO_VALUE, 0, NO_VALUE})

typedef struct {
  Call *call;
  const Game *game;
  RichestWay *ways; /* for each column, the way up to and including its last cell so far */
  Coords place;
  RichestWay way; /* up to before `place` */
} RichestPass;

static RichestWay way_after(const Rules *rules, RichestWay way, i64 value) {
  if (way.total == NO_VALUE || value == WALL) return NO_WAY;
  const i64 total = way.total + value;
  const i64 peak = greatest(way.peak, total);
  const bool loses = way.need == NO_VALUE || rules->alive_at + (peak - total) > rules->max_hp;
  return (RichestWay){total, peak, loses ? NO_VALUE : greatest(way.need, rules->alive_at - total)};
}

/* The pass begins on the start, and covers the rectangle from there to the goal. */
static bool begin_richest_pass(Call *call, const Game *game, RichestPass *pass) {
  *pass = (RichestPass){call, game, arena_alloc(call, game->grid.cols, sizeof(RichestWay)),
                        game->rules.start, (RichestWay){0, 0, game->rules.alive_at}};
  for (i64 col = 0; pass->ways && col < game->grid.cols; col++) pass->ways[col] = NO_WAY;
  return pass->ways;
}

/* Returns false after the goal, or on a fault. */
static bool advance_richest_pass(RichestPass *pass) {
  const Rules *rules = &pass->game->rules;
  Coords *place = &pass->place;
  const RichestWay left = pass->ways[place->col] =
      way_after(rules, pass->way, grid_at(&pass->game->grid, place->row, place->col));
  const bool wraps = place->col == rules->goal.col;
  *place = wraps ? (Coords){place->row + 1, rules->start.col} : coords_after(*place, RIGHT);
  pass->way = wraps || pass->ways[place->col].total > left.total ? pass->ways[place->col] : left;
  return place->row <= rules->goal.row && call_work(pass->call, 4);
}

/* `need` is the health that the hero must have at the end of the way. */
static NeedRange range_through(const Rules *rules, RichestWay way, i64 need) {
  if (way.total == NO_VALUE || need == NO_VALUE || need - way.total > rules->max_hp)
    return (NeedRange){NO_VALUE, NO_VALUE};
  const i64 bound = greatest(rules->alive_at, need - way.total);
  const bool wins = way.need != NO_VALUE && need + (way.peak - way.total) <= rules->max_hp;
  return (NeedRange){bound, wins ? greatest(way.need, bound) : NO_VALUE};
}

bool bound_without_harm(Call *call, const DpTable *table, i64 *results, Cell *unsettled,
                        i64 *count) {
  const Game *game = table->game;
  RichestPass pass;
  *count = 0;
  if (!goal_is_ahead(&game->rules)) return true;
  if (!begin_richest_pass(call, game, &pass)) return false;
  do {
    const Cell cell = cell_at(&game->grid, pass.place);
    const i64 value = grid_at(&game->grid, pass.place.row, pass.place.col);
    if (value >= 0 || value == WALL) continue;
    const NeedRange range =
        range_through(&game->rules, pass.way, need_on_leaving(table, pass.place));
    if (better_of(LEAST_HEALTH, range.bound, results[cell]) == results[cell]) continue;
    if (SHORTCUT("richest ways to harm", range.best == range.bound))
      results[cell] = range.best;
    else
      unsettled[(*count)++] = cell;
  } while (advance_richest_pass(&pass));
  return !call->fault;
}

static void add_routes(NeedRange *range, NeedRange more) {
  *range = (NeedRange){better_of(LEAST_HEALTH, range->bound, more.bound),
                       better_of(LEAST_HEALTH, range->best, more.best)};
}

static bool bound_diagonals(RichestPass *pass, const DpTable *table, const int32_t *route_cols,
                            StepRanges *steps) {
  const Rules *rules = &pass->game->rules;
  do {
    const i64 step = steps_from_start(rules, pass->place);
    const bool is_on_route = pass->place.col == route_cols[step];
    const NeedRange range = range_through(
        rules, pass->way, (is_on_route ? need_on_leaving : cell_need)(table, pass->place));
    add_routes(&steps[step].if_empty, range);
    if (!is_on_route) add_routes(&steps[step].if_wall, range);
  } while (advance_richest_pass(pass));
  return !pass->call->fault;
}

StepRanges *bound_along_route(Call *call, const Game *game, Span moves) {
  const i64 count = span_size(moves) + 1;
  StepRanges *steps = arena_alloc(call, count, sizeof *steps);
  const void *mark = arena_mark(call);
  int32_t *route_cols = arena_alloc(call, count, sizeof *route_cols);
  DpTable table;
  RichestPass pass;
  if (!steps || !route_cols || !dp_table_needs(call, game, &table) ||
      !begin_richest_pass(call, game, &pass))
    return NULL;
  for (i64 step = 0, col = game->rules.start.col; step < count && call_work(call, 1); step++) {
    if (step > 0) col += direction_of(moves.at[step - 1]) == RIGHT;
    route_cols[step] = (int32_t)col;
    steps[step] = (StepRanges){{NO_VALUE, NO_VALUE}, {NO_VALUE, NO_VALUE}};
  }
  if (call->fault || !bound_diagonals(&pass, &table, route_cols, steps)) return NULL;
  arena_release(call, mark);
  return steps;
}
