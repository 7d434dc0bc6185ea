/*
** The grids in a judge's input file.
**
**     if (!cases_open(call, text, &cases)) return false;
**     while (cases_next(&cases)) write_case(&cases);
*/
#ifndef DUNGEON_READ_CSV_CASES_H
#define DUNGEON_READ_CSV_CASES_H

#include "game/grid.h"

typedef struct {
  Call *call;
  Span text; /* all of it, to count lines in */
  Span rest;
  Span line; /* the last that was taken, without the spaces around it */
  /* Of the case that was taken last: */
  i64 number; /* from 1 */
  i64 rows, cols;
  Span size_line, body;
  bool fits_numbers, fits_map; /* a column of digits fits both */
  /* Whether any case so far has fitted only the one or the other. */
  bool has_numbers, has_maps;
} Cases;

/* Finds the one layout that fits the whole file, and stands before the first case. */
INTERNAL bool cases_open(Call *call, Span text, Cases *cases);
/* False at the end, or on a fault. */
INTERNAL bool cases_next(Cases *cases);

static inline bool case_is_map(const Cases *cases) {
  return !cases->fits_numbers || (cases->fits_map && cases->has_maps && !cases->has_numbers);
}
/* Appends the case to the call's output, as JSON or as the lines of a map. */
INTERNAL bool write_case(const Cases *cases);

/* Whether some layout fits, with a case in it. The call must have no fault, and bad input adds
** none. */
INTERNAL bool is_judge_input(Call *call, Span text);

/* A file with one JSON grid a line, as LeetCode keeps its tests. */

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
