/*
** Finds where the numbers of a CSV file begin. A line is passed over only if it cannot be a row
** of the grid gone wrong, since dropping such a row would give a plausible, wrong grid.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "read/csv/csv.h"

typedef struct {
  Span start; /* the text from this line on */
  Span first; /* its first field */
  i64 fields;
  i64 width;        /* fields, up to the last that is not empty */
  i64 gaps;         /* empty fields among those */
  i64 numbers;      /* fields that spell a number, whole or not, or a boolean */
  i64 near_numbers; /* fields that stand where a number would: $5, (5), -5hp, #N/A */
  i64 hashes;       /* fields that are just # */
  i64 counting;     /* fields that go on with 0, 1, 2... */
  i64 counting_from_one;
} Line;

static bool is_near_number(Call *call, Span field) {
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

static void count_field(Call *call, Line *line, Span field) {
  i64 value;
  NumberKind kind = read_number(call, field, FIELD_ALLOWANCES, &value);
  line->numbers += kind != NUMBER_WORD || is_word(field, "null") || is_word(field, "none");
  line->near_numbers += kind == NUMBER_WORD && is_near_number(call, field);
  line->hashes += span_is(field, "#");
  line->counting += kind == NUMBER_WHOLE && value == line->counting;
  line->counting_from_one += kind == NUMBER_WHOLE && value == line->counting_from_one + 1;
}

/* Takes the next line that has a field in it. */
static bool survey_next_line(Csv *csv, Line *line) {
  while (csv_next_row(csv)) {
    *line = (Line){.start = csv->rest};
    i64 filled = 0;
    Span field;
    for (i64 index = 0; csv_next_field(csv, &field); index++) {
      if (line->fields++ == 0) line->first = field;
      if (span_is_empty(field)) continue;
      line->width = index + 1;
      line->gaps = line->width - ++filled;
      count_field(csv->call, line, field);
    }
    if (line->width > 0) return !csv->call->fault;
  }
  return false;
}

/* The last line that has a field in it, which is a row if any is. */
static RowSize size_of_rows(Csv csv) {
  Csv last = {.in_row = false};
  for (Csv row; csv_next_filled_row(&csv, &row);) last = row;
  return csv_measure_row(&last);
}

/* `# level 1` is a comment, but `# 1 2`, `#,a,3` and `#N/A,3` could be rows. */
static bool is_comment(const Csv *csv, const Line *line, i64 width) {
  if (span_peek(line->start) != '#') return false;
  bool has_word = line->width > line->gaps + line->numbers + line->hashes;
  if (line->near_numbers > 0 && !span_starts(line->start, "# ")) return false;
  if (line->width != width) return has_word || line->hashes == 1;
  return has_word && span_starts(line->start, "# ") && (csv->separator == ' ' || !line->hashes);
}

static bool repeats_field(Csv csv, const Line *line) {
  csv.rest = line->start;
  csv_next_row(&csv);
  const void *mark = arena_mark(csv.call);
  Legend seen = {0};
  bool repeats = false;
  for (Span field; !repeats && csv_next_field(&csv, &field);)
    repeats = !span_is_empty(field) &&
              (legend_by_text(csv.call, &seen, field) || !legend_list(csv.call, &seen, field, 0));
  arena_release(csv.call, mark);
  return repeats;
}

static bool is_title(const Csv *csv, const Line *line, i64 width) {
  bool could_be_row = line->width == width && line->near_numbers + line->hashes > 0;
  return line->numbers == 0 && !could_be_row && !repeats_field(*csv, line);
}

i64 csv_rows_counting_up(Csv csv, i64 column) {
  i64 count = 0;
  i64 first = 0;
  for (Csv row; csv_next_filled_row(&csv, &row); count++) {
    i64 label;
    if (read_number(csv.call, csv_field_at(row, column), FIELD_ALLOWANCES, &label) != NUMBER_WHOLE)
      return -1;
    if (count == 0) first = label;
    if ((u64)first > 1 || label != first + count) return -1;
  }
  return count;
}

static bool rows_are_numbered(Csv csv) { return csv_rows_counting_up(csv, 0) >= 0; }

#define WITHOUT_LABELS                                                                             \
  "save the file without them (in pandas, index=False), or give skip as '[lines, 1]'"

/* As pandas and R write a header, it has an empty field above the row labels, or none. */
static bool has_corner(const Line *line, i64 width) {
  return line->width == width && line->gaps == 1 && span_is_empty(line->first);
}
static bool lacks_corner(const Line *line, i64 width) {
  return line->fields == width - 1 && line->width == line->fields && line->gaps == 0 &&
         (width > 2 || line->counting == 1 || span_peek(line->start) == '"');
}

/* Looks at a line that is a title or counts 0, 1, 2..., for a corner above row labels. */
static bool look_for_corner(const Csv *csv, const Line *line, Header *header) {
  if (has_corner(line, header->width)) {
    header->labels = rows_are_numbered(*csv);
    return header->labels > 0 ||
           call_fail(csv->call, "row 0, col 0 is empty: it is a missing cell, or heads row labels "
                                "that are not 0, 1, 2...: " WITHOUT_LABELS);
  }
  if (!lacks_corner(line, header->width) || !rows_are_numbered(*csv)) return true;
  /* Unquoted labels under a short header could be cells, unless it numbers the columns. */
  bool numbers_columns = line->counting == header->width - 1 && header->width > 2;
  bool quotes_labels = span_peek(csv->rest) == '"';
  header->labels = numbers_columns || quotes_labels;
  return header->labels > 0 ||
         call_fail(csv->call,
                   "col 0 counts 1 by 1 under a header that is one short: if it holds row "
                   "labels, " WITHOUT_LABELS "; if it holds cells, give skip");
}

bool is_label_name(Span field) {
  static const char *const names[] = {"index", "id", "row", "y", "unnamed: 0"};
  for (int i = 0; i < COUNT_OF(names); i++)
    if (is_word(field, names[i])) return true;
  return false;
}

/* Whether the line starts with a usual name of row labels. It has a field for each column, or
** the name stands alone, as pandas prints it. With one column, there would be no cells. */
static bool names_labels(const Line *line, i64 width) {
  return is_label_name(line->first) && width > 1 && (line->fields >= width || line->width == 1);
}

/* `index,0,1,2`: a header although it has numbers. */
static bool numbers_columns_after_name(const Line *line, i64 width) {
  return names_labels(line, width) && line->width == width &&
         greatest(line->counting, line->counting_from_one) == width - 1;
}

static bool refuse_column_numbers(const Csv *csv, Span text) {
  i64 above = place_after_text(csv->call, (Span){text.at, csv->rest.at}).row;
  return call_fail(csv->call,
                   "row 0 is 0,1,2...: it may be column numbers or cells; give skip, the "
                   "number of lines to drop, as in dungeon_from_csv(text, NULL, %lld) or "
                   "dungeon_from_csv(text, NULL, %lld)",
                   above + 1, above);
}

/* What the lines that were passed over have shown. */
typedef struct {
  Span text; /* in which skip counts lines */
  RowSize rows;
  bool names_columns;  /* the last of them does */
  bool ends_with_name; /* the last names row labels */
  bool heads_labels;   /* one does that also names the columns */
} Titles;

/* Settles the header once `line`, the first that is no title, has been taken. */
static bool end_titles(Csv *csv, const Line *line, const Titles *titles, Header *header) {
  i64 width = header->width = titles->rows.filled;
  Csv below = *csv;
  bool is_header = numbers_columns_after_name(line, width);
  if (!is_header) csv->rest = line->start;
  header->labels =
      (is_header || titles->ends_with_name || titles->heads_labels) && rows_are_numbered(*csv);
  if (header->labels > 0) return true;
  csv->rest = line->start;
  Line next;
  if (!titles->names_columns && width > 1 && line->counting == width &&
      survey_next_line(&below, &next))
    return refuse_column_numbers(csv, titles->text);
  return !csv->call->fault;
}

static bool pass_titles(Csv *csv, Span text, Header *header) {
  Titles titles = {.text = text, .rows = size_of_rows(*csv)};
  RowSize *rows = &titles.rows;
  Line line = {.start = csv->rest};
  while (survey_next_line(csv, &line)) {
    if (is_comment(csv, &line, rows->filled)) continue;
    /* A column that has a name is not padding, even if it is empty. */
    bool is_full = line.gaps == span_is_empty(line.first) && line.width <= rows->fields;
    header->width = is_full ? greatest(line.width, rows->filled) : rows->filled;
    bool passes = is_title(csv, &line, rows->filled);
    bool counts = line.counting == header->width - 1 && line.counting == line.width - line.gaps;
    if ((passes || counts) && !look_for_corner(csv, &line, header)) return false;
    if (header->labels > 0) return true;
    if (!passes) break;
    titles.names_columns = line.width >= rows->filled && is_full;
    if (titles.names_columns) rows->filled = line.width;
    titles.heads_labels |= titles.names_columns && names_labels(&line, rows->filled);
    titles.ends_with_name = names_labels(&line, rows->filled);
  }
  return end_titles(csv, &line, &titles, header);
}

bool csv_pass_header(Csv *csv, Span text, Header *header) {
  header->titles = csv->rest;
  if (!pass_titles(csv, text, header)) return false;
  header->titles.end = csv->rest.at;
  return true;
}

bool csv_refuse_labels(Csv csv) {
  Line line;
  if (!survey_next_line(&csv, &line)) return !csv.call->fault;
  bool is_from_pandas =
      has_corner(&line, line.fields) && line.width > 2 && line.counting == line.width - 1;
  return !is_from_pandas || !rows_are_numbered(csv) ||
         call_fail(
             csv.call,
             "row 0 and col 0 look like labels, which a legend would read as cells: " WITHOUT_LABELS
             "; give skip 0 if they are cells");
}
