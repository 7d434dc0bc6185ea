/* A file with one JSON grid a line, as LeetCode keeps its tests. */
#ifndef DUNGEON_JSON_LINES_H
#define DUNGEON_JSON_LINES_H

#include "base/grid.h"

typedef struct {
  Call *call;
  Span rest;
  Span line;  /* that was taken last */
  i64 number; /* of its grid, from 1 */
} JsonLines;

INTERNAL bool begins_json_lines(Call *call, Span text);
/* Checks every line, and stands before the first. */
INTERNAL bool json_lines_open(Call *call, Span text, JsonLines *lines);
/* False at the end, or on a fault. */
INTERNAL bool json_lines_next(JsonLines *lines);
/* Appends the line's grid to the call's output, in canonical form. */
INTERNAL bool write_json_line(const JsonLines *lines);

#endif
