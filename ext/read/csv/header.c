/*
** Finds where the data of a CSV file begins, and whether its first column holds row labels.
**
**     # seed 42      a comment
**     Crypt          a title
**     ,west,east     column names, with an empty corner field above the labels
**     0,-7,20        data, after the row label 0
**
** A line is skipped only if it cannot be a damaged row of the grid, because dropping such a row
** would give a plausible but wrong grid.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "read/csv/csv.h"

/* Counts of the kinds of field in one line. */
typedef struct {
  Span start; /* the text from this line on */
  Span first; /* its first field */
  i64 fields;
  i64 width;              /* the count without trailing empty fields */
  i64 empty_fields;       /* within that width */
  i64 numbers;            /* any number, boolean or null */
  i64 number_like;        /* such as $5, (5), -5hp or #N/A */
  i64 hashes;             /* fields that are just # */
  i64 counting_from_zero; /* how far the fields count 0, 1, 2... */
  i64 counting_from_one;
} LineProfile;

static bool is_number_like(Call *call, Span field) {
  if (is_word(field, "na") || span_is(field, "n/a") || span_is(field, "N/A")) return true;
  if (span_peek(field) == '#' && is_one_of(field.end[-1], "!?A")) return true; /* Excel's errors */
  Span unit = field;
  take_sign(&unit);
  if (is_digit(span_peek(unit))) {
    take_digits(call, &unit);
    return !is_word(unit, "st") && !is_word(unit, "nd") && !is_word(unit, "rd") &&
           !is_word(unit, "th");
  }
  bool has_digit = false;
  for (; !span_is_empty(field); take_byte(call, &field)) {
    if (is_letter(*field.at)) return false;
    has_digit |= is_digit(*field.at);
  }
  return has_digit;
}

static void count_field(Call *call, LineProfile *line, Span field) {
  i64 value;
  NumberKind kind = read_number(call, field, CSV_NUMBER_FLAGS, &value);
  line->numbers += kind != NUMBER_WORD || is_word(field, "null") || is_word(field, "none");
  line->number_like += kind == NUMBER_WORD && is_number_like(call, field);
  line->hashes += span_is(field, "#");
  line->counting_from_zero += kind == NUMBER_WHOLE && value == line->counting_from_zero;
  line->counting_from_one += kind == NUMBER_WHOLE && value == line->counting_from_one + 1;
}

/* Takes and profiles the next line that has a non-empty field. */
static bool profile_next_line(Csv *csv, LineProfile *line) {
  while (csv_next_row(csv)) {
    *line = (LineProfile){.start = csv->rest};
    i64 filled = 0;
    Span field;
    for (i64 index = 0; csv_next_field(csv, &field); index++) {
      if (line->fields++ == 0) line->first = field;
      if (span_is_empty(field)) continue;
      line->width = index + 1;
      line->empty_fields = line->width - ++filled;
      count_field(csv->call, line, field);
    }
    if (line->width > 0) return !csv->call->fault;
  }
  return false;
}

/* Measures the last non-blank line, which is data if any line is. */
static CsvRowSize size_of_last_row(Csv csv) {
  Csv last = {.in_row = false};
  for (Csv row; csv_next_nonblank_row(&csv, &row);) last = row;
  return csv_measure_row(&last);
}

/* `# level 1` is a comment, but `# 1 2`, `#,a,3` and `#N/A,3` could be rows. */
static bool is_comment(const Csv *csv, const LineProfile *line, i64 width) {
  if (span_peek(line->start) != '#') return false;
  bool has_word = line->width > line->empty_fields + line->numbers + line->hashes;
  if (line->number_like > 0 && !span_starts(line->start, "# ")) return false;
  if (line->width != width) return has_word || line->hashes == 1;
  return has_word && span_starts(line->start, "# ") && (csv->separator == ' ' || !line->hashes);
}

static bool repeats_field(Csv csv, const LineProfile *line) {
  csv.rest = line->start;
  csv_next_row(&csv);
  const void *mark = arena_mark(csv.call);
  Legend seen = {0};
  bool repeats = false;
  for (Span field; !repeats && csv_next_field(&csv, &field);)
    repeats = !span_is_empty(field) && (legend_by_text(csv.call, &seen, field) ||
                                        !legend_add_text(csv.call, &seen, field, 0));
  arena_release(csv.call, mark);
  return repeats;
}

/* A title or a line of column names has no numbers, and no field twice. */
static bool is_title(const Csv *csv, const LineProfile *line, i64 width) {
  bool could_be_row = line->width == width && line->number_like + line->hashes > 0;
  return line->numbers == 0 && !could_be_row && !repeats_field(*csv, line);
}

i64 csv_rows_counting_up(Csv csv, i64 column) {
  i64 count = 0;
  i64 first = 0;
  for (Csv row; csv_next_nonblank_row(&csv, &row); count++) {
    i64 label;
    if (read_number(csv.call, csv_field_at(row, column), CSV_NUMBER_FLAGS, &label) != NUMBER_WHOLE)
      return -1;
    if (count == 0) first = label;
    if ((u64)first > 1 || label != first + count) return -1;
  }
  return count;
}

static bool rows_are_numbered(Csv csv) { return csv_rows_counting_up(csv, 0) >= 0; }

#define WITHOUT_LABELS                                                                             \
  "save the file without them (in pandas, index=False), or give skip as '[lines, 1]'"

/* In the headers that pandas and R write, the field above the row labels is empty or omitted. */
static bool has_empty_corner(const LineProfile *line, i64 width) {
  return line->width == width && line->empty_fields == 1 && span_is_empty(line->first);
}
static bool omits_corner(const LineProfile *line, i64 width) {
  return line->fields == width - 1 && line->width == line->fields && line->empty_fields == 0 &&
         (width > 2 || line->counting_from_zero == 1 || span_peek(line->start) == '"');
}

