/*
** Splits CSV, TSV and space-separated text into rows and fields.
**
**     -2, "3" ,4       -2;3,5;4       -2   3   4
**
** Quoting follows RFC 4180, except that spaces may surround a quoted field, and quotes that do not
** enclose a whole field are ordinary characters. The separator is guessed from the last lines,
** unless the file names it.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "read/csv/csv.h"

#define SAMPLE_BYTES 4096 /* how much of a line is examined to guess its separator */

/* Takes Excel's `sep=;` line. Returns the separator, or 0 if there is no such line. */
static int take_separator_line(Call *call, Span *text) {
  Span rest = *text;
  bool in_quotes = span_take(&rest, "\"");
  if (!span_take(&rest, "sep=") && !span_take(&rest, "SEP=")) return 0;
  int separator = span_peek(rest);
  if (separator <= 0 || separator >= 0x80 || is_line_end(separator)) return 0;
  rest.at++;
  if (in_quotes) span_take(&rest, "\"");
  while (span_peek(rest) == separator) take_byte(call, &rest);
  if (!take_line_end(&rest)) return 0;
  *text = rest;
  return separator;
}

/* Returns the likely separator of a line, or 0 if it has one field. A semicolon or tab wins over a
** comma, which is then a decimal comma. A tab directly after a comma is only padding. */
static int separator_in(Call *call, Span line) {
  bool has[256] = {false};
  bool in_quotes = false;
  line.end = line.at + least(span_size(line), SAMPLE_BYTES);
  line = trimmed(call, line);
  for (int previous = 0; line.at < line.end; previous = *line.at++) {
    in_quotes ^= *line.at == '"';
    has[*line.at] |= !in_quotes && !(*line.at == '\t' && previous == ',');
  }
  return has[';'] ? ';' : has['\t'] ? '\t' : has[','] ? ',' : has[' '] ? ' ' : 0;
}

static bool starts_with_number(Call *call, Span line) {
  while ((take_space(&line) || span_take(&line, "\"")) && call_work(call, 1)) {}
  take_sign(&line);
  return is_digit(span_peek(line));
}

/* Titles may contain any punctuation, so the last line of numbers decides, or failing that the last
** line. For a single column this returns a tab, because a space would split the titles. */
static int guess_separator(Call *call, Span text) {
  int of_last_line = -1;
  while (!span_is_empty(text) && call_work(call, 16)) {
    Span line = take_last_line(call, &text);
    int separator = separator_in(call, line);
    if (separator && starts_with_number(call, line)) return separator;
    if (of_last_line < 0 && (separator || !span_is_empty(trimmed(call, line))))
      of_last_line = separator;
  }
  return of_last_line > 0 ? of_last_line : '\t';
}

bool csv_open(Call *call, const Legend *legend, Span text, i64 skip, Csv *csv) {
  *csv = (Csv){.call = call, .legend = legend, .rest = text};
  csv->separator = take_separator_line(call, &csv->rest);
  if (csv->separator) skip--;
  for (; skip > 0 && !span_is_empty(csv->rest) && call_work(call, 1); skip--)
    take_line(call, &csv->rest);
  if (!csv->separator) csv->separator = take_separator_line(call, &csv->rest);
  if (!csv->separator) csv->separator = guess_separator(call, csv->rest);
  return !call->fault;
}

static void skip_padding(Csv *csv) {
  while ((csv->separator == ' ' || span_peek(csv->rest) != csv->separator) &&
         take_space(&csv->rest) && call_work(csv->call, 1)) {}
}

static bool at_row_end(Span text) { return span_is_empty(text) || is_line_end(*text.at); }

static bool at_separator(const Csv *csv, Span text) {
  return csv->separator == ' ' ? take_space(&text) : span_peek(text) == csv->separator;
}

bool csv_unescape_quotes(Call *call, Span *field) {
  u8 *copy = arena_alloc(call, span_size(*field), 1);
  if (!copy) return false;
  u8 *out = copy;
  for (const u8 *at = field->at; at < field->end && call_work(call, 1); at += *at == '"' ? 2 : 1)
    *out++ = *at;
  *field = (Span){copy, out};
  return !call->fault;
}

/* Returns false unless quotes enclose the whole field. */
static bool take_quoted_field(Csv *csv, Span *field) {
  Csv after = *csv;
  if (!span_take(&after.rest, "\"")) return false;
  Span inside = after.rest;
  for (;; after.has_escaped_quotes = true) {
    inside.end = find_byte(csv->call, after.rest, '"');
    if (!inside.end) return false;
    after.rest.at = inside.end + 1;
    if (!span_take(&after.rest, "\"")) break;
  }
  if (csv->separator != ' ') skip_padding(&after);
  if (!at_row_end(after.rest) && !at_separator(csv, after.rest)) return false;
  *csv = after;
  *field = inside;
  return true;
}

bool csv_next_row(Csv *csv) {
  csv->in_row = !span_is_empty(csv->rest) && !csv->call->fault;
  return csv->in_row;
}

static Span take_plain_field(Csv *csv) {
  Span *rest = &csv->rest;
  const u8 *first = rest->at;
  while (take_invisible_gap(csv->call, first, rest) ||
         !(at_row_end(*rest) || at_separator(csv, *rest)))
    take_byte(csv->call, rest);
  return (Span){first, rest->at};
}

bool csv_next_field(Csv *csv, Span *field) {
  if (!csv->in_row) return false;
  skip_padding(csv);
  csv->has_escaped_quotes = false;
  csv->is_quoted = take_quoted_field(csv, field);
  if (!csv->is_quoted) *field = take_plain_field(csv);
  if (!csv->is_quoted || !legend_by_text(csv->call, csv->legend, *field))
    *field = trimmed(csv->call, *field);
  skip_padding(csv);
  csv->in_row = !at_row_end(csv->rest);
  if (!csv->in_row) take_line_end(&csv->rest);
  if (csv->in_row && csv->separator != ' ') csv->rest.at++;
  return call_work(csv->call, 2);
}

CsvRowSize csv_measure_row(Csv *csv) {
  CsvRowSize size = {0, 0};
  for (Span field; csv_next_field(csv, &field);) {
    size.fields++;
    if (!span_is_empty(field)) size.filled = size.fields;
  }
  return size;
}

/* Only a quoted field can span lines, so a line without quotes needs no tokenising. */
static void skip_rest_of_row(Csv *csv) {
  Span rest = csv->rest;
  if (!csv->in_row || find_byte(csv->call, take_line(csv->call, &rest), '"')) {
    csv_measure_row(csv);
    return;
  }
  csv->rest = rest;
  csv->in_row = false;
}

bool csv_next_nonblank_row(Csv *csv, Csv *row) {
  while (csv_next_row(csv)) {
    *row = *csv;
    Span first;
    if (!csv_next_field(csv, &first)) return false;
    if (!span_is_empty(first)) skip_rest_of_row(csv);
    if (!span_is_empty(first) || csv_measure_row(csv).filled > 0) return true;
  }
  return false;
}

Span csv_field_at(Csv row, i64 index) {
  Span field;
  while (csv_next_field(&row, &field))
    if (index-- == 0) return field;
  return span_of("");
}
