/*
** Reads the usual CSV, which has only plain numbers, with the kernel's scan. The careful reader
** would give the same: with no legend a number is its own cell, a plain one has no quote or
** doubtful mark, and no field is empty, so none is padding to be dropped.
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

/* The scan needs a closer, which the last line may lack. */
static bool scan_open_line(Builder *builder, Span line, int separator) {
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
  if (find_byte(csv->call, line, 'n')) return false; /* in CSV, null is no wall */
  if (line.end == csv->rest.end) return scan_open_line(builder, line, csv->separator);
  return scan_rows(builder, (Span){line.at, line.end + 1}, csv->separator);
}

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

/* Reads a grid from CSV as spreadsheets, NumPy and pandas save it. */

typedef struct {
  Span text, body; /* with and without a Markdown fence */
  Csv csv;
  Legend legend;
  bool has_legend, has_skip;
  Builder builder;
  Header header; /* its width grows to that of the widest row, less the empty fields that pad it */
  bool keeps_empties; /* the legend lists "", so no empty field is mere padding */
  /* Whether the file proves a point, or a comma, to be its decimal mark. */
  bool decimal_point, decimal_comma;
  /* Where only the separator speaks for a decimal point: a bit for each column that has a number
  ** without one, as a column of 500 and 1.000 does. Else NULL. */
  u8 *lacks_points;
} Sheet;

/* Numbers such as 2.0 and 0,000 cannot have thousands separators. */
static void note_decimal_mark(Sheet *sheet, Span field) {
  bool has_point = find_byte(sheet->csv.call, field, '.');
  i64 value;
  if ((!has_point && !find_byte(sheet->csv.call, field, ',')) || doubtful_mark(field)) return;
  NumberKind kind = read_number(sheet->csv.call, field, FIELD_ALLOWANCES, &value);
  if (kind != NUMBER_WHOLE &&
      (kind != NUMBER_FRACTION || sheet->legend.unlisted != UNLISTED_IS_SCALED))
    return;
  *(has_point ? &sheet->decimal_point : &sheet->decimal_comma) = true;
}

static bool find_columns_without_points(Sheet *sheet) {
  Csv csv = sheet->csv;
  sheet->lacks_points = arena_bitset(csv.call, sheet->header.width);
  while (csv_next_row(&csv)) {
    Span field;
    i64 value;
    for (i64 index = 0; csv_next_field(&csv, &field); index++)
      if (read_number(csv.call, field, FIELD_ALLOWANCES, &value) == NUMBER_WHOLE &&
          !find_byte(csv.call, field, '.'))
        bit_set(sheet->lacks_points, index);
  }
  return !csv.call->fault;
}

/* Commas or spaces between the fields speak for a decimal point. So do tabs if every number has
** one, as when NumPy saves with a fixed precision. */
static bool survey_sheet(Sheet *sheet) {
  Csv csv = sheet->csv;
  bool all_have_points = true;
  bool has_doubtful_point = false;
  while (csv_next_row(&csv)) {
    Span field;
    for (i64 index = 0; csv_next_field(&csv, &field); index++) {
      if (span_is_empty(field)) continue;
      sheet->header.width = greatest(sheet->header.width, index + 1);
      if (index < sheet->header.labels) continue;
      all_have_points = all_have_points && find_byte(csv.call, field, '.');
      has_doubtful_point |= doubtful_mark(field) == '.';
      note_decimal_mark(sheet, field);
    }
  }
  bool may_be_decimal =
      csv.separator == ',' || csv.separator == ' ' || (csv.separator == '\t' && all_have_points);
  if (has_doubtful_point && may_be_decimal && !sheet->decimal_point)
    return find_columns_without_points(sheet);
  return !csv.call->fault;
}

static bool is_in_doubt(const Sheet *sheet, Span field, i64 index) {
  int mark = doubtful_mark(field);
  if (mark != '.') return mark && !sheet->decimal_comma;
  return !sheet->decimal_point && (!sheet->lacks_points || bit_is_set(sheet->lacks_points, index));
}

static bool add_field(Sheet *sheet, Span field, i64 index) {
  Call *call = sheet->csv.call;
  Coords place = builder_coords(&sheet->builder);
  if (is_in_doubt(sheet, field, index) && !legend_by_text(call, &sheet->legend, field))
    return call_fail(call,
                     "row %lld, col %lld: %s may have a thousands separator or decimals: save "
                     "the numbers without either, or list it in the legend",
                     place.row, place.col, quoted(field).text);
  if (sheet->csv.has_pairs && !csv_undouble_quotes(call, &field)) return false;
  i64 cell;
  if (!legend_translate(call, &sheet->legend, field, FIELD_ALLOWANCES, place, &cell)) return false;
  if (sheet->csv.has_pairs) arena_free(call, (void *)field.at);
  return builder_add(&sheet->builder, cell);
}

static bool is_blank_line(Call *call, Span text) {
  while (span_peek(text) != '\t' && take_space(&text) && call_work(call, 1)) {}
  return span_is_empty(text) || is_line_end(*text.at);
}

/* How many fields of the row that comes next are cells or labels: none, if it is to be dropped. */
static i64 fields_to_read(const Sheet *sheet) {
  Csv ahead = sheet->csv;
  RowSize size = csv_measure_row(&ahead);
  if (sheet->keeps_empties) return is_blank_line(ahead.call, sheet->csv.rest) ? 0 : size.fields;
  return size.filled == 0 ? 0 : least(size.fields, sheet->header.width);
}

