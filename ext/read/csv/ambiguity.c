/*
** Rejects CSV that parses as a grid but could equally mean a different one. Here | is a line end:
**
**     S,.,G|1,2,3             a header, or a row of tiles
**     No.,a|1,-2|2,-5         a column of cells, or row labels
**     "1","2"|-2,-3           a row of cells, or the names of columns
**     2 2|1 2|3 4             a row of cells, or a contest's size line
**     1,000|2,500             two columns, or one with thousands separators
**     S..|191|111             one column, or a map of digits
**
** Each message names both readings, and the skip argument that chooses between them. Each check
** stops at the first row that rules out the other reading, so it costs an ordinary file only a row
** or two.
*/
#include "base/host.h"
#include "codec/number.h"
#include "codec/utf.h"
#include "read/csv/cases.h"
#include "read/csv/csv.h"

/* A file, divided into its skipped header lines and its rows of data. */
typedef struct {
  Call *call;
  Span text;
  Csv titles, rows;
  i64 width, labels;
  i64 lines_above; /* the number of lines before the data */
} CsvParts;

/* A value of the argument skip, as SQL text for a message. */
typedef struct {
  char text[48];
} SkipArgument;

static SkipArgument format_skip(i64 lines, i64 columns) {
  SkipArgument skip = {""};
  format_text(skip.text, sizeof skip.text, columns > 0 ? "'[%lld,%lld]'" : "%lld", lines, columns);
  return skip;
}

/* Returns the skip that gives the current reading with this many more lines and columns dropped. */
static SkipArgument skip_relative(const CsvParts *parts, i64 lines, i64 columns) {
  return format_skip(parts->lines_above + lines, parts->labels + columns);
}

static i64 csv_line_number(Span text, Csv row) {
  return line_number_at(row.call, text, row.rest.at);
}

static Span csv_line_text(Csv row) { return trimmed(row.call, take_line(row.call, &row.rest)); }

/* Beyond ASCII, this covers Latin-1's symbols, the blocks from dashes to arrows and box drawing,
** and emoji. */
static bool is_punctuation(int32_t c) {
  if (c < 0x80) return c > ' ' && !is_letter(c) && !is_digit(c);
  return (c > 0xA0 && c < 0xC0) || (c >= 0x2010 && c <= 0x2BFF) || (c >= 0xFE00 && c <= 0xFE0F) ||
         (c >= 0x1F000 && c <= 0x1FAFF);
}

static bool has_field_of_punctuation(Csv row) {
  for (Span field; csv_next_field(&row, &field);) {
    bool is_all = !span_is_empty(field);
    while (is_all && !span_is_empty(field) && call_work(row.call, 1))
      is_all = is_punctuation(utf8_take(&field));
    if (is_all) return true;
  }
  return false;
}

/* Matches the line of dashes under the header of a printed table. */
static bool is_underline(Csv row) {
  Span line = csv_line_text(row);
  if (!span_starts(line, "--") && !span_starts(line, "==")) return false;
  skip_bytes_in(row.call, &line, "-= \t");
  return span_is_empty(line);
}

/* Matches `# seed 42` or `Level - cellar`. In a space-separated file, a line with a word of three
** letters is prose, whatever its number of fields. */
static bool is_prose(Csv row) {
  i64 letters = 0;
  for (Span line = csv_line_text(row); !span_is_empty(line) && letters < 3;
       take_byte(row.call, &line))
    letters = is_letter(*line.at) ? letters + 1 : 0;
  return row.separator == ' ' && letters == 3;
}

static bool check_titles_are_not_tiles(const CsvParts *parts) {
  Csv titles = parts->titles;
  bool is_first = true;
  for (Csv row; csv_next_nonblank_row(&titles, &row); is_first = false)
    if (csv_width(row) == parts->width && has_field_of_punctuation(row) && !is_prose(row) &&
        (is_first || !is_underline(row)))
      return call_fail(parts->call,
                       "line %lld, %s, may be a heading or a row of tiles: give skip %s to drop "
                       "it, or a legend that says what its fields mean",
                       csv_line_number(parts->text, row), quoted(csv_line_text(row)).text,
                       skip_relative(parts, 0, 0).text);
  return true;
}

