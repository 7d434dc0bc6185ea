/*
** What more starting health buys. Back from the goal, each cell keeps the trade-offs of the routes
** from it that no other beats, and makes them by merging those of its two neighbours.
*/
#include "search/solve.h"

#define FRONTIER_WORK_BUDGET 500000000LL   /* trade-offs merged */
#define FRONTIER_LINE_BUDGET 16000000LL    /* trade-offs held for one line of cells */
#define FRONTIER_ROUTE_BUDGET 2000000000LL /* rows x cells, since a row's route takes a sweep */

typedef struct {
  const Tradeoff *at, *end;
} Tradeoffs;

/* The lists of a line of cells, end to end. */
typedef struct {
  Tradeoff *items;
  i64 capacity;
  i64 *starts; /* one for each cell, and one for the end */
} FrontierLine;

typedef struct {
  Call *call;
  i64 alive_at;
  i64 work;
  FrontierLine before, line;
} Frontier;

static Tradeoffs tradeoffs_at(const FrontierLine *line, i64 col) {
  return (Tradeoffs){line->items + line->starts[col], line->items + line->starts[col + 1]};
}

/* Both lists rise in need and in total, and so does the result. Returns its end. */
static Tradeoff *merge_tradeoffs(Tradeoffs a, Tradeoffs b, i64 cell, i64 alive_at, Tradeoff *out) {
  const Tradeoff *first = out;
  while (a.at < a.end || b.at < b.end) {
    bool from_a = b.at == b.end || (a.at < a.end && a.at->need < b.at->need);
    Tradeoff next = from_a ? *a.at++ : *b.at++;
    next = (Tradeoff){greatest(alive_at, next.need - cell), next.total + cell};
    if (out > first && next.total <= out[-1].total) continue;
    if (out > first && next.need == out[-1].need) out--;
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
  frontier->work += incoming - 1; /* a single trade-off is no more than a sweep costs */
  if (frontier->work > FRONTIER_WORK_BUDGET || used + incoming > FRONTIER_LINE_BUDGET)
    return call_fail(frontier->call,
                     "the frontier is past its budget of %lld trade-offs merged, or %lld held: "
                     "use a smaller grid or coarser values",
                     FRONTIER_WORK_BUDGET, FRONTIER_LINE_BUDGET);
  line->items =
      arena_grow(frontier->call, line->items, &line->capacity, used + incoming, sizeof(Tradeoff));
  if (!line->items) return false;
  Tradeoffs left = col > 0 ? tradeoffs_at(line, col - 1) : (Tradeoffs){line->items, line->items};
  Tradeoff *end = merge_tradeoffs(tradeoffs_at(&frontier->before, col), left, cell,
                                  frontier->alive_at, line->items + used);
  line->starts[col + 1] = end - line->items;
  return call_work(frontier->call, incoming);
}

static bool open_line(Call *call, FrontierLine *line, i64 cols) {
  *line = (FrontierLine){.items = arena_alloc(call, 1, sizeof(Tradeoff)),
                         .capacity = 1,
                         .starts = arena_zeroed(call, cols + 1, sizeof(i64))};
  return !call->fault;
}

/* Leaves the last line in frontier->before. */
static bool merge_grid(Frontier *frontier, const Grid *grid) {
  if (!open_line(frontier->call, &frontier->before, grid->cols) ||
      !open_line(frontier->call, &frontier->line, grid->cols))
    return false;
  frontier->before.items[0] = (Tradeoff){frontier->alive_at, 0}; /* beyond the goal */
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

bool find_frontier(Call *call, const Game *game, Tradeoff **tradeoffs, i64 *count) {
  *count = 0;
  if (!goal_is_ahead(&game->rules)) return true;
  Grid grid = grid_upright(grid_view(&game->grid, game->rules.goal, game->rules.start));
  Frontier frontier = {.call = call, .alive_at = game->rules.alive_at};
  if (!merge_grid(&frontier, &grid)) return false;
  const i64 *last = frontier.before.starts + grid.cols - 1;
  *tradeoffs = frontier.before.items + last[0];
  *count = last[1] - last[0];
  return *count * grid_cells(&grid) <= FRONTIER_ROUTE_BUDGET ||
         call_fail(call, "the frontier's %lld rows x %lld cells is past its budget of %lld", *count,
                   grid_cells(&grid), FRONTIER_ROUTE_BUDGET);
}