static bool read_sheet_row(Sheet *sheet) {
  i64 count = fields_to_read(sheet);
  Span field;
  for (i64 index = 0; csv_next_field(&sheet->csv, &field); index++)
    if (index < count && index >= sheet->header.labels && !add_field(sheet, field, index))
      return false;
  return !sheet->csv.call->fault && (count == 0 || builder_end_row(&sheet->builder));
}

/* Text that is long enough to be past the limit has its rows counted before any is read. */
static bool check_sheet_size(const Sheet *sheet) {
  Csv csv = sheet->csv;
  Csv row;
  if (span_size(csv.rest) <= MAX_CELLS || !csv_next_filled_row(&csv, &row)) return true;
  i64 cols = csv_width(row);
  i64 rows = 1;
  for (Csv next; csv_next_filled_row(&csv, &next); rows++) row = next;
  if (rows > 1) cols = least(cols, csv_width(row));
  return grid_check_shape(csv.call, rows, greatest(cols - sheet->header.labels, 1));
}

/* The fault may be that the text is something else, or that a line or a column holds names. */
static const char *advice_on_row(const Sheet *sheet, const char *message) {
  Call *call = sheet->csv.call;
  if (sheet->has_skip && is_raster(call, sheet->body))
    return "; the header of an ESRI raster is read only without skip";
  if (is_judges_input(call, sheet->body))
    return "; if the first line is a size or a count, as in a judge's input, use dungeon_cases()";
  if (sheet->builder.rows == 0 && sheet->has_legend && !sheet->has_skip)
    return "; with a legend, only skip drops a title or a header";
  bool may_be_label = sheet->builder.count == 0 && sheet->header.labels == 0 &&
                      sheet->header.width > 1 && sheet->legend.count == 0 &&
                      strstr(message, number_problem(NUMBER_WORD));
  return may_be_label ? "; if it is a row label, give skip as '[lines, columns]'" : "";
}

/* Where lines were passed over, a row's number does not find it in the file, so its line is
** added. */
static bool refuse_sheet_row(const Sheet *sheet, const u8 *row) {
  Call *call = sheet->csv.call;
  char message[sizeof call->message];
  add_line_to_error(call, (Span){sheet->text.at, row});
  if (!set_error_aside(call, message) || !refuse_editor_file(call, sheet->body)) return false;
  const char *advice = advice_on_row(sheet, message);
  return call_fail(call, "%s%s", message, advice);
}

static bool read_sheet(Sheet *sheet, Grid *grid) {
  Call *call = sheet->csv.call;
  if (!check_sheet_size(sheet)) return false;
  if (scan_csv(sheet->csv, sheet->header.labels, &sheet->builder))
    return builder_finish(&sheet->builder, grid);
  sheet->keeps_empties = legend_by_text(call, &sheet->legend, span_of(""));
  if ((sheet->keeps_empties && !refuse_ambiguous_spaces(sheet->body, sheet->csv)) ||
      !survey_sheet(sheet))
    return false;
  while (csv_next_row(&sheet->csv)) {
    const u8 *row = sheet->csv.rest.at;
    if (!read_sheet_row(sheet)) return refuse_sheet_row(sheet, row);
  }
  return builder_finish(&sheet->builder, grid);
}

/* Without `skip`, the text itself has to show where the cells begin. A default would make cells
** of an editor's file. */
static bool read_whole_sheet(Sheet *sheet, Grid *grid) {
  Call *call = sheet->builder.call;
  Span body = sheet->body;
  if (is_raster(call, body)) return read_raster(call, sheet->text, body, &sheet->legend, grid);
  return (sheet->legend.unlisted != UNLISTED_IS_DEFAULT || refuse_editor_file(call, body)) &&
         csv_open(call, &sheet->legend, body, 0, &sheet->csv) &&
         (sheet->has_legend ? csv_refuse_labels(sheet->csv)
                            : csv_pass_header(&sheet->csv, body, &sheet->header) &&
                                  refuse_ambiguous_csv(body, sheet->csv, &sheet->header)) &&
         read_sheet(sheet, grid);
}

bool read_csv(Call *call, Source csv, const Source *legend_source, const Coords *skip, Grid *grid) {
  Sheet sheet = {.builder = builder_for(call),
                 .header.labels = skip ? skip->col : 0,
                 .has_legend = legend_source,
                 .has_skip = skip};
  if (!read_legend(call, legend_source, KEYS_ARE_FIELDS, &sheet.legend) ||
      !decode_text(call, csv, &sheet.text) || !refuse_foreign_file(call, sheet.text))
    return false;
  sheet.body = without_fence(call, sheet.text);
  if (!skip) return read_whole_sheet(&sheet, grid);
  return csv_open(call, &sheet.legend, sheet.body, skip->row, &sheet.csv) &&
         read_sheet(&sheet, grid);
}

bool is_csv_of_numbers(Call *call, Span text) {
  const void *mark = arena_mark(call);
  Sheet sheet = {.builder = builder_for(call), .text = text, .body = text};
  Grid grid;
  read_legend(call, NULL, KEYS_ARE_FIELDS, &sheet.legend);
  bool is_csv = is_raster(call, text) || (csv_open(call, &sheet.legend, text, 0, &sheet.csv) &&
                                          csv_pass_header(&sheet.csv, text, &sheet.header) &&
                                          read_sheet(&sheet, &grid) && grid.cols > 1);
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