/* What the header lines say about the first column of cells. */
typedef struct {
  bool is_named;
  bool is_left_out; /* the header names only the other columns */
  Span label_name;  /* its name if is_label_name(), or else empty */
} FirstColumn;

/* Distinguishes column names from a title, which has words and single spaces. R's names are V1,
** V2..., and pandas aligns its names with runs of spaces. */
static bool is_list_of_names(Csv row) {
  Span line = csv_line_text(row);
  const char gap[] = {(char)row.separator, (char)row.separator, 0};
  if (row.separator != ' ')
    return !find_byte(row.call, line, ' ') && !contains_text(row.call, line, gap);
  return span_starts(line, "V1 ") || contains_text(row.call, line, gap);
}

/* NumPy writes its header as a comment, R omits the field above the labels, and pandas may print
** the label column's name alone on the last header line. */
static FirstColumn first_column(const CsvParts *parts) {
  FirstColumn column = {.is_named = parts->labels > 0};
  Csv titles = parts->titles;
  Span lone_name = {NULL, NULL};
  for (Csv row; csv_next_nonblank_row(&titles, &row);) {
    span_take(&row.rest, "#");
    i64 missing = parts->width - csv_width(row);
    bool is_header = missing >= 0 && missing <= parts->labels;
    Span name = csv_field_at(row, is_header ? parts->labels - missing : 0);
    column.is_named |= is_header;
    column.is_left_out =
        missing == 1 && parts->width > 2 && !column.is_named && is_list_of_names(row);
    if (!is_label_name(name)) name.end = name.at;
    if (is_header && !span_is_empty(name)) column.label_name = name;
    lone_name = missing == parts->width - 1 && parts->labels == 0 ? name : (Span){NULL, NULL};
  }
  if (!span_is_empty(lone_name)) column.label_name = lone_name;
  return column;
}

static bool refuse_as_labels(const CsvParts *parts, const char *evidence, const char *name) {
  return call_fail(parts->call,
                   "the %s column %s%s, so it may hold row labels or cells: give skip %s to drop "
                   "it, or skip %s to keep it",
                   parts->labels > 0 ? "second" : "first", evidence, name,
                   skip_relative(parts, 0, 1).text, skip_relative(parts, 0, 0).text);
}

/* Returns the value of a field that has only digits, as a size or label does, or else -1. */
static i64 parse_size_field(Call *call, Span field) {
  i64 size;
  Span digits = take_digits(call, &field);
  return span_is_empty(field) && read_number(call, digits, 0, &size) == NUMBER_WHOLE ? size : -1;
}

static bool may_hold_labels(Csv rows) {
  for (Csv row; csv_next_nonblank_row(&rows, &row);)
    if (parse_size_field(row.call, csv_field_at(row, 0)) < 0) return false;
  return true;
}

static bool check_no_row_labels(const CsvParts *parts, const FirstColumn *column) {
  if (parts->width - parts->labels < 2) return true;
  if (!span_is_empty(column->label_name))
    return refuse_as_labels(parts, "is named ", quoted(column->label_name).text);
  if (column->is_left_out && may_hold_labels(parts->rows))
    return refuse_as_labels(parts, "has no name in the header", "");
  if (!column->is_named || csv_rows_counting_up(parts->rows, parts->labels) < 2) return true;
  return refuse_as_labels(parts, "counts up under a header", "");
}

/* Takes a field. Returns true if it is quoted although it contains no comma or separator, which
** suggests a name. */
static bool take_quoted_name(Csv *row) {
  Span field;
  return csv_next_field(row, &field) && row->is_quoted && !find_byte(row->call, field, ',') &&
         !find_byte(row->call, field, row->separator);
}

static bool has_quoted_name_at(Csv row, i64 index) {
  for (Span field; index > 0; index--) csv_next_field(&row, &field);
  return take_quoted_name(&row);
}

/* Returns true if the row's last field is quoted. That field cannot be a label, so it shows how the
** file writes cells. */
static bool has_quoted_cell(const CsvParts *parts, Csv row) {
  Span field;
  for (i64 index = 0; index < parts->width; index++) csv_next_field(&row, &field);
  return row.is_quoted;
}

