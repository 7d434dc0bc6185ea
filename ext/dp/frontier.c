/*
** What more starting health buys: the Pareto front of the health that a route needs and the sum of
** its cells.
**
**     SELECT min_hp, total, route FROM dungeon_frontier('[[-2,-3,3],[-5,-10,1],[10,30,-5]]');
**
** This is the recurrence of min_hp.c with a list of points in place of a number. Going backwards
** from the goal, each cell merges the fronts of its two neighbours, adds its own value, and keeps
** the points that no other dominates.
*/
#include "dp/dp.h"

#define FRONTIER_WORK_BUDGET 500000000LL   /* points merged */
#define FRONTIER_LINE_BUDGET 16000000LL    /* points held for one line of cells */
#define FRONTIER_ROUTE_BUDGET 2000000000LL /* cells swept; each point takes a sweep */

typedef struct {
  const ParetoPoint *at, *end;
} ParetoFront;

/* The fronts of one line of cells, stored end to end. */
typedef struct {
  ParetoPoint *items;
  i64 capacity;
  i64 *starts; /* one for each cell, and one for the end */
} FrontierLine;

typedef struct {
  Call *call;
  i64 alive_at;
  i64 work;
  FrontierLine before, line;
} Frontier;

static ParetoFront front_at(const FrontierLine *line, i64 col) {
  return (ParetoFront){line->items + line->starts[col], line->items + line->starts[col + 1]};
}

/* Both fronts rise in need and in total, and so does the result. Returns the end of the result. */
static ParetoPoint *merge_fronts(ParetoFront a, ParetoFront b, i64 cell, i64 alive_at,
                                 ParetoPoint *out) {
  const ParetoPoint *first = out;
  while (a.at < a.end || b.at < b.end) {
    bool from_a = b.at == b.end || (a.at < a.end && a.at->need < b.at->need);
    ParetoPoint next = from_a ? *a.at++ : *b.at++;
    next = (ParetoPoint){greatest(alive_at, next.need - cell), next.total + cell};
    if (out > first && next.total <= out[-1].total) continue;
    if (out > first && next.need == out[-1].need) out--;
    ASSERT(out == first || next.need > out[-1].need);
    *out++ = next;
  }
  return out;
}

static bool merge_cell(Frontier *frontier, i64 col, i64 cell) {
  FrontierLine *line = &frontier->line;
  const i64 *above = frontier->before.starts + col;
  i64 used = line->starts[col + 1] = line->starts[col];
  i64 incoming = above[1] - above[0] + (col > 0 ? used - line->starts[col - 1] : 0);
  if (cell == WALL || incoming == 0) return call_work(frontier->call, 1);
  frontier->work += incoming - 1; /* one point costs no more than a plain sweep */
  if (frontier->work > FRONTIER_WORK_BUDGET || used + incoming > FRONTIER_LINE_BUDGET)
    return call_fail(frontier->call,
                     "the frontier is past its budget of %lld trade-offs merged, or %lld held: "
                     "use a smaller grid or coarser values",
                     FRONTIER_WORK_BUDGET, FRONTIER_LINE_BUDGET);
  line->items = arena_grow(frontier->call, line->items, &line->capacity, used + incoming,
                           sizeof(ParetoPoint));
  if (!line->items) return false;
  ParetoFront left = col > 0 ? front_at(line, col - 1) : (ParetoFront){line->items, line->items};
  ParetoPoint *end = merge_fronts(front_at(&frontier->before, col), left, cell, frontier->alive_at,
                                  line->items + used);
  line->starts[col + 1] = end - line->items;
  return call_work(frontier->call, incoming);
}

static bool open_line(Call *call, FrontierLine *line, i64 cols) {
  *line = (FrontierLine){.items = arena_alloc(call, 1, sizeof(ParetoPoint)),
                         .capacity = 1,
                         .starts = arena_zeroed(call, cols + 1, sizeof(i64))};
  return !call->fault;
}

/* Leaves the last line in frontier->before. */
static bool merge_grid(Frontier *frontier, const Grid *grid) {
  if (!open_line(frontier->call, &frontier->before, grid->cols) ||
      !open_line(frontier->call, &frontier->line, grid->cols))
    return false;
  frontier->before.items[0] = (ParetoPoint){frontier->alive_at, 0}; /* beyond the goal */
  for (i64 col = 1; col <= grid->cols; col++) frontier->before.starts[col] = 1;
  for (i64 row = 0; row < grid->rows; row++) {
    for (i64 col = 0; col < grid->cols; col++)
      if (!merge_cell(frontier, col, grid_at(grid, row, col))) return false;
    FrontierLine done = frontier->line;
    frontier->line = frontier->before;
    frontier->before = done;
  }
  return true;
}

bool find_frontier(Call *call, const Game *game, ParetoPoint **points, i64 *count) {
  *count = 0;
  if (!goal_is_ahead(&game->rules)) return true;
  Grid grid = grid_with_short_rows(grid_view(&game->grid, game->rules.goal, game->rules.start));
  Frontier frontier = {.call = call, .alive_at = game->rules.alive_at};
  if (!merge_grid(&frontier, &grid)) return false;
  const i64 *last = frontier.before.starts + grid.cols - 1;
  *points = frontier.before.items + last[0];
  *count = last[1] - last[0];
  return *count * grid_cells(&grid) <= FRONTIER_ROUTE_BUDGET ||
         call_fail(call, "the frontier's %lld rows x %lld cells is past its budget of %lld", *count,
                   grid_cells(&grid), FRONTIER_ROUTE_BUDGET);
}
