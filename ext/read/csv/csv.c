/*
** dungeon_from_csv(): reads a grid from CSV as spreadsheets, NumPy, pandas and R save it.
**
**     SELECT dungeon_from_csv('a,b' || char(10) || '-2,3');   -- [[-2,3]]
**
** fields.c finds the separator. Unless the user gave a legend or a skip, header.c then skips titles
** and labels, and ambiguity.c rejects a file that could be read in two ways.
**
** Rows of plain numbers go through the kernel's scan. If that declines, the general reader makes
** two passes: one to find the width and the decimal mark, and one to convert the fields.
*/
#include "read/csv/csv.h"
#include "codec/json.h"
#include "codec/number.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "dp/kernel/kernel.h"
#include "game/builder.h"
#include "read/advice.h"
#include "read/csv/cases.h"

/* The scan needs a line terminator, which the last line may lack, so this scans a copy. */
static bool scan_unterminated_line(Builder *builder, Span line, int separator) {
  i64 size = span_size(line);
  u8 *copy = arena_alloc(builder->call, size + 1, 1);
  if (!copy) return false;
  memcpy(copy, line.at, (size_t)size);
  copy[size] = '\n';
  bool is_plain = scan_rows(builder, (Span){copy, copy + size + 1}, separator);
  arena_free(builder->call, copy);
  return is_plain;
}

static bool scan_csv_row(Csv *csv, i64 labels, Builder *builder) {
  Span label;
  while (labels-- > 0)
    if (!csv_next_field(csv, &label) || !csv->in_row) return false;
  Span line = take_line(csv->call, &csv->rest);
  if (find_byte(csv->call, line, 'n')) return false; /* the scan would read null as a wall */
  if (line.end == csv->rest.end) return scan_unterminated_line(builder, line, csv->separator);
  return scan_rows(builder, (Span){line.at, line.end + 1}, csv->separator);
}

/*
** The fast path: appends all remaining rows, dropping `labels` fields from each. If it returns
** false without a fault, the builder is empty and the general reader takes over.
**
** Both give the same result. Without a legend a number is its own cell, a plain number has no
** quotes or ambiguous separator, and no field is empty, so there is no padding to drop.
*/
static bool scan_csv(Csv csv, i64 labels, Builder *builder) {
  bool is_plain = csv.legend->count == 0 && csv.legend->unlisted == UNLISTED_IS_KEPT &&
                  is_one_of(csv.separator, ",; \t");
  while (is_plain && csv_next_row(&csv)) {
    if (!take_line_end(&csv.rest)) is_plain = scan_csv_row(&csv, labels, builder);
    call_work(csv.call, 4);
  }
  if (call_forgive(csv.call) && is_plain) return true;
  builder_set_size(builder, (Coords){0, 0});
  return false;
}

typedef struct {
  Span text, body; /* with and without a Markdown fence */
  Csv csv;
  Legend legend;
  bool has_legend, has_skip;
  Builder builder;
  CsvHeader header; /* its width grows to that of the widest row, without trailing empty fields */
  bool keeps_empty_fields; /* the legend lists "", so empty fields are cells */
  /* Set if some number proves that the point, or the comma, is the file's decimal mark. */
  bool decimal_point, decimal_comma;
  /* If only the field separator suggests a decimal point, this has a bit for each column that
  ** contains a number without a point. In such a column, as with 500 and 1.000, the point may group
  ** thousands. Otherwise NULL. */
  u8 *lacks_points;
} CsvReader;

/* A number such as 2.0 or 0,000 cannot have a thousands separator, so it proves the decimal
** mark. */
static void note_decimal_mark(CsvReader *reader, Span field) {
  bool has_point = find_byte(reader->csv.call, field, '.');
  i64 value;
  if ((!has_point && !find_byte(reader->csv.call, field, ',')) || ambiguous_separator(field))
    return;
  NumberKind kind = read_number(reader->csv.call, field, CSV_NUMBER_FLAGS, &value);
  if (kind != NUMBER_WHOLE &&
      (kind != NUMBER_FRACTION || reader->legend.unlisted != UNLISTED_IS_SCALED))
    return;
  *(has_point ? &reader->decimal_point : &reader->decimal_comma) = true;
}

static bool find_columns_without_points(CsvReader *reader) {
  Csv csv = reader->csv;
  reader->lacks_points = arena_bitset(csv.call, reader->header.width);
  while (csv_next_row(&csv)) {
    Span field;
    i64 value;
    for (i64 index = 0; csv_next_field(&csv, &field); index++)
      if (read_number(csv.call, field, CSV_NUMBER_FLAGS, &value) == NUMBER_WHOLE &&
          !find_byte(csv.call, field, '.'))
        bit_set(reader->lacks_points, index);
  }
  return !csv.call->fault;
}