static bool check_no_quoted_header(const CsvParts *parts) {
  Csv rows = parts->rows;
  Csv first;
  Csv second;
  if (!csv_next_nonblank_row(&rows, &first)) return true;
  i64 names = 0;
  for (Csv row = first; take_quoted_name(&row);) names++;
  if (names < csv_width(first) || !csv_next_nonblank_row(&rows, &second) ||
      has_quoted_cell(parts, second))
    return true;
  bool has_labels = has_quoted_name_at(second, parts->labels);
  if (names < parts->width - has_labels) return true;
  i64 line = csv_line_number(parts->text, first);
  if (has_labels)
    return call_fail(parts->call,
                     "line %lld and the column below it are in quotes and the cells are not, as R "
                     "writes the names of columns and rows: give skip %s to drop them",
                     line, format_skip(line, parts->labels + 1).text);
  return call_fail(parts->call,
                   "line %lld is in quotes and the cells below are not, so it may hold the names "
                   "of columns or cells: give skip %s to drop it, or skip %s to keep it",
                   line, format_skip(line, parts->labels).text, skip_relative(parts, 0, 0).text);
}

static bool check_no_quoted_labels(const CsvParts *parts) {
  Csv rows = parts->rows;
  bool has_bare_cell = false;
  for (Csv row; csv_next_nonblank_row(&rows, &row);) {
    if (!has_quoted_name_at(row, parts->labels)) return true;
    has_bare_cell = has_bare_cell || !has_quoted_cell(parts, row);
  }
  return !has_bare_cell || refuse_as_labels(parts, "is in quotes and the others are not", "");
}

static bool has_row_count(Csv rows, i64 count) {
  for (Csv row; count >= 0 && csv_next_nonblank_row(&rows, &row);) count--;
  return count == 0;
}

/* A size line matters only if it is as wide as the rows, since any other makes the grid ragged.
** That leaves `R 2` above two columns, and the side of a square above rows of digits. */
static bool check_no_size_line(const CsvParts *parts) {
  Call *call = parts->call;
  Csv rows = parts->rows;
  Csv first;
  if (parts->width > 2 || !csv_next_nonblank_row(&rows, &first)) return true;
  i64 size = parse_size_field(call, csv_field_at(first, 0));
  bool is_pair = parts->width == 2;
  if (is_pair ? size < 2 || parse_size_field(call, csv_field_at(first, 1)) != 2 : size < 3)
    return true;
  if (!(is_pair && has_row_count(rows, size)) && (call->fault || !is_judge_input(call, first.rest)))
    return true;
  i64 line = csv_line_number(parts->text, first);
  return call_fail(call,
                   "line %lld, %s, may be cells or the size of what follows, as in a judge's "
                   "input: %sgive skip %lld to drop it, or skip %lld to keep it",
                   line, quoted(csv_line_text(first)).text,
                   is_one_of(rows.separator, ",;") && is_pair ? "" : "use dungeon_cases(), or ",
                   line, parts->lines_above);
}

/* Returns true if a line could be one number, such as -1,000 or 2 500 or 1.000,50. Sets `has_zero`
** if a group after a separator has a leading zero, which is unlikely in a cell. */
static bool is_grouped_number(Call *call, Span line, int separator, bool *has_zero) {
  while (!span_is_empty(line) && line.end[-1] == separator) drop_last_byte(call, &line);
  take_sign(&line);
  Span group = take_digits(call, &line);
  if (span_is_empty(group) || (*group.at == '0' && span_size(group) > 1)) return false;
  bool may_be_thousands = span_size(group) <= 3;
  while (is_one_of(span_peek(line), ",. ") && call_work(call, 1)) {
    int mark = *line.at++;
    group = take_digits(call, &line);
    *has_zero |= mark == separator && span_peek(group) == '0' && span_size(group) > 1;
    may_be_thousands &= span_size(group) == 3;
    if (!may_be_thousands) return mark != ' ' && !span_is_empty(group) && span_is_empty(line);
  }
  return span_is_empty(line);
}

