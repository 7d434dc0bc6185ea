/*
** Reads JSON Lines for dungeon_cases(): one grid on each line, as in LeetCode's test cases.
**
**     [[-2,-3,3],[-5,-10,1]]
**     [[0]]
**
** This cannot be part of cases.c, which read_grid() itself calls to choose an error message.
*/
#include "codec/text.h"
#include "read/csv/cases.h"
#include "read/read.h"

bool begins_json_lines(Call *call, Span text) {
  return span_peek(without_leading_space(call, without_fence(call, text))) == '[';
}

bool json_lines_next(JsonLines *lines) {
  if (!take_nonblank_line(lines->call, &lines->rest, &lines->line)) return false;
  lines->number++;
  return true;
}

static bool read_json_line(const JsonLines *lines, bool writes) {
  Call *call = lines->call;
  const void *mark = arena_mark(call);
  Grid grid;
  bool is_read =
      read_grid(call, (Source){lines->line, false}, &grid) && (!writes || write_json(call, &grid));
  arena_release(call, mark);
  return is_read;
}

bool json_lines_open(Call *call, Span text, JsonLines *lines) {
  *lines = (JsonLines){.call = call, .rest = without_fence(call, text)};
  for (JsonLines ahead = *lines; json_lines_next(&ahead);) {
    char message[sizeof call->message];
    if (read_json_line(&ahead, false)) continue;
    if (!save_and_clear_error(call, message)) return false;
    i64 line = line_number_at(call, text, ahead.line.at);
    return call_fail(call, "line %lld has to be one whole grid: %s", line, message);
  }
  return !call->fault;
}

bool write_json_line(const JsonLines *lines) { return read_json_line(lines, true); }