/* The first pass: finds the width and the decimal mark. Commas or spaces between fields suggest a
** decimal point. So do tabs if every number has a point, as when NumPy saves with fixed
** precision. */
static bool scan_number_formats(CsvReader *reader) {
  Csv csv = reader->csv;
  bool all_have_points = true;
  bool has_ambiguous_point = false;
  while (csv_next_row(&csv)) {
    Span field;
    for (i64 index = 0; csv_next_field(&csv, &field); index++) {
      if (span_is_empty(field)) continue;
      reader->header.width = greatest(reader->header.width, index + 1);
      if (index < reader->header.labels) continue;
      all_have_points = all_have_points && find_byte(csv.call, field, '.');
      has_ambiguous_point |= ambiguous_separator(field) == '.';
      note_decimal_mark(reader, field);
    }
  }
  bool may_be_decimal =
      csv.separator == ',' || csv.separator == ' ' || (csv.separator == '\t' && all_have_points);
  if (has_ambiguous_point && may_be_decimal && !reader->decimal_point)
    return find_columns_without_points(reader);
  return !csv.call->fault;
}

static bool is_ambiguous_number(const CsvReader *reader, Span field, i64 index) {
  int mark = ambiguous_separator(field);
  if (mark != '.') return mark && !reader->decimal_comma;
  return !reader->decimal_point &&
         (!reader->lacks_points || bit_is_set(reader->lacks_points, index));
}

static bool add_field(CsvReader *reader, Span field, i64 index) {
  Call *call = reader->csv.call;
  Coords place = builder_coords(&reader->builder);
  if (is_ambiguous_number(reader, field, index) && !legend_by_text(call, &reader->legend, field))
    return call_fail(call,
                     "row %lld, col %lld: %s may have a thousands separator or decimals: save "
                     "the numbers without either, or list it in the legend",
                     place.row, place.col, quoted(field).text);
  if (reader->csv.has_escaped_quotes && !csv_unescape_quotes(call, &field)) return false;
  i64 cell;
  if (!legend_translate(call, &reader->legend, field, CSV_NUMBER_FLAGS, place, &cell)) return false;
  if (reader->csv.has_escaped_quotes) arena_free(call, (void *)field.at);
  return builder_add(&reader->builder, cell);
}

static bool is_blank_line(Call *call, Span text) {
  while (span_peek(text) != '\t' && take_space(&text) && call_work(call, 1)) {}
  return span_is_empty(text) || is_line_end(*text.at);
}

/* Returns how many fields of the next row are cells or labels, or 0 to drop the row. */
static i64 fields_to_read(const CsvReader *reader) {
  Csv ahead = reader->csv;
  CsvRowSize size = csv_measure_row(&ahead);
  if (reader->keeps_empty_fields)
    return is_blank_line(ahead.call, reader->csv.rest) ? 0 : size.fields;
  return size.filled == 0 ? 0 : least(size.fields, reader->header.width);
}

static bool read_csv_row(CsvReader *reader) {
  i64 count = fields_to_read(reader);
  Span field;
  for (i64 index = 0; csv_next_field(&reader->csv, &field); index++)
    if (index < count && index >= reader->header.labels && !add_field(reader, field, index))
      return false;
  return !reader->csv.call->fault && (count == 0 || builder_end_row(&reader->builder));
}

/* If the text is long enough to exceed the cell limit, counts its rows before reading any. */
static bool check_csv_size(const CsvReader *reader) {
  Csv csv = reader->csv;
  Csv row;
  if (span_size(csv.rest) <= MAX_CELLS || !csv_next_nonblank_row(&csv, &row)) return true;
  i64 cols = csv_width(row);
  i64 rows = 1;
  for (Csv next; csv_next_nonblank_row(&csv, &next); rows++) row = next;
  if (rows > 1) cols = least(cols, csv_width(row));
  return grid_check_shape(csv.call, rows, greatest(cols - reader->header.labels, 1));
}

