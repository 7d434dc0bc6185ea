/*
** Reads the grids in the input file of a programming contest or online judge.
**
**     SELECT number, dungeon_min_hp(grid) FROM dungeon_cases(readfile('input.txt'));
**
**     2        an optional count of cases
**     1 3      each case has its rows and columns,
**     0 -4 0
**     2        or the side of a square,
**     .#       and then rows of numbers or of characters
**     ..
**     0 0      an optional terminator, 0 0 or 0
**
** Each size determines where the next case starts, so the only uncertainty is whether the first
** line is a count. The file is parsed both ways, and exactly one must succeed.
*/
#include "read/csv/cases.h"
#include "base/host.h"
#include "codec/number.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "game/builder.h"
#include "read/read.h"

static i64 case_line_number(const Cases *cases, Span line) {
  return line_number_at(cases->call, cases->text, line.at);
}

/* Blank lines are ignored everywhere. */
static bool take_case_line(Cases *cases) {
  return take_nonblank_line(cases->call, &cases->rest, &cases->line);
}

static bool at_space(Span text) { return take_space(&text); }

/* Takes a word and the spaces after it. The line must not start with a space. */
static Span take_case_word(Call *call, Span *line) {
  Span word = *line;
  while (take_invisible_gap(call, word.at, line) || !(span_is_empty(*line) || at_space(*line)))
    take_byte(call, line);
  word.end = line->at;
  skip_spaces(call, line);
  return word;
}

/* Returns NULL on success, or else the end of an error message. */
static const char *read_case_number(Call *call, Span word, i64 *value) {
  if (ambiguous_separator(word))
    return "may have a thousands separator or decimals: leave them out";
  NumberKind kind = read_number(call, word, ALLOW_LEADING_ZEROS, value);
  return kind == NUMBER_FRACTION ? "is a fraction" : number_problem(kind);
}

/* Parses a line of one or two sizes, and returns their count, or 0 for any other line. */
static int read_sizes(Call *call, Span line, i64 sizes[2]) {
  int count = 0;
  for (; !span_is_empty(line); count++) {
    Span digits = take_digits(call, &line);
    if (count == 2 ||
        read_number(call, digits, ALLOW_LEADING_ZEROS, &sizes[count]) != NUMBER_WHOLE ||
        take_invisible_gap(call, digits.at, &line))
      return 0;
    skip_spaces(call, &line);
  }
  return count;
}

typedef struct {
  i64 words;
  Span bad_word;       /* the first word that is not a whole number */
  const char *problem; /* what is wrong with it, or NULL */
} CaseRow;

static CaseRow profile_case_row(Call *call, Span line) {
  CaseRow row = {0};
  for (i64 value; !span_is_empty(line); row.words++) {
    Span word = take_case_word(call, &line);
    if (row.problem) continue;
    row.problem = read_case_number(call, word, &value);
    row.bad_word = word;
  }
  return row;
}

/* Returns the number of characters, or -1 if one is invisible or is not valid UTF-8. */
static i64 count_map_characters(Call *call, Span line) {
  i64 count = 0;
  for (; !span_is_empty(line) && call_work(call, 1); count++) {
    int32_t character = utf8_take(&line);
    if (character < ' ' || is_invisible_character(character)) return -1;
  }
  return count;
}

static bool refuse_case_row(const Cases *cases, const CaseRow *row) {
  Call *call = cases->call;
  i64 line = case_line_number(cases, cases->line);
  bool is_map_row = row->words == 1 && (row->problem || (cases->fits_map && !cases->fits_numbers));
  if (row->problem && (!is_map_row || (cases->cols == 1 && cases->fits_numbers)))
    return call_fail(call, "line %lld: %s %s%s", line, quoted(row->bad_word).text, row->problem,
                     is_one_character(row->bad_word) ? ", and a map's rows have no spaces" : "");
  i64 count = is_map_row ? count_map_characters(call, cases->line) : row->words;
  if (count < 0)
    return call_fail(call, "line %lld: %s has a character that does not show, or is not UTF-8",
                     line, quoted(cases->line).text);
  if (count == cases->cols)
    return call_fail(call, "line %lld: case %lld has both rows of numbers and rows of characters",
                     line, cases->number);
  return call_fail(
      call, "line %lld has %lld %s%s, but line %lld says that case %lld has %lld column%s", line,
      count, is_map_row ? "character" : "number", plural(count),
      case_line_number(cases, cases->size_line), cases->number, cases->cols, plural(cases->cols));
}

static bool check_case_row(Cases *cases) {
  CaseRow row = profile_case_row(cases->call, cases->line);
  bool fits_numbers = cases->fits_numbers && !row.problem && row.words == cases->cols;
  bool fits_map = cases->fits_map && row.words == 1 &&
                  count_map_characters(cases->call, cases->line) == cases->cols;
  if (!fits_numbers && !fits_map) return refuse_case_row(cases, &row);
  cases->fits_numbers = fits_numbers;
  cases->fits_map = fits_map;
  return true;
}