/* A single column needs the check too: it has no field separator to suggest whether the point in
** 1.000 is a decimal point. */
static bool check_no_grouped_digits(const CsvParts *parts) {
  Csv rows = parts->rows;
  Csv row;
  Csv example = {.call = NULL};
  while (csv_next_nonblank_row(&rows, &row)) {
    bool is_evidence = parts->width == 1;
    if (is_evidence ? ambiguous_separator(csv_field_at(row, 0)) != '.'
                    : !is_grouped_number(row.call, csv_line_text(row), row.separator, &is_evidence))
      return true;
    if (is_evidence && !example.call) example = row;
  }
  return !example.call ||
         call_fail(parts->call,
                   "line %lld, %s, may be one number with a thousands %s: save the numbers without "
                   "the mark, or if it %s, give skip %s",
                   csv_line_number(parts->text, example), quoted(csv_line_text(example)).text,
                   parts->width == 1 ? "separator, or have decimals"
                                     : "separator or decimals, or several cells",
                   parts->width == 1 ? "is a decimal point" : "separates cells",
                   skip_relative(parts, 0, 0).text);
}

/* Matches a word with an optional short number, such as "gold" or "V1", but not "S.." or "S11". */
static bool is_plain_name(Call *call, Span text) {
  i64 letters = 0;
  for (Span rest = text; !span_is_empty(rest) && call_work(call, 1); letters++, text = rest) {
    int32_t c = utf8_take(&rest);
    if (is_digit(c) || (is_punctuation(c) && c != '_')) break;
  }
  return span_size(take_digits(call, &text)) <= letters && span_is_empty(text);
}

static bool has_title_like_map_row(Csv titles, i64 length) {
  for (Csv row; csv_next_nonblank_row(&titles, &row);) {
    Span title = csv_field_at(row, 0);
    if (count_characters(row.call, title) == length && !find_byte(row.call, title, ' ') &&
        !is_plain_name(row.call, title))
      return true;
  }
  return false;
}

static bool check_not_digit_map(const CsvParts *parts) {
  Csv rows = parts->rows;
  i64 count = 0;
  i64 length = 0;
  bool are_digits = true;
  for (Csv row; csv_next_nonblank_row(&rows, &row); count++) {
    Span field = csv_field_at(row, 0);
    if (!is_one_of(span_peek(field), "0123456789.") || (count > 0 && span_size(field) != length))
      return true;
    length = span_size(field);
    are_digits &= span_size(take_digits(row.call, &field)) == length;
  }
  if (!(are_digits && count >= 3 && length >= 3) && !has_title_like_map_row(parts->titles, length))
    return true;
  return call_fail(parts->call,
                   "the lines have %lld characters each, so they may be a map with a cell for each "
                   "digit, or one column: use dungeon_from_map(), or for a column give skip %lld",
                   length, parts->lines_above);
}

bool csv_check_unambiguous(Span text, Csv rows, const CsvHeader *header) {
  CsvParts parts = {
      rows.call, text, rows, rows, header->width, header->labels, csv_line_number(text, rows) - 1};
  parts.titles.rest = header->titles;
  FirstColumn column = first_column(&parts);
  bool has_labels = header->labels > 0;
  return (header->width > 1 || check_not_digit_map(&parts)) && check_titles_are_not_tiles(&parts) &&
         check_no_row_labels(&parts, &column) && check_no_quoted_header(&parts) &&
         check_no_quoted_labels(&parts) &&
         ((column.is_named && header->width > 1) || check_no_size_line(&parts)) &&
         (has_labels || check_no_grouped_digits(&parts)) && !rows.call->fault;
}

static bool has_run_of_spaces(Call *call, Span line) {
  for (bool in_quotes = false; !span_is_empty(line); take_byte(call, &line)) {
    in_quotes ^= *line.at == '"';
    if (!in_quotes && span_starts(line, "  ")) return true;
  }
  return false;
}

/* A space before one line and a space after another could be an empty first cell and an empty last
** cell. A run of spaces could likewise surround an empty cell. */
bool csv_check_spaces(Span text, Csv rows) {
  Call *call = rows.call;
  bool is_padded[2] = {false, false}; /* seen only before a line; only after a line */
  for (Csv row; rows.separator == ' ' && csv_next_nonblank_row(&rows, &row);) {
    Span rest = row.rest;
    Span line = take_line(call, &rest);
    Span fields = trimmed(call, line);
    if ((fields.at > line.at) != (fields.end < line.end)) is_padded[fields.end < line.end] = true;
    if ((is_padded[0] && is_padded[1]) || has_run_of_spaces(call, fields))
      return call_fail(
          call,
          "line %lld has spaces that may align its fields or stand around empty "
          "cells: take \"\" out of the legend, or separate the fields with commas or tabs",
          csv_line_number(text, row));
  }
  return !call->fault;
}
