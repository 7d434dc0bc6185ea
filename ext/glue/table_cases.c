/* The rows of dungeon_cases: the grids in a judge's input file. */
#include "format/cases.h"
#include "glue/glue.h"

enum { CASES_NUMBER, CASES_GRID, CASES_COUNT };

static void next_case_row(void *state, bool *at_end) { *at_end = !cases_next(state); }

static bool first_case_row(Call *call, Source source, void *state, bool *at_end) {
  if (!cases_open(call, source, state)) return false;
  next_case_row(state, at_end);
  return !call->fault;
}

static bool case_column(Call *call, void *state, int column, sqlite3_context *context) {
  const Cases *cases = state;
  if (column == CASES_NUMBER) return result_number(context, cases->number);
  return write_case(cases) && result_written(call, context, case_is_map(cases) ? AS_TEXT : AS_JSON);
}

const Table *cases_table(void) {
  static const Table table = {.columns = "number INTEGER, grid TEXT",
                              .column_count = CASES_COUNT,
                              .sorted_by = {CASES_NUMBER, -1},
                              .state_size = sizeof(Cases),
                              .first_of_source = first_case_row,
                              .next = next_case_row,
                              .column = case_column};
  return &table;
}