/* Returns a hint to append to a row's error: the text may be in another format, or have an
** unskipped header or labels. */
static const char *advice_on_row(const CsvReader *reader, const char *message) {
  Call *call = reader->csv.call;
  if (reader->has_skip && is_raster(call, reader->body))
    return "; the header of an ESRI raster is read only without skip";
  if (is_judge_input(call, reader->body))
    return "; if the first line is a size or a count, as in a judge's input, use dungeon_cases()";
  if (reader->builder.rows == 0 && reader->has_legend && !reader->has_skip)
    return "; with a legend, only skip drops a title or a header";
  bool may_be_label = reader->builder.count == 0 && reader->header.labels == 0 &&
                      reader->header.width > 1 && reader->legend.count == 0 &&
                      strstr(message, number_problem(NUMBER_WORD));
  return may_be_label ? "; if it is a row label, give skip as '[lines, columns]'" : "";
}

/* Adds the line number and a hint to a row's error. The row number alone would not locate the error
** in a file whose first lines were skipped. */
static bool refuse_csv_row(const CsvReader *reader, const u8 *row) {
  Call *call = reader->csv.call;
  char message[sizeof call->message];
  add_line_to_error(call, (Span){reader->text.at, row});
  if (!save_and_clear_error(call, message) || !check_not_editor_file(call, reader->body))
    return false;
  const char *advice = advice_on_row(reader, message);
  return call_fail(call, "%s%s", message, advice);
}

static bool read_csv_rows(CsvReader *reader, Grid *grid) {
  Call *call = reader->csv.call;
  if (!check_csv_size(reader)) return false;
  if (scan_csv(reader->csv, reader->header.labels, &reader->builder))
    return builder_finish(&reader->builder, grid);
  reader->keeps_empty_fields = legend_by_text(call, &reader->legend, span_of(""));
  if ((reader->keeps_empty_fields && !csv_check_spaces(reader->body, reader->csv)) ||
      !scan_number_formats(reader))
    return false;
  while (csv_next_row(&reader->csv)) {
    const u8 *row = reader->csv.rest.at;
    if (!read_csv_row(reader)) return refuse_csv_row(reader, row);
  }
  return builder_finish(&reader->builder, grid);
}

/* Without a skip, the text itself must show where the cells begin. An editor's file is checked for
** first if the legend has a default, which would turn any field into a cell. */
static bool read_csv_without_skip(CsvReader *reader, Grid *grid) {
  Call *call = reader->builder.call;
  Span body = reader->body;
  if (is_raster(call, body)) return read_raster(call, reader->text, body, &reader->legend, grid);
  return (reader->legend.unlisted != UNLISTED_IS_DEFAULT || check_not_editor_file(call, body)) &&
         csv_open(call, &reader->legend, body, 0, &reader->csv) &&
         (reader->has_legend ? csv_check_no_labels(reader->csv)
                             : csv_skip_header(&reader->csv, body, &reader->header) &&
                                   csv_check_unambiguous(body, reader->csv, &reader->header)) &&
         read_csv_rows(reader, grid);
}

bool read_csv(Call *call, Source csv, const Source *legend_source, const Coords *skip, Grid *grid) {
  CsvReader reader = {.builder = builder_for(call),
                      .header.labels = skip ? skip->col : 0,
                      .has_legend = legend_source,
                      .has_skip = skip};
  if (!read_legend(call, legend_source, KEYS_ARE_FIELDS, &reader.legend) ||
      !decode_text(call, csv, &reader.text) || !check_not_foreign_file(call, reader.text))
    return false;
  reader.body = without_fence(call, reader.text);
  if (!skip) return read_csv_without_skip(&reader, grid);
  return csv_open(call, &reader.legend, reader.body, skip->row, &reader.csv) &&
         read_csv_rows(&reader, grid);
}

bool is_csv_of_numbers(Call *call, Span text) {
  const void *mark = arena_mark(call);
  CsvReader reader = {.builder = builder_for(call), .text = text, .body = text};
  Grid grid;
  read_legend(call, NULL, KEYS_ARE_FIELDS, &reader.legend);
  bool is_csv = is_raster(call, text) || (csv_open(call, &reader.legend, text, 0, &reader.csv) &&
                                          csv_skip_header(&reader.csv, text, &reader.header) &&
                                          read_csv_rows(&reader, &grid) && grid.cols > 1);
  arena_release(call, mark);
  return call_forgive(call) && is_csv;
}

bool read_skip_pair(Call *call, Source source, Coords *skip) {
  Json json;
  Item array = {.kind = ITEM_ARRAY};
  Item item;
  if (!json_open(call, "skip: ", source, &json, &array)) return false;
  if (!json_next(&json, &array, &item) || item_number(call, &item, &skip->row) ||
      !json_next(&json, &array, &item) || item_number(call, &item, &skip->col) ||
      json_next(&json, &array, &item))
    return call_fail(call, "skip: an array has to be [lines, columns], two whole numbers");
  return json_close(&json);
}
