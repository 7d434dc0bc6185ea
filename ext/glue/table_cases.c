/* The rows of dungeon_cases: the grids in a judge's input file. */
#include "glue/glue.h"
#include "read/advice.h"
#include "read/csv/cases.h"

enum { CASES_NUMBER, CASES_GRID, CASES_COUNT };

typedef struct {
  bool is_json;
  JsonLines lines; /* if it is */
  Cases cases;     /* if not */
} CaseRows;

static void next_case_row(void *state, bool *at_end) {
  CaseRows *rows = state;
  *at_end = !(rows->is_json ? json_lines_next(&rows->lines) : cases_next(&rows->cases));
}

static bool first_case_row(Call *call, Source source, Rules *rules, void *state, bool *at_end) {
  (void)rules;
  CaseRows *rows = state;
  Span text;
  if (!decode_text(call, source, &text) || !check_not_foreign_file(call, text)) return false;
  rows->is_json = begins_json_lines(call, text);
  if (!(rows->is_json ? json_lines_open(call, text, &rows->lines)
                      : cases_open(call, text, &rows->cases)))
    return false;
  next_case_row(state, at_end);
  return !call->fault;
}

static bool case_column(Call *call, void *state, int column, sqlite3_context *context) {
  const CaseRows *rows = state;
  if (column == CASES_NUMBER)
    return result_number(context, rows->is_json ? rows->lines.number : rows->cases.number);
  if (rows->is_json) return write_json_line(&rows->lines) && result_written(call, context, AS_JSON);
  return write_case(&rows->cases) &&
         result_written(call, context, case_is_map(&rows->cases) ? AS_TEXT : AS_JSON);
}

const Table *cases_table(void) {
  static const Table table = {.columns = "number INTEGER, grid TEXT",
                              .column_count = CASES_COUNT,
                              .sorted_by = {CASES_NUMBER, -1},
                              .state_size = sizeof(CaseRows),
                              .first_of_source = first_case_row,
                              .next = next_case_row,
                              .column = case_column};
  return &table;
}
