/*
** The two formats of dungeon_cases(): a programming contest's input, and JSON Lines.
**
**     if (!cases_open(call, text, &cases)) return false;
**     while (cases_next(&cases)) write_case(&cases);
*/
#ifndef DUNGEON_READ_CSV_CASES_H
#define DUNGEON_READ_CSV_CASES_H

#include "game/grid.h"

typedef struct {
  Call *call;
  Span text; /* the whole input, for line numbers in messages */
  Span rest;
  Span line; /* the current line, trimmed */
  /* The current case: */
  i64 number; /* from 1 */
  i64 rows, cols;
  Span size_line, body;
  bool fits_numbers, fits_map; /* a column of digits fits both */
  /* Whether any case so far could only be numbers, and whether any could only be a map. */
  bool has_numbers, has_maps;
} Cases;

/* Validates the whole file, determines its layout, and stops before the first case. */
INTERNAL bool cases_open(Call *call, Span text, Cases *cases);
/* Advances to the next case. Returns false at the end, or on a fault. */
INTERNAL bool cases_next(Cases *cases);

/* A case that fits both readings is a map only if other cases are maps and none is numbers. */
static inline bool case_is_map(const Cases *cases) {
  return !cases->fits_numbers || (cases->fits_map && cases->has_maps && !cases->has_numbers);
}
/* Appends the case to the call's output, as JSON or as the lines of a map. */
INTERNAL bool write_case(const Cases *cases);

/* Returns true if the text is a contest's input with at least one case. The call must have no
** fault, and invalid input does not cause one. */
INTERNAL bool is_judge_input(Call *call, Span text);

/* A file with one JSON grid on each line. */
typedef struct {
  Call *call;
  Span rest;
  Span line;  /* the current line */
  i64 number; /* the number of its grid, from 1 */
} JsonLines;

INTERNAL bool begins_json_lines(Call *call, Span text);
/* Validates every line, and stops before the first. */
INTERNAL bool json_lines_open(Call *call, Span text, JsonLines *lines);
/* Advances to the next grid. Returns false at the end, or on a fault. */
INTERNAL bool json_lines_next(JsonLines *lines);
/* Appends the line's grid to the call's output, in canonical form. */
INTERNAL bool write_json_line(const JsonLines *lines);

#endif
