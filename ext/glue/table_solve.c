/* The one row of dungeon_solve. */
#include "analysis/diagnosis.h"
#include "glue/glue.h"

enum {
  SOLVE_STATUS,
  SOLVE_BEST,
  SOLVE_BOUND,
  SOLVE_ROUTE,
  SOLVE_CAUSE,
  SOLVE_REASON,
  SOLVE_FLOOR,
  SOLVE_ROW,
  SOLVE_COL,
  SOLVE_COUNT
};

typedef struct {
  const Game *game; /* NULL if the input is invalid */
  Solution solution;
  bool is_explained;
  Explanation explanation;
} SolveRow;

static bool solve_first(Call *call, const Game *game, void *state, bool *at_end) {
  SolveRow *row = state;
  row->game = game;
  *at_end = false;
  return !game || solve_game(call, game, objective_of(game), true, &row->solution);
}

static void solve_next(void *state, bool *at_end) {
  (void)state;
  *at_end = true;
}

/* The cause of a loss takes further searches, so it is found only when it is read. */
static bool explanation_column(Call *call, SolveRow *row, int column, sqlite3_context *context) {
  static const char *const causes[] = {
      [CAUSE_WALL] = "wall",     [CAUSE_MOVES] = "moves", [CAUSE_ONE_WAY] = "one_way",
      [CAUSE_HEALTH] = "health", [CAUSE_CAP] = "cap",     [CAUSE_LOCKED] = "locked"};
  const Explanation *explanation = &row->explanation;
  if (!row->is_explained && !explain(call, row->game, &row->solution, &row->explanation))
    return false;
  row->is_explained = true;
  if (column == SOLVE_REASON) return result_span(context, span_of(explanation->reason));
  const char *cause = causes[explanation->cause];
  if (column == SOLVE_CAUSE) return result_span(context, cause ? span_of(cause) : NO_TEXT);
  if (explanation->crux == NO_CELL) return true;
  Location crux = cell_location(row->game, explanation->crux);
  return result_number(context, column == SOLVE_FLOOR ? crux.floor
                                : column == SOLVE_ROW ? crux.row
                                                      : crux.col);
}

static bool solve_column(Call *call, void *state, int column, sqlite3_context *context) {
  static const char *const statuses[] = {[STATUS_EXACT] = "exact",
                                         [STATUS_WINNABLE] = "winnable",
                                         [STATUS_UNWINNABLE] = "unwinnable",
                                         [STATUS_UNKNOWN] = "unknown"};
  SolveRow *row = state;
  if (!row->game) {
    if (column == SOLVE_STATUS) return result_span(context, span_of("invalid"));
    return result_span(context, column == SOLVE_REASON ? span_of(call->message) : NO_TEXT);
  }
  const Outcome *outcome = &row->solution.outcome;
  const Route *route = &row->solution.route;
  switch (column) {
    case SOLVE_STATUS: return result_span(context, span_of(statuses[status_of(outcome)]));
    case SOLVE_BEST: return result_number(context, outcome->best);
    case SOLVE_BOUND: return result_number(context, outcome->bound);
    case SOLVE_ROUTE:
      return result_span(context, route->ending == ROUTE_WINS ? route->moves : NO_TEXT);
    default: return explanation_column(call, row, column, context);
  }
}

const Table *solve_table(void) {
  static const Table table = {
      .columns = "status TEXT, best INTEGER, bound INTEGER, route TEXT, cause TEXT, reason TEXT, "
                 "floor INTEGER, row INTEGER, col INTEGER",
      .column_count = SOLVE_COUNT,
      .sorted_by = {-1, -1},
      .state_size = sizeof(SolveRow),
      .reports_bad_input = true,
      .first = solve_first,
      .next = solve_next,
      .column = solve_column};
  return &table;
}