/* Given a line that is a title or counts 0, 1, 2..., sets `header->labels` if its corner shows that
** the rows are labelled. Fails if that is likely but not certain. */
static bool detect_row_labels(const Csv *csv, const LineProfile *line, CsvHeader *header) {
  if (has_empty_corner(line, header->width)) {
    header->labels = rows_are_numbered(*csv);
    return header->labels > 0 ||
           call_fail(csv->call, "row 0, col 0 is empty: it is a missing cell, or heads row labels "
                                "that are not 0, 1, 2...: " WITHOUT_LABELS);
  }
  if (!omits_corner(line, header->width) || !rows_are_numbered(*csv)) return true;
  /* Unquoted labels under a short header could be cells, unless it numbers the columns. */
  bool numbers_columns = line->counting_from_zero == header->width - 1 && header->width > 2;
  bool quotes_labels = span_peek(csv->rest) == '"';
  header->labels = numbers_columns || quotes_labels;
  return header->labels > 0 ||
         call_fail(csv->call,
                   "col 0 counts 1 by 1 under a header that is one short: if it holds row "
                   "labels, " WITHOUT_LABELS "; if it holds cells, give skip");
}

bool is_label_name(Span field) {
  static const char *const names[] = {"index", "id", "row", "y", "unnamed: 0"};
  return index_of_word(field, names, COUNT_OF(names)) >= 0;
}

/* Returns true if the line starts with a common name for row labels, and either has a field for
** every column or is that name alone, as pandas prints it. A single column is never labels. */
static bool names_label_column(const LineProfile *line, i64 width) {
  return is_label_name(line->first) && width > 1 && (line->fields >= width || line->width == 1);
}

/* Matches `index,0,1,2`, which is a header even though it contains numbers. */
static bool numbers_columns_after_name(const LineProfile *line, i64 width) {
  return names_label_column(line, width) && line->width == width &&
         greatest(line->counting_from_zero, line->counting_from_one) == width - 1;
}

static bool refuse_column_numbers(const Csv *csv, Span text) {
  i64 above = line_number_at(csv->call, text, csv->rest.at) - 1;
  return call_fail(csv->call,
                   "row 0 is 0,1,2...: it may be column numbers or cells; give skip, the "
                   "number of lines to drop, as in dungeon_from_csv(text, NULL, %lld) or "
                   "dungeon_from_csv(text, NULL, %lld)",
                   above + 1, above);
}

/* What the lines skipped so far have shown. */
typedef struct {
  Span text; /* the text whose lines skip counts */
  CsvRowSize rows;
  bool names_columns;  /* the latest line names the columns */
  bool ends_with_name; /* the latest line names the label column */
  bool heads_labels;   /* some line names both the label column and the others */
} TitleState;

/* Completes the header, given `line`, the first line that is not a title. Leaves the tokeniser at
** the first row of data. */
static bool finish_header(Csv *csv, const LineProfile *line, const TitleState *titles,
                          CsvHeader *header) {
  i64 width = header->width = titles->rows.filled;
  Csv below = *csv;
  bool is_header = numbers_columns_after_name(line, width);
  if (!is_header) csv->rest = line->start;
  header->labels =
      (is_header || titles->ends_with_name || titles->heads_labels) && rows_are_numbered(*csv);
  if (header->labels > 0) return true;
  csv->rest = line->start;
  LineProfile next;
  if (!titles->names_columns && width > 1 && line->counting_from_zero == width &&
      profile_next_line(&below, &next))
    return refuse_column_numbers(csv, titles->text);
  return !csv->call->fault;
}

static bool skip_titles(Csv *csv, Span text, CsvHeader *header) {
  TitleState titles = {.text = text, .rows = size_of_last_row(*csv)};
  CsvRowSize *rows = &titles.rows;
  LineProfile line = {.start = csv->rest};
  while (profile_next_line(csv, &line)) {
    if (is_comment(csv, &line, rows->filled)) continue;
    /* A column that has a name is not padding, even if it is empty. */
    bool is_full = line.empty_fields == span_is_empty(line.first) && line.width <= rows->fields;
    header->width = is_full ? greatest(line.width, rows->filled) : rows->filled;
    bool is_skipped = is_title(csv, &line, rows->filled);
    bool counts = line.counting_from_zero == header->width - 1 &&
                  line.counting_from_zero == line.width - line.empty_fields;
    if ((is_skipped || counts) && !detect_row_labels(csv, &line, header)) return false;
    if (header->labels > 0) return true;
    if (!is_skipped) break;
    titles.names_columns = line.width >= rows->filled && is_full;
    if (titles.names_columns) rows->filled = line.width;
    titles.heads_labels |= titles.names_columns && names_label_column(&line, rows->filled);
    titles.ends_with_name = names_label_column(&line, rows->filled);
  }
  return finish_header(csv, &line, &titles, header);
}

bool csv_skip_header(Csv *csv, Span text, CsvHeader *header) {
  header->titles = csv->rest;
  if (!skip_titles(csv, text, header)) return false;
  header->titles.end = csv->rest.at;
  return true;
}

bool csv_check_no_labels(Csv csv) {
  LineProfile line;
  if (!profile_next_line(&csv, &line)) return !csv.call->fault;
  bool is_from_pandas = has_empty_corner(&line, line.fields) && line.width > 2 &&
                        line.counting_from_zero == line.width - 1;
  return !is_from_pandas || !rows_are_numbered(csv) ||
         call_fail(
             csv.call,
             "row 0 and col 0 look like labels, which a legend would read as cells: " WITHOUT_LABELS
             "; give skip 0 if they are cells");
}
