/* The DP table: both sweeps, with every x kept. */
#include "dp/right_down.h"
#include "search/solve.h"

static bool keep_sweep(Call *call, Sweep sweep, i64 **table) {
  sweep.table = *table = arena_alloc(call, grid_cells(&sweep.grid), sizeof **table);
  return sweep.table && call->kernel->sweep(call, &sweep);
}

bool dp_table_needs(Call *call, const Game *game, DpTable *report) {
  *report = (DpTable){.game = game};
  return game->rules.end_hp > game->rules.max_hp ||
         keep_sweep(call, need_sweep(game, (Coords){0, 0}), &report->needs);
}

bool dp_table_haves(Call *call, DpTable *report, i64 hp) {
  const Game *game = report->game;
  arena_free(call, report->haves);
  report->route.hp = hp;
  return keep_sweep(call, have_sweep(game, hp, grid_corner(&game->grid)), &report->haves);
}

bool dp_table(Call *call, const Game *game, DpTable *report) {
  return dp_table_needs(call, game, report) && find_route(call, game, &report->route) &&
         (report->route.hp == NO_VALUE || dp_table_haves(call, report, report->route.hp));
}

i64 cell_need(const DpTable *report, Coords place) {
  Coords goal = report->game->rules.goal;
  if (!report->needs || place.row > goal.row || place.col > goal.col) return NO_VALUE;
  i64 need = report->needs[(goal.row - place.row) * (goal.col + 1) + goal.col - place.col];
  return need == UNREACHABLE ? NO_VALUE : need;
}

/* The sweep knows health on leaving, so the health on entering is the better neighbour's. */
i64 cell_have(const DpTable *report, Coords place) {
  const Game *game = report->game;
  i64 row = place.row - game->rules.start.row;
  i64 col = place.col - game->rules.start.col;
  if (!report->haves || row < 0 || col < 0 || grid_at(&game->grid, place.row, place.col) == WALL)
    return NO_VALUE;
  if (row == 0 && col == 0) return report->route.hp;
  i64 cols = game->grid.cols - game->rules.start.col;
  i64 x = least(row > 0 ? report->haves[(row - 1) * cols + col] : UNREACHABLE,
                col > 0 ? report->haves[row * cols + col - 1] : UNREACHABLE);
  return x == UNREACHABLE ? NO_VALUE : -x;
}

i64 need_on_leaving(const DpTable *report, Coords place) {
  const Rules *rules = &report->game->rules;
  if (report->needs && same_coords(place, rules->goal)) return rules->end_hp;
  return better_of(LEAST_HEALTH, cell_need(report, coords_after(place, RIGHT)),
                   cell_need(report, coords_after(place, DOWN)));
}

/* What he needs on leaving keeps him alive and is within the cap, so nothing else matters. */
i64 least_passing_value(const DpTable *report, Coords place) {
  i64 have = cell_have(report, place);
  i64 need = need_on_leaving(report, place);
  return have == NO_VALUE || need == NO_VALUE ? NO_VALUE : need - have;
}