static bool take_case_rows(Cases *cases) {
  cases->body = cases->rest;
  cases->fits_numbers = cases->fits_map = true;
  for (i64 row = 0; row < cases->rows; row++) {
    if (!take_case_line(cases))
      return call_fail(cases->call,
                       "line %lld says that case %lld has %lld row%s, but the text ends after %lld",
                       case_line_number(cases, cases->size_line), cases->number, cases->rows,
                       plural(cases->rows), row);
    if (!check_case_row(cases)) return false;
  }
  cases->body.end = cases->rest.at;
  cases->has_numbers |= !cases->fits_map;
  cases->has_maps |= !cases->fits_numbers;
  return !cases->call->fault;
}

static bool refuse_case_line(const Cases *cases, const char *wanted) {
  return call_fail(cases->call, "line %lld: expected %s, but found %s",
                   case_line_number(cases, cases->line), wanted, quoted(cases->line).text);
}

bool cases_next(Cases *cases) {
  if (!take_case_line(cases)) return false;
  i64 sizes[2];
  int count = read_sizes(cases->call, cases->line, sizes);
  if (count == 0 || (sizes[0] == 0) != (sizes[count - 1] == 0))
    return refuse_case_line(cases, "a case's size, as \"ROWS COLUMNS\" or the side of a square");
  if (sizes[0] == 0) {
    if (take_case_line(cases)) refuse_case_line(cases, "nothing after the closing 0");
    return false;
  }
  cases->number++;
  cases->rows = sizes[0];
  cases->cols = sizes[count - 1];
  cases->size_line = cases->line;
  return take_case_rows(cases);
}

static bool fits_without_count(Cases *cases) {
  while (cases_next(cases)) {}
  return !cases->call->fault;
}

/* Returns false without a fault if the first line cannot be a count. */
static bool fits_with_count(Cases *cases) {
  i64 count[2];
  if (!take_case_line(cases) || read_sizes(cases->call, cases->line, count) != 1 || count[0] == 0)
    return false;
  Span count_line = cases->line;
  if (!fits_without_count(cases)) return false;
  return cases->number == count[0] ||
         call_fail(cases->call, "line %lld counts %lld case%s, but the text has %lld",
                   case_line_number(cases, count_line), count[0], plural(count[0]), cases->number);
}

static Cases cases_in(Call *call, Span text) {
  return (Cases){.call = call, .text = text, .rest = without_fence(call, text)};
}

bool is_judge_input(Call *call, Span text) {
  Cases counted = cases_in(call, text);
  Cases plain = counted;
  if (fits_with_count(&counted)) return true;
  bool fits = call_forgive(call) && fits_without_count(&plain);
  return call_forgive(call) && fits && plain.number > 0;
}

static bool refuse_ambiguous_count(const Cases *cases) {
  return call_fail(cases->call,
                   "line %lld may be a count of cases or the size of a square, as the text fits "
                   "both: take a count out, or write the size N as \"N N\"",
                   case_line_number(cases, cases->line));
}

/* If neither layout fits, reports the error of the one that got further, which is more likely to be
** the intended one. */
bool cases_open(Call *call, Span text, Cases *cases) {
  *cases = cases_in(call, text);
  Cases counted = *cases;
  Cases plain = *cases;
  Cases below = *cases;
  if (!take_case_line(&below)) return call_fail(call, "the text is empty");
  bool has_count = fits_with_count(&counted);
  if (!call_forgive(call)) return false;
  bool is_plain = fits_without_count(&plain);
  if (is_plain && has_count) return refuse_ambiguous_count(&below);
  if (!is_plain && !has_count) {
    if (counted.number > 0 && counted.rest.at >= plain.rest.at && call_forgive(call))
      fits_with_count(cases); /* parse again to restore its error */
    return false;
  }
  if (has_count) *cases = below;
  cases->has_numbers = (has_count ? counted : plain).has_numbers;
  cases->has_maps = (has_count ? counted : plain).has_maps;
  return call_forgive(call);
}

static bool write_case_map(Cases *rows) {
  for (i64 row = 0; take_case_line(rows); row++) {
    output_write(rows->call, "\n", row > 0);
    output_write(rows->call, (const char *)rows->line.at, span_size(rows->line));
  }
  return !rows->call->fault;
}

static bool read_case_grid(Cases *rows, Grid *grid) {
  Call *call = rows->call;
  Builder builder = builder_for(call);
  while (take_case_line(rows)) {
    for (i64 value; !span_is_empty(rows->line);)
      if (read_case_number(call, take_case_word(call, &rows->line), &value) ||
          !builder_add(&builder, value))
        return false;
    if (!builder_end_row(&builder)) return false;
  }
  return builder_finish(&builder, grid);
}

bool write_case(const Cases *cases) {
  Call *call = cases->call;
  Cases rows = {.call = call, .rest = cases->body};
  if (case_is_map(cases)) return write_case_map(&rows);
  const void *mark = arena_mark(call);
  Grid grid;
  if (!read_case_grid(&rows, &grid))
    return add_line_to_error(call, (Span){cases->text.at, cases->size_line.at});
  bool is_written = write_json(call, &grid);
  arena_release(call, mark);
  return is_written;
}
