/*
** Finds where the numbers of a CSV file begin. A line is passed over only if it cannot be a row
** of the grid gone wrong, since dropping such a row would give a plausible, wrong grid.
*/
#include "format/csv.h"
#include "format/legend.h"
#include "format/number.h"
#include "format/text.h"

typedef struct {
  Span start;       /* the text from this line on */
  Span first;       /* its first field */
  i64 width;        /* fields, up to the last that is not empty */
  i64 gaps;         /* empty fields among those */
  i64 numbers;      /* fields that spell a number, whole or not, or a boolean */
  i64 near_numbers; /* fields with digits and no letter, such as $5 or (5) */
  i64 hashes;       /* fields that are just # */
  i64 counting;     /* fields that go on with 0, 1, 2... */
} Line;

static bool is_near_number(Span field) {
  bool has_digit = false;
  for (; field.at < field.end; field.at++) {
    if (is_letter(*field.at)) return false;
    has_digit |= is_digit(*field.at);
  }
  return has_digit;
}

static void count_field(Line *line, Span field) {
  i64 value;
  NumberKind kind = read_number(field, ALLOW_LEADING_ZEROS | ALLOW_DECIMAL_COMMA, &value);
  line->numbers += kind != NUMBER_WORD || is_word(field, "null") || is_word(field, "none");
  line->near_numbers += kind == NUMBER_WORD && is_near_number(field);
  line->hashes += span_is(field, "#");
  line->counting += kind == NUMBER_WHOLE && value == line->counting;
}

/* Takes the next line that has a field in it. */
static bool take_filled_line(Csv *csv, Line *line) {
  while (csv_next_row(csv)) {
    *line = (Line){.start = csv->rest};
    i64 filled = 0;
    Span field;
    for (i64 index = 0; csv_next_field(csv, &field); index++) {
      if (index == 0) line->first = field;
      if (span_is_empty(field)) continue;
      line->width = index + 1;
      line->gaps = line->width - ++filled;
      count_field(line, field);
    }
    if (line->width > 0) return !csv->call->fault;
  }
  return false;
}

/* The width of the last line, which is a row if any is. */
static i64 width_of_rows(Csv csv) {
  i64 width = 0;
  while (csv_next_row(&csv)) {
    i64 filled = csv_measure_row(&csv).filled;
    if (filled > 0) width = filled;
  }
  return width;
}

/* `# level 1` is a comment, but `# 1 2`, `#,a,3` and `#N/A,3` could be rows. */
static bool is_comment(const Csv *csv, const Line *line, i64 width) {
  if (span_peek(line->start) != '#') return false;
  bool has_word = line->width > line->gaps + line->numbers + line->hashes;
  if (line->width != width) return has_word || line->hashes == 1;
  return has_word && span_starts(line->start, "# ") && (csv->separator == ' ' || !line->hashes);
}

static bool repeats_field(Csv csv, const Line *line) {
  csv.rest = line->start;
  csv_next_row(&csv);
  Legend seen = {0};
  for (Span field; csv_next_field(&csv, &field);) {
    if (span_is_empty(field)) continue;
    if (legend_by_text(&seen, field)) return true;
    if (!legend_list(csv.call, &seen, field, 0)) return true;
  }
  return false;
}

static bool is_title(const Csv *csv, const Line *line, i64 width) {
  bool could_be_row = line->width == width && line->near_numbers + line->hashes > 0;
  return line->numbers == 0 && !could_be_row && !repeats_field(*csv, line);
}

/* Whether the rows that are left start with 0, 1, 2... as pandas numbers them, or from 1 as R. */
static bool rows_are_numbered(Csv csv) {
  Line line;
  for (i64 next = -1, label; take_filled_line(&csv, &line); next = label + 1)
    if (read_lone_number(line.first, &label) || (next < 0 ? (u64)label > 1 : label != next))
      return false;
  return true;
}

/* A header with an empty corner heads a column of row labels. */
static bool pass_labelled_header(Csv *csv, bool *has_labels) {
  *has_labels = rows_are_numbered(*csv);
  return *has_labels ||
         call_fail(csv->call, "row 0, col 0 is empty: it is a missing cell, or the first column "
                              "holds labels, which are not 0, 1, 2...; save the file without an "
                              "index, or give skip and a legend");
}

bool csv_pass_header(Csv *csv, bool *has_labels) {
  i64 width = width_of_rows(*csv);
  bool has_header = false;
  Line line = {.start = csv->rest};
  while (take_filled_line(csv, &line)) {
    if (is_comment(csv, &line, width)) continue;
    bool passes = is_title(csv, &line, width);
    bool has_corner = line.width == width && line.gaps == 1 && span_is_empty(line.first);
    if (has_corner && (passes || line.counting == width - 1))
      return pass_labelled_header(csv, has_labels);
    if (!passes) break;
    has_header = line.width == width && line.gaps == 0;
  }
  Line next;
  if (!has_header && width > 1 && line.counting == width && take_filled_line(csv, &next))
    return call_fail(csv->call, "row 0 is 0,1,2...: it may be column numbers or cells; give skip, "
                                "the number of lines to drop, as in dungeon_from_csv(text, NULL, 1)"
                                " or dungeon_from_csv(text, NULL, 0)");
  csv->rest = line.start;
  return !csv->call->fault;
}
