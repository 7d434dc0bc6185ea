/* The rows of dungeon_check. */
#include "analysis/check/check.h"
#include "glue/glue.h"

enum {
  CHECK_KIND,
  CHECK_FLOOR,
  CHECK_ROW,
  CHECK_COL,
  CHECK_TILE,
  CHECK_ROUTE,
  CHECK_MESSAGE,
  CHECK_COUNT
};

static const char *const finding_kinds[FINDING_KINDS] = {"invalid",   "misspelt",    "unwinnable",
                                                         "soft_lock", "unreachable", "unsettled"};

typedef struct {
  unsigned unwanted; /* a bit for each kind that the query filters out */
  Check check;       /* it has no game if the input is invalid */
} CheckRows;

static void check_filter(void *state, const Filter *filter) {
  CheckRows *rows = state;
  for (int i = 0; i < FINDING_KINDS; i++)
    rows->unwanted |= (unsigned)!admits_text(filter, CHECK_KIND, span_of(finding_kinds[i])) << i;
}

static bool first_finding(Call *call, const Game *game, void *state, bool *at_end) {
  CheckRows *rows = state;
  rows->check.finding = (Finding){FINDING_INVALID, NO_CELL, 0};
  Misspellings misspelt = {NULL, 0};
  if (game &&
      ((!(rows->unwanted >> FINDING_MISSPELT & 1) && !find_misspelt_keys(call, game, &misspelt)) ||
       !check_begin(call, game, ~rows->unwanted, misspelt, &rows->check)))
    return false;
  *at_end = rows->check.finding.kind == FINDING_KINDS;
  return true;
}

static void next_finding(void *state, bool *at_end) {
  Check *check = &((CheckRows *)state)->check;
  *at_end = !check->game || !check_next(check) || check->finding.kind == FINDING_KINDS;
}

/* A row keeps its number whichever kinds are asked for. */
static i64 finding_number(const void *state) {
  const Finding *finding = &((const CheckRows *)state)->check.finding;
  return finding->number * FINDING_KINDS + finding->kind;
}

static bool result_route_to_loss(Check *check, sqlite3_context *context) {
  Span route;
  if (check->finding.kind != FINDING_SOFT_LOCK) return true;
  return route_to_loss(&check->locks, &check->losing_moves[check->finding.number], &route) &&
         result_span(context, route);
}

static bool check_column(Call *call, void *state, int column, sqlite3_context *context) {
  Check *check = &((CheckRows *)state)->check;
  const Cell cell = check->finding.cell;
  if (column == CHECK_KIND)
    return result_span(context, span_of(finding_kinds[check->finding.kind]));
  if (column == CHECK_ROUTE) return result_route_to_loss(check, context);
  if (column == CHECK_MESSAGE && !check->game) return result_span(context, span_of(call->message));
  if (column == CHECK_MESSAGE) {
    write_finding(check);
    return !call->fault && result_written(call, context, AS_TEXT);
  }
  if (column == CHECK_TILE && check->finding.kind == FINDING_MISSPELT)
    return result_span(context, check->misspelt.at[check->finding.number].key);
  if (cell == NO_CELL) return true;
  const Layout *layout = layout_of(check->game);
  Location location = cell_location(check->game, cell);
  ShortText buffer = {""};
  if (column == CHECK_TILE)
    return result_span(context, layout && grid_nth(&layout->names, cell) != WALL
                                    ? cell_name(layout, cell, &buffer)
                                    : NO_TEXT);
  return result_number(context, column == CHECK_FLOOR ? location.floor
                                : column == CHECK_ROW ? location.row
                                                      : location.col);
}

const Table *check_table(void) {
  static const Table table = {
      .columns =
          "kind TEXT, floor INTEGER, row INTEGER, col INTEGER, tile TEXT, route TEXT, message TEXT",
      .column_count = CHECK_COUNT,
      .sorted_by = {-1, -1},
      .state_size = sizeof(CheckRows),
      .reports_bad_input = true,
      .filter = check_filter,
      .filters_texts = 1U << CHECK_KIND,
      .row_number = finding_number,
      .first = first_finding,
      .next = next_finding,
      .column = check_column};
  return &table;
}
